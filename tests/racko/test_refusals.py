"""What Rack-O says of a move that is out of place."""

import pytest

from drawing import make, start
from upcard.core.errors import Refusal


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ([], "discard", "First take the discard or draw a card"),
        ([], "swap 1", "First take the discard or draw a card"),
        (["take"], "discard", "must replace a card of your rack"),
        (["take"], "swap 999", '"999" is not in your rack'),
        (["draw"], "take", "First keep the card that you drew"),
        (["draw"], "swap 999", '"999" is not in your rack'),
    ],
)
def test_a_refusal_says_what_must_come_first(before, move, reason):
    table = make(start("official", [], ["Ann", "Bo"]), *before)
    with pytest.raises(Refusal, match=reason):
        make(table, move)
