"""Making sure that Ctrl-C is heard, at the moments when Python alone would miss it."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LOOK_EVERY = 0.5  # Seconds.
REPEAT_AFTER = 0.005  # Seconds, by which a clean-up is nearly always over.


def raise_again(dropped: "sys.UnraisableHookArgs") -> None:
    """Take an exception that came inside a clean-up, such as an import's, where none can be raised.

    Python would print it and carry on. Another thread repeats Ctrl-C once the clean-up is over.
    """
    if dropped.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(dropped)
        return
    timer = threading.Timer(REPEAT_AFTER, signal.raise_signal, [signal.SIGINT])
    timer.daemon = True
    try:
        timer.start()
    except KeyboardInterrupt:  # On a busy machine the repeat came while we were still in here.
        raise_again(dropped)


@contextmanager
def handling(number: int, handler: Callable[[int, object], None]) -> Iterator[None]:
    """Handle a signal in another way for a while."""
    usual = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, usual)


@contextmanager
def looking_for_ctrl_c() -> Iterator[None]:
    """Wake a read now and then. Ctrl-C in the instant before it began would wait for its end."""
    if sys.platform == "win32":  # It has no such timer.
        yield
        return
    with handling(signal.SIGALRM, lambda _number, _frame: None):
        try:
            signal.setitimer(signal.ITIMER_REAL, LOOK_EVERY, LOOK_EVERY)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)


@contextmanager
def noting_ctrl_c() -> Iterator[Callable[[], bool]]:
    """Return a way to ask for Ctrl-C. As an exception, it could leave some work half done."""
    presses: list[int] = []
    with handling(signal.SIGINT, lambda number, _frame: presses.append(number)):
        yield lambda: bool(presses)
