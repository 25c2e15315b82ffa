"""What is round every screen: the title bar, the prompt and the keys, in a window of any size."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard.core.page import Line
from upcard.text.paint import BOLD, MARKED, clickable, fit, length, restyled, text
from upcard.text.widths import clip, width, wrap

Keys = Sequence[tuple[str, str]]  # Keys, each before what it does.

# What a click on a named key of the footer presses. One on a single letter presses that.
PRESSES = {
    "Enter": "enter",
    "Any key": "enter",
    "Esc": "escape",
    "Space": "pagedown",
    "Backspace": "backspace",
    "Ctrl-C": "q",
    "←": "left",
    "→": "right",
    "Home": "home",
    "End": "end",
}
MORE = ("Space", "more")
TOP = ("Space", "top")  # In place of MORE, at the end of a long note.
SPEED = ("+/-", "speed")
# The keys that a crowded footer can do without, first to go first. The key for help never goes.
SPARE_KEYS = [
    ("End", "end"),
    ("Home", "start"),
    ("u", "tutor"),
    ("c", "score"),
    ("g", "guide"),
    ("t", "hint"),
    ("q", "quit"),
]
SPACES = str.maketrans("\r\n\t", "¶¶ ")  # As they are shown in a box.
LEAST_BOX = 10  # Columns, which hold $1,000,000.


class Prompt(NamedTuple):
    """What is being asked, of whom, and what is in the box if there is one."""

    words: str = ""
    name: str = ""
    typed: str | None = None


def entry(typed: str, room: int) -> Line:
    """Return the end of what has been typed, with a cursor after it."""
    typed = "".join(each if each >= " " else "?" for each in typed.translate(SPACES))
    while width(typed) > room:
        typed = typed[1:]
    return text(typed, BOLD) + text(" ", MARKED)


def prompt_rows(prompt: Prompt, columns: int) -> list[Line]:
    """Return a prompt and its box. The name is cut short if that saves a third row."""
    for most in (columns // 2, 14, 8):
        lead = f"{clip(prompt.name, most)}, " if prompt.name else ""
        parts = wrap(lead + prompt.words, columns=columns - 2) or [""]
        rows = [text(f" {part}", BOLD) for part in parts]
        if prompt.typed is not None:
            if length(rows[-1]) + LEAST_BOX + 3 > columns:
                rows.append(text(""))
            rows[-1] = rows[-1] + text(" ") + entry(prompt.typed, columns - length(rows[-1]) - 3)
        if len(rows) <= 2:
            break
    return rows


def key_rows(keys: Keys, gap: int, columns: int) -> list[Line]:
    """Return keys on as many rows as they need."""
    rows: list[Line] = []
    for key, does in keys:
        item = text(key, BOLD) + text(f" {does}".rstrip())
        if press := PRESSES.get(key, key if len(key) == 1 else ""):
            item = clickable(item, press)
        if rows and length(rows[-1]) + gap + length(item) < columns:
            rows[-1] += text(" " * gap) + item
        else:
            rows.append(text(" ") + item)
    return rows


def footer(keys: Keys, columns: int) -> list[Line]:
    """Return keys with their labels. To keep to two rows, the least needed are left out."""
    if len(rows := key_rows(keys, 3, columns)) == 1:
        return rows
    for count in range(len(SPARE_KEYS) + 1):
        shown = [each for each in keys if each not in SPARE_KEYS[:count]]
        if len(rows := key_rows(shown, 2, columns)) <= 2:
            break
    return rows


def table_footer(keys: Keys, columns: int) -> list[Line]:
    """Return a footer that also has the keys for the speed, if they cost no row and no key."""
    rows = footer(keys, columns)
    fuller = [*keys, SPEED]
    return footer(fuller, columns) if len(key_rows(fuller, 2, columns)) <= len(rows) else rows


def fit_in_bar(title: str, facts: Sequence[str], columns: int) -> bool:
    """Return whether a title bar has room for the whole of a title and some facts."""
    return width(title) + width(" · ".join(filter(None, facts))) + 4 <= columns


def title_bar(title: str, facts: Sequence[str], columns: int) -> Line:
    """Return a title, and as many of the last facts as fit beside it."""
    note = " · ".join(filter(None, facts))
    if len(facts) > 1 and not fit_in_bar(title, facts, columns):
        return title_bar(title, facts[1:], columns)
    bar = fit(text(f" {title}"), columns - width(note) - 2) + text(f" {note} ")
    return restyled(bar, MARKED)


def frame(bar: Line, body: list[Line], foot: list[Line], rows: int) -> list[Line]:
    """Return a whole screen: a title bar, a body, and a foot of what is asked and the keys."""
    return [bar, *(body + [text("")] * rows)[: rows - 1 - len(foot)], *foot]
