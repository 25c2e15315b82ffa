"""Keeping the screen alive while the program waits for something other than a key."""

from upcard.core.display import Line
from upcard.draw.frame import Prompt, footer, prompt_rows
from upcard.draw.paint import text
from upcard.ui.screen.listening import drop_keys
from upcard.ui.screen.terminal import Terminal, show

LISTEN = 0.02  # Seconds.


def busy(terminal: Terminal, note: str) -> None:
    """Show a note in place of the prompt, and listen for an instant. Call it often during a wait.

    Ctrl-C raises KeyboardInterrupt, and q raises EOFError. Other keys are thrown away.
    """
    under = terminal["picture"]

    def picture(rows: int, columns: int) -> list[Line]:
        foot = prompt_rows(Prompt(note), columns) + footer([("q", "quit")], columns)
        return (under(rows, columns) + [text("")] * rows)[: rows - len(foot)] + foot

    show(terminal, picture)
    try:
        drop_keys(terminal, LISTEN)
    finally:
        terminal["picture"] = under
