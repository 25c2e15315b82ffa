"""Which yardstick holds without a shoe, and which counts a lesson shows."""

import pytest

from upcard.blackjack.coach.judge import in_force
from upcard.blackjack.counting import bankroll
from upcard.blackjack.counting.systems import read_system
from upcard.blackjack.round.rules import CASINO
from upcard.blackjack.study.count_lessons import worth_of_counts
from upcard.core.display import Yardstick


@pytest.mark.parametrize(("penetration", "counter"), [(0, "chart"), (0.75, "count")])
def test_only_a_counter_falls_back_on_the_chart_without_a_shoe(penetration, counter):
    view = {"rules": CASINO | {"penetration": penetration}}
    found = [in_force(view, Yardstick(each)) for each in ("chart", "count", "exact")]
    assert found == ["chart", counter, "exact"]


def test_the_counts_of_a_lesson_begin_one_step_below_a_fresh_shoes(monkeypatch):
    monkeypatch.setattr(bankroll, "edge_at", lambda _rules, _system, count: count / 200)
    _, grid, _, moral = worth_of_counts(CASINO, read_system("hi-lo"))
    below, fresh, *above = map(int, grid.headings[1:])
    assert fresh == 0 and below < 0 and above == [-below * steps for steps in (1, 2, 3)]
    assert moral.text.startswith("So bet your least")
