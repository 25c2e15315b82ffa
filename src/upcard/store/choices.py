"""Who last used the coach, and the rules that each learner chose. Call these inside a transaction.

A choice is a mark whose kind names the rules, so it follows a player who is renamed or removed.
"""

from upcard.core.names import name_key
from upcard.store.database import Store
from upcard.store.drills import add_mark

CHOSE = "chose "
IS_CHOICE = f"kind LIKE '{CHOSE}%'"


def save_choice(store: Store, name: str, rules: str) -> None:
    """Remember that a player is learning under some rules, in place of any others."""
    store.db.execute(f"DELETE FROM marks WHERE player = ? AND {IS_CHOICE}", (name_key(name),))
    add_mark(store, name, CHOSE + rules, True)


def chosen_rules(store: Store, name: str) -> str:
    """Return the rules that a player chose to learn, or "" if they never have."""
    sql = f"SELECT kind FROM marks WHERE player = ? AND {IS_CHOICE} ORDER BY id DESC"
    rows = store.db.execute(sql, (name_key(name),)).fetchall()
    return next((kind.removeprefix(CHOSE) for (kind,) in rows), "")


def last_learner(store: Store, since: float) -> str:
    """Return who made the latest choice after some moment, or "" if nobody has."""
    sql = f"""SELECT name FROM marks JOIN learners USING (player)
        WHERE {IS_CHOICE} AND made_at > ? ORDER BY id DESC"""
    return next((name for (name,) in store.db.execute(sql, (since,)).fetchall()), "")
