"""Drills: which hand to ask about next, so that the spots a player gets wrong come back sooner.

A *spot* is one cell of the strategy chart, such as "hard 16 v 10" or "pair 8 v A"; or "insurance";
or "the index for" one of those.
"""

import itertools
import random
from collections.abc import Mapping

from upcard.blackjack.round import casino, shoe
from upcard.blackjack.round.cards import POINTS, RANKS, best_total, draw_card, is_pair, is_soft
from upcard.blackjack.round.rules import Rules
from upcard.core.coach import Progress

VALUES = RANKS[:10]
INDEX = "the index for "
DUE_SHARE = 0.5  # Of the questions, while any spot is due.
THIRD_CARD_SHARE = 0.25  # Of the hard hands from 12 to 16, which are often reached by a hit.


def row_of(rules: Rules, hand: list[str]) -> str:
    """Return the row of the chart that a hand belongs to."""
    if is_pair(hand) and casino.is_offered(rules, "split"):
        return f"pair {hand[0]}"
    return f"{'soft' if is_soft(hand) else 'hard'} {best_total(hand)}"


def hands_by_row(rules: Rules, size: int) -> dict[str, list[list[str]]]:
    """Return the hands of some size that have a choice to make, by their row."""
    rows: dict[str, list[list[str]]] = {}
    for hand in map(list, itertools.combinations_with_replacement(VALUES, size)):
        if best_total(hand) < 21:
            rows.setdefault(row_of(rules, hand), []).append(hand)
    return rows


def all_spots(rules: Rules) -> list[str]:
    """Return the spots worth drilling. Nobody needs to be asked about a hard 7 or a hard 19."""
    obvious = [f"hard {total}" for total in (4, 5, 6, 7, 18, 19, 20)]
    return [
        f"{row} v {up}" for row in hands_by_row(rules, 2) if row not in obvious for up in VALUES
    ]


def due_spots(progress: Mapping[str, Progress]) -> list[str]:
    """Return the spots that have been missed, and not yet made up for."""
    return [spot for spot in progress if progress[spot].due]


def chart_spots(rules: Rules, only: str, progress: Mapping[str, Progress]) -> list[str]:
    """Return the spots to drill, perhaps of one part. An obvious one is among them once missed."""
    rows = [*hands_by_row(rules, 2), *hands_by_row(rules, 3)]
    possible = {f"{row} v {up}" for row in rows for up in VALUES} | {"insurance"}
    due = [spot for spot in due_spots(progress) if spot in possible]
    spots = dict.fromkeys(all_spots(rules) + due)
    return [spot for spot in spots if spot.startswith(only.removesuffix("s"))]


def next_spot(
    spots: list[str], progress: Mapping[str, Progress], last: str, rng: random.Random
) -> str:
    """Return the spot to ask about next, which is never the one that was just asked."""
    others = [spot for spot in spots if spot != last] or spots
    due = [progress.get(spot, Progress()).due for spot in others]
    if any(due) and rng.random() < DUE_SHARE:
        return rng.choices(others, due)[0]
    return rng.choice(others)


def deal_spot(
    rules: Rules, spot: str, rng: random.Random, may_hit: bool = True
) -> tuple[list[str], str]:
    """Return a hand and an up card that make a spot, as real cards from the shoe."""
    dealt = hands_by_row(rules, 2)
    row, up = (rng.choice(list(dealt)), "A") if spot == "insurance" else spot.split(" v ")
    is_stiff = row in [f"hard {total}" for total in range(12, 17)] and spot != "insurance"
    reached = row not in dealt or (may_hit and is_stiff and rng.random() < THIRD_CARD_SHARE)
    # Hard 4 and soft 12 are pairs that could not be split, and no three cards make them.
    pair = ["2", "2"] if row.startswith("hard") else ["A", "A"]
    values = rng.choice(hands_by_row(rules, 3).get(row, [pair]) if reached else dealt[row])
    deck, cards = shoe.full_shoe(rules), []
    for value in [*rng.sample(values, len(values)), up]:
        cards.append(draw_card([card for card in deck if POINTS[card] == POINTS[value]], rng))
        deck.remove(cards[-1])
    return cards[:-1], cards[-1]
