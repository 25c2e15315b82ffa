"""Learning is kept by game, and format 2's queries and open windows keep working."""

import datetime
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from helpers import DATA
from samples import install
from saving import LOSE, hand, sit, upcard
from upcard.catalog import GAMES
from upcard.core.coach import Progress
from upcard.core.display import Yardstick
from upcard.core.errors import Refusal
from upcard.store import accounts, choices, derived, learning
from upcard.store.database import open_store
from upcard.store.learning import Answer
from upcard.store.schema import FORMAT_3

DAY = datetime.date(2031, 1, 31)
MISS = Answer("drill", False, "some rules", "a spot")
RULES = choices.rules_choice("blackjack")
NEW_TABLES = ["game_drills", "game_marks", "game_dailies", "choices"]

# Opens the database, and dies just before some statement.
KILLED = """
import os, sqlite3, sys
from upcard.store.database import open_store
def connect(*arguments, connect=sqlite3.connect, **options):
    db = connect(*arguments, **options)
    db.set_trace_callback(lambda statement: statement == sys.argv[1] and os._exit(9))
    return db
sqlite3.connect = connect
open_store()
"""


@pytest.fixture
def old_window(home):
    """Give a connection to the sample of format 2, in which Dee has chosen some rules."""
    path = install(DATA / "format-2", home)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("DELETE FROM marks WHERE kind LIKE 'chose %'")
        db.execute("INSERT INTO marks VALUES (NULL, 'dee', 'chose casino decks=2', 5, 1)")
        yield db


def as_scripts_see(db, tables=("drills", "marks", "dailies")):
    """Give the rows of some tables. Only a chosen rule's ID is left out."""
    found = {}
    for table in tables:
        rows = db.execute(f"SELECT * FROM {table}").fetchall()
        if table == "marks":
            rows = [row[1:] if row[2].startswith("chose ") else row for row in rows]
        found[table] = sorted(rows, key=repr)
    return found


def learn(store, name, game):
    learning.enrol(store, name)
    learning.add_daily_move(store, name, game, DAY, ["swap 17"], True, MISS)
    choices.save_choice(store, name, choices.rules_choice(game), f"of {name}")


def learnt(store, name, game):
    return (
        learning.read_progress(store, name, game, "some rules"),
        len(learning.read_marks(store, name, game, "drill")),
        learning.first_try(store, name, game, DAY),
        learning.streak(store, name, game, DAY),
        choices.read_choice(store, name, choices.rules_choice(game)),
    )


NOTHING = ({}, 0, ([], False), 0, "")
ANNS = ({"a spot": Progress(1, 1, 2)}, 1, (["swap 17"], True), 1, "of Ann")


def test_old_queries_give_the_same_rows_and_none_of_another_game(old_window):
    before = as_scripts_see(old_window)
    assert all(before.values())
    store = open_store()
    learn(store, "Dee", "racko")
    choices.save_choice(store, "Dee", "best score", "12")
    assert as_scripts_see(old_window) == before
    assert choices.read_choice(store, "Dee", RULES) == "casino decks=2"
    assert not store.db.execute("SELECT 1 FROM game_marks WHERE kind LIKE 'chose%'").fetchall()


def test_what_an_open_window_of_format_2_writes_has_the_same_effect(old_window):
    with closing(sqlite3.connect(":memory:")) as not_upgraded:
        old_window.backup(not_upgraded)
        store = open_store()
        learn(store, "Dee", "racko")
        add_mark = "INSERT INTO marks (player, kind, made_at, is_right) VALUES"
        for sql in [
            "REPLACE INTO drills VALUES ('dee', 'casino', 'hard 16 v 10', 1, 1, 2)",
            "REPLACE INTO drills VALUES ('dee', 'casino', 'hard 16 v 10', 2, 1, 1)",
            "REPLACE INTO dailies VALUES ('dee', '2031-01-31', 'hit', 0)",
            "REPLACE INTO dailies VALUES ('dee', '2031-01-31', 'hit stand', 1)",
            "REPLACE INTO dailies VALUES ('flo', '2031-01-31', 'stand', 0)",
            "DELETE FROM marks WHERE player = 'dee' AND kind LIKE 'chose %'",
            f"{add_mark} ('dee', 'chose classic', 7, 1)",
            "UPDATE OR IGNORE marks SET player = 'flo' WHERE player = 'dee'",
            "UPDATE OR IGNORE dailies SET player = 'flo' WHERE player = 'dee'",
            *(f"DELETE FROM {name} WHERE player = 'dee'" for name in ("drills", "dailies")),
            "DELETE FROM marks WHERE player = 'flo'",
        ]:
            old_window.execute(sql)
            not_upgraded.execute(sql)
            assert as_scripts_see(old_window) == as_scripts_see(not_upgraded), sql
    old_window.execute(f"{add_mark} ('gus', 'drill', 8, 1)")
    assert learning.read_marks(store, "Gus", "blackjack", "drill") == [(8, True)]
    assert learnt(store, "Dee", "racko") == (*ANNS[:-1], "of Dee")


