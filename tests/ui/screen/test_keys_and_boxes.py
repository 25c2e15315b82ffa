"""When a command's key is a command, and when it is a letter of a word."""

import pytest

from drawing import start
from upcard.ui import asking
from upcard.ui.screen import answers


@pytest.mark.parametrize(
    ("opener", "has_box"), [("x", False), ("b", True)], ids=["leave", "borrow"]
)
def test_a_commands_key_after_a_choice_is_text_only_where_there_is_a_box(opener, has_box):
    asked = asking.ask(start("casino", [], ["Ann", "Bo"]), "symbols")
    draft = answers.new_draft()
    assert not answers.is_text(asked, draft, "q")
    assert answers.read_key(asked, draft, opener) == ""
    assert answers.is_text(asked, draft, "q") == has_box
