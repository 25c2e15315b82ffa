"""Upgrading an older database, tried with two made-up formats after the real ones."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from books import check_books
from helpers import DATA
from upcard.core.errors import Failure
from upcard.store import database
from upcard.store.schema import MIGRATIONS

SAMPLE = DATA / "format-1" / "upcard.db"
LATEST = len(MIGRATIONS) + 2
MADE_UP = [
    ["CREATE TABLE notes (note TEXT)", "INSERT INTO notes SELECT name FROM accounts"],
    [  # It makes anew a table that others refer to.
        "CREATE TABLE new (id INTEGER PRIMARY KEY, step, status, played_at, saved)",
        "INSERT INTO new SELECT * FROM games",
        "DROP TABLE games",
        "ALTER TABLE new RENAME TO games",
    ],
]

# Opens the database in a program of its own, and does something just before some statement.
PROGRAM = f"""
import os, sqlite3, sys
from upcard.store import database
database.MIGRATIONS += {MADE_UP}
def connect(*arguments, connect=sqlite3.connect, **options):
    db = connect(*arguments, **options)
    db.set_trace_callback(lambda statement: statement == sys.argv[1] and exec(sys.argv[2]))
    return db
sqlite3.connect = connect
database.open_store()
"""


@pytest.fixture(autouse=True)
def later_release(monkeypatch):
    monkeypatch.setattr(database, "MIGRATIONS", MIGRATIONS + MADE_UP)


@pytest.fixture
def old(home):
    home.mkdir()
    return shutil.copyfile(SAMPLE, home / "upcard.db")


def contents(path):
    """Return a database's format, and the rows of each table."""
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        names = db.execute("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")
        rows = {
            name: db.execute(f"SELECT * FROM {name}").fetchall() for (name,) in names.fetchall()
        }
        return db.execute("PRAGMA user_version").fetchone()[0], rows


def open_and_close():
    with closing(database.open_store().db) as db:
        assert db.execute("PRAGMA foreign_keys").fetchone()[0] == 1


def check_upgraded(path, before):
    version, rows = contents(path)
    assert sorted(rows.pop("notes")) == sorted((row[2],) for row in rows["accounts"])
    assert (version, {name: rows[name] for name in before[1]}) == (LATEST, before[1])
    assert [file.name for file in path.parent.glob("*format*")] == ["upcard.db.format-1"]
    assert contents(f"{path}.format-1") == before
    check_books(path.parent)


def test_a_new_database_gets_every_migration_and_no_copy(home):
    open_and_close()
    version, rows = contents(home / "upcard.db")
    assert (version, rows["notes"]) == (LATEST, [])
    assert not list(home.glob("*format*"))


def test_the_data_is_kept_and_the_copy_has_even_what_was_only_in_the_log(old):
    with closing(sqlite3.connect(old, isolation_level=None)) as db:
        db.execute("INSERT INTO drills VALUES ('Cy', 'classic', 'hard 16', 1, 1, 1)")
        before = contents(old)
        assert old.read_bytes() == SAMPLE.read_bytes()
        open_and_close()
    open_and_close()
    check_upgraded(old, before)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("DROP TABLE missing", "no such table"), ("DELETE FROM games", "FOREIGN KEY")],
)
def test_a_failed_migration_leaves_the_file_as_it_was(old, statement, cause):
    before = contents(old)
    database.MIGRATIONS.append([statement])
    with pytest.raises(Failure, match=f"upgraded from format 1 .{cause}.*left as it is"):
        open_and_close()
    assert contents(old) == before and old.read_bytes() == SAMPLE.read_bytes()


def test_nothing_is_upgraded_without_its_copy(old, home):
    before = contents(old)
    (home / "upcard.db.format-1").mkdir()
    with pytest.raises(Failure, match="could not be upgraded"):
        open_and_close()
    assert contents(old) == before


def test_half_a_copy_from_a_killed_program_is_made_again(old, home):
    before = contents(old)
    (home / "upcard.db.format-1.part").write_bytes(SAMPLE.read_bytes()[:5000])
    open_and_close()
    check_upgraded(old, before)


@pytest.mark.parametrize("moment", [MADE_UP[0][0], MADE_UP[1][-1]])
def test_a_kill_in_the_middle_loses_nothing(old, moment):
    before = contents(old)
    killed = subprocess.run([sys.executable, "-c", PROGRAM, moment, "os._exit(9)"], timeout=60)
    assert killed.returncode == 9
    assert contents(old) == contents(f"{old}.format-1") == before
    open_and_close()
    check_upgraded(old, before)


def test_of_two_programs_that_both_saw_the_old_format_only_one_upgrades(old):
    before = contents(old)
    command = [sys.executable, "-c", PROGRAM, "BEGIN IMMEDIATE", "input('?')"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as other:
        asked = [program.stdout.read(1) for program in (one, other)]
        one.stdin.close()
        other.stdin.close()
    assert (asked, one.returncode, other.returncode) == ([b"?", b"?"], 0, 0)
    check_upgraded(old, before)
