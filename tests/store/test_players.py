"""Renaming, merging and removing players."""

import csv
import random
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from books import check_books
from helpers import run
from saving import LOSE, TIE, WIN, hand, matches, report, sit, upcard, worths
from screens import press, see, terminal
from upcard.catalog import GAMES
from upcard.core.errors import Failure, Refusal
from upcard.engine import table as tables
from upcard.store import games, learning, rounds
from upcard.store import session as sessions
from upcard.store.database import open_store, writing


def rename(old, new):
    return upcard("players", "rename", old, new, "--yes")


def remove(name):
    return upcard("players", "remove", name, "--yes")


def drill(name, spot="hard 16 v 10"):
    with writing(store := open_store()):
        learning.save_progress(
            store, name, "blackjack", "classic", spot, learning.Progress(2, 1, 3)
        )


def progress(name):
    return learning.read_progress(open_store(), name, "blackjack", "classic")


def rows(name):
    """Give the ID and the recorded name in each of a player's rows of CSV."""
    lines = upcard("history", "--csv", "--player", name)[1:].splitlines()
    return [(int(row["id"]), row["player"]) for row in csv.DictReader(lines)]


def offered_again():
    saved = games.newest_game(open_store(), GAMES, [])
    return saved and tables.names(saved.table)


def never_rewritten(home):
    with closing(sqlite3.connect(home / "upcard.db")) as db:
        return [db.execute(f"SELECT * FROM {name}").fetchall() for name in ("ledger", "rounds")]


def test_a_rename_carries_everything_and_stops_an_open_window(home):
    hand("Tomy", WIN)
    drill("Tomy")
    window = sit("Tomy", WIN, "bet 30")
    bank, stats, kept = report("bank"), report("stats"), never_rewritten(home)
    assert upcard("players", "rename", "tomy", "Tommy") == "Tomy is now called Tommy.\n"
    assert (report("bank"), report("stats")) == ({"Tommy": bank["Tomy"]}, {"Tommy": stats["Tomy"]})
    assert never_rewritten(home) == kept
    assert progress("Tommy") and not progress("Tomy")
    with pytest.raises(Failure, match="moved on in another window"):
        sessions.advance(window, "stand")
    assert "Tommy wins $30" in run("resume", answers=["s"]).stdout
    hand("Tomy", LOSE)
    assert worths() == {"Tommy": 4000, "Tomy": -1000}
    assert (rows("Tommy"), rows("Tomy")) == ([(1, "Tomy"), (2, "Tommy")], [(3, "Tomy")])
    review = upcard("review")
    assert "Tommy: 2 rounds" in review and "Tomy: 1 round " in review
    assert "Tommy: 2 rounds" in upcard("review", "--player=Tommy")
    check_books(home)


def test_letter_case_alone_is_a_rename():
    hand("ann", WIN)
    drill("ann")
    upcard("players", "rename", "ann", "Ann")
    assert list(report("players")) == offered_again() == ["Ann"]
    assert rows("Ann") == [(1, "ann")] and progress("Ann") == {"hard 16 v 10": (2, 1, 3)}


def test_a_merge_keeps_everything_in_time_order(home):
    for name, deck in [("A", WIN), ("B", WIN), ("A", TIE), ("B", TIE), ("A", WIN), ("B", LOSE)]:
        hand(name, deck)
        drill(name)
    sit("A", WIN, "bet 7")
    bank, side, kept = report("bank"), upcard("bank").split("The bank")[1], never_rewritten(home)
    assert rename("A", "b") == "A is merged into B.\n"
    assert report("bank") == {"B": {key: bank["A"][key] + bank["B"][key] for key in bank["A"]}}
    assert upcard("bank").split("The bank")[1] == side and never_rewritten(home) == kept
    (tally,) = report("stats")["B"]["games"]
    assert list(tally.values())[2:] == [6, 3, 1, 2, 2000, -1, 3, 1]
    assert rounds.worth_over_time(open_store(), "B", 9) == [1000, 2000, 2000, 2000, 3000, 2000]
    assert progress("B") == {"hard 16 v 10": (4, 2, 3)}
    hand("B", TIE)
    assert report("stats")["B"]["games"][0]["pushed"] == 3
    check_books(home)


