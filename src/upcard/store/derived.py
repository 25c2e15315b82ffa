"""The tables that are worked out from stored rounds and games, at the time when they are wanted.

They are the pushes and matches of format 1, each player's bests, and the marks of the decisions in
new rounds. So a game stores nothing for these, and loses none of them when its window is closed.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from upcard.core.display import ShowProgress
from upcard.core.game import Catalog
from upcard.engine.record import standings
from upcard.store import accounts, bests, games, learning, rounds, tallies
from upcard.store.accounts import NameNow
from upcard.store.database import Store, check_columns, reading, writing
from upcard.store.learning import Answer
from upcard.store.rounds import SavedRound

MOST_NEW = 1000  # Of the rounds since the last look, only so many of the latest are marked.
GAMES_AT_ONCE = 100  # In one transaction.


class Judged(NamedTuple):
    """A decision in a stored round, once it has been judged."""

    player: str  # As they are called now.
    game: str
    answer: Answer
    made_at: float


# From some rounds, the oldest first, to their marks. It is called outside any transaction.
Judge = Callable[[list[SavedRound], NameNow], list[Judged]]


def catch_up(
    store: Store,
    catalog: Catalog,
    names: Sequence[str] = (),
    judge: Judge | None = None,
    with_bests: bool = False,
    progress: ShowProgress = lambda _title, _done, _total: None,
) -> list[int]:
    """Count the old matches, and some players' old pushes and perhaps their bests.

    Given a judge, it marks the new rounds too. It takes many short transactions, and may be stopped
    between any two. It returns the IDs of the damaged rounds whose pushes could not be counted.
    """
    damaged: list[int] = []
    count_old_matches(store, catalog, progress)
    for name in names:
        count_old_pushes(store, catalog, name, damaged, progress)
        if with_bests:
            count_bests(store, catalog, name, progress)
    if judge:
        mark_new_rounds(store, judge)
    return damaged


def told(steps: range, title: str, progress: ShowProgress) -> Iterator[int]:
    """Yield the start of each step of some work. Unless there is only one, tell how far it is."""
    for start in steps:
        if len(steps) > 1:
            progress(title, start, steps.stop)
        yield start
    if len(steps) > 1:
        progress(title, steps.stop, steps.stop)


def count_old_matches(store: Store, catalog: Catalog, progress: ShowProgress) -> None:
    """Count the matches among the finished games of format 1.

    They are counted by name, so this must come before any name changes.
    """
    sql = f"""{games.GAMES} WHERE status = {games.FINISHED}
        AND id IN (SELECT game_id FROM uncounted)"""
    with reading(store):
        count = store.db.execute(f"SELECT count(*) FROM ({sql})").fetchone()[0]
    for _ in told(range(0, count, GAMES_AT_ONCE), "Counting old games", progress):
        with writing(store):
            for row in store.db.execute(f"{sql} LIMIT {GAMES_AT_ONCE}").fetchall():
                if saved := games.from_row(catalog, row, []):
                    tallies.add_match(store, saved.id, saved.table)
                store.db.execute("DELETE FROM uncounted WHERE game_id = ?", (row["id"],))


def count_old_pushes(
    store: Store, catalog: Catalog, name: str, damaged: list[int], progress: ShowProgress
) -> None:
    """Count the pushes in a player's rounds of format 1."""
    with reading(store):
        check_columns(store, "pushes", pushed="integer", counted_to="integer")
        account = accounts.find_id(store, name)
        if account is None:
            return
        counted = tallies.pushes_counted(store, account)
        played = rounds.rounds_played(store, account)
    for after in told(range(counted, played, rounds.PAGE), "Counting old rounds", progress):
        page = rounds.page_of(store, name, after, after + rounds.PAGE)
        found = list(rounds.read_history(store, catalog, page, damaged))
        if not found:
            continue
        with writing(store):
            counted = tallies.pushes_counted(store, account)  # Another window may be counting too.
            name_now = accounts.names_now(store)
            for saved, each in found:
                for player, how in standings(each):
                    if saved.number > counted and name_now(player["name"], saved.id) == name:
                        tallies.add_pushes(store, account, saved.number, each.ruleset, how.outcomes)


def count_bests(store: Store, catalog: Catalog, name: str, progress: ShowProgress) -> None:
    """Look for a player's bests in the rounds that they have played since the last time."""
    with reading(store):
        account = accounts.find_id(store, name)
        steps = range(
            bests.counted(store, account).rounds, rounds.rounds_played(store, account), rounds.PAGE
        )
    for _ in told(steps, "Looking for records", progress):
        with reading(store):  # Another window may be counting too, or changing the players.
            account = accounts.find_id(store, name)
            start = bests.counted(store, account)
            page = rounds.page_of(store, name, start.rounds, start.rounds + rounds.PAGE)
            name_now = accounts.names_now(store)
        if account is None or not page:
            continue
        found = bests.Bests({}, Counter())
        damaged: list[int] = []
        for saved, played in rounds.read_history(store, catalog, page, damaged):
            bests.count_round(found, played, saved.id, name, name_now)
        for round_id in damaged:
            found.counts["", "damaged", str(round_id)] = 1
        with writing(store):
            if bests.counted(store, account) == start:
                bests.keep(store, account, found, start, page[-1].number)


def mark_new_rounds(store: Store, judge: Judge) -> None:
    """Have the rounds since the last time judged, and store all of their marks or none."""
    with reading(store):
        marked = last_marked(store)
        stored = rounds.count_rounds(store)
        new = rounds.page_of(store, None, max(marked, stored - MOST_NEW), stored)
        name_now = accounts.names_now(store)
    if not new:
        return
    marks = judge(new, name_now)
    with writing(store):
        known = accounts.known_names(store)
        if last_marked(store) != marked or any(mark.player not in known for mark in marks):
            return  # Another window has done this meanwhile, or renamed somebody.
        for mark in marks:
            learning.keep_answer(store, mark.player, mark.game, mark.answer, mark.made_at)
        store.db.execute("DELETE FROM marked")
        store.db.execute("INSERT INTO marked VALUES (?)", (stored,))


def last_marked(store: Store) -> int:
    """Return the ID of the last round whose decisions have become marks."""
    return store.db.execute("SELECT max(round_id) FROM marked").fetchone()[0] or 0
