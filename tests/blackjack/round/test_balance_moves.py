"""The move by which a round learns what other tables have done to a player's money."""

import pytest

from helpers import load_rules
from upcard.blackjack.round import flow
from upcard.core.errors import Refusal
from upcard.engine import table as tables


@pytest.mark.parametrize(("rules", "settings"), [("classic", []), ("casino", ["chips=100"])])
def test_a_table_without_the_bank_takes_no_balance(rules, settings):
    table = tables.new_table(load_rules(None, rules, settings), ["Ann"], [], 1, "10 10 9 7")
    tables.advance(table, "again")
    with pytest.raises(Refusal, match="not a balance of this table"):
        flow.apply(table["state"], "balance 0 900 0 0 900 0")
