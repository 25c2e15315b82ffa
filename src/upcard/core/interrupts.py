"""Making sure that Ctrl-C is heard, at the moments when Python alone would miss it."""

import _thread
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LOOK_EVERY = 0.5  # Seconds.


def raise_again(dropped: "sys.UnraisableHookArgs") -> None:
    """Take an exception that came inside a clean-up, such as an import's, where none can be raised.

    Python would print it and carry on. Another thread repeats Ctrl-C once the clean-up is over.
    """
    if dropped.exc_type is KeyboardInterrupt:
        _thread.start_new_thread(_thread.interrupt_main, ())
    else:
        sys.__unraisablehook__(dropped)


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


@contextmanager
def holding_ctrl_c() -> Iterator[None]:
    """Keep Ctrl-C until the block ends. A process started meanwhile never hears it."""
    if sys.platform == "win32":  # It cannot hold a signal.
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Left to start with the first process, it ends the hold.
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
