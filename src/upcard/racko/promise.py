"""How promising a rack is: the score by which the expert compares its moves.

A *plan* keeps some cards of the rack, which must ascend, and waits for cards to fill the gaps
between them. Its weight is the product of its gaps' weights, and a gap weighs more the fewer
slots it has and the more cards could fill it. A rack's *promise* is the sum over all its plans,
so a rack that can be finished in several ways beats one that has a single way.
"""

import functools
import math
from itertools import accumulate
from typing import NamedTuple

WHOLE = 8  # A card's supply is counted in eighths, so that a gap's weight can be looked up.
SLOT_COST = 0.5


class Gaps(NamedTuple):
    """What is needed to weigh any gap."""

    up_to: list[int]  # For each card from 0, the supply of the cards up to and including it.
    weights: list[list[float]]  # By the gap's slots, then by its supply.


class Plans(NamedTuple):
    """A rack, with the sums that give the promise of every swap at once."""

    gaps: Gaps
    cards: list[int]  # The rack, between two posts: 0, and one more than the highest card.
    front: list[float]  # For each place, the weight of all the ways to reach its card.
    back: list[float]  # And of all the ways to go on from it.


@functools.cache
def gap_weights(size: int, cards: int) -> list[list[float]]:
    """Give the weight of a gap by its slots and supply: the ways to fill it, less a cost a slot."""
    rows = [[1.0] * (cards * WHOLE + 1)]
    for slots in range(1, size + 1):
        cost = SLOT_COST * size / cards / slots
        rows.append(
            [w * cost * max(supply / WHOLE - slots + 1, 0.001) for supply, w in enumerate(rows[-1])]
        )
    return rows


def find_gaps(supply: list[int], size: int) -> Gaps:
    """Give the means to weigh gaps, from the supply of each card from 1 up."""
    return Gaps([0, *accumulate(supply)], gap_weights(size, len(supply)))


def reach(plans: Plans, place: int, card: int) -> float:
    """Give the weight of all the ways to fill the slots in front of a card in some place."""
    (up_to, weights), cards, front, _ = plans
    total, below = 0.0, up_to[card - 1]
    for slots in range(place):
        kept = place - slots - 1
        if card - cards[kept] > slots:
            total += front[kept] * weights[slots][below - up_to[cards[kept]]]
    return total


def go_on(plans: Plans, place: int, card: int) -> float:
    """Give the weight of all the ways to fill the slots behind a card in some place."""
    (up_to, weights), cards, _, back = plans
    total, below = 0.0, up_to[card]
    for slots in range(len(cards) - place - 1):
        kept = place + slots + 1
        if cards[kept] - card > slots:
            total += back[kept] * weights[slots][up_to[cards[kept] - 1] - below]
    return total


def make_plans(rack: list[int], gaps: Gaps) -> Plans:
    """Sum a rack's plans from the front and from the back."""
    cards = [0, *rack, len(gaps.up_to)]
    plans = Plans(gaps, cards, [1.0] * len(cards), [1.0] * len(cards))
    for place in range(1, len(cards)):
        plans.front[place] = reach(plans, place, cards[place])
        plans.back[-1 - place] = go_on(plans, len(cards) - 1 - place, cards[-1 - place])
    return plans


def promise(plans: Plans) -> float:
    """Give the promise of the rack as it stands."""
    return math.log(plans.front[-1])


def promise_after(plans: Plans, place: int, card: int) -> float:
    """Give the rack's promise with a new card in a place, counted from 1."""
    without = plans.front[-1] - plans.front[place] * plans.back[place]
    return math.log(max(without + reach(plans, place, card) * go_on(plans, place, card), 1e-300))
