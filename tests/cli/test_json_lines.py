"""JSON stays on one line, even in a terminal that is narrower than it."""

import json

import pytest

from upcard.cli.main import run


@pytest.mark.parametrize(
    "arguments",
    [
        ["odds", "--hand=10 6", "--dealer=K"],
        ["odds", "--rules=simple", "--hand=7 37 34 21 52 11 16 46 25 42"],
        ["edge"],
        ["chart"],
    ],
)
def test_json_is_not_wrapped(arguments, monkeypatch, capsys):
    monkeypatch.setattr("upcard.text.output.terminal_columns", lambda: 21)
    assert run([*arguments, "--json"]) == 0
    [line] = capsys.readouterr().out.splitlines()
    assert json.loads(line)
