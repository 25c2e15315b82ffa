"""How each player is learning: their spots, their marks and their yardstick.

These are kept by name, since a learner need not have an account. Call them inside a transaction.
A damaged row is passed over, since no money hangs on it and it must not stop a game.
"""

import time

from upcard.core.coach import Progress
from upcard.core.display import Yardstick
from upcard.core.names import name_key
from upcard.store.database import Store

REPEATS, MOST_DUE = 2, 6  # A miss makes a spot due twice more, up to a limit.
MOST_MARKS = 3000  # Of one kind, that a player's accuracy is drawn from.
BY_PLAYER = ("marks", "yardsticks", "dailies")  # The other tables that follow a name.
# SQLite lets any column hold any kind of value, and sorts text and bytes after every number.
SOUND_DRILLS = """(SELECT * FROM drills WHERE
    typeof(player) = 'text' AND typeof(rules) = 'text' AND typeof(spot) = 'text'
    AND asked BETWEEN 0 AND 1e15 AND missed BETWEEN 0 AND asked AND due BETWEEN 0 AND 1e15)"""
SOUND_MARKS = "(SELECT * FROM marks WHERE made_at BETWEEN 0 AND 1e10 AND is_right IN (0, 1))"
SOUND_YARDSTICKS = """(SELECT * FROM yardsticks
    WHERE against IN ('chart', 'count', 'exact') AND typeof(system) = 'text')"""


def after_answer(progress: Progress, right: bool) -> Progress:
    """Return how a spot stands after one more answer."""
    due = max(progress.due - 1, 0) if right else min(progress.due + REPEATS, MOST_DUE)
    return Progress(progress.asked + 1, progress.missed + (not right), due)


def read_progress(store: Store, name: str, rules: str) -> dict[str, Progress]:
    """Return a player's progress at each spot that they have met under some rules."""
    sql = f"SELECT spot, asked, missed, due FROM {SOUND_DRILLS} WHERE player = ? AND rules = ?"
    return {spot: Progress(*rest) for spot, *rest in store.db.execute(sql, (name_key(name), rules))}


def most_practised(store: Store, name: str) -> str:
    """Return the rules under which a player has met the most spots, or "" if there are none."""
    sql = f"""SELECT rules FROM {SOUND_DRILLS} WHERE player = ?
        GROUP BY rules ORDER BY sum(asked) DESC"""
    return next((rules for (rules,) in store.db.execute(sql, (name_key(name),))), "")


def save_progress(store: Store, name: str, rules: str, spot: str, progress: Progress) -> None:
    """Store how one spot stands."""
    sql = "REPLACE INTO drills VALUES (?, ?, ?, ?, ?, ?)"
    store.db.execute(sql, (name_key(name), rules, spot, *progress))
    enrol(store, name)


def note_answer(store: Store, name: str, rules: str, spot: str, right: bool) -> None:
    """Count one more decision at a spot."""
    sql = f"""SELECT asked, missed, due FROM {SOUND_DRILLS}
        WHERE player = ? AND rules = ? AND spot = ?"""
    row = store.db.execute(sql, (name_key(name), rules, spot)).fetchone()
    save_progress(store, name, rules, spot, after_answer(Progress(*row or ()), right))


def enrol(store: Store, name: str) -> None:
    """Keep the spelling of a new learner's name. Only a rename changes it."""
    store.db.execute("INSERT OR IGNORE INTO learners VALUES (?, ?)", (name_key(name), name))


def add_mark(store: Store, name: str, kind: str, right: bool, moment: float | None = None) -> None:
    """Note a right or a wrong answer of some kind: now, or else at a past moment."""
    sql = "INSERT INTO marks (player, kind, made_at, is_right) VALUES (?, ?, ?, ?)"
    store.db.execute(sql, (name_key(name), kind, moment or time.time(), right))
    enrol(store, name)


def add_answer(store: Store, name: str, kind: str, right: bool, rules: str, spot: str) -> None:
    """Note an answer that was just given, and the spot that it was about, if any."""
    add_mark(store, name, kind, right)
    if spot:
        note_answer(store, name, rules, spot, right)


def read_marks(store: Store, name: str, kind: str) -> list[tuple[float, bool]]:
    """Return a player's latest marks of one kind, the oldest first: when, and whether right."""
    sql = f"""SELECT made_at, is_right FROM {SOUND_MARKS} WHERE player = ? AND kind = ?
        ORDER BY made_at DESC, id DESC LIMIT ?"""
    rows = store.db.execute(sql, (name_key(name), kind, MOST_MARKS)).fetchall()
    return [(moment, bool(right)) for moment, right in reversed(rows)]


def last_marked(store: Store) -> int:
    """Return the ID of the last round whose decisions have become marks."""
    return store.db.execute("SELECT max(round_id) FROM marked").fetchone()[0] or 0


def mark_up_to(store: Store, round_id: int) -> None:
    """Note that the decisions of all rounds up to one have become marks."""
    store.db.execute("DELETE FROM marked")
    store.db.execute("INSERT INTO marked VALUES (?)", (round_id,))


def read_yardstick(store: Store, name: str) -> Yardstick:
    """Return what a player has chosen to be measured against, or else the usual thing."""
    sql = f"SELECT against, system FROM {SOUND_YARDSTICKS} WHERE player = ?"
    return Yardstick(*store.db.execute(sql, (name_key(name),)).fetchone() or ())


def save_yardstick(store: Store, name: str, yardstick: Yardstick) -> None:
    """Remember a player's yardstick."""
    store.db.execute("REPLACE INTO yardsticks VALUES (?, ?, ?)", (name_key(name), *yardstick))
    enrol(store, name)


def move_progress(store: Store, old: str, new: str) -> None:
    """Put all that a player has learnt under another name, adding it to what is there.

    Where both have a yardstick, or a daily of one date, the other name keeps its own.
    """
    sql = f"SELECT rules, spot, asked, missed, due FROM {SOUND_DRILLS} WHERE player = ?"
    rows = store.db.execute(sql, (name_key(old),)).fetchall()
    store.db.execute("DELETE FROM drills WHERE player = ?", (name_key(old),))
    sql = "UPDATE OR REPLACE learners SET player = ?, name = ? WHERE player = ?"
    store.db.execute(sql, (name_key(new), new, name_key(old)))
    for table in BY_PLAYER:
        sql = f"UPDATE OR IGNORE {table} SET player = ? WHERE player = ?"
        store.db.execute(sql, (name_key(new), name_key(old)))
    if name_key(old) != name_key(new):
        forget_progress(store, old)
    for rules, spot, asked, missed, due in rows:
        had = read_progress(store, new, rules).get(spot, Progress())
        both = Progress(had.asked + asked, had.missed + missed, max(had.due, due))
        save_progress(store, new, rules, spot, both)


def forget_progress(store: Store, name: str) -> None:
    """Delete all that a player has learnt."""
    for table in ("drills", "learners", *BY_PLAYER):
        store.db.execute(f"DELETE FROM {table} WHERE player = ?", (name_key(name),))
