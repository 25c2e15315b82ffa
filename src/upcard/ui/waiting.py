"""What a player is told while another program has the saved data locked."""

import sys
from contextlib import suppress

QUIET_STEPS = 3  # A shorter wait is not worth a word.
WAITING = "Waiting for another program that is using the saved data. Ctrl-C quits."


def tell_once(steps: int) -> None:
    """Say on standard error that we are waiting. This is line mode's listener."""
    if steps == QUIET_STEPS:
        with suppress(OSError):
            print(WAITING, file=sys.stderr, flush=True)
