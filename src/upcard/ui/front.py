"""The few things that the menu and the drills need of a screen. Each mode supplies them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from upcard.core.errors import Refusal
from upcard.core.front import KEYS, Entry, Front, Menu, giving
from upcard.core.page import Page, Picture
from upcard.core.questions import COMMANDS, tidy
from upcard.learn.tutor import Tuition
from upcard.store.session import Session


class Option(NamedTuple):
    """One thing that can be chosen, by its key or its title."""

    key: str
    title: str
    about: str = ""
    words: tuple[str, ...] = ()  # Other names for it, in line mode.
    offered: bool = True  # If not, it is hidden, and known only so as to be refused politely.
    group: str = ""  # The heading of the lines that begin with this one.


Sit = Callable[[Session, Tuition], None]  # Plays a game. It raises EOFError if the players quit.


def lettered(offers: Sequence[tuple[str, str]]) -> list[Option]:
    """Return some titles, each with a few words about it, with the keys a, b, c while they last."""
    return [Option(KEYS[at : at + 1], *offer) for at, offer in enumerate(offers)]


def answer_for(option: Option, index: int) -> str:
    """Return what `pick` gives for an option: its key or, if it has none, # and its index."""
    return option.key or f"#{index}"


def pick_key(front: Front, title: str, lines: Page, options: list[Option]) -> str | None:
    """Return the `answer_for` the chosen option, for a caller that does not yet make a Menu."""
    entries = [Entry(*each[:3], giving(None), *each[3:]) for each in options]
    menu = Menu(title, entries, lines, "top" if title == "Upcard" else "menu")
    if any(isinstance(line, list | Picture) for line in lines):
        menu = menu._replace(kind="question")
    place = front.pick(menu)
    return None if place is None else answer_for(options[place], place)


def pick_index(front: Front, title: str, lines: Page, options: list[Option]) -> int | None:
    """Return the index of the option that is chosen, or None if the player backs out."""
    answer = pick_key(front, title, lines, options)
    return next((at for at, each in enumerate(options) if answer_for(each, at) == answer), None)


def read_typed(text: str, default: str, read: Callable[[str], Any]) -> Any:
    """Return what `ask` gives for a typed line. A command such as help is never a name."""
    command = COMMANDS.get(tidy(text))
    if command == "quit":
        return None
    if command:
        lead = "" if command == "help" else f"You can type {command} only during a game. "
        raise Refusal(f"{lead}Answer the question, or type q to go back.")
    return read(text.strip() or default)
