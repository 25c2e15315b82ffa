"""A grade is never given for only some of the rounds without a word."""

import pytest

from typed import typed
from upcard.learn import judging


def test_an_error_in_judging_a_round_is_not_swallowed(monkeypatch):
    def broken(*_arguments):
        raise ZeroDivisionError

    monkeypatch.setattr(judging, "judge_round", broken)
    with pytest.raises(ZeroDivisionError):
        typed("blackjack", "--deck=10 10 10 9", "--rounds=1", answers=["s"])
