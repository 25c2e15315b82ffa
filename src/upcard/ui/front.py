"""The few things that the menu and the drills need of a screen. Each mode supplies them."""

from collections.abc import Callable
from typing import Any

from upcard.core.errors import Refusal
from upcard.core.questions import COMMANDS, tidy
from upcard.learn.tutor import Tuition
from upcard.store.session import Session

Sit = Callable[[Session, Tuition], None]  # Plays a game. It raises EOFError if the players quit.


def read_typed(text: str, default: str, read: Callable[[str], Any]) -> Any:
    """Return what `ask` gives for a typed line. A command such as help is never a name."""
    command = COMMANDS.get(tidy(text))
    if command == "quit":
        return None
    if command:
        lead = "" if command == "help" else f"You can type {command} only during a game. "
        raise Refusal(f"{lead}Answer the question, or type q to go back.")
    return read(text.strip() or default)
