"""Keeping the screen alive while the program waits for something other than a key."""

from upcard.core.display import Line
from upcard.draw.paint import BOLD, footer, text
from upcard.ui.screen.keyboard import take_key
from upcard.ui.screen.terminal import Terminal, await_key, show

LISTEN = 0.02  # Seconds.


def busy(terminal: Terminal, note: str) -> None:
    """Show a note in place of the prompt, and listen for an instant. Call it often during a wait.

    Ctrl-C raises KeyboardInterrupt, and q raises EOFError. Other keys are thrown away.
    """
    under = terminal["picture"]

    def picture(rows: int) -> list[Line]:
        body = (under(rows) + [text("")] * rows)[: rows - 2]
        return [*body, text(f" {note}", BOLD), footer([("q", "quit")])]

    show(terminal, picture)
    try:
        await_key(terminal, LISTEN)
        while terminal["keys"]:
            if take_key(terminal)[0] in ("q", "Q"):
                raise EOFError
    finally:
        terminal["picture"] = under
