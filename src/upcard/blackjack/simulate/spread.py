"""Betting by the Hi-Lo true count, and the tally of Blackjack rounds that is kept by that count."""

import re

from upcard.core import bank
from upcard.core.errors import Refusal, quoted
from upcard.engine.work import Tally

UNIT = bank.LEAST_BET  # In cents. So "bet N" is N units.
MOST_UNITS = bank.MOST_BET // UNIT
MOST_BETS = 52  # No true count is higher: it is 52 when only tens and aces are left.
FAR_COUNT = 6  # Counts beyond this are rare, so they share a line with it.

# The bets at true counts of 1, 2, 3 and so on. Without any, nobody counts.
Spread = tuple[int, ...]


def parse_spread(text: str) -> Spread:
    """Return the bets in a typed list such as "1,2,4,8"."""
    words = re.split(r"\s*,\s*|\s+", text.strip())
    for word in words:
        if not re.fullmatch(r"[0-9]{1,7}", word) or not 1 <= int(word) <= MOST_UNITS:
            raise Refusal(
                f"--spread takes bets such as 1,2,4,8, each of 1 to {MOST_UNITS:,} whole units, "
                f"and {quoted(word)} is not one."
            )
    if len(words) > MOST_BETS:
        raise Refusal(f"--spread takes {MOST_BETS} bets at most, since no true count is higher.")
    return tuple(map(int, words))


def bet_at(spread: Spread, count: int) -> int:
    """Return the units to bet at a true count that has been rounded down."""
    return spread[min(max(count, 1), len(spread)) - 1] if spread else 1


def counts_kept(spread: Spread) -> range:
    """Return the true counts that are tallied. Any other goes with the nearest, at the same bet."""
    return range(-FAR_COUNT, max(FAR_COUNT, len(spread)) + 1) if spread else range(1)


def add_rounds(tally: Tally, count: int, units: int, cents: int, times: int = 1) -> None:
    """Note rounds that began at a true count with a bet of some units, and each gained `cents`."""
    tally["rounds"] += times
    tally["units"] += times * units
    tally["rounds", count] += times
    tally["cents", count] += times * cents
    tally["squares", count] += times * cents**2
