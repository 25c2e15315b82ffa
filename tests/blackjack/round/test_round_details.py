"""Small rules of a round that no result depends on: what is drawn, seen and taken as a move."""

import pytest

from helpers import load_rules
from upcard.blackjack.round import flow
from upcard.core.errors import Refusal
from upcard.engine import table as tables


def table_after(rules, names, deck, *moves, settings=()):
    table = tables.new_table(load_rules(None, rules, list(settings)), names, [], 1, deck)
    for move in ("again", *moves):
        tables.advance(table, move)
    return table


@pytest.mark.parametrize(("rules", "settings"), [("classic", []), ("casino", ["chips=100"])])
def test_a_table_without_the_bank_takes_no_balance(rules, settings):
    table = table_after(rules, ["Ann"], "10 10 9 7", settings=settings)
    with pytest.raises(Refusal, match="not a balance of this table"):
        flow.apply(table["state"], "balance 0 900 0 0 900 0")


def test_the_dealer_draws_nothing_against_a_lone_black_jack():
    view = tables.view(table_after("casino", ["Ann"], "AS 10S KS 2S 9S", "bet 10"), 0)
    assert (view["phase"], view["dealer_cards"]) == ("over", ["10S", "2S"])


def test_the_cards_seen_are_the_other_hands_and_not_ones_own():
    table = table_after("casino", ["Ann", "Bo"], "2S 3S 6S 4S 5S 7S", "bet 10", "bet 10")
    assert [tables.view(table, seat)["seen"] for seat in (0, 1)] == [["3S", "5S"], ["2S", "4S"]]


@pytest.mark.parametrize(("deck", "is_pair"), [("8 6 9 7", False), ("K 6 10 7", True)])
def test_only_two_cards_of_equal_value_may_be_split(deck, is_pair):
    view = tables.view(table_after("casino", ["Ann"], deck, "bet 10"), 0)
    assert ("split" in view["legal_moves"]) == is_pair
