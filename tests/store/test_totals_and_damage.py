"""What the totals count, and what is said of a database that holds the wrong things."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from helpers import DATA
from saving import LOSE, WIN, hand, report, sit, upcard
from upcard.core.errors import Failure


def change(home, sql):
    with closing(sqlite3.connect(home / "upcard.db")) as db, db:
        db.execute(sql)


def test_a_surrender_is_a_loss_in_the_totals_and_in_the_streak():
    rules = ["surrender=true"]
    sit("Ann", WIN, "bet 10", "stand", settings=rules)
    sit("Ann", LOSE, "bet 10", "stand", settings=rules)
    sit("Ann", LOSE, "bet 10", "surrender", settings=rules)
    [tally] = report("stats")["Ann"]["games"]
    keys = ["won", "lost", "pushed", "streak", "longest_lost", "net_cents"]
    assert [tally[key] for key in keys] == [1, 2, 0, -2, 2, -500]


def test_another_programs_database_is_left_alone_even_if_it_has_our_tables(home):
    hand("Ann", WIN)
    change(home, "PRAGMA application_id = 7")
    with pytest.raises(Failure, match="not an Upcard database"):
        upcard("bank")


@pytest.mark.parametrize(
    ("sql", "table"),
    [
        ("UPDATE pushes SET pushed = 'many'", "pushes"),
        ("INSERT INTO former_names VALUES (1, 1, 'Bo', 'last')", "former_names"),
    ],
)
def test_text_where_a_number_belongs_is_called_damage(home, sql, table):
    hand("Ann", WIN)
    change(home, sql)
    with pytest.raises(Failure, match=f"a row of {table} has a wrong value"):
        upcard("stats")


def test_a_learner_whose_name_is_damaged_is_listed_by_their_key(home):
    hand("Ann", WIN)
    change(home, "INSERT INTO learners VALUES ('bo', x'ff00')")
    assert list(report("players")) == ["Ann", "bo"]


def test_a_failed_upgrade_gives_the_systems_reason_without_its_number(home):
    home.mkdir()
    shutil.copyfile(DATA / "format-1" / "upcard.db", home / "upcard.db")
    (home / "upcard.db.format-1").mkdir()
    with pytest.raises(Failure, match=r"from format 1 \([A-Za-z ]+\), and was left"):
        upcard("bank")
