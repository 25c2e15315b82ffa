"""Lines of styled text, and the cards and the frame that every screen is made of.

Only the terminal's own colours are used, on its own background, so that light and dark both work.
Colour repeats what the text says, and never says anything alone.
"""

from collections.abc import Sequence
from itertools import zip_longest

from upcard.core.display import Line
from upcard.draw.text import clip, width

Keys = Sequence[tuple[str, str]]  # Keys, each before what it does.

COLUMNS, ROWS = 80, 24  # No word goes in the last column, which is not drawn on Windows.
BOLD, MARKED, RED, GREEN = "bold", "reverse", "ansired", "ansigreen"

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


def beside(*blocks: Sequence[Line], gap: int = 1) -> list[Line]:
    """Return blocks of lines side by side."""
    widths = [max(map(length, block), default=0) + gap for block in blocks[:-1]]
    rows = zip_longest(*blocks, fillvalue=text(""))
    return [
        [piece for line, size in zip(row, widths, strict=False) for piece in fit(line, size)]
        + row[-1]
        for row in rows
    ]


def card(face: str, style: str = "", tall: bool = False, covered: bool = False) -> list[Line]:
    """Return a card, 3 rows high or 5, or just the left of a covered one. No face is face down."""
    size = 5 if tall and not covered else 3
    if not face:
        inside = ["▒" * size] * (3 if tall else 1)
    elif tall:
        inside = [face.ljust(size), " " * size, ("" if covered else face).rjust(size)]
    else:
        inside = [face.center(size)]
    top, side, bottom = ("", "", "") if covered else ("┐", "│", "┘")
    sides = [[("", "│"), (style, row), ("", side)] for row in inside]
    return [text(f"┌{'─' * size}{top}"), *sides, text(f"└{'─' * size}{bottom}")]


def footer(keys: Keys) -> Line:
    """Return the line of keys that work now, set closer together if there are many."""
    for gap in ("   ", "  ", " "):
        line = [piece for key, does in keys for piece in [("", gap), (BOLD, key), ("", f" {does}")]]
        line[:1] = text(" ")
        if length(line) < COLUMNS:
            return line
    # The last two are help, which lists them all, and quit.
    return footer([*keys[:-3], *keys[-2:]])


def frame(
    title: str, note: str, body: list[Line], prompt: Line, keys: Keys, rows: int
) -> list[Line]:
    """Return a whole screen: a title bar, a body, what is being asked, and the keys."""
    bar = fit(text(f" {title}"), COLUMNS - width(note) - 2) + text(f" {note} ")
    filled = (body + [text("")] * rows)[: rows - 3]
    return [[(MARKED, words) for _, words in bar], *filled, text(" ") + prompt, footer(keys)]
