"""Opening the database, and using it in transactions whose failures are explained."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from typing import NamedTuple

from upcard.core.errors import Failure, printable
from upcard.store.schema import APPLICATION_ID, MIGRATIONS

PATIENCE = 60  # Seconds to wait for another table's transaction, which takes milliseconds.
CHECKED_WHOLE = 2 * 1024 * 1024  # A file up to this size is checked whole in no noticeable time.
PLAY_ON = "To play without saving, start a game with --no-save."


class Store(NamedTuple):
    """An open database."""

    db: sqlite3.Connection
    path: str


def database_path() -> str:
    """Return where the database is, or will be."""
    folder = os.environ.get("UPCARD_HOME")
    if not folder:
        import platformdirs

        folder = platformdirs.user_data_dir("upcard", appauthor=False)
    return os.path.join(os.path.abspath(os.path.expanduser(folder)), "upcard.db")


def damaged(path: str, cause: object) -> Failure:
    """Return the failure for a database that cannot be trusted."""
    return Failure(
        f"{printable(path, 200)} is damaged ({printable(str(cause), 80)}), and was left as it is."
        f"\n{PLAY_ON} To start afresh, move that file away."
    )


@contextmanager
def explained(path: str) -> Iterator[None]:
    """Turn the database's errors into a message that names the file and the way on."""
    try:
        yield
    except sqlite3.Error as error:
        # The plain SQLITE_ERROR comes from a missing table or column. The module's own errors,
        # such as for text that is not UTF-8, have no code.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code == sqlite3.SQLITE_ERROR or not isinstance(error, sqlite3.OperationalError):
            raise damaged(path, error) from None
        locked = code == sqlite3.SQLITE_BUSY
        unwritable = "the disk full, or the folder or a file in it read-only"
        guess = "another program writing to it" if locked else unwritable
        raise Failure(
            f"Cannot use {printable(path, 200)}: {error}. Is {guess}?\n"
            f"Every move that you were shown is saved. {PLAY_ON}"
        ) from None


def open_store(create: bool = True) -> Store:
    """Open the database. If there is none and `create` is off, return an empty one in memory."""
    path = database_path()
    try:
        if create:
            os.makedirs(os.path.dirname(path), exist_ok=True)
        exists = is_there(path)
    except OSError as error:
        folder = printable(os.path.dirname(path), 200)
        raise Failure(f"Cannot use the folder {folder}: {error.strerror}.\n{PLAY_ON}") from None
    with explained(path):
        # With isolation_level=None the module begins no transaction of its own.
        target = path if create or exists else ":memory:"
        store = Store(sqlite3.connect(target, timeout=PATIENCE, isolation_level=None), path)
        store.db.row_factory = sqlite3.Row
        with reading(store):
            version = check_format(store)
        store.db.execute("PRAGMA synchronous = FULL")  # Each commit waits for the disk.
        if version == 0:
            use_write_ahead_log(store)
        if version < len(MIGRATIONS):
            migrate(store)
        store.db.execute("PRAGMA foreign_keys = ON")
    return store


def is_there(path: str) -> bool:
    """Return whether a file exists. Unlike os.path.exists, it raises where it may not look."""
    try:
        os.stat(path)
    except FileNotFoundError:
        return False
    return True


def check_format(store: Store) -> int:
    """Refuse a database that is not ours to write, and return its format: 0 if it is empty."""
    version, owner, pages, page_size = (
        store.db.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("user_version", "application_id", "page_count", "page_size")
    )
    if version > len(MIGRATIONS):
        raise Failure(
            f"{printable(store.path, 200)} is in format {version}, from a later version of Upcard, "
            f"and was left as it is.\nUpgrade Upcard to open it. {PLAY_ON}"
        )
    if (version, owner) == (0, 0) and not store.db.execute(
        "SELECT 1 FROM sqlite_master"
    ).fetchone():
        # SQLite takes a file of one stray byte for an empty one.
        if pages == 0 and os.path.exists(store.path) and os.path.getsize(store.path) == 1:
            raise damaged(store.path, "file is not a database")
        return 0
    if version < 1 or owner != APPLICATION_ID:
        raise damaged(store.path, "it is not an Upcard database")
    if pages * page_size <= CHECKED_WHOLE:
        verdict = store.db.execute("PRAGMA quick_check(1)").fetchone()[0]
        if verdict != "ok":
            raise damaged(store.path, verdict.splitlines()[-1])
    return int(version)


def use_write_ahead_log(store: Store) -> None:
    """Set up a new database, which several tables may be trying to do at this same moment."""
    # With a write-ahead log, reading a long history does not hold up a game. This switch is the
    # one statement for which SQLite may report a lock without waiting, so we do the waiting.
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            store.db.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def migrate(store: Store) -> None:
    """Bring an empty or older database to the current format: all the way, or not at all."""
    with writing(store):
        version = check_format(store)  # Another program may have done it while we waited.
        try:
            if 0 < version < len(MIGRATIONS):
                keep_copy(store.path, f"{store.path}.format-{version}")
            for number, statements in enumerate(MIGRATIONS[version:], version + 1):
                for statement in statements:  # Not executescript, which would commit first.
                    store.db.execute(statement)
                store.db.execute(f"PRAGMA user_version = {number}")
            if store.db.execute("PRAGMA foreign_key_check").fetchone():
                raise sqlite3.IntegrityError("FOREIGN KEY constraint failed")
        except (sqlite3.Error, OSError) as error:
            if version == 0:  # Nothing is being upgraded, so the usual message fits.
                raise
            cause = printable(getattr(error, "strerror", None) or str(error), 80)
            raise Failure(
                f"{printable(store.path, 200)} could not be upgraded from format {version} "
                f"({cause}), and was left as it is.\n{PLAY_ON}"
            ) from None


def keep_copy(path: str, name: str) -> None:
    """Copy a database and what its log holds. The copy gets its name only when it is whole."""
    part = f"{name}.part"  # The caller holds the write lock, so nobody else is using this name.
    with suppress(FileNotFoundError):
        os.remove(part)  # A killed program left it.
    # SQLite will not copy from the connection that is writing, so this opens another.
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(part)) as copy:
        os.chmod(part, os.stat(path).st_mode)
        source.backup(copy)
    os.replace(part, name)


@contextmanager
def transaction(store: Store, begin: str) -> Iterator[None]:
    """Do all of a block's work or, on any exception, none of it."""
    with explained(store.path), store.db:
        store.db.execute(begin)
        yield


def reading(store: Store) -> AbstractContextManager[None]:
    """Return a transaction that sees the data as it stood at one moment."""
    return transaction(store, "BEGIN")


def writing(store: Store) -> AbstractContextManager[None]:
    """Return a transaction that holds the right to write, so that what it reads stays true."""
    return transaction(store, "BEGIN IMMEDIATE")
