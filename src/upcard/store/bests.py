"""Each player's best rounds, feats and scores against the computers, as worked out from rounds.

No move touches these tables: derived.catch_up brings them up to date when they are wanted.
"""

from collections import Counter
from typing import NamedTuple

from upcard.core.game import Best, Standing
from upcard.engine.computers import level_in
from upcard.engine.record import Round, standings
from upcard.store.accounts import NameNow, find_id
from upcard.store.database import Store, reads


class Bests(NamedTuple):
    """What some of a player's rounds come to."""

    rounds: dict[tuple[str, str], Best]  # By game and title.
    # By game, kind and name. The kind "feat" has a feat's title as its name. "won", "lost" and
    # "tied" have a computer's level. "damaged" has the ID of a round that could not be read.
    counts: Counter[tuple[str, str, str]]


class Counted(NamedTuple):
    """How far a player's rounds have been counted."""

    rounds: int
    merges: int  # How many accounts had been merged into theirs. Another one means starting again.


def margin(standing: Standing) -> int:
    """Return how many more hands a player won than they lost."""
    outcomes = standing.outcomes
    return outcomes.count("win") - outcomes.count("lose") - outcomes.count("surrender")


def count_round(found: Bests, played: Round, round_id: int, name: str, name_now: NameNow) -> None:
    """Add a round to what was found of a player. After a merge, they may have two seats in it."""
    game = played.ruleset.game
    computers = [
        seat["name"] for seat in played.record["before"]["players"] if seat.get("computer")
    ]
    own: list[Standing] = []
    rivals: dict[str, list[int]] = {}  # The computers' margins, by level.
    for player, standing in standings(played):
        if player["name"] not in computers:
            if name_now(player["name"], round_id) == name:
                own.append(standing)
        elif level := level_in(player["name"], game.levels):
            rivals.setdefault(level, []).append(margin(standing))
    for standing in own:
        if best := standing.best:
            so_far = found.rounds.get((game.name, best.title))
            if so_far is None or best.amount > so_far.amount:
                found.rounds[game.name, best.title] = best
        for feat in standing.feats:
            found.counts[game.name, "feat", feat] += 1
        for level, margins in rivals.items():
            found.counts[game.name, how_it_went(margin(standing), max(margins)), level] += 1


def how_it_went(mine: int, theirs: int) -> str:
    """Return the kind of count for a round against a computer, from the margins of the two."""
    if mine == theirs:
        return "tied"
    return "won" if mine > theirs else "lost"


def counted(store: Store, account: int | None) -> Counted:
    """Return how far an account is counted. After a merge, or damage to its rows, it is not."""
    key = {"id": account}
    sql = "SELECT count(*) FROM closed WHERE merged_into = :id"
    merges = store.db.execute(sql, key).fetchone()[0]
    sql = """SELECT counted_to FROM bests_counted
        WHERE account_id = :id AND merges = :merges AND typeof(counted_to) = 'integer'
        AND NOT EXISTS (SELECT 1 FROM best_rounds WHERE account_id = :id
            AND (typeof(game), typeof(title), typeof(amount), typeof(words))
                != ('text', 'text', 'integer', 'text'))
        AND NOT EXISTS (SELECT 1 FROM round_counts WHERE account_id = :id
            AND (typeof(game), typeof(kind), typeof(name), typeof(times))
                != ('text', 'text', 'text', 'integer'))"""
    row = store.db.execute(sql, {**key, "merges": merges}).fetchone()
    return Counted(row[0] if row else 0, merges)


def forget(store: Store, account: int) -> None:
    """Delete all that was found in an account's rounds."""
    for table in ("best_rounds", "round_counts", "bests_counted"):
        store.db.execute(f"DELETE FROM {table} WHERE account_id = ?", (account,))


def keep(store: Store, account: int, found: Bests, start: Counted, end: int) -> None:
    """Store what was found in an account's rounds, from where it was counted to another number."""
    if start.rounds == 0:
        forget(store, account)
    store.db.executemany(
        """INSERT INTO best_rounds VALUES (?, ?, ?, ?, ?) ON CONFLICT (account_id, game, title)
            DO UPDATE SET amount = excluded.amount, words = excluded.words
            WHERE excluded.amount > amount""",
        [(account, game, *best) for (game, _), best in found.rounds.items()],
    )
    store.db.executemany(
        """INSERT INTO round_counts VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (account_id, game, kind, name)
            DO UPDATE SET times = times + excluded.times""",
        [(account, *key, times) for key, times in found.counts.items()],
    )
    store.db.execute("REPLACE INTO bests_counted VALUES (?, ?, ?)", (account, end, start.merges))


@reads
def read_bests(store: Store, name: str) -> Bests:
    """Return what all of a player's rounds come to. First call derived.catch_up, with_bests."""
    account = find_id(store, name)
    found = Bests({}, Counter())
    sql = "SELECT game, title, amount, words FROM best_rounds WHERE account_id = ? ORDER BY 1, 2"
    for game, title, amount, words in store.db.execute(sql, (account,)):
        found.rounds[game, title] = Best(title, amount, words)
    sql = "SELECT game, kind, name, times FROM round_counts WHERE account_id = ? ORDER BY 1, 2, 3"
    for game, kind, what, times in store.db.execute(sql, (account,)):
        found.counts[game, kind, what] = times
    return found
