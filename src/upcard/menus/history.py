"""The menu of finished rounds, where one is told again."""

from functools import partial
from itertools import islice

from upcard.core.front import Entry, Menu, lettered, run_menu
from upcard.engine.record import Round
from upcard.learn import review
from upcard.menus.visit import Visit, damage_notes
from upcard.store import rounds
from upcard.store.database import Store, open_store
from upcard.ui import history, reports

ROUNDS_LISTED = 20  # At a time, since each is read in full and line mode prints them all.


def browse_history(visit: Visit, skipped: int = 0) -> None:
    """List some rounds, the latest first, and tell again each one that is chosen."""
    menu = history_menu(visit, skipped)
    run_menu(visit.front, lambda: menu)


def history_menu(visit: Visit, skipped: int) -> Menu[None]:
    """Return a list of rounds, without some of the latest. Its last entry may lead further back."""
    store = open_store(create=False)
    damaged: list[int] = []
    end = skipped + ROUNDS_LISTED
    latest = list(islice(rounds.history(store, latest_first=True), skipped, end + 1))
    entries = []
    for saved, played in rounds.read_rounds(visit.catalog, latest[:ROUNDS_LISTED], damaged):
        title = f"Round {saved.id}, {reports.when(saved.played_at)}"
        act = partial(retell, visit, store, saved.id, played)
        entries.append(Entry("", title, history.summaries(played), act))
    if len(latest) > ROUNDS_LISTED:
        entries.append(Entry("", "Older rounds", "", partial(browse_history, visit, end)))
    above = damage_notes(store, "round", damaged)
    if not entries and not above:
        above = ["No round has been finished yet."]
    return Menu("Older rounds" if skipped else "History", lettered(entries), above)


def retell(visit: Visit, store: Store, round_id: int, played: Round) -> None:
    """Show a round move by move."""
    yardsticks = review.round_yardsticks(played, {}, store, round_id)
    page = list(history.retell(played, visit.front.style, yardsticks))
    visit.front.show(f"Round {round_id}", page)
