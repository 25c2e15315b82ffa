"""A game that the source has never heard of is learnt as the real ones are."""

import datetime
import io
import re
import sqlite3
import subprocess
import sys

import pytest

import highcard
from helpers import lines
from upcard import catalog
from upcard.cli.main import run
from upcard.store import learning
from upcard.store.database import open_store

TODAY = datetime.date.today()
DAILY = ["d", "high card"]  # From the top menu.


@pytest.fixture
def toy(monkeypatch, capsys):
    """Give a function that runs a command with the toy in the catalog, and returns its output."""
    monkeypatch.setitem(catalog.GAMES, "highcard", lambda: highcard.GAME)

    def command(*arguments, answers=(), status=0):
        typed = "".join(f"{answer}\n" for answer in answers)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        assert (run(list(arguments)) or 0) == status
        return "".join(capsys.readouterr())

    return command


def todays_pairs():
    """Give the cards of each of today's puzzles, the lower first."""
    shown = [highcard.higher_of_two(None, TODAY, number).position[0] for number in range(3)]
    return [sorted(map(int, re.findall(r"\d+", line))) for line in shown]


def test_its_drill_is_marked_and_counts_toward_its_own_accuracy(toy):
    command = ["train", "--rules=high", "--player=Ann", "--rounds=4", "--seed=1", "--save"]
    text = toy(*command, answers=["hold", "what", "h", "h", "h"])
    is_high = [int(number) > 10 for number in re.findall(r"You have the (\d+)", text)]
    assert is_high in ([True, False] * 2, [False, True] * 2)  # No spot comes twice running.
    assert re.findall("Right|Wrong", text) == ["Right" if high else "Wrong" for high in is_high]
    assert "Drill for Ann: 2 of 4 right" in text and "To work on: a low card." in text
    assert re.search(r"In drills +4 +\S+ +50%", toy("stats", "--player=Ann"))
    assert learning.read_marks(open_store(), "Ann", "blackjack", "drill") == []
    assert "are for Blackjack" in toy("train", "--rules=high", "--shoe", status=2)


def test_its_daily_resumes_and_has_its_own_streak_and_no_luck(toy):
    first, second, third = todays_pairs()
    store = open_store()
    learning.enrol(store, "Ann")
    yesterday = TODAY - datetime.timedelta(1)
    learning.add_daily_move(store, "Ann", "highcard", yesterday, ["keep 1"], is_last=True)

    text = toy(answers=[*DAILY, "Ann", "99", "x", first[1], "q", "q"])
    assert "not one of your cards" in text and "Type a card" in text and "Come back today" in text
    assert learning.first_try(store, "Ann", "highcard", TODAY) == ([f"keep {first[1]}"], False)

    text = toy(answers=[*DAILY, "Ann", second[0], third[1], "q"])
    assert "deal 1 of 3" not in text
    assert f"Upcard daily {TODAY}: 2/3 [+-+], streak 2 days\n" in text
    again = toy(answers=[*DAILY, "Ann", first[1], second[1], third[1], "q"])
    assert "3/3 [+++], practice" in again

    stats = toy("stats", "--player=Ann")
    assert re.search(r"In drills +3 +\S+ +66%", stats) and "2 days running" in stats
    assert toy("daily", "--player=Ann", answers=["s"] * 10).endswith("streak 1 day\n")


def test_a_stored_move_that_its_daily_cannot_have_had_is_reported(toy, home):
    toy(answers=[*DAILY, "Ann", todays_pairs()[0][1], "q", "q"])
    db = sqlite3.connect(home / "upcard.db", isolation_level=None)
    db.execute("UPDATE game_dailies SET moves = 'hit'")
    db.close()
    typed = lines([*DAILY, "Ann"])
    done = subprocess.run([sys.executable, highcard.__file__], input=typed, capture_output=True)
    assert done.returncode == 1 and b"first try today are damaged" in done.stderr


def test_after_a_game_of_it_the_coach_teaches_its_course(toy):
    toy(answers=["high card", "Ann,Bo", "d", "h", "h", "no", "q"])
    text = toy(answers=["c", "1", "q", "q"])
    assert "Learn High card" in text and "Hold only over 10." in text and "Yardstick" not in text
    assert text.index("The idea (next)") < text.index("The idea (done)")
    assert "Drill (next)" in toy(answers=["c", "q", "q"])
    assert re.search(r"At the table +1 ", toy("stats", "--player=Ann"))
