"""Racks and piles. Each is a list of numbers, and the top of a pile is the end of its list."""

from itertools import pairwise


def turn_up(deck: list[int]) -> list[int]:
    """Take the top card off the deck, and return the new discard pile that it starts."""
    return [deck.pop()]


def deal(deck: list[int], seats: int, size: int) -> list[list[int]]:
    """Deal racks one card at a time, and return them in the order in which they were served."""
    racks: list[list[int]] = [[] for _ in range(seats)]
    for _ in range(size):
        for rack in racks:
            rack.append(deck.pop())
    return racks


def replace(rack: list[int], old: int, new: int, discard: list[int]) -> None:
    """Put a new card in the slot of an old one, which is discarded."""
    rack[rack.index(old)] = new
    discard.append(old)


def in_order(rack: list[int]) -> int:
    """Return how many cards ascend from the front of a rack."""
    for count, (card, following) in enumerate(pairwise(rack), start=1):
        if following <= card:
            return count
    return len(rack)


def is_racko(rack: list[int]) -> bool:
    """Return whether a whole rack ascends."""
    return in_order(rack) == len(rack)


def longest_run(rack: list[int]) -> int:
    """Return the most consecutive numbers that stand side by side, such as 3 for 7 8 9."""
    longest = run = 1
    for card, following in pairwise(rack):
        run = run + 1 if following == card + 1 else 1
        longest = max(longest, run)
    return longest


def home_slot(card: int, size: int, cards: int) -> int:
    """Return the slot, from 0, where a card belongs if the cards are shared evenly among slots."""
    return (card - 1) * size // cards
