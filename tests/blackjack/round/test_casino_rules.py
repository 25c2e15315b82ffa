"""The rules of other casinos, each in a round whose cards and answers are fixed."""

import pytest

from helpers import load_rules, play, run
from upcard import api
from upcard.core.errors import Refusal
from upcard.engine.rulesets import label

OBO = "peek=false original_bets_only=true"


def scripted(moves):
    left = ["bet 10", *moves.split(",")] if moves else ["bet 10"]
    return left, lambda view: left.pop(0)


@pytest.mark.parametrize(
    ("rules", "deck", "moves", "outcomes", "dollars", "dealer_cards"),
    [
        ("blackjack_pays=7:5", "A 9 K 8", "", "win", 14, 2),
        ("blackjack_pays=2:1", "A 9 K 8", "", "win", 20, 2),
        ("peek=ace", "6 A 5 K", "decline", "lose", -10, 2),
        ("peek=ace", "6 K 5 A 9", "double", "lose", -20, 2),
        ("peek=ace", "10 A 9 7", "insure,stand", "win", 5, 2),
        ("peek=ace", "A K K 5 9", "", "win", 15, 3),
        ("peek=ace obo=true", "6 K 5 A 9", "double", "lose", -10, 2),
        (OBO, "10 K 6 A K", "double", "lose", -10, 2),
        (OBO, "8 K 8 A 8 3 K K K K", "split,split,double,hit,stand", "lose push push", -10, 2),
        (OBO, "8 K 8 9 K K", "split,stand,stand", "lose lose", -20, 2),
        (OBO, "6 A 5 K 9", "insure,double", "lose", 0, 2),
        ("peek=false surrender=early", "10 A 6 K", "decline,surrender", "surrender", -5, 2),
        ("peek=false surrender=early", "10 A 6 K", "insure,surrender", "surrender", 5, 2),
        ("peek=ace surrender=early10", "10 K 6 A", "surrender", "surrender", -5, 2),
        ("surrender=late", "10 K 6 5", "surrender", "surrender", -5, 2),
        ("hit_split_aces=true", "A 9 A 9 5 4 A 8", "split,double,hit,stand", "win win", 30, 2),
        ("hit_split_aces=true", "A 9 A 9 K K", "split", "win win", 20, 2),
        ("charlie=5", "2 K 2 5 2 3 3", "hit,hit,hit", "win", 10, 2),
        ("charlie=5", "2 K 2 5 2 6 K", "hit,hit,hit", "lose", -10, 2),
        ("charlie=5 peek=false", "2 K 2 A 2 3 3", "hit,hit,hit", "lose", -10, 2),
        ("charlie=5", "2 K 2 K 3 3 3 3 K", "split,hit,hit,hit,stand", "win lose", 0, 2),
        ("charlie=6", "2 K 2 K 2 3 3", "hit,hit,hit,stand", "lose", -10, 2),
        ("min_bet=25", "10 9 10 8", "stand", "win", 25, 2),
        ("max_bet=5", "10 9 10 8", "stand", "win", 5, 2),
    ],
)
def test_a_round(rules, deck, moves, outcomes, dollars, dealer_cards):
    left, bot = scripted(moves)
    (record,) = api.play({"Ann": bot}, f"casino {rules}", deck=deck)
    (player,) = record["result"]["players"]
    assert [hand["outcome"] for hand in player["hands"]] == outcomes.split() and left == []
    assert (player["net_cents"], len(record["result"]["dealer"])) == (100 * dollars, dealer_cards)


@pytest.mark.parametrize(
    ("rules", "deck", "moves"),
    [
        ("peek=false surrender=early10", "10 A 6 9", "decline,surrender"),
        ("hit_split_aces=true", "A 9 A 9 A", "split,split"),
        ("hit_split_aces=true das=false", "A 9 A 9 5", "split,double"),
    ],
)
def test_a_move_that_these_rules_still_forbid(rules, deck, moves):
    with pytest.raises(Refusal, match=f"illegal move '{moves.split(',')[-1]}'"):
        api.play({"Ann": scripted(moves)[1]}, f"casino {rules}", deck=deck)


