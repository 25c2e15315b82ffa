"""Choosing who sits in a seat: a known player, a new name, or a computer."""

import re
from typing import NamedTuple

from upcard.core.errors import Refusal
from upcard.core.front import Front
from upcard.core.game import AnyGame
from upcard.core.names import DEFAULT_NAME, LONGEST_NAME, clean_name, clean_names, name_key
from upcard.core.words import closest, listed
from upcard.engine import computers
from upcard.ui.front import Option, lettered, pick_index, pick_key

FIRST_KNOWN = 8  # Those who played longer ago are listed last, so as to hide no other choice.
BETWEEN_NAMES = re.compile(r"\s*[;/&+]\s*|\s+and\s+|\s+", re.IGNORECASE)


class Seat(NamedTuple):
    """Somebody at the table."""

    name: str  # A person's name, or a computer's spec.
    is_computer: bool = False


def shown(seat: Seat) -> str:
    """Return who is in a seat, in words."""
    return f"Computer ({computers.short_name(seat.name)})" if seat.is_computer else seat.name


def choose(
    front: Front, title: str, game: AnyGame, known: list[str], others: list[Seat], may_empty: bool
) -> list[Seat] | None:
    """Ask who takes a seat. Return them, or several, or nobody; None if the player backs out."""
    taken = {name_key(seat.name) for seat in others if not seat.is_computer}
    free = [name for name in known if name_key(name) not in taken]
    people: list[tuple[str, str, list[Seat] | None]] = [(name, "", [Seat(name)]) for name in free]
    offers = [*people[:FIRST_KNOWN], ("A new player", "type a name", None)]
    if taken:  # A game needs a person.
        levels = game.levels.items()
        offers += [(shown(Seat(n, True)), level.about, [Seat(n, True)]) for n, level in levels]
        offers += [("Nobody", "take this seat away", [])] if may_empty else []
    offers += people[FIRST_KNOWN:]
    options = lettered([(name, about) for name, about, _ in offers])
    while (at := pick_index(front, title, [], options) if options[1:] else 0) is not None:
        if (seats := offers[at][2]) is not None:
            return seats
        if names := ask_names(front, title, known, taken):
            return [Seat(name) for name in names]
        if not options[1:]:
            break
    return None


def ask_names(front: Front, title: str, known: list[str], taken: set[str]) -> list[str] | None:
    """Ask for a name, and check one that may be a slip. Return it, or the several that it was."""
    usual = "" if known or taken else DEFAULT_NAME
    while typed := front.ask(title, [], "What is the player's name?", usual, read_name):
        whole, parts = typed
        is_known = name_key(whole) in map(name_key, known)
        names = [whole] if is_known else split_if_meant(front, whole, parts)
        checked = [known_or_new(front, name, known, taken) for name in names]
        if names and all(checked):
            try:
                clean_names([*taken, *checked])
                return checked
            except Refusal:
                front.show(title, ["Nobody can have two seats. Give another name."])
    return None


def read_name(text: str) -> tuple[str, list[str]]:
    """Return typed text as one name, or "" if it cannot be one, and as a list of names."""
    has_commas = bool(re.search("[,，]", text))
    parts = re.split("[,，]| and ", text) if has_commas else BETWEEN_NAMES.split(text)
    names = [clean_name(part) for part in parts if part.strip()] or [
        clean_name("" if has_commas else text)
    ]
    return "" if has_commas or (names[1:] and len(text) > LONGEST_NAME) else clean_name(text), names


def split_if_meant(front: Front, whole: str, parts: list[str]) -> list[str]:
    """Return the names that were meant, asking if that is unclear; none if the player backs out."""
    if not whole or len(parts) == 1:
        return [whole] if whole else parts
    options = [Option("1", "One player", whole), Option("2", "Several", listed(parts, "and"))]
    meant = {"1": [whole], "2": parts}
    return meant.get(pick_key(front, "One name, or several?", [], options) or "", [])


def known_or_new(front: Front, name: str, known: list[str], taken: set[str]) -> str:
    """Return a name as it is known. If it is only nearly known, ask; "" if the player backs out."""
    spelled = {name_key(each): each for each in known}
    free = [each for key, each in spelled.items() if key not in taken]
    if name_key(name) in spelled or not (near := closest(name, free)):
        return spelled.get(name_key(name), name)
    options = [Option("y", f"Yes, {near}"), Option("n", f"No, {name} is a new player")]
    return {"y": near, "n": name}.get(
        pick_key(front, f"Did you mean {near}?", [], options) or "", ""
    )
