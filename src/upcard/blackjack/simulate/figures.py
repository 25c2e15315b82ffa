"""The figures that a tally of Blackjack rounds comes to, as plain JSON."""

from upcard.blackjack.simulate.real import Plan
from upcard.blackjack.simulate.spread import UNIT, Spread, bet_at, counts_kept
from upcard.engine import computers
from upcard.engine.figures import Figures, ratio, summary
from upcard.engine.work import Tally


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


def blackjack_figures(plan: Plan, tally: Tally) -> Figures:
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
