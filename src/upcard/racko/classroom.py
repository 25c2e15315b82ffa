"""Rack-O as a first programming course writes it: two globals, a few functions and one loop.

All the cards are shown, and nothing is saved. To play a small game:

    import random
    from upcard.racko import classroom

    classroom.numCards, classroom.rackSize = 9, 3
    random.seed(26)
    classroom.main()
"""

import random
from collections.abc import Callable

from upcard.racko import piles

# The total number of cards, and the number in a rack. Smaller numbers are handy for testing.
numCards = 60
rackSize = 10

# `upcard racko --classroom` puts its own reader here, which also understands quit.
_read_line: Callable[[str], str] | None = None


def shuffle(card_stack: list[int]) -> None:
    """Shuffle a pile of cards in place."""
    random.shuffle(card_stack)


def get_top_card(card_stack: list[int]) -> int:
    """Take the top card off a pile, and give it."""
    return card_stack.pop()


def add_card_to_discard(card: int, discard: list[int]) -> None:
    """Put a card on top of the discard pile."""
    discard.append(card)


def find_and_replace(
    new_card: int, card_to_be_replaced: int, hand: list[int], discard: list[int]
) -> None:
    """Put a new card in the place of one in the hand, which is discarded.

    A card that is not in the hand is refused with a ValueError, and nothing changes.
    """
    if card_to_be_replaced not in hand:
        raise ValueError(f"{card_to_be_replaced} is not in the hand {hand}")
    piles.replace(hand, card_to_be_replaced, new_card, discard)


def deal_initial_hands(deck: list[int]) -> tuple[list[int], list[int]]:
    """Deal two hands, the computer's card first each time, and give (user's, computer's)."""
    computer_hand, user_hand = piles.deal(deck, 2, rackSize)
    return user_hand, computer_hand


def check_racko(hand: list[int]) -> bool:
    """Tell whether a hand is in ascending order."""
    return piles.is_racko(hand)


def replaceDeck(card_stack: list[int]) -> tuple[list[int], list[int]]:
    """Shuffle the discard pile into a new deck, turn up a card, and give (deck, discard pile)."""
    shuffle(card_stack)
    discard = piles.turn_up(card_stack)
    return card_stack, discard


def computer_play(computer_hand: list[int], deck: list[int], discard: list[int]) -> None:
    """Play the computer's turn: it tosses a coin for each choice."""
    print("Computer's current hand:", computer_hand, sep="\n")
    if random.random() > 0.5:
        card = get_top_card(discard)
        print("Computer: Chooses top discard card", card)
    else:
        card = get_top_card(deck)
        print("Computer: Chooses top card from the deck", card)
        if random.random() <= 0.5:
            print("Computer: Rejects top deck card", card)
            add_card_to_discard(card, discard)
            print("Computer's new hand is:", computer_hand, sep="\n")
            return
        print("Computer: Chooses top deck card", card)
    # Low cards belong at the front of the rack, and high cards at the back.
    old_card = computer_hand[piles.home_slot(card, rackSize, numCards)]
    print("Computer: Replacing it with", old_card)
    find_and_replace(card, old_card, computer_hand, discard)
    print("Computer's new hand is:", computer_hand, sep="\n")


def _ask(question: str) -> str:
    """Give the user's answer, without its spaces and capitals."""
    return (_read_line or input)(question).strip().lower()


def _ask_yes_or_no(question: str) -> bool:
    """Ask until the answer is yes or no."""
    while (answer := _ask(question)) not in ("yes", "y", "no", "n"):
        print("Please answer yes or no.")
    return answer in ("yes", "y")


def _ask_card(hand: list[int]) -> int:
    """Ask until the answer is a card of the hand."""
    numbers = [str(card) for card in hand]
    while (answer := _ask("Enter the number of the card you want to kick out: ")) not in numbers:
        print("That card is not in your hand:", hand)
    return int(answer)


def _user_play(user_hand: list[int], deck: list[int], discard: list[int]) -> None:
    """Play the user's turn."""
    print("Your current hand:", user_hand, sep="\n")
    print("Do you want this discard card:", discard[-1])
    if _ask_yes_or_no("Enter yes or no: "):
        card = get_top_card(discard)
        find_and_replace(card, _ask_card(user_hand), user_hand, discard)
    else:
        card = get_top_card(deck)
        print("The card you get from the deck is", card)
        if _ask_yes_or_no("Do you want to keep this card? Enter yes or no: "):
            find_and_replace(card, _ask_card(user_hand), user_hand, discard)
        else:
            add_card_to_discard(card, discard)
    print("Your new hand is:", user_hand, sep="\n")


def main() -> None:
    """Play one game: the user and the computer take turns until one has a Racko."""
    deck = list(range(1, numCards + 1))
    shuffle(deck)
    user_hand, computer_hand = deal_initial_hands(deck)
    discard = piles.turn_up(deck)

    users_turn = True
    while not check_racko(user_hand) and not check_racko(computer_hand):
        if not deck:
            speaker = "Computer" if users_turn else "User"  # Whoever drew the last card.
            print(f"{speaker}: WOAH! Deck is empty.", end=" ")
            print("Shuffling discard pile and using that as the new deck.")
            deck, discard = replaceDeck(discard)
        print("deck:", deck, "discard pile:", discard, sep="\n")
        if users_turn:
            _user_play(user_hand, deck, discard)
        else:
            print()
            computer_play(computer_hand, deck, discard)
        print()
        users_turn = not users_turn

    if check_racko(user_hand):
        print("HUMAN WINS! with hand of", user_hand)
    else:
        print("COMPUTER WINS! with hand of", computer_hand)
