"""The guide's key on the full screen, and its word in line mode."""

from helpers import play
from screens import finish, press, see, terminal

RACKO = ["racko", "--set=cards=9", "--set=rack=3", "--deck=8 9 6 4 3 5 2 7 1"]


def test_the_guide_stays_off_for_the_player_who_turned_it_off():
    with terminal("racko", "--players=Ann") as window:
        see(window, "to go", "g guide")
        assert "to go" not in press(window, "g", "The guide is off.")
        press(window, "q")
        assert finish(window) == 0
    with terminal("racko", "--players=Ann,Bo") as window:
        see(window, "Ann, it is your turn")
        assert "to go" not in press(window, "\r", "Ann, take the discard")
        press(window, "n", "you drew")
        press(window, "n", "Bo, it is your turn")
        press(window, "\r", "Bo, take the discard", "to go")


def test_practice_keeps_the_choice_for_the_sitting_alone():
    with terminal(*RACKO) as window:
        see(window, "practice", "to go", "g guide")
        press(window, "g", "The guide is off.")
        assert "to go" not in press(window, "n", "you drew")
        assert "to go" not in press(window, "n", "Any key skips")
    with terminal(*RACKO) as window:
        see(window, "to go")


def test_a_game_without_a_guide_offers_no_key_for_it():
    with terminal("blackjack", "--deck=10 2 9 2 2 2 3 3 3") as window:
        assert "guide" not in see(window, "your move?")
        press(window, "g", "This game has no guide.")


def test_asking_for_the_guide_in_line_mode_changes_no_question_and_no_record():
    moves = ["n", "y", "5", "n", "y", "9"]
    asking = [answer for move in moves for answer in (" Guide", move)]
    game = [*RACKO, "--seed=1", "--rounds=1"]
    said, records = play(*game, answers=asking)
    assert said.count("to go.") == len(moves)
    assert records == play(*game, answers=moves)[1] != []
