"""What the first release stored still opens, whole."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from books import check_books
from helpers import DATA, play, run

SAMPLE = DATA / "format-1"


@pytest.fixture(autouse=True)
def database(home):
    home.mkdir()
    return shutil.copyfile(SAMPLE / "upcard.db", home / "upcard.db")


def holds(found, expected):
    """Tell whether JSON has all that it once had. It may have gained keys."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], expected[key]) for key in expected)
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def parsed(text):
    return [json.loads(line) for line in text.splitlines()]


def test_the_sample_has_a_row_in_every_table(database):
    with closing(sqlite3.connect(database)) as db:
        names = [
            row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        assert len(names) == 7
        assert all(db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in names)


@pytest.mark.parametrize(
    ("command", "file"),
    [
        (["bank"], "bank.json"),
        (["stats"], "stats.json"),
        (["history"], "rounds.jsonl"),
        (["replay", SAMPLE / "rounds.jsonl"], "rounds.jsonl"),
    ],
)
def test_it_reads_as_it_did(command, file):
    assert holds(parsed(run(*command, "--json").stdout), parsed((SAMPLE / file).read_text()))


@pytest.mark.parametrize(
    ("game", "answers", "result"),
    [
        (5, ["s"], {"dealer": ["K", "7"], "players": [{"hands": [{"outcome": "win"}]}]}),
        (6, ["s"], {"players": [{"net_cents": 1000}, {"net_cents": 2000}]}),
        (7, ["s", "s"], {"players": [{"name": "李", "net_cents": 8000}]}),
        (8, [9], {"winner": "Bo", "players": [{"rack": [1, 4, 5]}, {"rack": [8, 6, 3]}]}),
        (9, ["no"] * 200, {"winner": "Computer (medium)"}),
    ],
)
def test_each_unfinished_game_is_played_to_its_end(game, answers, result, home):
    _, records = play("resume", game, "--rounds", 1, answers=answers)
    assert holds(records, [{"result": result}])
    assert game != 9 or records[0]["before"]["players"][0]["total"] == 475
    check_books(home)


def test_the_drills_and_the_review_still_know_the_players():
    assert "To work on" in run("train", "--player=Ann", answers=["q"]).stdout
    assert "Ann: 4 rounds with bets" in run("review", "--player=Ann").stdout
