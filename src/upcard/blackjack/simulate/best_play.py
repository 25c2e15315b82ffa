"""How the simulated seat plays when no bot does: the exact engine's best play for a full shoe."""

import functools
from collections.abc import Callable, Sequence

from upcard.blackjack.counting.indices import Indices, counters_move
from upcard.blackjack.odds.move_values import TOLERANCE
from upcard.blackjack.odds.strategy import MOVES, best_strategy
from upcard.blackjack.round.cards import POINTS
from upcard.blackjack.round.rules import Rules
from upcard.blackjack.round.state import Hand

# Returns the move for a hand, an up card, the legal moves and the count.
Chooser = Callable[[Hand, str, Sequence[str], int], str]


def best_player(rules: Rules, indices: Indices | None = None) -> Chooser:
    """Return the player who follows some indices; or else one who gains just what `edge` says."""
    if indices:
        return lambda hand, up, legal, count: counters_move(
            indices, count, hand["cards"], up, legal
        )
    strategy = best_strategy(rules)
    return functools.partial(best_legal_move, strategy.after.tolist(), strategy.values.item)


def best_legal_move(
    after: list[list[int]],
    value_of: Callable[[int, int, int], float],
    hand: Hand,
    up: str,
    legal: Sequence[str],
    _count: int,
) -> str:
    """Return the legal move that would gain most on these cards if they had been dealt."""
    if "decline" in legal:
        return "decline"  # From a full shoe, insurance always loses.
    if hand["from_split"] and "split" in legal:
        return "split"  # The value of the first split assumed that pairs are resplit.
    row = 0
    for card in hand["cards"]:
        row = after[POINTS[card] - 1][row]
    column = POINTS[up] - 1
    values = {move: value_of(n, row, column) for n, move in enumerate(MOVES) if move in legal}
    best = max(values.values())
    return next(move for move, value in values.items() if value >= best - TOLERANCE)
