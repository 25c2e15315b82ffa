"""What each move gains in each cell of the chart, at each count.

The exact engine solves a few average shoes, from poor to rich (see shoes.py), and each hand's
values are read off between them. A player's count includes their own cards and the up card, so
each hand is read at the shoe that gives the count once those are seen.
"""

from collections.abc import Callable

import numpy as np

from upcard.blackjack.counting import shoes, systems
from upcard.blackjack.counting.systems import System
from upcard.blackjack.odds import chart as charts
from upcard.blackjack.odds.hands import Floats, all_hands, count_orders
from upcard.blackjack.odds.showdown import standing_totals
from upcard.blackjack.odds.strategy import MOVES, best_strategy, dealt_orders
from upcard.blackjack.round.rules import Rules

SHOES_SOLVED = 13
MOST_CARDS = 6  # Longer hands are too rare to move an index.
STAND, HIT = MOVES.index("stand"), MOVES.index("hit")

Progress = Callable[[int, int], None]  # Is told how many shoes are solved, of how many.


def gains_by_count(rules: Rules, system: System, counts: range, progress: Progress) -> Floats:
    """Return [count, move, row of the chart, up card]: joint gains, and -inf for no such move."""
    hands, tags = all_hands(), np.array(systems.centred(system))
    reach = min(
        shoes.greatest_surplus(rules, system),
        3 * np.abs(tags).max()
        + abs(float(shoes.surplus_at(rules, system, counts[-1], shoes.cards_left(rules)))),
    )
    solved = []
    for done, surplus in enumerate(np.linspace(-reach, reach, SHOES_SOLVED), start=1):
        solved.append(best_strategy(rules, shoes.shoe_with(rules, system, surplus)))
        progress(done, SHOES_SOLVED)
    allowed = np.isfinite(solved[SHOES_SOLVED // 2].values)
    dealt, drawn = row_weights(rules)
    used = np.flatnonzero((dealt + drawn).any(axis=(0, 2)))
    # [shoe, hand, up card, each move's value and then the hand's chance]
    known = np.array([[*np.where(allowed, s.values, 0), s.chance] for s in solved])[:, :, used]
    known, dealt, drawn = known.transpose(0, 2, 3, 1), dealt[:, used], drawn[:, used]
    offered = np.einsum("rhu,mhu->mru", dealt, allowed[:, used]) > 0
    offered[MOVES.index("split")] &= np.array(
        [[part == "pairs"] for part, _ in charts.chart_rows(rules)]
    )
    gains = []
    for count in counts:
        unseen = shoes.cards_left(rules) - hands.size[used] - 1
        before = shoes.surplus_at(rules, system, count, unseen) - hands.counts[used] @ tags
        read = interpolate(known, (before[:, None] - tags + reach) / (2 * reach))
        joint = read[..., :-1] * np.maximum(read[..., -1:], 0)
        gain = np.einsum("rhu,hum->mru", dealt, joint)
        # A total has one index for hit or stand, so hands of more cards have their say in it.
        lead = (
            gain[STAND]
            - gain[HIT]
            + np.einsum("rhu,hu->ru", drawn, joint[..., STAND] - joint[..., HIT])
        )
        better = np.maximum(gain[STAND], np.where(offered[HIT], gain[HIT], -np.inf))
        gain[STAND] = better + np.minimum(lead, 0) * offered[HIT]
        gain[HIT] = better - np.maximum(lead, 0)
        gains.append(np.where(offered, gain, -np.inf))
    return np.array(gains)


def row_weights(rules: Rules) -> tuple[Floats, Floats]:
    """Return in how many orders each hand is dealt, and in how many it is reached by right hits.

    Both are [row of the chart, hand, up card].
    """
    hands, rows = all_hands(), charts.chart_rows(rules)
    two_cards = dealt_orders(np.arange(len(hands.size))) * (hands.size == 2)
    starts = np.outer(two_cards, np.ones(10))
    reached = count_orders(starts, best_strategy(rules).values.argmax(axis=0) == HIT) - starts
    reached *= (standing_totals(rules) < 21)[:, None] & (hands.size <= MOST_CARDS)[:, None]
    totals = [charts.with_total(part, name) for part, name in rows]
    return np.array(list(rows.values()))[:, :, None] * starts, np.array(totals, float)[
        :, :, None
    ] * reached


def interpolate(known: Floats, shares: Floats) -> Floats:
    """Return [hand, up card, figure], each read some share of the way through the shoes."""
    places = np.clip(shares * (len(known) - 1), -1, len(known))
    lower = np.clip(np.floor(places).astype(int), 0, len(known) - 2)
    hand, up = np.indices(lower.shape)
    first, second = known[lower, hand, up], known[lower + 1, hand, up]
    read: Floats = first + (places - lower)[..., None] * (second - first)
    return read