@pytest.mark.parametrize("sample", ["format-1", "format-2"])
@pytest.mark.parametrize("moment", ["DROP TABLE marks", FORMAT_3[-1]], ids=["middle", "end"])
def test_a_killed_upgrade_loses_nothing(home, sample, moment):
    with closing(sqlite3.connect(install(DATA / sample, home))) as db:
        sql = "SELECT name FROM sqlite_master WHERE type = 'table'"
        tables = [name for (name,) in db.execute(sql)]
        before, dump = as_scripts_see(db, tables), list(db.iterdump())
        assert subprocess.run([sys.executable, "-c", KILLED, moment], timeout=60).returncode == 9
        assert list(db.iterdump()) == dump
        open_store()
        assert db.execute("PRAGMA user_version").fetchone() == (3,)
        assert as_scripts_see(db, tables) == before


def test_each_game_has_its_own_learning():
    learn(store := open_store(), "Ann", "racko")
    assert (learnt(store, "ann", "racko"), learnt(store, "Ann", "blackjack")) == (ANNS, NOTHING)
    assert learning.most_practised(store, "Ann", "racko") == "some rules"
    assert learning.most_practised(store, "Ann", "blackjack") == ""


def test_a_rename_a_merge_and_a_removal_carry_every_games_rows():
    store = open_store()
    choices.save_choice(store, choices.NO_PLAYER, "speed", "fast")
    learn(store, "Ann", "racko")
    learn(store, "Ann", "blackjack")
    learn(store, "Cy", "racko")
    upcard("players", "rename", "Ann", "Bo")
    assert (learnt(store, "Ann", "racko"), learnt(store, "Bo", "racko")) == (NOTHING, ANNS)
    upcard("players", "rename", "Bo", "Cy", "--yes")
    assert learnt(store, "Cy", "blackjack") == ANNS
    assert learnt(store, "Cy", "racko") == ({"a spot": Progress(2, 2, 2)}, 2, *ANNS[2:4], "of Cy")
    upcard("players", "remove", "Cy", "--yes")
    counts = [store.db.execute(f"SELECT count(*) FROM {each}").fetchone()[0] for each in NEW_TABLES]
    assert counts == [0, 0, 0, 1]
    assert choices.read_choice(store, choices.NO_PLAYER, "speed") == "fast"
    assert accounts.known_names(store) == []


def test_a_closed_account_leaves_no_bests_behind():
    def row_counts():
        derived.catch_up(store, GAMES, accounts.known_names(store), with_bests=True)
        tables = ("best_rounds", "round_counts", "bests_counted")
        return [len(store.db.execute(f"SELECT * FROM {each}").fetchall()) for each in tables]

    for name in ("Ann", "Bo"):
        sit(name, "A 9 K 8", "bet 10")
    store = open_store()
    assert row_counts() == [2, 2, 2]
    upcard("players", "rename", "Ann", "Bo", "--yes")
    assert row_counts() == [1, 1, 1]
    upcard("players", "remove", "Bo", "--yes")
    assert row_counts() == [0, 0, 0]


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (learning.add_answer, ("racko", MISS)),
        (learning.add_miss, ("racko", "some rules", "a spot")),
        (learning.add_daily_move, ("racko", DAY, ["draw"], False)),
        (choices.save_choice, ("guide", "on")),
        (choices.save_yardstick, (Yardstick("exact"),)),
    ],
)
def test_nothing_brings_back_a_learner_who_was_renamed(function, arguments):
    learning.enrol(store := open_store(), "Ann")
    upcard("players", "rename", "Ann", "Bo")
    with pytest.raises(Refusal, match="another window"):
        function(store, "Ann", *arguments)
    assert accounts.known_names(store) == ["Bo"]


def test_the_last_to_choose_may_be_somebody_who_chose_again():
    store = open_store()
    for name in ("Ann", "Bo", "Ann"):
        learning.enrol(store, name)
        choices.save_choice(store, name, RULES, "casino")
    choices.save_choice(store, "Bo", "guide", "on")
    assert choices.last_to_choose(store, RULES, 0) == "Ann"
    assert choices.last_to_choose(store, RULES, 1e10) == ""


def judge(new, name_now):
    return [derived.Judged(name_now("Ann", each.id), "racko", MISS, each.played_at) for each in new]


@pytest.mark.parametrize(
    ("meanwhile", "name"),
    [
        (lambda: None, "Ann"),
        (lambda: derived.catch_up(open_store(), GAMES, judge=judge), "Ann"),
        (lambda: upcard("players", "rename", "Ann", "Bo"), "Bo"),
    ],
    ids=["alone", "marked", "renamed"],
)
def test_a_round_is_marked_once_whatever_another_window_does_meanwhile(meanwhile, name):
    def slow_judge(new, name_now):
        meanwhile()
        return judge(new, name_now)

    hand("Ann", LOSE)
    derived.catch_up(store := open_store(), GAMES, judge=slow_judge)
    derived.catch_up(store, GAMES, judge=judge)
    assert len(learning.read_marks(store, name, "racko", "drill")) == 1
    assert accounts.known_names(store) == [name]
