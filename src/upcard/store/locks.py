"""Waiting for another program's lock, in short steps so that the player is told and is heard."""

import itertools
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

STEP = 0.2  # Seconds that SQLite itself waits, during which Python cannot hear Ctrl-C.
PATIENCE = 60  # Seconds to wait in all. Another table's transaction takes milliseconds.

# It is called after each step, with their number so far, and may raise KeyboardInterrupt.
Listener = Callable[[int], None]
LISTENERS: list[Listener] = [lambda _steps: None]  # Only the last is called.


@contextmanager
def while_waiting(listener: Listener) -> Iterator[None]:
    """Have a screen hear of every wait within a block, in place of any outer listener."""
    LISTENERS.append(listener)
    try:
        yield
    finally:
        LISTENERS.pop()


def patiently(db: sqlite3.Connection, statement: str) -> None:
    """Run a statement that takes a lock, again and again while another program has that lock."""
    steps = itertools.count(1)
    began = time.monotonic()
    due = began + STEP
    while True:
        try:
            db.execute(statement).fetchall()
            return
        except sqlite3.OperationalError as error:
            busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
            if not busy or time.monotonic() > began + PATIENCE:
                raise
        time.sleep(0.005)  # For some statements SQLite reports a lock without waiting at all.
        if time.monotonic() >= due:
            due = time.monotonic() + STEP
            LISTENERS[-1](next(steps))
