"""Who has played and won each match. Call these inside a transaction, unless they say otherwise."""

from upcard.core.game import Catalog, Json
from upcard.engine import table as tables
from upcard.engine.table import Table
from upcard.store import games
from upcard.store.accounts import account_id, find_id
from upcard.store.database import Store, reading, writing

PAGE = 100  # Old games in one transaction.


def add_match(store: Store, game_id: int, table: Table) -> None:
    """If a game is a match that has been decided, count it once for each person who sat in it."""
    if (winners := tables.winners(table)) is not None:
        for name in tables.everybody(table):
            row = (account_id(store, name), game_id, name in winners)
            store.db.execute("INSERT OR IGNORE INTO matches VALUES (?, ?, ?)", row)
        store.db.execute("DELETE FROM uncounted WHERE game_id = ?", (game_id,))


def forfeit(store: Store, game_id: int) -> None:
    """Count a match as won by none of its people."""
    store.db.execute("UPDATE matches SET won = 0 WHERE game_id = ?", (game_id,))


def count_matches(store: Store, name: str) -> Json:
    """Return a player's matches_played and matches_won. First call count_old_matches."""
    sql = """SELECT count(*) AS matches_played, coalesce(sum(won), 0) AS matches_won
        FROM matches WHERE account_id = ?"""
    return dict(store.db.execute(sql, (find_id(store, name),)).fetchone())


def count_old_matches(store: Store, catalog: Catalog) -> None:
    """Count the matches among the finished games of format 1. It has its own transactions.

    They are counted by name, so this must come before any name changes.
    """
    sql = f"""{games.GAMES} WHERE status = {games.FINISHED}
        AND id IN (SELECT game_id FROM uncounted) LIMIT {PAGE}"""
    while True:
        with reading(store):
            if not store.db.execute(sql).fetchone():
                return
        with writing(store):
            for row in store.db.execute(sql).fetchall():
                if saved := games.from_row(catalog, row, []):
                    add_match(store, saved.id, saved.table)
                store.db.execute("DELETE FROM uncounted WHERE game_id = ?", (row["id"],))
