"""What the tests of the frozen samples in tests/data share."""

import json
import shutil
import sqlite3
from contextlib import closing

from helpers import run


def install(sample, home):
    """Copy a sample's database into the data folder, and give its path."""
    home.mkdir()
    return shutil.copyfile(sample / "upcard.db", home / "upcard.db")


def holds(found, expected):
    """Tell whether JSON has all that it once had. It may have gained keys."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], expected[key]) for key in expected)
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def parsed(text):
    return [json.loads(line) for line in text.splitlines()]


def readings(sample, *reports):
    """Give each command that a sample has the JSON of, with that file's name."""
    rounds = [(["history"], "rounds.jsonl"), (["replay", sample / "rounds.jsonl"], "rounds.jsonl")]
    return [([report], f"{report}.json") for report in reports] + rounds


def check_reading(command, file):
    assert holds(parsed(run(*command, "--json").stdout), parsed(file.read_text()))


def row_counts(database):
    """Give the number of rows in each table."""
    with closing(sqlite3.connect(database)) as db:
        names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {n: db.execute(f"SELECT count(*) FROM {n}").fetchone()[0] for (n,) in names}
