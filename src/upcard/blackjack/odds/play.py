"""The worth of standing, hitting and doubling on every hand, in one sweep."""

import functools
from typing import NamedTuple, cast

import numpy as np

from upcard.blackjack.odds.hands import Flags, Floats, Ints, all_hands, cards_of
from upcard.blackjack.odds.showdown import Showdown, expect, stand_returns, still_playing
from upcard.blackjack.round import casino
from upcard.blackjack.round.rules import Rules

# Moves this close, in bets, are equal but for rounding, and the simpler one is chosen.
TOLERANCE = 1e-12
SURRENDER = -0.5

Frozen = tuple[tuple[str, object], ...]


class Play(NamedTuple):
    """Joint gains, as [hand, up card], whether or not the rules allow the move."""

    chance: Floats  # Of the hand in one order, the up card, and no Black Jack at the peek.
    stand: Floats
    hit: Floats
    double: Floats


def solve(game: Showdown) -> Play:
    """Return the worth of each move, with the best choice of hit or stand after every hit."""
    hands = all_hands()
    # The row past the end is for a bust, which brings nothing back.
    shape = (len(hands.size) + 1, game.endings.orders.shape[1])
    chance, stand, hit, double = np.zeros((4, *shape))
    chance[game.rows] = expect(game, game.rows, still_playing(game.rules))
    stand[game.rows] = stand_returns(game, game.rows)
    best = stand.copy()
    may_hit = (hands.total < 21)[:, None]
    for level in reversed(hands.levels[hands.hard[game.rows[0]] : 21]):
        hit[level] = best.take(hands.after[:, level], axis=0).sum(axis=0) * may_hit[level]
        np.maximum(best[level], hit[level], out=best[level])
    two = two_card_rows()
    double[two] = stand[hands.after[:, two]].sum(axis=0)
    gains = [stand - chance, hit - chance, 2 * (double - chance)]
    return Play(chance[:-1], *[gain[:-1] for gain in gains])


@functools.cache
def two_card_rows() -> Ints:
    """Return the hands that can be dealt."""
    return np.flatnonzero(all_hands().size == 2)


def freeze(rules: Rules) -> Frozen:
    """Return a rule set in a form that a cache can keep."""
    return tuple(rules.items())


def thaw(frozen: Frozen) -> Rules:
    """Return back the rule set that was frozen."""
    return cast(Rules, dict(frozen))


def may_double(rules: Rules, from_split: bool) -> Flags:
    """Return the hands that may double."""
    return doubling_hands(freeze(rules), from_split)


@functools.lru_cache(maxsize=16)
def doubling_hands(frozen: Frozen, from_split: bool) -> Flags:
    """Ask the real rule about each hand of two cards, once for a rule set."""
    rules = thaw(frozen)
    allowed = np.zeros(len(all_hands().size), bool)
    if casino.is_offered(rules, "double"):
        for row in two_card_rows():
            allowed[row] = not casino.why_no_double(rules, cards_of(row), from_split)
    return allowed & (all_hands().total < 21)


def choose(play: Play, can_double: Flags, rows: Ints) -> tuple[Flags, Flags]:
    """Return where some hands do best to hit, and where to double. Elsewhere they stand."""
    chance, stand, hit, double = [figures.take(rows, axis=0) for figures in play]
    margin = TOLERANCE * chance
    hits = hit > stand + margin
    doubles = can_double[rows, None] & (double > np.maximum(stand, hit) + margin)
    return hits & ~doubles, doubles
