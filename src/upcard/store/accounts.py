"""Accounts and their ledger. Call these inside a transaction."""

import sqlite3

from upcard.core import bank
from upcard.core.names import name_key
from upcard.store.database import Store


def account_id(store: Store, name: str) -> int:
    """Return the number of a player's account, opening it if they are new."""
    known = find_id(store, name)
    if known is not None:
        return known
    sql = "INSERT INTO accounts (key, name) VALUES (?, ?)"
    return store.db.execute(sql, (name_key(name), name)).lastrowid or 0


def find_id(store: Store, name: str) -> int | None:
    """Return the number of a player's account, if they have one."""
    # A Python with other Unicode tables may have given the very same name another key.
    sql = "SELECT id FROM accounts WHERE key = :key OR name = :name ORDER BY name = :name DESC"
    row = store.db.execute(sql, {"key": name_key(name), "name": name}).fetchone()
    return int(row["id"]) if row else None


def from_row(row: sqlite3.Row | None) -> bank.Account:
    """Return the account in a row. Without a row, it is a newcomer's."""
    account = bank.new_account()
    if row:
        for balance in bank.BALANCES:
            account[balance] = row[balance]
    return account


def read_account(store: Store, name: str) -> bank.Account:
    """Return a player's money."""
    sql = "SELECT * FROM accounts WHERE id = ?"
    return from_row(store.db.execute(sql, (find_id(store, name),)).fetchone())


def all_accounts(store: Store) -> dict[str, bank.Account]:
    """Return everybody's money by name, in the order in which they first sat down."""
    rows = store.db.execute("SELECT * FROM accounts ORDER BY id")
    return {row["name"]: from_row(row) for row in rows}


def post(store: Store, game_id: int, name: str, entries: list[bank.Entry]) -> None:
    """Add a player's entries to the ledger, and change their balances by just those entries."""
    number, account = account_id(store, name), read_account(store, name)
    bank.post(account, *entries)
    store.db.executemany(
        "INSERT INTO ledger (account_id, game_id, kind, cents) VALUES (?, ?, ?, ?)",
        [(number, game_id, kind, cents) for kind, cents in entries],
    )
    store.db.execute(
        """UPDATE accounts SET cash_cents = :cash_cents, debt_cents = :debt_cents,
            staked_cents = :staked_cents, winnings_cents = :winnings_cents,
            losses_cents = :losses_cents WHERE id = :id""",
        {**account, "id": number},
    )
