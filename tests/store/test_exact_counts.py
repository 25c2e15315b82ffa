"""Streaks, margins and spots, counted one step at a time."""

from upcard.core.coach import Progress
from upcard.core.game import Standing
from upcard.store import bests, learning, tallies


def test_a_push_ends_no_streak_and_a_win_or_a_loss_starts_one_afresh():
    tally = dict.fromkeys(["won", "lost", "streak", "longest_won", "longest_lost"], 0)
    streaks = []
    for outcome in ("win", "push", "win", "lose", "surrender", "lose", "win"):
        tallies.count_hands(tally, [outcome])
        streaks.append(tally["streak"])
    assert streaks == [1, 1, 2, -1, -2, -3, 1]
    assert tally == {"won": 3, "lost": 3, "streak": 1, "longest_won": 2, "longest_lost": 3}


def test_a_surrender_counts_against_a_margin():
    assert bests.margin(Standing(["win", "lose", "lose", "surrender", "push"], "", [])) == -2
    assert [bests.how_it_went(mine, 0) for mine in (-1, 0, 1)] == ["lost", "tied", "won"]


def test_a_spot_is_due_from_no_times_to_six():
    progress, dues = Progress(), []
    for is_right in (True, False, False, False, False, True):
        progress = learning.after_answer(progress, is_right)
        dues.append(progress.due)
    assert dues == [0, 2, 4, 6, 6, 5] and progress == Progress(6, 4, 5)
