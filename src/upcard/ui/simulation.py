"""What the report of any simulation says."""

from upcard.draw.text import plural, wrap
from upcard.engine.figures import CONFIDENCE, Figures

INTERVAL = f"{CONFIDENCE:.0%} interval"


def between(interval: list[float] | None, form: str) -> str:
    """Return an interval to read."""
    return f"{interval[0]:{form}} to {interval[1]:{form}}" if interval else "needs more rounds"


def heading(figures: Figures, asked: int) -> list[str]:
    """Return the first lines: what was played, and whether it was cut short."""
    rounds = figures["rounds"]
    lines = wrap(f"{plural(rounds, 'round')} of {figures['rules']}, with --seed {figures['seed']}.")
    if figures["interrupted"]:
        lines.append(f"Ctrl-C stopped it short of {asked:,}.")
    return lines


def speed(figures: Figures) -> str:
    """Return the sentence about how fast it went."""
    rate, jobs = figures["rounds_per_second"], plural(figures["jobs"], "job")
    return f"{rate:,.{0 if rate >= 10 else 2}f} rounds a second, with {jobs}."
