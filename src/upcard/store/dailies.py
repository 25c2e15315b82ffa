"""Each player's first try at each day's deals. Call these inside a transaction."""

import datetime

from upcard.core.errors import Refusal
from upcard.core.names import name_key
from upcard.store.database import Store
from upcard.store.drills import enrol


def first_try(store: Store, name: str, day: datetime.date) -> tuple[list[str], bool]:
    """Return the moves of a first try as far as it has got, and whether it is finished."""
    sql = "SELECT CAST(moves AS BLOB), finished FROM dailies WHERE player = ? AND day = ?"
    moves, finished = store.db.execute(sql, (name_key(name), str(day))).fetchone() or (b"", False)
    return moves.decode(errors="replace").split(), bool(finished)


def add_move(store: Store, name: str, day: datetime.date, moves: list[str], is_last: bool) -> None:
    """Store a first try that is one move longer than it was."""
    if first_try(store, name, day) != (moves[:-1], False):
        raise Refusal(f"{name} has played on with these deals in another window.")
    sql = "REPLACE INTO dailies VALUES (?, ?, ?, ?)"
    store.db.execute(sql, (name_key(name), str(day), " ".join(moves), is_last))
    enrol(store, name)


def streak(store: Store, name: str, today: datetime.date) -> int:
    """Return for how many days running a player has finished, up to today or yesterday."""
    sql = "SELECT day FROM dailies WHERE player = ? AND finished"
    days = {day for (day,) in store.db.execute(sql, (name_key(name),))}
    last, count = today - datetime.timedelta(str(today) not in days), 0
    while str(last - datetime.timedelta(count)) in days:
        count += 1
    return count
