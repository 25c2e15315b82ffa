"""Cards, the deck, and what a hand is worth.

A card is a string: a rank such as "A" or "10", then a suit such as "S" where the game has suits.
The deck and every hand are plain lists of cards.
"""

import random

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SUITS = ["C", "D", "H", "S"]

# Each game plays with a copy of one of these, so they never change.
DECK_OF_CARDS = RANKS * 4
DECK_WITH_SUITS = [rank + suit for suit in SUITS for rank in RANKS]

# The points of every card, with or without a suit. An ace is 1 here; best_total may add 10.
POINTS = {
    rank + suit: min(place, 10)
    for place, rank in enumerate(RANKS, start=1)
    for suit in [""] + SUITS
}
ACES = {card for card in POINTS if POINTS[card] == 1}

SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def draw_card(deck: list[str], rng: random.Random) -> str:
    """Take a card out of the deck at random, and return it."""
    return deck.pop(rng.randrange(len(deck)))


def rank_of(card: str) -> str:
    """Return a card without its suit."""
    return card.rstrip("CDHS")


def suit_of(card: str) -> str:
    """Return a card's suit, or "" if it has none."""
    return card[len(rank_of(card)) :]


def hard_total(hand: list[str]) -> int:
    """Return a hand's total with every ace as 1."""
    total = 0
    for card in hand:  # On so few cards, a loop takes half the time of sum().
        total += POINTS[card]
    return total


def best_total(hand: list[str]) -> int:
    """Return a hand's total with one ace as 11 if that does not take it over 21."""
    total = hard_total(hand)
    return total + 10 if total <= 11 and not ACES.isdisjoint(hand) else total


def is_soft(hand: list[str]) -> bool:
    """Return whether a hand has an ace that counts 11, and so has two totals."""
    return not ACES.isdisjoint(hand) and hard_total(hand) <= 11


def is_bust(hand: list[str]) -> bool:
    """Return whether a hand is over 21."""
    return hard_total(hand) > 21


def is_black_jack(hand: list[str]) -> bool:
    """Return whether a hand is just an ace and a card worth 10."""
    return len(hand) == 2 and POINTS[hand[0]] + POINTS[hand[1]] == 11 and not ACES.isdisjoint(hand)


def is_pair(hand: list[str]) -> bool:
    """Return whether a hand is just two cards of equal value."""
    return len(hand) == 2 and POINTS[hand[0]] == POINTS[hand[1]]


def dealer_draws(hand: list[str], style: str) -> bool:
    """Return whether a dealer of this style must take another card."""
    if style == "hard17":
        # An ace counts 1 whenever 11 would make the dealer stop and 1 would not.
        return hard_total(hand) <= 16 and not is_black_jack(hand)
    if style == "any16":
        return best_total(hand) < 16
    if style == "h17" and best_total(hand) == 17:
        return is_soft(hand)
    return best_total(hand) < 17
