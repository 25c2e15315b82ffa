"""The Hi-Lo count: a running tally that rises as the cards left come to favour the player."""

from collections.abc import Iterable, Sequence

from upcard.blackjack.round.cards import DECK_OF_CARDS, POINTS

# What each card adds to the count. A whole deck comes to 0.
TAGS = {
    card: 1 if 2 <= points <= 6 else 0 if 7 <= points <= 9 else -1
    for card, points in POINTS.items()
}


def running_count(cards: Iterable[str]) -> int:
    """Return the count of the cards seen since the shuffle."""
    return sum(TAGS[card] for card in cards)


def decks_unseen(decks: int, seen: Sequence[str]) -> float:
    """Return how many decks' worth of a shoe has not been seen."""
    return decks - len(seen) / len(DECK_OF_CARDS)


def true_count(decks: int, seen: Sequence[str]) -> float:
    """Return the running count for each deck that has not been seen, not rounded."""
    left = len(DECK_OF_CARDS) * decks - len(seen)
    # One division of whole numbers, so a count of just 2 is never rounded down to 1.
    return running_count(seen) * len(DECK_OF_CARDS) / left if left else 0.0
