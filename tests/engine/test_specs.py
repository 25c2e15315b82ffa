"""How a computer player is named."""

import pytest

from needs import needs_posix
from upcard.core.errors import Refusal
from upcard.engine.computers import parse_spec, parse_specs


@pytest.mark.parametrize(
    "name",
    [
        "bot.py",
        "my bot.py",
        "BOT.PY",
        pytest.param("week:1.py", marks=needs_posix("a colon in a file's name")),
    ],
)
def test_a_file_alone_means_its_function_play(tmp_path, name):
    (bot := tmp_path / name).write_text("play = other = print")
    assert parse_spec(f" {bot} ", ()) == f"{bot}:play"
    found = parse_specs(f"{bot}, Easy,{bot}:other", ["easy"])
    assert found == [f"{bot}:play", "easy", f"{bot}:other"]
    assert parse_specs(f"easy,{bot}", ["easy"]) == ["easy", f"{bot}:play"]


def test_a_file_without_play_is_refused(tmp_path):
    (bot := tmp_path / "bot.py").write_text("def Play(view): pass")
    with pytest.raises(Refusal, match='has no function "play"'):
        parse_spec(str(bot), ())
