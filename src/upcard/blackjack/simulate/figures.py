"""The figures that a tally comes to, as plain JSON. One that too few rounds cannot give is None."""

import math
from typing import Any

from upcard.blackjack.simulate import real as blackjack
from upcard.blackjack.simulate.spread import UNIT, Spread, bet_at, counts_kept
from upcard.engine import computers
from upcard.engine.work import Done, Tally
from upcard.racko import simulate as racko

Figures = dict[str, Any]

CONFIDENCE = 0.95
REACH = 1.959963984540054  # How many standard errors each way give that confidence.


def ratio(part: float, whole: float) -> float | None:
    """Return a share or a mean, if there is anything to divide by."""
    return part / whole if whole else None


def summary(count: int, total: int, squares: int, unit: int = 1) -> Figures:
    """Return the mean of some whole numbers, its confidence interval, and their deviation."""
    if count < 2:
        return {"mean": ratio(total, count * unit), "interval": None, "stdev": ratio(0, count)}
    mean = total / (count * unit)
    # Whole numbers up to the one division, so nothing is lost in the subtraction.
    stdev = math.sqrt((count * squares - total**2) / (count * (count - 1) * unit**2))
    margin = REACH * stdev / math.sqrt(count)
    return {"mean": mean, "interval": [mean - margin, mean + margin], "stdev": stdev}


def share_interval(wins: int, rounds: int) -> list[float] | None:
    """Return Wilson's interval for a share, which is sound for few rounds and for shares near 1."""
    if not rounds:
        return None
    middle = wins + REACH**2 / 2
    margin = REACH * math.sqrt(wins * (rounds - wins) / rounds + REACH**2 / 4)
    ends = [(middle + side * margin) / (rounds + REACH**2) for side in (-1, 1)]
    return [ends[0] if wins else 0.0, ends[1] if wins < rounds else 1.0]


def run_figures(done: Done, asked: int, seed: int) -> Figures:
    """Return what every simulation says of itself."""
    rounds = done.tally["rounds"]
    return {
        "rounds": rounds,
        "interrupted": rounds < asked,
        "seed": seed,
        "jobs": done.jobs,
        "seconds": done.seconds,
        "rounds_per_second": ratio(rounds, done.seconds) or 0.0,
        "confidence": CONFIDENCE,
    }


def gain_figures(tally: Tally, counts: range) -> Figures:
    """Return the gain, in units a round, of the rounds that began at some true counts."""
    rounds, cents, squares = (
        sum(tally[name, count] for count in counts) for name in ("rounds", "cents", "squares")
    )
    return summary(rounds, cents, squares, UNIT)


def count_figures(tally: Tally, spread: Spread) -> list[Figures]:
    """Return the gain at each true count that came up."""
    return [
        {"count": count, "bet": bet_at(spread, count), "rounds": tally["rounds", count]}
        | gain_figures(tally, range(count, count + 1))
        for count in counts_kept(spread)
        if tally["rounds", count]
    ]


def blackjack_figures(plan: blackjack.Plan, tally: Tally) -> Figures:
    """Return the figures of some rounds of Blackjack."""
    return gain_figures(tally, counts_kept(plan.spread)) | {
        "mean_bet": ratio(tally["units"], tally["rounds"]),
        "hands": tally["win"] + tally["lose"] + tally["push"],
        "won": tally["win"],
        "lost": tally["lose"],
        "pushed": tally["push"],
        "bot": computers.short_name(plan.bot) if plan.bot else None,
        "spread": list(plan.spread) or None,
        "by_count": count_figures(tally, plan.spread) if plan.spread else None,
    }


def racko_figures(plan: racko.Plan, tally: Tally) -> Figures:
    """Return the figures of some rounds of Rack-O."""
    return {
        "draws": tally["draws"],
        "bots": [seat_figures(plan, tally, seat) for seat in range(len(plan.specs))],
        "turns": summary(tally["rounds"], tally["turns"], tally["turn squares"]),
    }


def seat_figures(plan: racko.Plan, tally: Tally, seat: int) -> Figures:
    """Return how one seat did at Rack-O. Only the boxed rules have points and matches."""
    rounds, wins, boxed = tally["rounds"], tally["wins", seat], plan.rules["boxed"]
    points = summary(rounds, tally["points", seat], tally["point squares", seat])
    return {
        "name": computers.short_name(plan.specs[seat], plan.specs),
        "wins": wins,
        "share": ratio(wins, rounds),
        "interval": share_interval(wins, rounds),
        "points": points if boxed else None,
        "matches": tally["matches", seat] if boxed else None,
    }
