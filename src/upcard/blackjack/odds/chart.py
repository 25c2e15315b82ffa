"""The strategy chart: one move for each total and up card, from the values of single hands."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from upcard.blackjack.odds.hands import Flags, all_hands
from upcard.blackjack.odds.play import FrozenRules, freeze, thaw
from upcard.blackjack.odds.strategy import MOVES, Strategy, best_strategy, dealt_orders
from upcard.blackjack.odds.unseen import VALUES
from upcard.blackjack.round import casino
from upcard.blackjack.round.cards import POINTS, best_total, is_soft
from upcard.blackjack.round.rules import Rules
from upcard.core.game import Json

UP_CARDS = VALUES[1:] + VALUES[:1]  # Charts put the ace last.
EXTRAS = ("double", "split", "surrender")  # The moves that are not always allowed.


class Cell(NamedTuple):
    """What to do with the two-card hands of one row against one up card."""

    moves: tuple[str, ...]  # From the best to the worst.
    mixed: bool  # Some hand of the row does better with another move.


# "hard", "soft" or "pairs", then the total or the paired card, then the up card.
Chart = dict[str, dict[str, dict[str, Cell]]]


def make_chart(rules: Rules) -> Chart:
    """Return the chart for a full shoe."""
    hands, strategy = all_hands(), best_strategy(rules)
    dealt, soft = hands.size == 2, hands.total != hands.hard
    pair = dealt & (hands.counts.max(axis=1) == 2)
    # A pair that may split has a row of its own, so it counts for a total only if nothing else can.
    plain = ~pair if casino.is_offered(rules, "split") else dealt
    chart: Chart = {"hard": {}, "soft": {}, "pairs": {}}
    for name, kind in (("hard", ~soft), ("soft", soft)):
        for total in sorted(set(hands.total[dealt & kind].tolist())):
            alike = dealt & kind & (hands.total == total)
            chosen = alike & plain if (alike & plain).any() else alike
            chart[name][str(total)] = chart_row(strategy, chosen, may_split=False)
    for card in UP_CARDS:
        chosen = pair & (hands.counts[:, VALUES.index(card)] == 2)
        chart["pairs"][card] = chart_row(strategy, chosen, may_split=True)
    return chart


def chart_row(strategy: Strategy, chosen: Flags, may_split: bool) -> dict[str, Cell]:
    """Return, for each up card, the best move for some hands, weighted by their probability."""
    rows = np.flatnonzero(chosen)
    values = strategy.values[:, rows]
    if not may_split:
        values[MOVES.index("split")] = -np.inf
    gains = (values * strategy.chance[rows] * dealt_orders(rows)[:, None]).sum(axis=1)
    ranks = np.argsort(-gains, axis=0, kind="stable")
    mixed = (values.argmax(axis=0) != ranks[0]).any(axis=0)
    cells = {
        up: Cell(tuple(MOVES[n] for n in ranks[:, at] if gains[n, at] > -np.inf), bool(mixed[at]))
        for at, up in enumerate(VALUES)
    }
    return {up: cells[up] for up in UP_CARDS}


def place_of(hand: Sequence[str], may_split: bool) -> tuple[str, str]:
    """Return the part and the row of the chart that a hand is looked up in."""
    if may_split:
        return "pairs", VALUES[POINTS[hand[0]] - 1]
    return "soft" if is_soft(list(hand)) else "hard", str(best_total(list(hand)))


def chart_move(chart: Chart, hand: Sequence[str], up: str, legal: Sequence[str]) -> str:
    """Return the chart's move for a hand: the best in its cell that is legal now."""
    part, row = place_of(hand, "split" in legal)
    return next(move for move in chart[part][row][VALUES[POINTS[up] - 1]].moves if move in legal)


def full_shoe_chart(rules: Rules) -> Chart:
    """Return the chart for some rules, which is worked out only once."""
    return cached_chart(freeze(rules))


@functools.lru_cache(maxsize=8)
def cached_chart(frozen: FrozenRules) -> Chart:
    """Return make_chart's result."""
    return make_chart(thaw(frozen))


def as_json(chart: Chart) -> Json:
    """Return each cell's move and, under "otherwise", the next best where that may be needed."""

    def picked(place: int) -> Json:
        """Return the three charts with the move that is ranked at some place."""
        return {
            part: {
                name: {
                    up: c.moves[place] for up, c in row.items() if not place or c.moves[0] in EXTRAS
                }
                for name, row in rows.items()
            }
            for part, rows in chart.items()
        }

    return picked(0) | {"otherwise": picked(1)}
