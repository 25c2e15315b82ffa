"""What happens to stored data, the exact engine and the simulator when a rule key is added."""

import json
import shutil

import pytest

from helpers import DATA, load_rules
from needs import needs_numba
from upcard.blackjack.odds import checked
from upcard.blackjack.round import honoured, keys, rules
from upcard.blackjack.simulate.real import Plan
from upcard.blackjack.simulate.start import make_work
from upcard.cli.main import run
from upcard.core.errors import Refusal
from upcard.core.keys import Key


@pytest.mark.parametrize("engine", ["EXACT_ENGINE", "COMPILED_LOOP"])
@pytest.mark.parametrize("name", keys.KEYS)
def test_both_engines_honour_every_value_of_every_key(engine, name):
    """A new key fails here until each engine has been taught it, or is said not to need it."""
    assert name in getattr(honoured, engine)
    key = keys.KEYS[name]
    for value in key.allowed or (False, True):
        assert not honoured.unhonoured(rules.CASINO | {name: value}, getattr(honoured, engine))


@pytest.fixture
def new_key(monkeypatch):
    key = Key(bool, (), "a rule of the future", lambda _: "", if_missing=False)
    monkeypatch.setitem(keys.KEYS, "novelty", key)
    for base in keys.BASES.values():
        monkeypatch.setitem(base.rules, "novelty", False)


@needs_numba
def test_a_rule_that_the_engines_do_not_know_is_refused_or_played_by_the_real_one(new_key):
    changed = load_rules(None, "casino", ["novelty=true"]).rules
    with pytest.raises(Refusal, match="do not cover novelty = true"):
        checked.edge(changed)
    with pytest.raises(Refusal, match="do not cover tie = house"):
        checked.hand_odds(rules.CASINO | {"tie": "house"}, "10 6", "K")
    work, why = make_work(Plan(changed, 1), real_engine=False)
    assert (work.compiled, why) == (False, "rules")
    assert sum(tally["rounds"] for tally in work.prepare()(range(20))) == 20
    assert make_work(Plan(rules.CASINO, 1), real_engine=False)[0].compiled


@pytest.mark.parametrize(
    ("command", "sign"),
    [
        ("history --csv", '"table"'),
        ("review", "rounds with bets"),
        ("resume --list", "table, in round"),
        ("replay 1", "The dealer"),
    ],
)
def test_data_from_before_a_key_was_added_still_reads(command, sign, new_key, home, capfd):
    home.mkdir()
    shutil.copy(DATA / "format-1" / "upcard.db", home)
    assert run(command.split()) == 0
    assert sign in capfd.readouterr().out


def test_an_old_record_replays_as_it_was_written(new_key, capfd):
    path = DATA / "format-1" / "rounds.jsonl"
    assert run(["replay", str(path), "--json"]) == 0
    lines = capfd.readouterr().out.splitlines()
    assert list(map(json.loads, lines)) == list(map(json.loads, path.read_text().splitlines()))
