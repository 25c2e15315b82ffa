"""Whole rounds of Blackjack through the real command, with the cards and the answers fixed."""

import json
import re

import pytest

from helpers import DATA, play, run, set_flags
from upcard.blackjack.round.cards import rank_of

ROUNDS = json.loads((DATA / "blackjack-rounds.json").read_text())["rounds"]
NAMES = ["Ann", "Bo", "Cy", "Di"]
CASINO_WORDS = re.compile("doubl|split|surrender|insur", re.IGNORECASE)


def one_round(rules, deck, answers, seats=1, **settings):
    text, (record,) = play(
        *["blackjack", "--rules", rules, "--deck", deck, "--rounds", 1, *set_flags(settings)],
        *["--players", ",".join(NAMES[:seats])],
        answers=answers,
    )
    return text, record["result"]


def ranks(cards):
    return [rank_of(card) for card in cards]


def hands(result, seat=0):
    return [(" ".join(ranks(h["cards"])), h["outcome"]) for h in result["players"][seat]["hands"]]


@pytest.mark.parametrize("case", ROUNDS, ids=lambda case: case["what"])
def test_worked_round(case):
    text, result = one_round(
        case["rules"], case["deck"], case["answers"], case["seats"], **case["set"]
    )
    players = [
        {
            "hands": [hand | {"cards": ranks(hand["cards"])} for hand in player["hands"]],
            "net_cents": player["net_cents"],
        }
        for player in result["players"]
    ]
    assert {"dealer": ranks(result["dealer"]), "players": players} == case["result"]
    assert text.count(" \n") == len(case["answers"])  # No question was asked again.


def test_results_and_a_soft_draw_say_why():
    assert "19 against 19: a tie goes to the dealer" in one_round("classic", "10 K 9 9", ["s"])[0]
    text, _ = one_round("classic", "10 9 8 A 7", ["s"])
    assert "must draw on a soft 20, and counts the ace as 1, making 10" in text
    assert "Ann wins. 18 beats the dealer's 17." in text


@pytest.mark.parametrize("rules", ["classic", "table", "casino"])
def test_nothing_shown_depends_on_the_hole_card_until_the_dealer_plays(rules):
    bet = [] if rules == "classic" else [10]
    answers = bet + ["score", "help", "rules", "hint", "hit", "hint", "quit"]
    texts = {
        run("blackjack", "--rules", rules, "--deck", f"2C KD 3H {hole} 4S", answers=answers).stdout
        for hole in ("5C", "QS")
    }
    assert len(texts) == 1
    assert "(9)" in texts.pop()


@pytest.mark.parametrize("rules", ["classic", "table"])
def test_the_simple_games_never_mention_a_casino_move(rules):
    asks = ["help", "rules", "hint", "double", "split", "surrender", "d", "p", "r", "yes"]
    bet = [] if rules == "classic" else asks + [10]
    text, result = one_round(rules, "8 A 8 9 K", bet + asks + ["stand"])
    assert hands(result) == [("8 8", "lose")]
    assert "This table has no such move" in text
    assert not CASINO_WORDS.search(text + run("rules", rules).stdout)


def test_the_scoreboard_has_both_sides_and_keeps_a_player_who_left():
    text, records = play(
        *[
            "blackjack",
            "--players",
            "Ann,Bo",
            "--deck",
            "10 10 10 10 7 8  10 10 9 7",
            "--rounds",
            2,
        ],
        answers=[10, 25, "s", "s", "repay all", "", "leave", "s"],
    )
    assert text.partition("\n\nGrade")[0].splitlines()[-4:] == [
        "           Won  Lost  Winnings  Losses  Cash  Debt",
        "Ann          2     0       $20      $0   $20    $0",
        "Bo (left)    0     1        $0     $25    $0   $25",
        "The bank has won $25, has paid out $20 and is owed $25.",
    ]
    assert [player["name"] for player in records[1]["result"]["players"]] == ["Ann"]


def test_the_game_ends_when_the_last_player_leaves():
    text, records = play("blackjack", "--rules", "table", answers=["borrow 5", "leave", "10"])
    assert "leaves the table, owing the bank $5" in text
    assert records == []


def test_the_prompt_offers_just_the_legal_moves_and_a_refusal_gives_the_rule():
    answers = [10, "hit", "split", "double", "surrender", "stand low", "stand"]
    text, result = one_round("casino", "4 9 4 9 2", answers, surrender=True)
    assert "Ann, [h]it, [s]tand, [d]ouble, s[p]lit or su[r]render? " in text
    assert text.count("Ann, [h]it or [s]tand? ") == 5
    assert "You can split only your first two cards" in text
    assert "You can double only on two cards" in text
    assert "You can surrender only as your first move" in text
    assert hands(result) == [("4 4 2", "lose")]


