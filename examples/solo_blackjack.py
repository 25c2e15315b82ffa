"""One round of solo Blackjack, from top to bottom: python examples/solo_blackjack.py

This is the game of `upcard blackjack` with nothing around it. The rules are the real ones, from
cards.py and scoring.py; only the loop is written out here.
"""

import random

from upcard.blackjack.cards import DECK_OF_CARDS, best_total, dealer_draws, draw_card, is_bust
from upcard.blackjack.rules import CLASSIC
from upcard.blackjack.scoring import judge
from upcard.blackjack.state import new_hand


def wants_a_card() -> bool:
    """Ask until the player hits or stands."""
    while True:
        answer = input("Hit or stand? ").strip().lower()
        if answer in ("hit", "h", "stand", "s"):
            return answer in ("hit", "h")


def main(rng: random.Random) -> None:
    """Deal, let the player and then the dealer draw, and say who won."""
    deck = list(DECK_OF_CARDS)  # A copy, since drawing takes cards out of it.
    hand = new_hand()
    player = hand["cards"]
    dealer = []

    # Two cards each. The dealer's second stays face down.
    for _ in range(2):
        player.append(draw_card(deck, rng))
        dealer.append(draw_card(deck, rng))
    print("The dealer shows", dealer[0])

    # The player's turn lasts until they stand, or have 21 or more.
    print("You have", player, "which is", best_total(player))
    while best_total(player) < 21 and wants_a_card():
        player.append(draw_card(deck, rng))
        print("You have", player, "which is", best_total(player))

    # The dealer has no choices, and need not play if the player has lost already.
    while not is_bust(player) and dealer_draws(dealer, CLASSIC["dealer"]):
        dealer.append(draw_card(deck, rng))
    print("The dealer has", dealer, "which is", best_total(dealer))

    outcome, reason = judge(CLASSIC, hand, dealer)
    print(f"You {outcome}: {reason}.")


if __name__ == "__main__":
    main(random.Random())