@pytest.mark.parametrize(
    ("rules", "way_out"),
    [
        ("casino surrender=early", "needs peek = false.*set surrender = true"),
        ("casino surrender=early peek=ace", "needs peek = false"),
        ("casino surrender=early10", "needs peek = false or ace"),
        ("casino surrender=late peek=ace", "needs peek = true.*early10"),
        ("casino min_bet=50 max_bet=10", "Lower one"),
        ("classic min_bet=5", "needs betting = true"),
        ("casino charlie=4", "0, 5, 6 or 7"),
        ("casino seats=8", "1 to 7"),
    ],
)
def test_keys_that_do_not_go_together_get_a_way_out(rules, way_out):
    with pytest.raises(Refusal, match=way_out):
        load_rules(None, rules)


def test_limits_bind_a_persons_first_bet_but_not_a_double_or_the_simulator():
    rules = ["casino", "min_bet=$5", "max_bet=1,000"]
    text, (record,) = play("blackjack", *rules, "--deck=6 9 5 9 K", answers=[4, 1001, "1k", "d"])
    assert text.count("A bet must be from $5 to $1,000.") == 2 and "your bet, $5 to $1,000" in text
    assert record["result"]["players"][0]["net_cents"] == 200_000
    command = ["simulate", "blackjack", *rules, "--rounds=5", "--real-engine", "--json"]
    assert '"mean_bet": 1.0' in run(*command).stdout


@pytest.mark.parametrize("hole", ["K", "7"])
def test_even_money_wins_the_bet_whatever_the_dealer_has(hole):
    text, (record,) = play("blackjack", "casino", f"--deck=A A K {hole}", answers=[5, "Even Money"])
    assert "take even money, a sure $5?" in text and "insure" in record["moves"]
    assert record["result"]["players"][0]["net_cents"] == 500


@pytest.mark.parametrize("change", ["blackjack_pays=6:5", "tie=dealer"])
def test_it_is_not_called_even_money_where_it_is_not(change):
    text = run("blackjack", "casino", change, "--deck=A A K 7", answers=[10]).stdout
    assert "insurance for $5?" in text and "even money" not in text


def test_seven_play_and_an_eighth_or_a_fifth_is_told_why_not():
    seven = ["blackjack", "casino", "--players=A,B,C,D,E,F,G"]
    assert "--set seats=7" in run(*seven, status=2).stderr
    assert "7 seats at most" in run(*seven, "--players=H", status=2).stderr
    _, (record,) = play(
        *seven, "--set=seats=7", "--seed=1", "--rounds=1", answers=[1] * 7 + ["s"] * 7
    )
    assert len(record["result"]["players"]) == 7


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        ("6D H17 DAS LS", "dealer=h17 surrender=true"),
        ("dd,ndas, d10 6:5", "decks=2 blackjack_pays=6:5 double=10-11 double_after_split=false"),
        ("SD S17 DOA NS NRSA NHSA SP4 3:2 75%", "decks=1"),
        ("csm sp2 hsa rsa", "penetration=0 max_hands=2 resplit_aces=true hit_split_aces=true"),
        ("ES10", "peek=false surrender=early10 original_bets_only=true"),
        ("ES ENHC 62.5%", "penetration=0.625 peek=false surrender=early"),
        ("casino OBO charlie=6", "peek=false original_bets_only=true charlie=6"),
    ],
)
def test_shorthand(words, changes):
    assert label(load_rules("blackjack", words)) == f"casino {changes}"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("H17 S17", "H17 and S17 disagree"),
        ("2d SD", "2D and SD disagree"),
        ("LS ENHC", "LS and ENHC disagree"),
        ("CSM 75%", "CSM and 75% disagree"),
        ("6D DAZ", '"DAZ" is not a word for a rule'),
        ("9D", "decks cannot"),
        ("5:4", "blackjack_pays cannot"),
    ],
)
def test_shorthand_that_cannot_be_taken_is_refused_by_name(words, cause):
    with pytest.raises(Refusal, match=cause):
        load_rules("blackjack", words)


@pytest.mark.parametrize("command", ["chart", "edge", "blackjack", "simulate blackjack --rounds=1"])
def test_a_heading_says_what_the_shorthand_was_taken_for(command):
    text = " ".join(run(*command.split(), "--rules", "2D H17 DAS LS").stdout.split())
    assert "2 decks, dealer hits soft 17, double after split, late surrender" in text
    assert api.edge("2D H17") == api.edge("casino", decks=2, dealer="h17")
