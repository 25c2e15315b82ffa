"""Ways in and out of a game, and what practice leaves behind, on the real full screen."""

import shutil
from pathlib import Path

import pytest

from screens import finish, press, see, terminal
from upcard.store.database import database_path, open_store

DATA = Path(__file__).parents[2] / "data"


@pytest.mark.parametrize("sample", ["format-1", "format-2", None])
def test_practice_changes_nothing_on_the_disk(sample):
    path = Path(database_path())
    if sample:
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(DATA / sample / "upcard.db", path)
    else:
        open_store().db.close()
    before = {each.name: each.read_bytes() for each in path.parent.iterdir()}
    with terminal("blackjack", "--rules=casino", "--deck=10 9 10 8") as window:
        see(window, "your bet?")
        press(window, "5\r", "your move?")
        press(window, "+", "Dealing speed: fast")
        press(window, "q")
        finish(window)
    assert {each.name: each.read_bytes() for each in path.parent.iterdir()} == before


def test_q_in_tutored_play_goes_back_to_the_coach():
    with terminal("coach", "--player=Ann") as window:
        see(window, "Learn Blackjack")
        press(window, "p", "Tutored play")
        press(window, "2", "your bet?")
        press(window, "q", "Practise", "Tutored play")


@pytest.mark.parametrize("game", "12345")
def test_set_up_cuts_no_text_short_in_the_smallest_window(game):
    with terminal("--no-save", size=(16, 40)) as window:
        see(window, "Solo Blackjack")
        press(window, game, "name?")
        assert "~" not in press(window, "Ann\r", "start the game")
