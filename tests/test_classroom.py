"""The classroom program: its sample game, its worked examples, and how it fits the engine."""

import random

import pytest

from helpers import DATA, run
from upcard.games import GAMES
from upcard.racko import classroom, players
from upcard.turns import CHANCE, NOBODY

# The sample output of the programming assignment that this module follows.
SAMPLE = (DATA / "racko-sample.txt").read_text()
ANSWERS = ["no", "yes", "9", "no", "yes", "1"]
COMMAND = ["racko", "--classroom", "--set", "cards=9", "--set", "rack=3", "--seed", 26]


@pytest.fixture
def small(monkeypatch):
    monkeypatch.setattr(classroom, "numCards", 9)
    monkeypatch.setattr(classroom, "rackSize", 3)


def test_the_command_prints_the_sample_and_saves_nothing(home):
    assert run(*COMMAND, answers=ANSWERS).stdout == SAMPLE
    assert not home.exists()


def test_main_prints_the_sample(small, monkeypatch, capsys):
    answers = iter(ANSWERS)
    monkeypatch.setattr("builtins.input", lambda ask: print(ask + (a := next(answers))) or a)
    random.seed(26)
    classroom.main()
    assert capsys.readouterr().out == SAMPLE


def test_a_wrong_answer_is_asked_again():
    answers = ["maybe", " NO\r", "", "Y", "4", "٩", "9" * 9000, "9", "n", "y", "1"]
    text = run(*COMMAND, answers=answers).stdout
    assert (text.count("Please answer"), text.count("not in your hand")) == (2, 3)
    assert text.endswith("HUMAN WINS! with hand of [2, 5, 7]\n")


def test_quit_ends_it():
    assert "WINS" not in run(*COMMAND, answers=["q", *ANSWERS]).stdout


def test_the_worked_deal(small):
    deck = [9, 3, 1, 8, 4, 2, 7, 6, 5]
    assert classroom.deal_initial_hands(deck) == ([6, 2, 8], [5, 7, 4])
    assert deck == [9, 3, 1]


def test_shuffle_works_in_place_and_replace_deck_turns_up_a_card():
    cards = [3, 11, 17, 25, 30, 33, 38, 46, 49]
    pile = cards[:]
    random.seed(1)
    assert classroom.shuffle(pile) is None
    assert pile != sorted(pile) == cards
    deck, discard = classroom.replaceDeck(pile)
    assert (len(discard), sorted(deck + discard)) == (1, cards)


def test_find_and_replace_refuses_a_card_that_is_not_in_the_hand():
    hand, discard = [9, 5, 1], [7]
    with pytest.raises(ValueError, match="4 is not in the hand"):
        classroom.find_and_replace(2, 4, hand, discard)
    classroom.find_and_replace(2, 9, hand, discard)
    assert (hand, discard) == ([2, 5, 1], [7, 9])


@pytest.mark.parametrize("seed", range(40))
def test_the_loop_plays_the_same_game_as_the_engine(seed, monkeypatch, capsys):
    size = 2 + seed % 4
    rules = {"boxed": False, "cards": 2 * size + 2 + seed % 7, "rack": size}
    game, chance, person, answers = GAMES["racko"], random.Random(seed), random.Random(-seed), []
    state = game.start(rules, game.opening(rules, ["HUMAN"], ["COMPUTER"]))
    while (seat := game.actor(state)) != NOBODY:
        if seat == CHANCE:
            deck = state["deck"][:]
            chance.shuffle(deck)
            move = "shuffle " + " ".join(map(str, deck))
        elif seat == 1:
            move = players.easy(game.view(state, 1) | {"rng": chance})
        else:
            move = person.choice(game.legal_moves(state))
            answers += ["yes"] * (move.startswith("swap") and state["phase"] == "drawn")
            answers.append({"take": "yes", "draw": "no", "discard": "no"}.get(move, move[5:]))
        game.apply(state, move)

    monkeypatch.setattr(classroom, "numCards", rules["cards"])
    monkeypatch.setattr(classroom, "rackSize", size)
    monkeypatch.setattr("builtins.input", lambda _: answers.pop(0))
    random.seed(seed)
    classroom.main()
    winner, rack = game.result(state)["winner"], state["racks"][state["winner"]]
    assert capsys.readouterr().out.endswith(f"{winner} WINS! with hand of {rack}\n")
    assert answers == []
    assert random.getstate() == chance.getstate()
