"""How far a game has got, in the title bar."""

import pytest

from drawing import make, start
from upcard.engine import table as tables
from upcard.store.session import new_session
from upcard.ui.screen.scene import Scene, draw

DECK = "10 10 9 8 10 10 9 8"


def bar(table, columns):
    scene = Scene(tables.view(table, 0))
    return "".join(
        words for _, words in draw(new_session(table, None), "symbols", scene, 24, columns)[0]
    )


@pytest.mark.parametrize("columns", [40, 80])
@pytest.mark.parametrize(
    ("settings", "rounds", "end"),
    [([], None, ""), ([], 5, " of 5"), (["chips=100", "match_rounds=8"], None, " of 8")],
)
def test_the_round_is_said_once_with_the_last_one_if_there_is_one(settings, rounds, end, columns):
    table = start("casino", settings, ["Ann"], deck=DECK)
    table["rounds_left"] = rounds
    for move, number in [("bet 1", 1), ("stand", 1), ("again", 2), ("bet 1", 2), ("stand", 2)]:
        said = bar(make(table, move), columns)
        assert said.endswith(f" round {number}{end} ") and said.count("round") == 1
