"""The menu and the set-up screen, which are the same in line mode and on the full screen."""

import json
import re

import pytest

from helpers import ROOT, run

GOAL = "Get closer to 21"


def menu(answers, *flags):
    return run(*flags, answers=answers.split("/")).stdout


def players():
    return [player["name"] for player in json.loads(run("bank", "--json").stdout)["players"]]


@pytest.mark.parametrize(
    ("key", "title"),
    list(
        enumerate(
            ["Solo Blackjack", "Blackjack table", "Casino Blackjack", "Rack-O", "Boxed Rack-O"], 1
        )
    ),
)
def test_each_game_is_a_key_a_name_and_a_deal_away(key, title):
    text = menu(f"{key}//d", "--no-save")
    assert f"\n{title}. Type help" in text and "Player" in text
    assert ("Computer (medium)" in text) == (key > 3)


def test_a_table_is_set_up_with_a_computer_house_rules_and_a_match_and_is_remembered():
    seats = "casino blackjack/Ann/a/a/Bo/a/computer (novice)"
    text = menu(f"{seats}/h/decks of 52 cards/9/2/q/m/b/d/leave/leave/f/3")
    assert "Seat 3       Computer (novice)" in text and "Decks cannot be" in text
    assert "Casino Blackjack, house rules. Type help" in text and "The rules: 2 decks" in text
    assert "Computer (novice) wins the match" in text
    assert "Ann, Bo and a computer at Casino Blackjack" in text
    again = text.split("Play again")[-1]
    for line in (
        "Seat 2       Bo",
        "Computer (novice)",
        "Decks: 2",
        "No match",
    ):
        assert line in again
    racko = menu("4")
    assert "Seat 2       Bo" in racko and "Computer" not in racko.split("\nRack-O\n")[1]


def test_a_rule_that_does_not_go_with_the_others_is_not_taken():
    text = menu("3//h/giving up for half/early/whether there are bets/0/2D H17/q/d", "--no-save")
    assert 'needs "Checks for Black Jack"' in text and "needs a stake" in text
    assert "The rules: 2 decks, dealer hits soft 17" in text


def test_a_rule_file_and_a_match_of_racko():
    assert (
        "The rules: 2 decks"
        in run(answers=[3, "", "h", 0, ROOT / "examples/two-decks.toml", "q", "d"]).stdout
    )
    assert "total reaches 200" in " ".join(
        menu("4//m/c/2/computer (expert)/d/rules", "--no-save").split()
    )


@pytest.mark.parametrize(
    ("answers", "names"),
    [
        ("Tomy/y", ["Tommy"]),
        ("Tomy/n", ["Tommy", "Tomy"]),
        ("Tomy/q/TOMMY", ["Tommy"]),
        ("Ann and Bo/2", ["Tommy", "Ann", "Bo"]),
        ("Mary Ann/1", ["Tommy", "Mary Ann"]),
        ("Mary Ann, Tomy/y", ["Tommy", "Mary Ann"]),
        ("Ann, ann/Ann", ["Tommy", "Ann"]),
        ("help/score/" + "x" * 21 + "/Ann", ["Tommy", "Ann"]),
    ],
)
def test_a_new_name_is_checked(answers, names):
    run("blackjack", "--players=Tommy")
    assert "your bet" in menu(f"2/1/a new player/{answers}/d")
    assert players() == names


def test_going_back_is_one_step_at_a_time_and_changes_nothing():
    run("blackjack", "--players=Ann,Bo")
    text = menu("2/2/a new player/q/q/h/who wins a tie/q/q/m/q/q/q")
    assert text.count("\nBlackjack table\n") == 4 and text.count("\nUpcard\n") == 2
    assert text.count("Seat 2       Bo") == 4 and text.count("House rules  none") == 4


def test_the_goal_is_told_in_each_players_first_game_of_a_kind():
    command = ["blackjack", "--deck=10 10 9 7", "--save", "--rounds=1"]
    assert GOAL in run(*command, answers=["s"]).stdout
    assert GOAL not in run(*command, answers=["s"]).stdout
    assert GOAL in run(*command, "--players=Bo").stdout
    assert "First type a bet" in " ".join(run(*command, "--rules=table").stdout.split())
    assert "rise from left to right" in run("racko").stdout
    assert "rise from" not in run("resume").stdout


def test_the_house_rules_line_is_short_and_leaves_the_match_to_its_own():
    assert menu("3//m/b", "--no-save").count("House rules  none") == 2
    assert "House rules  3 rules changed" in menu("3//m/b/h/0/2D H17 LS/q", "--no-save")


def test_a_key_wins_over_a_name_and_q_always_goes_back():
    run("blackjack", "--players=b,q,Zed", answers=["leave"] * 3)
    run("blackjack", "--players=Ann", "--rules=table", answers=["leave"])
    listing = menu("w")
    for key, name in re.findall(r"^  ([a-d])  (\w+)$", listing, re.MULTILINE):
        assert f"\n{name}\n  a  Rename" in menu(f"w/{key}")
    assert "  d  " in listing and "Rename" not in menu("w/q")


def test_each_of_many_players_can_be_seated_or_managed():
    for table in range(5):
        names = ",".join(f"P{table}x{seat}" for seat in range(7))
        run("blackjack", "--set=seats=7", f"--players={names}", answers=["leave"] * 7)
    last = re.findall(r"^  (\d+) +(P\dx\d)$", menu("w"), re.MULTILINE)
    assert len(last) == 35 - 25
    number, name = last[-1]
    assert f"\n{name}\n  a  Rename" in menu(f"w/{number}")
    assert re.search(f"Seat 1 +{name}", menu(f"1/1/{name}"))


def test_a_new_name_is_not_taken_for_somebody_who_is_already_seated():
    assert "Seat 2       Anna" in menu("2/Ann/a/a new player/Anna")
