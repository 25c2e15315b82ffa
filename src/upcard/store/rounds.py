"""Finished rounds, and the running tallies of them. Call these inside a transaction.

The tallies are kept up with each round, so that statistics cost the same after any number.
"""

import json
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from upcard.core import bank
from upcard.core.errors import Refusal
from upcard.core.game import Catalog, Json, Outcome, RuleSet
from upcard.engine.record import Round, round_reader, standings, to_line
from upcard.engine.rulesets import label
from upcard.store.accounts import account_id, find_id, read_account
from upcard.store.database import Store, damaged


class SavedRound(NamedTuple):
    """A round as it is stored."""

    id: int
    game_id: int
    played_at: float
    line: str  # Its record, as JSON.


def add_round(store: Store, game_id: int, played: Round, computers: list[str]) -> None:
    """Store a finished round, and count it for each person in it."""
    sql = "INSERT INTO rounds (game_id, played_at, record) VALUES (?, ?, ?)"
    round_id = store.db.execute(sql, (game_id, time.time(), to_line(played.record))).lastrowid
    for player, standing in standings(played):
        if player["name"] not in computers:
            number = account_id(store, player["name"])
            worth = bank.net_worth(read_account(store, player["name"]))
            store.db.execute(
                "INSERT INTO results VALUES (?, ?, ?, ?)",
                (number, rounds_played(store, number) + 1, round_id, worth),
            )
            add_to_tally(
                store, number, played.ruleset, standing.outcomes, player.get("net_cents", 0)
            )


def rounds_played(store: Store, account: int | None) -> int:
    """Return how many rounds an account has finished."""
    sql = "SELECT max(number) FROM results WHERE account_id = ?"
    return store.db.execute(sql, (account,)).fetchone()[0] or 0


def add_to_tally(
    store: Store, account: int, ruleset: RuleSet, outcomes: list[Outcome], net_cents: int
) -> None:
    """Count a round in a player's tally for its rules. A streak of losses is below zero."""
    key = (account, ruleset.game.name, label(ruleset))
    store.db.execute(
        "INSERT OR IGNORE INTO tallies (account_id, game, rules) VALUES (?, ?, ?)", key
    )
    sql = "SELECT * FROM tallies WHERE account_id = ? AND game = ? AND rules = ?"
    tally = dict(store.db.execute(sql, key).fetchone())
    tally["rounds"] += 1
    tally["net_cents"] += net_cents
    for outcome in outcomes:
        if outcome == "win":
            tally["won"] += 1
            tally["streak"] = max(tally["streak"], 0) + 1
        elif outcome in ("lose", "surrender"):
            tally["lost"] += 1
            tally["streak"] = min(tally["streak"], 0) - 1
        tally["longest_won"] = max(tally["longest_won"], tally["streak"])
        tally["longest_lost"] = max(tally["longest_lost"], -tally["streak"])
    store.db.execute(
        """REPLACE INTO tallies VALUES (:account_id, :game, :rules, :rounds, :won, :lost,
            :net_cents, :streak, :longest_won, :longest_lost)""",
        tally,
    )


def tallies(store: Store, name: str) -> list[Json]:
    """Return a player's results by game and rule set."""
    sql = """SELECT game, rules, rounds, won, lost, net_cents, streak, longest_won, longest_lost
        FROM tallies WHERE account_id = ? ORDER BY game, rules"""
    return [dict(row) for row in store.db.execute(sql, (find_id(store, name),))]


def worth_over_time(store: Store, name: str, points: int) -> list[int]:
    """Return a player's net worth after evenly spaced rounds, ending with their latest."""
    account = find_id(store, name)
    played = rounds_played(store, account)
    points = min(points, played)
    sql = "SELECT worth_cents FROM results WHERE account_id = ? AND number = ?"
    return [
        store.db.execute(sql, (account, played * point // points)).fetchone()[0]
        for point in range(1, points + 1)
    ]


def find_round(store: Store, round_id: int) -> SavedRound | None:
    """Return the round with this ID."""
    row = store.db.execute("SELECT * FROM rounds WHERE id = ?", (round_id,)).fetchone()
    return SavedRound(*row) if row else None


def count_rounds(store: Store, name: str | None = None) -> int:
    """Return how many rounds are stored: all of them, or one player's."""
    if name is not None:
        return rounds_played(store, find_id(store, name))
    return store.db.execute("SELECT max(id) FROM rounds").fetchone()[0] or 0  # None is deleted.


def history(
    store: Store, name: str | None = None, last: int | None = None, latest_first: bool = False
) -> Iterator[SavedRound]:
    """Return the rounds one at a time: all or one player's, and all or the last few."""
    skipped = 0 if last is None else count_rounds(store, name) - last
    order = "DESC" if latest_first else "ASC"
    if name is None:
        rows = store.db.execute(
            f"SELECT * FROM rounds WHERE id > ? ORDER BY id {order}", (skipped,)
        )
    else:
        rows = store.db.execute(
            f"""SELECT rounds.* FROM results JOIN rounds ON rounds.id = round_id
                WHERE account_id = ? AND number > ? ORDER BY number {order}""",
            (find_id(store, name), skipped),
        )
    return (SavedRound(*row) for row in rows)


def read_rounds(
    store: Store, catalog: Catalog, found: Iterable[SavedRound]
) -> Iterator[tuple[SavedRound, Round]]:
    """Yield each of some stored rounds, with what its record says."""
    read = round_reader(catalog)
    for saved in found:
        try:
            played = read(json.loads(saved.line))
        except (Refusal, ValueError, LookupError, TypeError):
            raise damaged(store.path, f"round {saved.id} cannot be read") from None
        yield saved, played
