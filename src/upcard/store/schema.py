"""The tables of the database. Once released, a format is changed only by a migration."""

APPLICATION_ID = 0x55504344  # "UPCD"

FORMAT_1 = [
    """CREATE TABLE accounts (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        cash_cents INTEGER NOT NULL DEFAULT 0 CHECK (cash_cents >= 0),
        debt_cents INTEGER NOT NULL DEFAULT 0 CHECK (debt_cents >= 0),
        staked_cents INTEGER NOT NULL DEFAULT 0 CHECK (staked_cents >= 0),
        winnings_cents INTEGER NOT NULL DEFAULT 0,
        losses_cents INTEGER NOT NULL DEFAULT 0,
        CHECK (cash_cents - debt_cents + staked_cents = winnings_cents - losses_cents)
    )""",
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        step INTEGER NOT NULL,
        status INTEGER NOT NULL,
        played_at REAL NOT NULL,
        saved TEXT NOT NULL
    )""",
    "CREATE INDEX games_by_status ON games (status)",
    """CREATE TABLE ledger (
        id INTEGER PRIMARY KEY,
        account_id INTEGER NOT NULL REFERENCES accounts,
        game_id INTEGER NOT NULL REFERENCES games,
        kind TEXT NOT NULL,
        cents INTEGER NOT NULL CHECK (cents > 0)
    )""",
    """CREATE TRIGGER ledger_is_never_changed BEFORE UPDATE ON ledger
        BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END""",
    """CREATE TRIGGER ledger_is_never_cut BEFORE DELETE ON ledger
        BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END""",
    """CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        game_id INTEGER NOT NULL REFERENCES games,
        played_at REAL NOT NULL,
        record TEXT NOT NULL
    )""",
    """CREATE TABLE results (
        account_id INTEGER NOT NULL REFERENCES accounts,
        number INTEGER NOT NULL,
        round_id INTEGER NOT NULL REFERENCES rounds,
        worth_cents INTEGER NOT NULL,
        PRIMARY KEY (account_id, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE tallies (
        account_id INTEGER NOT NULL REFERENCES accounts,
        game TEXT NOT NULL,
        rules TEXT NOT NULL,
        rounds INTEGER NOT NULL DEFAULT 0,
        won INTEGER NOT NULL DEFAULT 0,
        lost INTEGER NOT NULL DEFAULT 0,
        net_cents INTEGER NOT NULL DEFAULT 0,
        streak INTEGER NOT NULL DEFAULT 0,
        longest_won INTEGER NOT NULL DEFAULT 0,
        longest_lost INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (account_id, game, rules)
    ) WITHOUT ROWID""",
    """CREATE TABLE drills (
        player TEXT NOT NULL,
        rules TEXT NOT NULL,
        spot TEXT NOT NULL,
        asked INTEGER NOT NULL,
        missed INTEGER NOT NULL,
        due INTEGER NOT NULL,
        PRIMARY KEY (player, rules, spot)
    ) WITHOUT ROWID""",
    f"PRAGMA application_id = {APPLICATION_ID}",
]

# It only adds tables, so a window of the release before that is still open can carry on.
FORMAT_2 = [
    """CREATE TABLE pushes (
        account_id INTEGER NOT NULL REFERENCES accounts,
        game TEXT NOT NULL,
        rules TEXT NOT NULL,
        pushed INTEGER NOT NULL,
        counted_to INTEGER NOT NULL,
        PRIMARY KEY (account_id, game, rules)
    ) WITHOUT ROWID""",
    """CREATE TABLE checksums (
        round_id INTEGER PRIMARY KEY REFERENCES rounds,
        crc INTEGER NOT NULL
    )""",
    """CREATE TABLE closed (
        account_id INTEGER PRIMARY KEY REFERENCES accounts,
        merged_into INTEGER REFERENCES accounts
    )""",
    """CREATE TABLE former_names (
        id INTEGER PRIMARY KEY,
        account_id INTEGER NOT NULL REFERENCES accounts,
        name TEXT NOT NULL,
        last_round INTEGER NOT NULL
    )""",
    """CREATE TABLE learners (
        player TEXT PRIMARY KEY,
        name TEXT NOT NULL
    ) WITHOUT ROWID""",
    """CREATE TABLE matches (
        account_id INTEGER NOT NULL REFERENCES accounts,
        game_id INTEGER NOT NULL REFERENCES games,
        won INTEGER NOT NULL,
        PRIMARY KEY (account_id, game_id)
    ) WITHOUT ROWID""",
    """CREATE TABLE marks (
        id INTEGER PRIMARY KEY,
        player TEXT NOT NULL,
        kind TEXT NOT NULL,
        made_at REAL NOT NULL,
        is_right INTEGER NOT NULL
    )""",
    "CREATE INDEX marks_by_player ON marks (player, kind, made_at)",
    "CREATE TABLE marked (round_id INTEGER PRIMARY KEY)",
    """CREATE TABLE yardsticks (
        player TEXT PRIMARY KEY,
        against TEXT NOT NULL,
        system TEXT NOT NULL
    ) WITHOUT ROWID""",
    """CREATE TABLE dailies (
        player TEXT NOT NULL,
        day TEXT NOT NULL,
        moves TEXT NOT NULL,
        finished INTEGER NOT NULL,
        PRIMARY KEY (player, day)
    ) WITHOUT ROWID""",
    "CREATE TABLE uncounted (game_id INTEGER PRIMARY KEY REFERENCES games)",
    "INSERT INTO uncounted SELECT id FROM games",
]

# Entry N holds the statements that turn format N into format N + 1, and an empty file is format 0.
# So the current format is the length of this list. Add to its end, and never edit a released entry.
# Foreign keys are checked only after the last statement, so a table may be dropped and made anew.
MIGRATIONS = [FORMAT_1, FORMAT_2]
