"""Checks on a real database, and a player who can answer any prompt of a real process."""

import json
import os
import random
import sqlite3
import subprocess
from collections import Counter, defaultdict
from contextlib import closing, suppress

from helpers import COMMAND, from_line
from upcard import catalog
from upcard.core import bank
from upcard.core.names import name_key
from upcard.engine import record
from upcard.engine import table as tables

# A prompt refuses the answers that are meant for another, so this plays any game.
BABBLE = ["5", "7", "hit", "stand", "split", "double", "yes", "repay all", "borrow 3"]


def babble(count, seed):
    return random.Random(seed).choices(BABBLE, k=count)


def launch(arguments, answers, folder, name="game"):
    """Start a game whose answers come from a file, and whose output goes to one."""
    source = folder / f"{name}.in"
    source.write_text("".join(f"{answer}\n" for answer in answers))
    with source.open() as stdin, (folder / f"{name}.out").open("w") as stdout:
        return subprocess.Popen(
            COMMAND + list(map(str, arguments)),
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONUNBUFFERED": "1"},
        )


def check_books(home):
    """Check the balances against the ledger, the rounds and the open stakes. Give the records."""
    with closing(sqlite3.connect(home / "upcard.db")) as db:
        db.row_factory = sqlite3.Row
        assert db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
        by_ledger = defaultdict(bank.new_account)
        for row in db.execute("SELECT * FROM ledger ORDER BY id"):
            bank.post(by_ledger[row["account_id"]], bank.Entry(row["kind"], row["cents"]))
            assert min(by_ledger[row["account_id"]].values()) >= 0
        gains, stakes = Counter(), Counter()
        rows = db.execute("SELECT record FROM rounds ORDER BY id")
        records = [record.replay(from_line(row[0].encode())) for row in rows]
        for player in (player for each in records for player in each["result"]["players"]):
            gains[name_key(player["name"])] += player.get("net_cents", 0)
        for row in db.execute("SELECT saved FROM games"):
            table = tables.from_saved(catalog.GAMES, json.loads(row[0]))
            for seat in table["state"].get("seats", []):
                name = seat["player"]["name"]
                stakes[name_key(name)] += bank.staked_by(tables.ledger(table), name)
                if table["state"]["phase"] != "over":  # Insurance may be settled already.
                    gains[name_key(name)] += seat["net_cents"]
        for row in db.execute("SELECT * FROM accounts"):
            account = {balance: row[balance] for balance in bank.BALANCES}
            assert account == by_ledger[row["id"]]
            assert account["staked_cents"] == stakes[row["key"]]
            assert bank.net_worth(account) == gains[row["key"]]
    return records


def kill(process):
    with suppress(ProcessLookupError):
        process.kill()
    process.wait()
