"""Quick ways to fill and read the data folder, without starting a process."""

import io
import json
from contextlib import redirect_stdout

from helpers import load_rules
from upcard.cli.main import dispatch
from upcard.engine import table as tables
from upcard.store import session as sessions
from upcard.store.database import open_store

WIN, LOSE, TIE = "10 10 9 7", "10 10 7 9", "10 10 9 9"


def sit(names, deck, *moves, rules="casino", settings=(), specs=(), rounds=1):
    """Give the session of a saved game, after some moves."""
    ruleset = load_rules(None, rules, list(settings))
    table = tables.new_table(ruleset, names.split(","), list(specs), 1, deck, rounds)
    session = sessions.new_session(table, open_store())
    for move in ("again", *moves):
        sessions.advance(session, move)
    return session


def hand(name, deck, bet=10):
    """Play a game of one round."""
    return sit(name, deck, f"bet {bet}", "stand")


def upcard(*arguments):
    """Give what a command prints. A refusal is raised."""
    with redirect_stdout(io.StringIO()) as out:
        assert dispatch(list(map(str, arguments))) == 0
    return out.getvalue()


def report(command):
    """Give the players in a command's JSON, by name."""
    return {each.pop("name"): each for each in json.loads(upcard(command, "--json"))["players"]}


def worths():
    return {n: a["winnings_cents"] - a["losses_cents"] for n, a in report("bank").items()}


def matches():
    return {n: (p["matches_won"], p["matches_played"]) for n, p in report("stats").items()}
