"""The full screen through prompt_toolkit's pipe input, which needs no terminal."""

import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import patch

import pyte
import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from helpers import play
from needs import WINDOWS
from saving import WIN, sit, worths
from screens import PATIENCE, shown
from upcard.cli.main import dispatch
from upcard.core.interrupts import handling

ROWS, COLUMNS = 24, 80
RIGHT, LEFT = "\x1b[C", "\x1b[D"


def follow(steps, keyboard, screen):
    """Press each step's keys and wait for its texts. Ctrl-D ends a game that has gone wrong."""
    try:
        for keys, *texts in steps:
            time.sleep(0.13)  # Too slow to be taken for a held key.
            keyboard.send_text(keys)
            deadline = time.monotonic() + PATIENCE
            while not all(text in shown({"screen": screen}) for text in texts):
                assert time.monotonic() < deadline, f"No {texts} on:\n{shown({'screen': screen})}"
                time.sleep(0.05)
    except AssertionError:
        keyboard.send_text("\x04")
        raise


@pytest.fixture
def drive(monkeypatch, capsys):
    """Give a function that runs a command on the full screen. Its last step must quit."""
    monkeypatch.setenv("TERM", "xterm")

    def run(command, *steps):
        screen = pyte.Screen(COLUMNS, ROWS)
        glass = SimpleNamespace(write=pyte.Stream(screen).feed, flush=lambda: None)
        size = Size(ROWS, COLUMNS - 1 if WINDOWS else COLUMNS)  # As a Windows console reports it.
        output = Vt100_Output(glass, lambda: size, "xterm", enable_cpr=False)
        with (
            create_pipe_input() as keyboard,
            create_app_session(keyboard, output),
            patch("upcard.cli.fronts.is_terminal", return_value=True),
            handling(signal.SIGTERM, signal.SIG_DFL),
            ThreadPoolExecutor(1) as threads,
        ):
            player = threads.submit(follow, steps, keyboard, screen)
            assert dispatch(list(map(str, command))) == 0
            player.result()

    return run


def test_a_round_of_blackjack_is_saved_and_gives_line_modes_record(drive, tmp_path):
    game = ["blackjack", "--players=Ann,李", "--deck=10♣ 9♣ K♦ 7♣ 9♥ 5♠ 2♥", "--rounds=1"]
    drive(
        [*game, "--save", "--record", tmp_path / "round"],
        ("", "Ann, your bet?"),
        ("10\r", "李, your bet?"),
        ("25\r", "Ann, your move?", "10♣"),
        ("t", "Best: stand"),
        ("s", "李, your move?"),
        ("s", "The game is over", "18 beats the dealer's 17"),
        ("\r", "Final score"),
        ("\r",),
    )
    assert worths() == {"Ann": -1000, "李": 2500}
    record = json.loads((tmp_path / "round").read_bytes())
    assert [record] == play(*game, answers=[10, 25, "hint", "s", "s"])[1]


def test_a_round_of_racko_gives_line_modes_record(drive, tmp_path):
    game = ["racko", "--set=cards=9", "--set=rack=3", "--deck=8 9 6 4 3 5 2 7 1", "--seed=1"]
    drive(
        [*game, "--rounds=1", "--record", tmp_path / "round"],
        ("", "take the discard, the 2?", "│ 9 │ │ 4 │ │ 5 │"),
        ("n", "you drew the 7"),
        ("y", "which card"),
        (RIGHT + LEFT + "\r", "take the discard", "threw the 5"),
        ("n", "you drew"),
        ("y", "which card"),
        ("9\r", "Rack-O! Player wins"),
        ("q",),
    )
    record = json.loads((tmp_path / "round").read_bytes())
    assert [record] == play(*game, "--rounds=1", answers=["n", "y", 5, "n", "y", 9])[1]


def test_the_menu_opens_a_report_and_a_saved_game(drive):
    sit("Ann", WIN, "bet 10", rounds=2)
    drive(
        [],
        ("", "Solo Blackjack", "Boxed Rack-O", "Resume"),
        ("b", "Ann", "Debt"),
        ("q", "Solo Blackjack"),
        ("r", "Ann, your move?"),
        ("s", "19 beats the dealer's 17"),
        ("\x04",),
    )
    assert worths() == {"Ann": 1000}


def test_a_lesson_leads_to_its_drill(drive):
    drive(
        ["coach", "--player=Ann"],
        ("", "Steps done: 0 of", "Next: How a round goes"),
        ("n", "Get closer to 21 than the dealer"),
        ("\r", "4 to go", "your move?"),
        ("s", "of 1 right"),
        ("\x04",),
    )
