"""Running the classroom programs from the command line and the menu."""

import importlib
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from typing import Any

from upcard.core.errors import Refusal, listed, printable
from upcard.engine.rulesets import BASES, RuleSet
from upcard.ui.line import read_line, read_typed_line
from upcard.ui.questions import COMMANDS

# The program that plays each rule set.
PROGRAMS = {"classic": "solo_blackjack", "table": "table_blackjack", "simple": "racko"}


def run_program(ruleset: RuleSet, given: dict[str, Any]) -> None:
    """Run the program for some rules, once it is known that the other options suit it."""
    names = ("players", "opponents", "deck", "rounds", "record", "save")
    if extra := [f"--{name}" for name in names if given.get(name) not in (None, False)]:
        raise Refusal(
            f"--classroom is a small program that stands alone; it takes no {listed(extra)}."
        )
    base = BASES[ruleset.base]
    if ruleset.base not in PROGRAMS or (base.game == "blackjack" and ruleset.rules != base.rules):
        plain = [name for name in PROGRAMS if BASES[name].game == base.game]
        raise Refusal(f"--classroom plays only the {listed(plain)} rules, as they stand.")
    if base.game == "racko":
        from upcard.classroom import racko

        racko.numCards, racko.rackSize = ruleset.rules["cards"], ruleset.rules["rack"]
    random.seed(given.get("seed"))
    with answers_shown():
        importlib.import_module(f"upcard.classroom.{PROGRAMS[ruleset.base]}").main()


def run_from_menu(base: str) -> None:
    """Run a program, and leave its last words up until the player wants the menu again."""
    print(f"\nThis is the program {PROGRAMS[base]}.py. Type q to go back to the menu.\n")
    with suppress(EOFError):
        run_program(RuleSet(base, BASES[base].rules), {})
        read_line("Press Enter for the menu. ")


@contextmanager
def answers_shown() -> Iterator[None]:
    """Have input() print answers that come from a pipe, and take quit as the end of input."""
    keyboard = sys.stdin

    def readline() -> str:
        """Read an answer for input(), which needs no more of a file than this."""
        line = read_typed_line(keyboard)
        if line and not (keyboard.isatty() and sys.stdout.isatty()):
            print(printable(line.strip()))
        return "" if COMMANDS.get(line.strip().lower()) == "quit" else line

    sys.stdin = SimpleNamespace(readline=readline)
    try:
        yield
    finally:
        sys.stdin = keyboard
