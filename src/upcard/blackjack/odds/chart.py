"""The strategy chart: one move for each total and up card, from the values of single hands."""

from typing import NamedTuple

import numpy as np

from upcard.blackjack.odds.hands import Flags, all_hands
from upcard.blackjack.odds.strategy import MOVES, Strategy, best_strategy, dealt_orders
from upcard.blackjack.odds.unseen import VALUES
from upcard.blackjack.round import casino
from upcard.blackjack.round.rules import Rules

UP_CARDS = VALUES[1:] + VALUES[:1]  # Charts put the ace last.
FALLBACKS = ["stand", "hit", "split"]


class Cell(NamedTuple):
    """What to do with the two-card hands of one row against one up card."""

    move: str
    otherwise: str  # The best of FALLBACKS, for when the move is not allowed.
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
    best, otherwise = (
        gains.argmax(axis=0),
        gains[[MOVES.index(move) for move in FALLBACKS]].argmax(axis=0),
    )
    mixed = (values.argmax(axis=0) != best).any(axis=0)
    cells = {
        up: Cell(MOVES[best[column]], FALLBACKS[otherwise[column]], bool(mixed[column]))
        for column, up in enumerate(VALUES)
    }
    return {up: cells[up] for up in UP_CARDS}


def moves_only(chart: Chart) -> dict[str, dict[str, dict[str, str]]]:
    """Return a chart with just the move in each cell."""
    return {
        part: {name: {up: cell.move for up, cell in row.items()} for name, row in rows.items()}
        for part, rows in chart.items()
    }