@pytest.mark.parametrize(
    ("double", "cards", "allowed"),
    [("9-11", "4 5", True), ("9-11", "A 8", False), ("10-11", "4 5", False)]
    + [("10-11", "A 9", False), ("10-11", "6 5", True), ("9-11", "6 6", False)],
)
def test_doubling_on_some_totals_means_hard_totals(double, cards, allowed):
    deck = cards.replace(" ", " 9 ") + " 9 2"
    _, result = one_round("casino", deck, [10, "double", "stand"], double=double)
    assert abs(result["players"][0]["net_cents"]) == (2000 if allowed else 1000)


def test_four_seats_resplit_from_one_deck_until_the_table_has_ten_hands():
    deck = "10 10 10 10 9  J J J J 8  Q Q 2 2 2 2  Q Q 3 3 3 3"
    answers = [1, 1, 1, 1] + ["p", "p", "p", "s", "s", "s", "s"] * 2 + ["p", "s", "s"]
    text, result = one_round("casino", deck, answers, seats=4, decks=1)
    assert [len(player["hands"]) for player in result["players"]] == [4, 4, 1, 1]
    assert "with 10 hands to a deck" in text


def test_split_aces_may_only_split_again_or_stand():
    answers = [10, "split", "hit", "double", "split", "stand"]
    text, result = one_round("casino", "A 9 A 9 A A 5 K", answers, resplit_aces=True)
    assert "Ann, [s]tand or s[p]lit? " in text
    assert hands(result) == [("A A", "lose"), ("A 5", "lose"), ("A K", "win")]
    assert "A♣ K♣ (Black Jack)" not in text


def test_six_to_five_on_an_odd_bet_is_exact():
    _, result = one_round("casino", "A 9 K 8", [7], blackjack_pays="6:5")
    assert result["players"][0] | {"hands": []} == {
        "name": "Ann",
        "hands": [],
        "net_cents": 840,
        "cash_cents": 1540,
        "debt_cents": 700,
    }


def test_an_unpeeked_black_jack_takes_a_doubled_stake_which_was_borrowed():
    text, result = one_round("casino", "5 K 6 A 10", [10, "double"], peek=False)
    assert text.count("The bank lends Ann $10") == 2
    assert (result["players"][0]["net_cents"], result["players"][0]["debt_cents"]) == (-2000, 2000)


@pytest.mark.parametrize(("hole", "net"), [("K", 0), ("7", 250)])
@pytest.mark.parametrize("peek", [True, False])
def test_insurance_is_settled_once_with_or_without_a_peek(peek, hole, net):
    _, result = one_round("casino", f"10 A 9 {hole}", [5, "yes", "stand"], peek=peek)
    assert result["players"][0]["net_cents"] == net


def test_a_shoe_that_runs_dry_takes_back_earlier_rounds_and_the_table_is_told():
    text, records = play(
        *["blackjack", "--rules", "table", "--set", "penetration=0.9", "--seed", 1, "--rounds", 30],
        *["--players", ",".join(NAMES)],
        answers=[1, "stand"] * 400,
    )
    dry = [r for r in records if r["before"]["shoe"] and sum(r["before"]["shoe"]) < 10]
    assert dry
    assert text.count("The shoe has run dry") >= len(dry)
    fresh = [record for record in records if record["before"]["shoe"] is None]
    assert text.count("The dealer shuffles") == len(fresh)
    for record in dry:
        cards = [move for move in record["moves"] if move.startswith("card")]
        assert len(set(cards)) == len(cards) >= 10


def test_the_shoe_is_shuffled_once_the_cut_card_is_reached():
    _, records = play(
        *["blackjack", "--set", "penetration=0.5", "--seed", 3, "--rounds", 30], answers=["s"] * 30
    )
    dealt = 0
    for record in records:
        dealt = 0 if dealt >= 26 else dealt
        assert sum(record["before"]["shoe"] or [52]) == 52 - dealt
        dealt += sum(move.startswith("card") for move in record["moves"])


def test_a_card_that_the_deck_lacks_voids_the_round_and_gives_the_stake_back():
    done = run("blackjack", "--rules=table", "--deck=AS AS", "--save", answers=[10], status=2)
    assert "AS" in done.stderr
    (account,) = json.loads(run("bank", "--json").stdout)["players"]
    assert (account["cash_cents"], account["debt_cents"], account["staked_cents"]) == (
        1000,
        1000,
        0,
    )
    assert "nothing to resume" in run("resume").stdout


def test_a_card_without_a_suit_leaves_alone_the_suits_named_later():
    _, result = one_round("table", "9 9♣ 9d, 9H", [1, "stand"])
    assert (result["players"][0]["hands"][0]["cards"], result["dealer"]) == (
        ["9S", "9D"],
        ["9C", "9H"],
    )


def test_a_seed_gives_each_round_the_same_cards_however_the_others_went():
    deals = []
    for answer in ("hit", "stand"):
        _, records = play("blackjack", "--seed", 7, "--rounds", 8, answers=[answer] * 99)
        deals.append([record["moves"][:4] for record in records])
    assert deals[0] == deals[1]
    assert len({tuple(deal) for deal in deals[0]}) == 8
