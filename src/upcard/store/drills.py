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
