"""Choosing between the full screen and line mode. Only the one that is chosen is loaded."""

import os
import sys
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from upcard.text.output import is_terminal, output_style
from upcard.ui.asking import Sit

if TYPE_CHECKING:  # A game in line mode needs none.
    from upcard.core.front import Front


def is_line_mode(plain: bool) -> bool:
    """Return whether line mode is asked for, or there is no terminal that can show the screen."""
    terminal = is_terminal(sys.stdin) and is_terminal(sys.stdout)
    is_dumb = os.environ.get("TERM") in ("dumb", "unknown")
    return plain or output_style() == "words" or not terminal or is_dumb


def open_front(plain: bool) -> AbstractContextManager[tuple["Front", Sit]]:
    """Return line mode or the full screen."""
    if is_line_mode(plain):
        from upcard.ui.line_front import line_front

        return nullcontext(line_front(output_style()))
    from upcard.ui.screen.sitting import screen_front

    return screen_front(output_style())
