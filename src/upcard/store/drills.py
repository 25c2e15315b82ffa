"""How each player has done in the drills. Call these inside a transaction."""

from typing import NamedTuple

from upcard.core.names import name_key
from upcard.store.database import Store


class Progress(NamedTuple):
    """How a player has done at one spot."""

    asked: int = 0
    missed: int = 0
    due: int = 0  # The right answers that it takes until it is asked no more than any other.


def read_progress(store: Store, name: str, rules: str) -> dict[str, Progress]:
    """Return a player's progress at each spot that they have met under some rules."""
    sql = "SELECT spot, asked, missed, due FROM drills WHERE player = ? AND rules = ?"
    return {spot: Progress(*rest) for spot, *rest in store.db.execute(sql, (name_key(name), rules))}


def save_progress(store: Store, name: str, rules: str, spot: str, progress: Progress) -> None:
    """Store how one spot stands."""
    sql = "REPLACE INTO drills VALUES (?, ?, ?, ?, ?, ?)"
    store.db.execute(sql, (name_key(name), rules, spot, *progress))
    store.db.execute("REPLACE INTO learners VALUES (?, ?)", (name_key(name), name))


def move_progress(store: Store, old: str, new: str) -> None:
    """Put a player's drills under another name, adding them to any that are there."""
    sql = "SELECT rules, spot, asked, missed, due FROM drills WHERE player = ?"
    rows = store.db.execute(sql, (name_key(old),)).fetchall()
    forget_progress(store, old)
    for rules, spot, asked, missed, due in rows:
        had = read_progress(store, new, rules).get(spot, Progress())
        both = Progress(had.asked + asked, had.missed + missed, max(had.due, due))
        save_progress(store, new, rules, spot, both)


def forget_progress(store: Store, name: str) -> None:
    """Delete a player's drills."""
    for table in ("drills", "learners"):
        store.db.execute(f"DELETE FROM {table} WHERE player = ?", (name_key(name),))
