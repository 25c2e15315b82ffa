"""Laying out a page, once, for the width and the style in hand."""

import re
from collections.abc import Iterable, Iterator, Sequence

from upcard.core.page import Grid, Line, Paragraph, Part, Picture, Plot, Race, Verbatim
from upcard.text.paint import BOLD, beside, is_blank, length, sliced, text
from upcard.text.plots import plot_lines, race_lines, spoken_race
from upcard.text.widths import GLUE, PAGE, clip, pad, width, wrap

NO_WINDOW = 1_000_000  # The columns of a file or a screen reader, where no line is too long.
LONGEST_PAIR = 30  # A heading and its value stay on one line, up to this width.
ALARM = "bold ansired"
SHORTEST_NAME = 8


def lay_out(
    page: Iterable[Part], style: str, columns: int = NO_WINDOW, widest: int = PAGE
) -> Iterator[Line]:
    """Yield a page's lines for a window of some columns. No paragraph is wider than `widest`."""
    for part in page:
        if isinstance(part, Picture):
            yield from picture_lines(part, columns)
        elif isinstance(part, Race) and style == "words":
            yield from map(text, spoken_race(part))
        elif isinstance(part, Race):
            yield from race_lines(part, style, min(widest, columns))
        elif isinstance(part, Paragraph) and part.is_bold:
            yield from (text(line, BOLD) for line in paragraph_lines(part, min(widest, columns)))
        elif isinstance(part, Paragraph) and part.alarm:
            first, *rest = paragraph_lines(part, min(widest, columns))
            before, word, after = first.partition(part.alarm)
            yield text(before) + text(word, ALARM) + text(after)
            yield from map(text, rest)
        else:
            yield from map(text, plain_lines(part, style, columns, min(widest, columns)))


def plain_lines(
    part: str | Paragraph | Verbatim | Grid | Plot, style: str, columns: int, widest: int
) -> list[str]:
    """Return the lines of a part that has no colours."""
    if isinstance(part, Paragraph):
        return paragraph_lines(part, widest)
    if isinstance(part, Verbatim):
        return [part.text]
    if isinstance(part, Grid):
        return spoken_grid(part) if style == "words" else grid_lines(part, columns)
    if isinstance(part, Plot):
        return plot_lines(part, style, columns)
    if width(part) <= columns:
        return [part]
    if "   " in part:  # It was spaced out in columns, for which there is no room.
        return wrap(closed_up(part), "  ", columns)
    indent = " " * (len(part) - len(part.lstrip(" ")))
    return paragraph_lines(Paragraph(part, indent), columns)


def paragraph_lines(paragraph: Paragraph, columns: int) -> list[str]:
    """Return a paragraph's lines. An indent that would take up most of them is given up."""
    words, indent = paragraph.text, paragraph.indent
    if len(indent) > columns // 2 and width(words) > columns:
        return wrap(closed_up(words), "  ", columns)
    return wrap(words, indent, columns)


def closed_up(words: str) -> str:
    """Return text with no indent, and no gap of more than two spaces."""
    return re.sub(" {2,}", "  ", words.strip())


def pairs(grid: Grid, row: Sequence[str]) -> list[str]:
    """Return the cells of a row that are not empty, each after its heading."""
    headings = grid.headings or [""] * len(row)
    return [f"{head} {cell}".strip() for head, cell in zip(headings, row, strict=True) if cell]


def spoken_grid(grid: Grid) -> list[str]:
    """Return a grid for a screen reader, with each row as a sentence."""
    rows = [", ".join(pairs(grid, row)) for row in grid.rows]
    return [row if row.endswith((".", "!", "?")) else f"{row}." for row in rows]


def grid_lines(grid: Grid, columns: int) -> list[str]:
    """Return a grid in columns or, if the window is too narrow for that, as a list of rows."""
    if grid.has_names:
        grid = with_names_cut(grid)
    if span(grid) <= columns:
        return aligned(grid)
    if grid.narrow:
        return grid_lines(grid.narrow, columns)
    lines = []
    for row in grid.rows:
        kept_whole = [
            pair.replace(" ", GLUE) if width(pair) <= LONGEST_PAIR else pair
            for pair in pairs(grid, row)
        ]
        lines += wrap("  ".join(kept_whole), "  ", columns)
    return lines


def aligned(grid: Grid) -> list[str]:
    """Return the headings and the rows, with each column as wide as its widest cell."""
    rows = [grid.headings, *grid.rows] if grid.headings else grid.rows
    sizes = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            pad(cell, size, right=side == ">")
            for cell, size, side in zip(row, sizes, grid.align, strict=True)
        ).rstrip()
        for row in rows
    ]


def span(grid: Grid) -> int:
    """Return how many columns a grid takes."""
    return max(map(width, aligned(grid)), default=0)


def with_names_cut(grid: Grid) -> Grid:
    """Return a grid whose names are cut short, by as much as it is wider than the page."""
    excess = span(grid) - PAGE
    if excess <= 0:
        return grid
    room = max(SHORTEST_NAME, max(width(row[0]) for row in grid.rows) - excess)
    return grid._replace(rows=[[clip(row[0], room), *row[1:]] for row in grid.rows])


def picture_lines(picture: Picture, columns: int) -> list[Line]:
    """Return a picture's blocks side by side, or else one under the other."""
    lines = beside(*picture.blocks, gap=picture.gap)
    if all(length(line) <= columns for line in lines):
        return lines
    lines = []
    for block in picture.blocks:
        for strip in strips(block, columns):
            if lines:
                lines.append(text(""))
            lines += strip
    return lines


def strips(block: Sequence[Line], columns: int) -> Iterator[list[Line]]:
    """Yield a block in upright strips that fit some columns, so that none of it is lost."""
    for start in range(0, max(map(length, block), default=0), columns):
        strip = [sliced(line, start, start + columns) for line in block]
        while strip and is_blank(strip[-1]):
            strip.pop()
        if strip:
            yield strip
