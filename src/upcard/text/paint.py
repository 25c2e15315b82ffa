"""Lines of styled text, which every screen is made of.

Only the terminal's own colours are used, on its own background, so that light and dark both work.
Colour repeats what the text says, and never says anything alone.
"""

from collections.abc import Sequence
from itertools import zip_longest

from upcard.core.page import Line
from upcard.text.widths import clip, width

COLUMNS = 80  # The usual window. No word goes in the last column, which Windows does not draw.
CLICK = "click:"  # As the last word of a style, it comes before what a click there gives.
BOLD, MARKED, GREEN = "bold", "reverse", "ansigreen"

# Screens are drawn with these, and put into ASCII at the last moment if need be.
ASCII = str.maketrans("┌┐└┘─│▒═►▲·←→↑↓", "++++-|#=>^-<>^v")


def text(words: str, style: str = "") -> Line:
    """Return a line in one style."""
    return [(style, words)]


def length(line: Line) -> int:
    """Return how many columns a line takes."""
    return sum(width(words) for _, words in line)


def fit(line: Line, columns: int) -> Line:
    """Return a line cut or filled to just so many columns."""
    fitted: Line = []
    for style, words in line:
        if columns > 0:
            fitted.append((style, clip(words, columns)))
            columns -= width(fitted[-1][1])
    return fitted + text(" " * columns)


def is_blank(line: Line) -> bool:
    """Return whether a line has only spaces."""
    return not any(words.strip() for _, words in line)


def sliced(line: Line, start: int, end: int) -> Line:
    """Return a line's characters from one place up to another, in their styles."""
    pieces = []
    at = 0
    for style, words in line:
        pieces.append((style, words[max(0, start - at) : max(0, end - at)]))
        at += len(words)
    return pieces


def beside(*blocks: Sequence[Line], gap: int = 1) -> list[Line]:
    """Return blocks of lines side by side."""
    widths = [max(map(length, block), default=0) + gap for block in blocks[:-1]]
    lines = []
    for *left, last in zip_longest(*blocks, fillvalue=text("")):
        line: Line = []
        for cell, size in zip(left, widths, strict=True):
            line += fit(cell, size)
        lines.append(line + last)
    return lines


def restyled(line: Line, style: str) -> Line:
    """Return the words of a line, all in one style."""
    return [(style, words) for _, words in line]


def clickable(line: Line, gives: str) -> Line:
    """Return a line on which a click gives a key, or an answer to type."""
    return [(f"{style} {CLICK}{gives}".lstrip(), words) for style, words in line]


def unclickable(line: Line) -> Line:
    """Return a line that looks the same, and takes no click."""
    return [(style.partition(CLICK)[0].rstrip(), words) for style, words in line]