def test_two_who_shared_a_round_and_a_match_can_be_merged_once_they_are_over(home):
    deck = "10 10 10 10 7 9"
    game = sit("A,B", deck, "bet 10", "bet 3", "stand")
    with pytest.raises(Refusal, match=r"(?s)both have a seat in game 1.*resume 1 --abandon"):
        rename("A", "B")
    sessions.advance(game, "stand")
    sit("A,B", deck, "bet 1", "bet 1", "stand", "stand", settings=["chips=50", "match_rounds=1"])
    assert matches() == {"A": (1, 1), "B": (0, 1)}
    rename("A", "B")
    assert (worths(), matches(), offered_again()) == ({"B": 700}, {"B": (1, 1)}, None)
    assert rows("B") == [(1, "A"), (1, "B"), (2, "A"), (2, "B")]
    assert upcard("history", "--json", "--player=B").count("\n") == 2
    check_books(home)


def test_a_removal_hides_a_player_and_frees_the_name(home):
    hand("Bo", WIN)
    drill("Ann")
    game = sit("Ann", WIN, "bet 50")
    with pytest.raises(Refusal, match="upcard resume 2 --abandon"):
        remove("Ann")
    sessions.advance(game, "stand")
    remove("ann")
    assert [list(report(each)) for each in ("players", "bank", "stats")] == [["Bo"]] * 3
    assert "has paid out $10 " in upcard("bank") and "1 removed player" in upcard("bank")
    assert offered_again() is None and "Ann" not in upcard("review")
    hand("Ann", LOSE)
    assert (worths()["Ann"], rows("Ann"), progress("Ann")) == (-1000, [(3, "Ann")], {})
    check_books(home)


def test_somebody_with_only_drills_is_a_player():
    hand("Ann", WIN)
    for name in ("Dee", "Eve", "Flo"):
        drill(name, name)
    upcard("players", "rename", "dee", "DeeDee")
    remove("Eve")
    assert list(report("players")) == ["Ann", "DeeDee", "Flo"]
    assert "merged" in rename("Flo", "Ann") and "merged" in rename("Ann", "deedee")
    assert worths() == {"DeeDee": 1000} and set(progress("DeeDee")) == {"Dee", "Flo"}


@pytest.mark.parametrize("seed", range(4))
def test_any_chain_of_changes_leaves_each_round_and_cent_with_its_player(seed, home):
    rng, theirs, money, played = random.Random(seed), {}, Counter(), 0
    for _ in range(30):
        one, other = rng.sample("ABC", 2)
        if one not in theirs or rng.random() < 0.4:
            hand(one, WIN, played := played + 1)
            theirs[one] = [*theirs.get(one, []), (played, one)]
            money[one] += 100 * played
        elif rng.random() < 0.2:
            remove(one)
            del theirs[one], money[one]
        else:
            rename(one, other)
            theirs[other] = sorted(theirs.pop(one) + theirs.get(other, []))
            money[other] += money.pop(one)
        assert {name: rows(name) for name in report("players")} == theirs
        assert worths() == money and set(offered_again() or []) <= set(theirs)
    check_books(home)


def test_names_can_be_swapped_in_an_unfinished_game(home):
    sit("A,B", "10 10 10 10 7 9", "bet 10", "bet 3")
    for old, new in ("AX", "BA", "XB"):
        rename(old, new)
    upcard("resume", 1, "--abandon")
    assert worths() == {"B": 1000, "A": -300}
    check_books(home)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Anne", "Bo", 'Did you mean "Ann"'),
        ("Ann", " ", "cannot be empty"),
        ("Ann", "x" * 21, "longer than"),
        ("ann", "Ann", "already"),
        ("Ann", "computer (easy)", "both have a seat"),
    ],
)
def test_a_rename_that_cannot_be_made_is_refused(old, new, cause):
    sit("Ann", "", rules="simple", specs=["easy"])
    with pytest.raises(Refusal, match=cause):
        rename(old, new)


def test_a_merge_or_a_removal_asks_in_a_terminal_and_otherwise_needs_yes():
    hand("A", WIN)
    hand("B", WIN)
    for command in (["rename", "A", "B"], ["remove", "A"]):
        assert "--yes" in run("players", *command, answers=["y"], status=2).stderr
    for answer, said, names in (("n", "Nothing was", ["B", "A"]), ("y", "merged into", ["B"])):
        with terminal("players", "rename", "A", "B") as window:
            see(window, "Merge them?")
            press(window, f"{answer}\r", said)
        assert list(report("players")) == names
