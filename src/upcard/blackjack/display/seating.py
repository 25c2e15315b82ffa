"""How a Blackjack table is arranged: the roomiest layout that fits a window."""

from collections.abc import Iterator
from itertools import product
from math import ceil
from typing import NamedTuple

ROOMY = 79  # A seat this wide has its name and money to the left of its cards.
WIDEST = 96
LEAST_WIDTH = {7: 60, 5: 39, 3: 26}  # Of a seat, for cards of so many rows.
BIG_CARDS_FROM = 24  # Rows.


class Layout(NamedTuple):
    """An arrangement of the table. A card of one row is just its name."""

    dealer: int  # The rows of one of the dealer's cards,
    whole: int  # of a card in an unsplit hand,
    split: int  # and in a split one.
    head: int  # The rows for a name and money above the cards; with 0 they are to the left.
    across: int = 1  # Seats side by side.
    abreast: int = 1  # A seat's hands side by side.
    gap: int = 0  # Empty rows between the parts.


def layouts(seats: int, rows: int, columns: int, long: bool) -> Iterator[Layout]:
    """Return the layouts that suit a width, from roomy to crowded. `long` hands need wide seats."""
    sizes = (7, 5, 3) if rows >= BIG_CARDS_FROM else (5, 3)
    for size in sizes:
        least = LEAST_WIDTH[size]
        if long:
            least = max(least, LEAST_WIDTH[5])
        for across in range(1, min(seats, columns // least) + 1):
            heads = (0,) if columns // across >= ROOMY else (2, 1)
            for split, gap, head in product((size, size - 2), (1, 0), heads):
                yield Layout(size, size, split, head, across, gap=gap)
    if columns < ROOMY:
        yield from (Layout(1, 3, 1, 1), Layout(3, 1, 1, 1), Layout(1, 1, 1, 1))
    yield from (Layout(3, 1, 1, 0), Layout(1, 1, 1, 0))
    if columns >= ROOMY:
        yield from (Layout(3, 1, 1, 0, abreast=2), Layout(1, 1, 1, 0, abreast=2))


def seat_height(layout: Layout, hands: int) -> int:
    """Return the rows of a seat with so many hands. Room is kept for cards still to come."""
    split = ceil(hands / layout.abreast) * layout.split if hands > 1 else 0
    return layout.head + max(layout.whole, split)


def height(layout: Layout, hands: list[int]) -> int:
    """Return the rows of a whole table, given how many hands each seat has."""
    tiers = [hands[first : first + layout.across] for first in range(0, len(hands), layout.across)]
    seats = sum(seat_height(layout, max(tier)) + layout.gap for tier in tiers)
    return layout.dealer + 1 + 2 * layout.gap + seats


def choose_layout(hands: list[int], rows: int, columns: int, long: bool) -> Layout:
    """Return the roomiest layout that fits, or else the most crowded."""
    choices = list(layouts(len(hands), rows, columns, long))
    return next((each for each in choices if height(each, hands) <= rows), choices[-1])
