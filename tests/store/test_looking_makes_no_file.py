"""Whoever only looks around leaves no data folder behind."""

from contextlib import suppress

import pytest

from typed import typed
from upcard.core.errors import Refusal


@pytest.mark.parametrize(
    "command",
    ["resume", "review", "replay 1", "players", "players rename Ann Bo", "players remove Ann"],
)
def test_a_command_with_nothing_to_work_on(command, home):
    with suppress(Refusal):
        typed(*command.split())
    assert not home.exists()


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        (["coach", "c"], "(next)"),
        (["coach", "y", "p"], "no decision"),
        (["coach", "y", "t"], "no mistake"),
        (["coach", "s", "w"], "Who is learning?"),
        (["coach", "n"], "What is your name?"),
    ],
)
def test_the_coachs_menu(answers, said, home):
    assert said in typed(answers=[*answers, "q", "q", "q"])
    assert not home.exists()
