"""Laying out plain text: widths, columns and paragraphs. Nobody's text is ever read as markup."""

import os
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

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
GLUE = "\1"  # A space at which `wrap` does not break a line.
LONE_SIGN = re.compile(r"(?<!\S)(±|\+/-|[-+]) (?=[-+$]*\d)")
PLOT = re.compile(r"([ $\d,.+-]* [│|])([ •*]*)")  # A label and an axis, and then dots.
LONGEST_PAIR = 30  # A heading and its value stay on one line, up to this width.


class Continued(str):
    """A line of a wrapped paragraph that is not its first. See `reflow`."""


class Row(str):
    """A line of a table, with what to show in its place if the table is too wide. See `reflow`."""

    span: int  # The width of the table.
    pairs: str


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
    lines = [
        Row(
            "  ".join(
                pad(cell, size, side == ">")
                for cell, size, side in zip(row, widths, align, strict=True)
            ).rstrip()
        )
        for row in rows
    ]
    span = max(map(width, lines), default=0)
    for place, line in enumerate(lines):
        line.span, line.pairs = span, paired(rows[0], rows[place]) if place else ""
    return list(lines)


def paired(headings: Sequence[str], row: Sequence[str]) -> str:
    """Return a row of a table as words, with each value after its heading."""
    pairs = [f"{head} {cell}".strip() for head, cell in zip(headings, row, strict=True) if cell]
    return "  ".join(p.replace(" ", GLUE) if width(p) <= LONGEST_PAIR else p for p in pairs)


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
    filled = LONE_SIGN.sub(rf"\1{GLUE}", filled)
    lines = textwrap.wrap(filled, columns, subsequent_indent=indent, break_on_hyphens=False)
    lines = [line.replace("\0", "").replace(GLUE, " ") for line in lines]
    return [*lines[:1], *map(Continued, lines[1:])]


def kind_of(line: str | Line) -> str:
    """Return whether a line is part of some "blocks", a "plot" or "words"."""
    return "blocks" if isinstance(line, list) else "plot" if PLOT.fullmatch(line) else "words"


def reflow(page: Iterable[str | Line], columns: int, widest: int = 0) -> Iterator[str | Line]:
    """Return a page's lines for some columns. A wrapped paragraph may be kept to fewer.

    Paragraphs are wrapped afresh, a table's rows become "heading value" pairs, blocks that were
    side by side go one under the other, and a plot is squeezed.
    """
    for kind, run in groupby(page, kind_of):
        if kind == "blocks":
            yield from stacked([line for line in run if isinstance(line, list)], columns)
        elif kind == "plot":
            yield from squeezed([line for line in run if isinstance(line, str)], columns)
        else:
            for lines in paragraphs(line for line in run if isinstance(line, str)):
                yield from rewrapped(
                    lines, min(columns, widest or columns) if lines[1:] else columns
                )


def paragraphs(lines: Iterable[str]) -> Iterator[list[str]]:
    """Return each line together with those that continue it."""
    held: list[str] = []
    for line in lines:
        if held and not isinstance(line, Continued):
            yield held
            held = []
        held.append(line)
    yield from [held] * bool(held)


def rewrapped(lines: list[str], columns: int) -> list[str]:
    """Return a paragraph, or a row of a table, for some columns."""
    first = lines[0]
    if isinstance(first, Row) and first.span > columns:
        return wrap(first.pairs, "  ", columns)
    whole = " ".join([first, *(line.lstrip(" ") for line in lines[1:])])
    if width(whole) <= columns or whole.startswith('{"'):  # JSON is for copying.
        return [whole]
    indent = len(lines[-1]) - len(lines[-1].lstrip(" "))
    if indent > columns // 2 or (not lines[1:] and "   " in whole):  # No room for columns.
        whole, indent = re.sub(" {2,}", "  ", whole.strip()), 2
    return wrap(whole, " " * indent, columns)


def squeezed(plot: list[str], columns: int) -> list[str]:
    """Return a plot with so many of its columns run together that it fits."""
    rows = [found.groups() for line in plot if (found := PLOT.fullmatch(line))]
    room = max(1, columns - len(rows[0][0]))
    step = max(1, *(-(-len(dots) // room) for _, dots in rows))
    return [
        label + "".join(max(dots[at : at + step]) for at in range(0, len(dots), step))
        for label, dots in rows
    ]


def part(line: Line, start: int, end: int) -> Line:
    """Return some of a line's characters, in their styles."""
    pieces, at = [], 0
    for style, words in line:
        pieces.append((style, words[max(0, start - at) : max(0, end - at)]))
        at += len(words)
    return pieces


def stacked(lines: list[Line], columns: int) -> list[Line]:
    """Return styled lines with what does not fit put underneath, cut at a gap if there is one."""
    plain = ["".join(words for _, words in line).rstrip() for line in lines]
    end = max(map(len, plain))
    if end <= columns:
        return [part(line, 0, columns) for line in lines]
    inked = "".join(
        "#" if any(row[at : at + 1].strip() for row in plain) else " " for at in range(end)
    )
    gaps = [gap for gap in re.finditer(r"(?<=#) {2,}", inked) if gap.start() <= columns]
    gap = max(reversed(gaps), key=lambda each: len(each[0]), default=None)
    cut, rest = (min(gap.end(), columns), gap.end()) if gap else (columns, columns)
    right = [part(line, rest, end + columns) for line in lines]
    while not "".join(words for _, words in right[-1]).strip():
        right.pop()
    left = [part(line, 0, cut) for line in lines]
    while not "".join(words for _, words in left[-1]).strip() and left[1:]:
        left.pop()
    return [*left, [], *stacked(right, columns)]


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


def terminal_columns() -> int:
    """Return how many columns printed lines must fit, or 0 if they go to a file or are spoken."""
    if not sys.stdout.isatty() or is_set(SCREEN_READER):
        return 0
    columns = os.get_terminal_size(sys.stdout.fileno()).columns
    return columns - 1 if columns > 20 else 0


def say(lines: Iterable[str | Line]) -> None:
    """Print some lines, laid out again if the terminal is too narrow for them."""
    room = terminal_columns()
    for line in reflow(lines, room, PAGE) if room else lines:
        print(line if isinstance(line, str) else printed(line, wants_colour()))


def plural(count: int, word: str) -> str:
    """Return "1 round" or "2 rounds"."""
    return f"{count:,} {word}{'' if count == 1 else 's'}"
