"""What any simulation is asked for, and running one to its figures."""

import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from upcard.core.game import RuleSet
from upcard.engine.estimates import Figures, run_figures
from upcard.engine.rulesets import label
from upcard.engine.work import Tally, Work
from upcard.engine.workers import Stopped, count_cores, run_work


class Run(NamedTuple):
    """How long and on how many cores to play, and how to hear from it."""

    rounds: int
    seed: int
    jobs: int | None = None
    progress: Callable[[str, int, int], None] = lambda _title, _done, _total: None
    stopped: Stopped = lambda: False  # Is asked now and then whether to end early.


def any_seed() -> int:
    """Return a seed for a run that was given none."""
    return random.SystemRandom().randrange(10**9)


def play_out(run: Run, ruleset: RuleSet, work: Work) -> tuple[Tally, Figures]:
    """Play the rounds, showing progress. Return their tally, and the figures of the run itself."""
    jobs = run.jobs or count_cores()
    progress = partial(run.progress, "Rounds")
    try:
        done = run_work(
            work, run.rounds, jobs, run.stopped, lambda done: progress(done, run.rounds)
        )
    finally:
        progress(run.rounds, run.rounds)  # This takes the line away.
    figures = {"rules": label(ruleset), "engine": "compiled" if work.compiled else "real"}
    return done.tally, figures | run_figures(done, run.rounds, run.seed)
