"""Cutting a row into runs, so that no name can push a card or a total out of its place.

Terminals disagree on how wide अनुष्का or an emoji is. prompt_toolkit redraws single cells and counts
its way between them, which then goes wrong. So a row that has changed is drawn whole, and after a
name, the next column of a table is found again from the left edge.
"""

import re
from collections.abc import Iterator

from upcard.core.page import Line
from upcard.text.widths import is_plain, width

# A gap between columns, or else some ASCII words, or else some other letters.
RUNS = re.compile(r" {2,}|(?:[!-~]| (?! ))+|[^ -~]+")
CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], "?")


def runs(line: Line) -> Iterator[tuple[str, str, int | None]]:
    """Return a row's texts and styles, each with the column to go to after it, if it needs one."""
    column, unsure = 0, False
    for style, given in line:
        words = given.translate(CONTROLS)
        whole = not unsure and is_plain(words)
        for run in [words] if whole else RUNS.findall(words):
            column += width(run)
            is_gap = unsure and run.isspace() and (len(run) > 1 or run == words)
            unsure = (unsure and not is_gap) or not is_plain(run)
            yield style, run, column if is_gap else None
