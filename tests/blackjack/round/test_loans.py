"""What the table is told of the money that the bank lends for a stake."""

import re

import pytest

from typed import typed


@pytest.mark.parametrize(("second_bet", "lent"), [(20, ["10"]), (25, ["10", "5"])])
def test_only_what_the_cash_does_not_cover_is_told_as_a_loan(second_bet, lent):
    deck = "--deck=10 10 9 7 10 10 9 7"  # The first round turns $10 into $20.
    answers = [10, "s", "y", second_bet, "s"]
    text = typed(
        "blackjack", "--rules=casino", "--players=Ann", deck, "--rounds=2", answers=answers
    )
    assert re.findall(r"The bank lends Ann \$(\d+)", text) == lent
