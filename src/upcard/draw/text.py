"""Laying out plain text: widths, columns and paragraphs. Nobody's text is ever read as markup."""

import os
import re
import sys
import textwrap
from collections.abc import Iterable, Sequence

from upcard.core.display import Line

PAGE = 78  # With the full screen's indent, this leaves the last of 80 columns free.
SCREEN_READER = "UPCARD_SCREEN_READER"
# Latin letters and what we draw with. Every terminal gives each of them one column.
PLAIN = re.compile("[\0-\x7f·À-ſ←-↓─-▒▲►♠♣♥♦]*")
COLOURS = ["black", "red", "green", "yellow", "blue", "magenta", "cyan"]
CODES = {"bold": "1", "reverse": "7"} | {
    f"{kind}{name}": str(first + place)
    for kind, first in (("ansi", 30), ("bg:ansibright", 100))
    for place, name in enumerate(COLOURS)
}


def is_set(variable: str) -> bool:
    """Return whether an environment variable is switched on."""
    return os.environ.get(variable, "").strip().lower() not in ("", "0", "no", "false", "off")


def output_style() -> str:
    """Return how cards and lines are drawn: with "symbols", ASCII "letters", or "words"."""
    if is_set(SCREEN_READER):
        return "words"
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    return "symbols" if unicode and not is_set("UPCARD_ASCII") else "letters"


def is_plain(text: str) -> bool:
    """Return whether every terminal agrees on the width of some text."""
    return text.isascii() or PLAIN.fullmatch(text) is not None


def width(text: str) -> int:
    """Return how many columns of a terminal some text takes. 李 takes two, and so does 👍🏽."""
    if is_plain(text):
        return len(text)
    import wcwidth

    return wcwidth.width(text, control_codes="ignore")


def letters(text: str) -> list[str]:
    """Return the letters of some text as a reader sees them: each with its marks, a flag as one."""
    if is_plain(text):
        return list(text)
    import wcwidth

    return list(wcwidth.iter_graphemes(text))


def pad(text: str, columns: int, right: bool = False) -> str:
    """Return text with spaces after it or, to set it to the right, before it."""
    spaces = " " * (columns - width(text))
    return spaces + text if right else text + spaces


def clip(text: str, columns: int) -> str:
    """Return text that fits some columns, ending in ~ if it had to be cut."""
    if width(text) <= columns:
        return text
    kept = letters(text[: 16 * columns])[:columns]
    while kept and width("".join(kept)) >= columns:
        kept.pop()
    return "".join(kept) + "~"


def columns(rows: Sequence[Sequence[str]], align: str, style: str = "letters") -> list[str]:
    """Return a table whose first row is its heading. `align` has a < or a > for each column.

    For a screen reader there are no columns: each row is a sentence with its headings in it.
    """
    if style == "words":
        return [
            ", ".join(
                f"{head} {cell}".strip() for head, cell in zip(rows[0], row, strict=True) if cell
            )
            + "."
            for row in rows[1:]
        ]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            pad(cell, size, side == ">")
            for cell, size, side in zip(row, widths, align, strict=True)
        ).rstrip()
        for row in rows
    ]


def fitted(rows: list[list[str]], style: str) -> list[str]:
    """Return a table of names and figures, with the names cut short if the page is too narrow."""
    align = "<" + ">" * (len(rows[0]) - 1)
    lines = columns(rows, align, style)
    excess = max(map(width, lines), default=0) - PAGE
    if excess <= 0 or style == "words":
        return lines
    room = max(8, max(width(row[0]) for row in rows) - excess)
    return columns([[clip(row[0], room), *row[1:]] for row in rows], align, style)


def wrap(text: str, indent: str = "", columns: int = PAGE) -> list[str]:
    """Return a paragraph as lines that fit the page, with an indent on all but the first."""
    # textwrap counts characters, so each wide one is given a filler for its second column.
    filled = text if text.isascii() else "".join(c + "\0" * (width(c) - 1) for c in text)
    lines = textwrap.wrap(filled, columns, subsequent_indent=indent, break_on_hyphens=False)
    return [line.replace("\0", "") for line in lines]


def wants_colour() -> bool:
    """Return whether the output is a terminal that may be sent colours."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") in ("dumb", "unknown")
    # The old Windows console prints colour codes as text; Windows Terminal sets WT_SESSION.
    able = os.name != "nt" or "WT_SESSION" in os.environ
    return sys.stdout.isatty() and able and not plain


def printed(line: Line, colour: bool) -> str:
    """Return a styled line as it is printed: with the terminal's codes, or as plain text."""
    pieces = [([CODES[w] for w in style.split() if colour and w in CODES], t) for style, t in line]
    return "".join(f"\x1b[{';'.join(on)}m{t}\x1b[0m" if on else t for on, t in pieces).rstrip()


def say(lines: Iterable[str | Line]) -> None:
    """Print some lines."""
    for line in lines:
        print(line if isinstance(line, str) else printed(line, wants_colour()))


def plural(count: int, word: str) -> str:
    """Return "1 round" or "2 rounds"."""
    return f"{count:,} {word}{'' if count == 1 else 's'}"
