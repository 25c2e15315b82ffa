"""What the terminal is sent when it is drawn afresh."""

import sys
from collections import defaultdict
from unittest.mock import Mock

import pytest

from upcard.ui.screen import mouse, terminal


@pytest.mark.parametrize("has_mouse", [True, False])
def test_the_terminal_is_told_once_not_to_report_every_movement(has_mouse):
    app = Mock()
    app.output.get_size.return_value = (24, 80)
    state = defaultdict(list, app=app, mouse=has_mouse, picture=lambda *_: [[("", "a")]])
    for _ in range(2):
        state["stale"] = True
        terminal.redraw(state)
    sent = [call.args[0] for call in app.output.write_raw.call_args_list]
    assert sent == ([mouse.ONLY_BUTTONS] if has_mouse and sys.platform != "win32" else [])
