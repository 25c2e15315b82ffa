"""The screens that are not a table: a list to pick from, a line to type, and a page to read."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from upcard.core.display import Line
from upcard.core.errors import Refusal
from upcard.core.questions import LONGEST_ANSWER
from upcard.draw.paint import BOLD, COLUMNS, MARKED, Keys, frame, text
from upcard.draw.text import PAGE, pad, width, wrap
from upcard.ui.front import Option, read_typed
from upcard.ui.screen.keyboard import read_key, skip_word, spend_key
from upcard.ui.screen.terminal import Terminal

BACK = ("q", "Q", "escape")
SPACES = str.maketrans("\r\n\t", "¶¶ ")  # As they are shown in a box.
STEPS = {"up": -1, "left": -1, "down": 1, "right": 1, "tab": 1}


def indented(lines: list[str]) -> list[Line]:
    """Return plain lines as the body of a screen."""
    return [text(f" {line}") for line in lines]


def pick(terminal: Terminal, title: str, lines: list[str], options: list[Option]) -> str | None:
    """Return the key of the option that is chosen, by that key or with the arrows and Enter."""
    chosen, terminal["farewell"] = 0, []  # Whatever an earlier game left to say is stale now.
    options = [option for option in options if option.offered]
    words = [word for each in options for word in (each.key, each.title.lower(), *each.words)]
    room = max(width(option.title) for option in options) + 1
    keys = [
        ("↑↓", "move"),
        ("Enter", "or its key chooses"),
        ("q", "leave"),
    ]

    def picture(rows: int) -> list[Line]:
        listed = [
            text(" ► " if place == chosen else "   ", BOLD)
            + text(f"{option.key} ", BOLD)
            + text(f" {pad(option.title, room)}", MARKED if place == chosen else "")
            + text(f" {option.about}")
            for place, option in enumerate(options)
        ]
        return frame(
            title, "", indented(["", *lines, ""] if lines else [""]) + listed, [], keys, rows
        )

    while (key := read_key(terminal, picture)) not in BACK:
        chosen = (chosen + STEPS.get(key, 0)) % len(options)
        if len(key) == 1:
            skip_word(terminal, key.lower(), words, is_key=key.lower() in words)
        key = options[chosen].key if key == "enter" else key.lower()
        if key in [option.key for option in options]:
            spend_key(terminal)
            return key
    spend_key(terminal)
    return None


def edit(typed: str, key: str) -> str:
    """Return a line of text as one more key leaves it. Nothing typed or pasted is left out."""
    if key in ("backspace", "c-u"):
        return typed[:-1] if key == "backspace" else ""
    is_text = len(key) == 1 or key.startswith("paste ")
    return (typed + key.removeprefix("paste ") * is_text)[: LONGEST_ANSWER + 1]


def one_line(typed: str) -> str:
    """Return what is in a box, unless it is more than one line of line mode could be."""
    if len(typed) > LONGEST_ANSWER:
        raise Refusal(f"That is too long: an answer has {LONGEST_ANSWER} characters at most.")
    if len(typed.strip().splitlines()) > 1:
        raise Refusal("What you pasted has more than one line. Give one answer, on one line.")
    return typed.replace("\ufeff", "")


def entry(typed: str, room: int = COLUMNS - 8) -> Line:
    """Return the end of what has been typed, with a cursor after it."""
    typed = "".join(each if each >= " " else "?" for each in typed.translate(SPACES))
    while width(typed) > room:
        typed = typed[1:]
    return text(typed, BOLD) + text(" ", MARKED)


def ask(
    terminal: Terminal, lines: list[str], question: str, default: str, read: Callable[[str], Any]
) -> Any:
    """Have a line typed until `read` takes it, and return what it made of it, or None for Esc."""
    typed, reason = "", ""

    def picture(rows: int) -> list[Line]:
        body = indented(["", *lines[1:], *[""] * bool(lines[1:]), *wrap(question), ""])
        body += [text(" ► ", BOLD) + entry(typed), *indented([""] + wrap(reason))]
        if default and not typed and not reason:
            body += indented(wrap(f"Enter alone means: {default}"))
        return frame(lines[0], "", body, [], [("Enter", "goes on"), ("Esc", "back")], rows)

    while (key := read_key(terminal, picture)) != "escape":
        typed = edit(typed, key)
        if key == "enter":
            spend_key(terminal)
            try:
                return read_typed(one_line(typed), default, read)
            except Refusal as refusal:
                reason = str(refusal)
    return None


def show(terminal: Terminal, title: str, page: Sequence[str | Line]) -> None:
    """Show a page, which scrolls if it is long, until a key that does not scroll is pressed."""
    top, room = 0, 1
    lines: list[Line] = []
    for line in page:
        if isinstance(line, str):
            lines += indented(wrap(line) if width(line) > PAGE else [line])
        else:
            lines.append(text(" ") + line)

    def picture(rows: int) -> list[Line]:
        nonlocal top, room
        room = rows - 3
        top = max(0, min(top, len(lines) - room))
        keys: Keys = [("Any key", "goes back")]
        note = ""
        if len(lines) > room:
            keys = [("↑↓", "scroll"), ("Space", "next page"), ("Enter", "goes back")]
            note = f"lines {top + 1}-{top + room} of {len(lines)}"
        body = [text("")] * (len(lines) < room) + lines[top : top + room]
        return frame(title, note, body, [], keys, rows)

    spend_key(terminal)
    while True:
        key = read_key(terminal, picture)
        steps = {"up": -1, "down": 1, "pageup": -room, "pagedown": room, " ": room}
        if key not in steps or len(lines) <= room:
            spend_key(terminal)
            return
        top += steps[key]


def progress(terminal: Terminal, title: str, done: int, total: int) -> None:
    """Show how far some long work has got. Any key stops it, as Ctrl-C does in line mode."""
    bar = "▒" * (60 * done // total)
    body = indented(["", f"{done:,} of {total:,}", f"│{bar:<60}│"])
    if read_key(terminal, partial(frame, title, "", body, [], [("Any key", "stops here")]), 0):
        raise KeyboardInterrupt
