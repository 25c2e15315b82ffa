"""The screens that are not a table: a line to type, a page to read, and progress."""

import functools
from collections.abc import Callable
from typing import Any

from upcard.core.errors import Refusal
from upcard.core.front import Stopped
from upcard.core.page import Line, Page
from upcard.core.questions import LONGEST_ANSWER
from upcard.text.frame import Keys, entry, footer, frame, title_bar
from upcard.text.layout import lay_out
from upcard.text.output import output_style
from upcard.text.paint import BOLD, is_blank, text
from upcard.ui.asking import read_typed
from upcard.ui.screen.listening import read_key, spend_key
from upcard.ui.screen.mouse import CLICKED, WHEEL
from upcard.ui.screen.terminal import Terminal

STEPS = {"up": -1, "left": -1, "down": 1, "right": 1, "tab": 1}
WHEEL_ROWS = 3


def indented(page: Page, columns: int) -> list[Line]:
    """Return a page as the body of a screen that has some columns."""
    return [text(" ") + line for line in lay_out(page, output_style(), columns - 2, columns - 2)]


def without_blanks(rows: list[Line]) -> list[Line]:
    """Return the rows that have something on them."""
    return [row for row in rows if not is_blank(row)]


def edit(typed: str, key: str) -> str:
    """Return a line of text as one more key leaves it. Nothing typed or pasted is left out."""
    if key == "backspace":
        return typed[:-1]
    if key == "c-u":
        return ""
    if len(key) == 1 or key.startswith("paste "):
        typed += key.removeprefix("paste ")
    return typed[: LONGEST_ANSWER + 1]


def one_line(typed: str) -> str:
    """Return what is in a box, unless it is more than one line of line mode could be."""
    if len(typed) > LONGEST_ANSWER:
        raise Refusal(f"That is too long: an answer has {LONGEST_ANSWER} characters at most.")
    if len(typed.strip().splitlines()) > 1:
        raise Refusal("What you pasted has more than one line. Give one answer, on one line.")
    return typed.replace("\ufeff", "")


def ask(
    terminal: Terminal,
    title: str,
    page: Page,
    question: str,
    default: str,
    read: Callable[[str], Any],
) -> Any:
    """Have a line typed until `read` takes it, and return what it made of it, or None for Esc."""
    typed, reason = "", ""

    def picture(rows: int, columns: int) -> list[Line]:
        foot = footer([("Enter", "goes on"), ("Esc", "back")], columns)
        below = reason or (f"Enter alone means: {default}" if default and not typed else "")
        body = indented(["", *page, "", question, ""] if page else ["", question, ""], columns)
        box = [text(" ► ", BOLD) + entry(typed, columns - 5), *indented(["", below], columns)]
        room = rows - 1 - len(foot)
        if len(body + box) > room:  # The blank rows go first, and then the earliest.
            body, box = without_blanks(body), without_blanks(box)
        return frame(title_bar(title, [], columns), (body + box[:room])[-room:], foot, rows)

    while (key := read_key(terminal, picture).removeprefix(CLICKED)) != "escape":
        typed = edit(typed, key)
        if key == "enter":
            spend_key(terminal)
            try:
                return read_typed(one_line(typed), default, read)
            except Refusal as refusal:
                reason = str(refusal)
    return None


def show(terminal: Terminal, title: str, page: Page) -> None:
    """Show a page, which scrolls if it is long, until a key that does not scroll is pressed."""
    top, room = 0, 1
    laid_out = functools.cache(lambda columns: indented(page, columns))
    count = 0

    def picture(rows: int, columns: int) -> list[Line]:
        nonlocal top, room, count
        lines = laid_out(columns)
        room = rows - 3
        count = len(lines)
        top = max(0, min(top, count - room))
        keys: Keys = [("Any key", "goes on")]
        note = ""
        if count > room:
            keys = [("↑↓", "scroll"), ("Space", "more"), ("Enter", "back")]
            note = f"lines {top + 1}-{top + room} of {count}"
        body = [text(""), *lines] if count < room else lines[top : top + room]
        return frame(title_bar(title, [note], columns), body, footer(keys, columns), rows)

    spend_key(terminal)
    while True:
        key = read_key(terminal, picture, wheel=True).removeprefix(CLICKED)
        steps = {"up": -1, "down": 1, "pageup": -room, "pagedown": room, " ": room}
        steps |= {"home": -count, "end": count}
        if key not in WHEEL and (key not in steps or count <= room):
            spend_key(terminal)
            return
        top += steps.get(key) or WHEEL[key] * WHEEL_ROWS


def flash(terminal: Terminal, title: str, page: Page, seconds: float) -> bool:
    """Show a page for some seconds, or until a key. Return False if that key goes back."""

    def picture(rows: int, columns: int) -> list[Line]:
        foot = footer([("Space", "next"), ("Esc", "back")], columns)
        return frame(title_bar(title, [], columns), indented(["", *page], columns), foot, rows)

    return read_key(terminal, picture, seconds).removeprefix(CLICKED) not in ("escape", "q")


def progress(terminal: Terminal, title: str, done: int, total: int) -> None:
    """Show how far some long work has got. Any key stops it, as Ctrl-C does in line mode."""

    def picture(rows: int, columns: int) -> list[Line]:
        size = min(60, columns - 4)
        bar = ("▒" * (size * done // total)).ljust(size)
        body = indented(["", f"{done:,} of {total:,}", f"│{bar}│"], columns)
        foot = footer([("Any key", "stops here")], columns)
        return frame(title_bar(title, [], columns), body, foot, rows)

    if read_key(terminal, picture, 0):
        raise Stopped
