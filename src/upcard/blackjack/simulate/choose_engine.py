"""Which engine plays a simulation: the compiled loop where it can, and otherwise the real one."""

import functools

from upcard.blackjack.round.honoured import COMPILED_LOOP, EXACT_ENGINE, unhonoured
from upcard.blackjack.simulate import real
from upcard.core.errors import Refusal
from upcard.engine.work import Work


def make_work(plan: real.Plan, real_engine: bool) -> tuple[Work, str]:
    """Return the work and, unless the compiled loop is to do it, why the real engine does."""
    if plan.spread and not plan.rules["betting"]:
        raise Refusal("--spread needs betting = true, and these have no bets. Try --rules casino.")
    if why := why_not_compiled(plan, real_engine):
        return Work(functools.partial(real.prepare, plan), real.CHUNK), why
    from upcard.blackjack.simulate import compiled

    ready = functools.partial(compiled.prepare, plan.rules, plan.spread, plan.seed)
    return Work(ready, compiled.CHUNK, compiled=True), ""


def why_not_compiled(plan: real.Plan, real_engine: bool) -> str:
    """Return the key, in report.ENGINE_NOTES, of the reason to use the real engine."""
    if plan.bot or real_engine:
        return "bot" if plan.bot else "asked"
    if unhonoured(plan.rules, COMPILED_LOOP) or unhonoured(plan.rules, EXACT_ENGINE):
        return "rules"
    return "" if has_numba() else "no numba"


def has_numba() -> bool:
    """Return whether numba is installed, fits this numpy, and has not been switched off."""
    try:
        import numba
    except (ImportError, OSError):
        return False
    return not vars(numba.config)["DISABLE_JIT"]
