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

# Formats 1 and 2 kept what was learnt of this game alone. It is the only name of a game in store/.
FORMAT_2_GAME = "blackjack"
OLD_GAME = f"'{FORMAT_2_GAME}'"
OLD_CHOICE = f"'{FORMAT_2_GAME} rules'"  # Format 2 kept it as a mark of the kind "chose RULES".

# Three tables gain a game and a new name. Views take the old names, for scripts.
FORMAT_3 = [
    """CREATE TABLE game_drills (
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        rules TEXT NOT NULL,
        spot TEXT NOT NULL,
        asked INTEGER NOT NULL,
        missed INTEGER NOT NULL,
        due INTEGER NOT NULL,
        PRIMARY KEY (player, game, rules, spot)
    ) WITHOUT ROWID""",
    """CREATE TABLE game_marks (
        id INTEGER PRIMARY KEY,
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        kind TEXT NOT NULL,
        made_at REAL NOT NULL,
        is_right INTEGER NOT NULL
    )""",
    """CREATE TABLE game_dailies (
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        day TEXT NOT NULL,
        moves TEXT NOT NULL,
        finished INTEGER NOT NULL,
        PRIMARY KEY (player, game, day)
    ) WITHOUT ROWID""",
    """CREATE TABLE choices (
        id INTEGER PRIMARY KEY,
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        value TEXT NOT NULL,
        made_at REAL NOT NULL,
        UNIQUE (player, name)
    )""",
    """CREATE TABLE best_rounds (
        account_id INTEGER NOT NULL REFERENCES accounts,
        game TEXT NOT NULL,
        title TEXT NOT NULL,
        amount INTEGER NOT NULL,
        words TEXT NOT NULL,
        PRIMARY KEY (account_id, game, title)
    ) WITHOUT ROWID""",
    """CREATE TABLE round_counts (
        account_id INTEGER NOT NULL REFERENCES accounts,
        game TEXT NOT NULL,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        times INTEGER NOT NULL,
        PRIMARY KEY (account_id, game, kind, name)
    ) WITHOUT ROWID""",
    """CREATE TABLE bests_counted (
        account_id INTEGER PRIMARY KEY REFERENCES accounts,
        counted_to INTEGER NOT NULL,
        merges INTEGER NOT NULL
    )""",
    f"""INSERT INTO game_drills
        SELECT player, {OLD_GAME}, rules, spot, asked, missed, due FROM drills""",
    f"""INSERT INTO game_marks SELECT id, player, {OLD_GAME}, kind, made_at, is_right
        FROM marks WHERE kind NOT LIKE 'chose %'""",
    f"INSERT INTO game_dailies SELECT player, {OLD_GAME}, day, moves, finished FROM dailies",
    f"""REPLACE INTO choices (player, name, value, made_at)
        SELECT player, {OLD_CHOICE}, substr(kind, 7), made_at
        FROM marks WHERE kind LIKE 'chose %' ORDER BY id""",
    "CREATE INDEX game_marks_by_player ON game_marks (player, game, kind, made_at)",
    "CREATE INDEX rounds_by_game ON rounds (game_id)",
    "DROP TABLE drills",
    "DROP TABLE marks",
    "DROP TABLE dailies",
    f"""CREATE VIEW drills AS
        SELECT player, rules, spot, asked, missed, due FROM game_drills WHERE game = {OLD_GAME}""",
    # A choice's ID is put below zero, where it keeps its order and meets no mark's.
    f"""CREATE VIEW marks AS
        SELECT id, player, kind, made_at, is_right FROM game_marks WHERE game = {OLD_GAME}
        UNION ALL SELECT id - 1000000000, player, 'chose ' || value, made_at, 1
        FROM choices WHERE name = {OLD_CHOICE}""",
    f"""CREATE VIEW dailies AS
        SELECT player, day, moves, finished FROM game_dailies WHERE game = {OLD_GAME}""",
    # A window of an earlier release may still be open. These pass on every write that it makes.
    f"""CREATE TRIGGER drills_insert INSTEAD OF INSERT ON drills BEGIN
        INSERT INTO game_drills
        VALUES (NEW.player, {OLD_GAME}, NEW.rules, NEW.spot, NEW.asked, NEW.missed, NEW.due);
    END""",
    f"""CREATE TRIGGER drills_delete INSTEAD OF DELETE ON drills BEGIN
        DELETE FROM game_drills
        WHERE (player, game, rules, spot) = (OLD.player, {OLD_GAME}, OLD.rules, OLD.spot);
    END""",
    f"""CREATE TRIGGER marks_insert INSTEAD OF INSERT ON marks BEGIN
        INSERT INTO game_marks
        SELECT NEW.id, NEW.player, {OLD_GAME}, NEW.kind, NEW.made_at, NEW.is_right
        WHERE NEW.kind NOT LIKE 'chose %';
        REPLACE INTO choices (player, name, value, made_at)
        SELECT NEW.player, {OLD_CHOICE}, substr(NEW.kind, 7), NEW.made_at
        WHERE NEW.kind LIKE 'chose %';
    END""",
    """CREATE TRIGGER marks_rename INSTEAD OF UPDATE OF player ON marks BEGIN
        UPDATE game_marks SET player = NEW.player WHERE id = OLD.id;
        UPDATE choices SET player = NEW.player WHERE id = OLD.id + 1000000000;
    END""",
    """CREATE TRIGGER marks_delete INSTEAD OF DELETE ON marks BEGIN
        DELETE FROM game_marks WHERE id = OLD.id;
        DELETE FROM choices WHERE id = OLD.id + 1000000000;
    END""",
    f"""CREATE TRIGGER dailies_insert INSTEAD OF INSERT ON dailies BEGIN
        INSERT INTO game_dailies VALUES (NEW.player, {OLD_GAME}, NEW.day, NEW.moves, NEW.finished);
    END""",
    f"""CREATE TRIGGER dailies_rename INSTEAD OF UPDATE OF player ON dailies BEGIN
        UPDATE game_dailies SET player = NEW.player
        WHERE (player, game, day) = (OLD.player, {OLD_GAME}, OLD.day);
    END""",
    f"""CREATE TRIGGER dailies_delete INSTEAD OF DELETE ON dailies BEGIN
        DELETE FROM game_dailies WHERE (player, game, day) = (OLD.player, {OLD_GAME}, OLD.day);
    END""",
]

# Entry N holds the statements that turn format N into format N + 1, and an empty file is format 0.
# So the current format is the length of this list. Add to its end, and never edit a released entry.
# Foreign keys are checked only after the last statement, so a table may be dropped and made anew.
MIGRATIONS = [FORMAT_1, FORMAT_2, FORMAT_3]
