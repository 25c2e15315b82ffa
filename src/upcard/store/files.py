"""The database as a file: keeping it whole without its log, copying it, and reading a backup."""

import os
import signal
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from upcard.core.interrupts import handling
from upcard.store.locks import STEP

ENDINGS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
CHECKPOINT_PATIENCE = 0.1  # Seconds. Nearly all of our own reads are shorter than this.


def commit_to_file(db: sqlite3.Connection) -> None:
    """Commit, and move the change from the write-ahead log into the database file itself."""
    with ending_afterwards():
        try:
            db.commit()
        finally:  # Ctrl-C during the commit is raised just after it.
            deadline = time.monotonic() + CHECKPOINT_PATIENCE
            while not empty_log(db) and time.monotonic() < deadline:
                time.sleep(0.001)


def empty_log(db: sqlite3.Connection) -> bool:
    """Empty the log into the file. Return False if that is worth another try in a moment.

    A log that was only copied would be played again, onto any backup put in the file's place.
    """
    try:
        db.execute("PRAGMA busy_timeout = 0")  # To wait here would keep other tables waiting too.
        busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not busy
    except sqlite3.OperationalError:  # A full disk must not make a saved move look lost.
        return True
    finally:
        db.execute(f"PRAGMA busy_timeout = {STEP * 1000:.0f}")


@contextmanager
def ending_afterwards() -> Iterator[None]:
    """If the window is closed or the program is told to end, let a short block finish first."""
    heard: list[int] = []
    try:
        with ExitStack() as stack:
            if threading.current_thread() is threading.main_thread():  # No other may set a handler.
                for ending in ENDINGS:
                    stack.enter_context(handling(ending, lambda number, _: heard.append(number)))
            yield
    finally:
        for number in heard:
            signal.raise_signal(number)


def keep_copy(path: str, name: str) -> None:
    """Copy a database and what its log holds. The copy gets its name only when it is whole."""
    part = f"{name}.part"  # The caller holds the write lock, so nobody else is using this name.
    remove_part(part)  # A killed program may have left it.
    try:
        # SQLite will not copy from the connection that is writing, so this opens another.
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(part)) as copy:
            os.chmod(part, os.stat(path).st_mode)
            source.backup(copy)
        os.replace(part, name)
    finally:
        remove_part(part)


def remove_part(part: str) -> None:
    """Remove what there is of an unfinished copy."""
    for ending in ("", "-journal", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            os.remove(part + ending)


def is_read_only(path: str) -> bool:
    """Return whether we may not write to a database, or make its log beside it."""
    return not (os.access(path, os.W_OK) and os.access(os.path.dirname(path), os.W_OK))


def load_backup(path: str, db: sqlite3.Connection) -> None:
    """Fill a private database from a read-only one, and from its log if that was copied too."""
    import shutil
    import tempfile

    # SQLite cannot read a log without writing beside it, so it is given a copy.
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copyfile(path, os.path.join(folder, "upcard.db"))
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}-wal", f"{copy}-wal")
        with closing(sqlite3.connect(copy)) as source:
            source.backup(db)
