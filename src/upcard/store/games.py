"""Saved games: each is one row, written again with every move. Call these inside a transaction."""

import json
import sqlite3
import time
from typing import NamedTuple

from upcard.core.errors import Failure, Refusal
from upcard.core.game import Catalog
from upcard.engine.table import Table, can_resume, from_saved, to_saved
from upcard.store.database import Store, damaged

# A game that was left before anything happened in it is the last that anybody wants back.
FINISHED, SEATED, UNDER_WAY = 0, 1, 2


class SavedGame(NamedTuple):
    """A game as it was last stored."""

    id: int
    step: int  # How many times it has been stored.
    played_at: float
    table: Table


def add_game(store: Store) -> int:
    """Make the row for a new game, and return its ID. save_game must fill it in."""
    sql = "INSERT INTO games (step, status, played_at, saved) VALUES (0, ?, 0, '')"
    return store.db.execute(sql, (SEATED,)).lastrowid or 0


def check_step(store: Store, game_id: int, step: int) -> None:
    """Stop if a game has been stored since this window read it, so nothing is played twice."""
    sql = "SELECT 1 FROM games WHERE id = ? AND step = ?"
    if not store.db.execute(sql, (game_id, step)).fetchone():
        raise Failure(
            f"Game {game_id} has moved on in another window, so this move was not made.\n"
            f"To carry on here: upcard resume {game_id}"
        )


def save_game(store: Store, game_id: int, table: Table) -> None:
    """Store a game as it stands."""
    begun = table["moves"] or table["round"] > 1
    status = FINISHED if not can_resume(table) else UNDER_WAY if begun else SEATED
    store.db.execute(
        "UPDATE games SET step = step + 1, status = ?, played_at = ?, saved = ? WHERE id = ?",
        (status, time.time(), json.dumps(to_saved(table), separators=(",", ":")), game_id),
    )


def from_row(store: Store, catalog: Catalog, row: sqlite3.Row) -> SavedGame:
    """Return the game in a row."""
    try:
        table = from_saved(catalog, json.loads(row["saved"]))
    except (Refusal, ValueError, LookupError, TypeError):
        raise damaged(store.path, f"game {row['id']} cannot be read") from None
    return SavedGame(row["id"], row["step"], row["played_at"], table)


def unfinished_games(store: Store, catalog: Catalog, most: int = -1) -> list[SavedGame]:
    """Return the games that can be resumed, the latest first."""
    sql = "SELECT * FROM games WHERE status > ? ORDER BY status DESC, played_at DESC LIMIT ?"
    return [from_row(store, catalog, row) for row in store.db.execute(sql, (FINISHED, most))]


def find_game(store: Store, catalog: Catalog, game_id: int) -> SavedGame | None:
    """Return the game with this ID, finished or not."""
    row = store.db.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    return from_row(store, catalog, row) if row else None


def newest_game(store: Store, catalog: Catalog) -> SavedGame | None:
    """Return the game that was started last, whose names and rules the menu offers again."""
    return find_game(store, catalog, store.db.execute("SELECT max(id) FROM games").fetchone()[0])
