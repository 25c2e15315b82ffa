"""The parts of the menu that look after saved data: players, unfinished games and the history."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from upcard.core.errors import Refusal
from upcard.core.front import Front
from upcard.engine.record import Round
from upcard.learn import review
from upcard.menus.visit import Visit
from upcard.store import games, players, rounds
from upcard.store.abandon import abandon_game
from upcard.store.accounts import known_names
from upcard.store.database import left_out, open_store
from upcard.store.session import Session, resume_session
from upcard.text.widths import wrap
from upcard.ui import history, reports, summaries
from upcard.ui.front import Option, lettered, pick_index, pick_key

Item = TypeVar("Item")

ROUNDS_LISTED = 20  # At a time, since each is read in full and line mode prints them all.
HOW = " among the menu's unfinished games."


def choices(
    front: Front,
    title: str,
    notes: list[str],
    items: Sequence[Item],
    describe: Callable[[Item], tuple[str, str]],
) -> Iterator[Item]:
    """Yield each item that is chosen from a list, until the player backs out."""
    options = lettered([describe(item) for item in items])
    while (chosen := pick_index(front, title, notes, options)) is not None:
        yield items[chosen]


def agreed(front: Front, title: str, warning: str, verb: str) -> bool:
    """Return whether the player wants a change that cannot be undone. Enter alone means no."""
    options = [Option("n", "No", "change nothing"), Option("y", "Yes", verb)]
    return pick_key(front, title, wrap(warning), options) == "y"


@contextmanager
def explaining(front: Front) -> Iterator[None]:
    """Show the reason for a refusal, and go on from after the block."""
    try:
        yield
    except Refusal as refusal:
        front.show("That cannot be done", wrap(" ".join(str(refusal).splitlines())))


def manage_players(visit: Visit) -> None:
    """Offer to rename, merge or remove each player."""
    while True:
        store = open_store(create=False)
        names = known_names(store)
        if not names:
            visit.front.show("Players", wrap(reports.NOBODY_YET))
            return
        chosen = choices(visit.front, "Players", [], names, lambda name: (name, ""))
        if not any(change_player(visit, name) for name in chosen):
            return


def change_player(visit: Visit, name: str) -> bool:
    """Ask what to do with a player, and return whether anything was done."""
    options = [
        Option("a", "Rename", "or merge with another player"),
        Option("b", "Remove", "and free the name"),
    ]
    while key := pick_key(visit.front, name, [], options):
        with explaining(visit.front):
            if done := (rename if key == "a" else remove)(visit, name):
                visit.front.show("Players", wrap(done))
                return True
    return False


def rename(visit: Visit, name: str) -> str:
    """Ask for a new name. Return the sentence for what was done, or "" if nothing was."""
    front, store = visit.front, open_store()

    def read(new: str) -> players.Rename:
        """Return what an answer would do."""
        return players.check_rename(store, visit.catalog, name, new, HOW)

    lines = ["To merge two players, give the other one's name."]
    while change := front.ask(f"Rename {name}", lines, "What is the new name?", "", read):
        warning = reports.merge_question(change.old, change.new)
        if not change.merges or agreed(front, "Merge two players?", warning, "merge them"):
            players.rename(store, visit.catalog, change, HOW)
            return reports.renamed(change)
    return ""


def remove(visit: Visit, name: str) -> str:
    """Ask whether to remove a player. Return the sentence for what was done, or ""."""
    store = open_store()
    players.check_removal(store, visit.catalog, name, HOW)
    if not agreed(visit.front, f"Remove {name}?", reports.removal_question(name), "remove them"):
        return ""
    players.remove(store, visit.catalog, name, HOW)
    return f"{name} is removed."


def unfinished_games(visit: Visit) -> Session | None:
    """Offer to carry on or abandon each unfinished game. Return the one to sit down to, if any."""
    title = "Unfinished games"
    while True:
        store = open_store(create=False)
        damaged: list[int] = []
        found = games.unfinished_games(store, visit.catalog, damaged)
        notes = wrap(left_out(store, "game", damaged)) if damaged else []
        if not found:
            visit.front.show(title, notes or ["There is no unfinished game."])
            return None
        for saved in choices(visit.front, title, notes, found, describe_game):
            with explaining(visit.front):
                if key := choose_for_game(visit.front, saved):
                    if key == "a":
                        return carry_on(visit, saved.id)
                    done = abandon_game(open_store(), visit.catalog, saved.id)
                    lines = reports.abandoned(saved.id, done, visit.front.style)
                    visit.front.show(f"Game {saved.id}", lines)
                    break
        else:
            return None


def describe_game(saved: games.SavedGame) -> tuple[str, str]:
    """Return a game's line in the list."""
    title = f"Game {saved.id}, {reports.when(saved.played_at)}"
    return title, summaries.game_summary(saved.table)


def choose_for_game(front: Front, saved: games.SavedGame) -> str | None:
    """Return "a" to carry on a game, "b" once the player is sure of abandoning it, or None."""
    options = [Option("a", "Carry on", "where it stopped"), Option("b", "Abandon", "end it now")]
    warning = (
        "Any open hand stands and is settled, and a match is given up. The game cannot be resumed "
        "afterwards."
    )
    while True:
        key = pick_key(
            front, f"Game {saved.id}", wrap(summaries.game_summary(saved.table)), options
        )
        if key != "b" or agreed(front, f"Abandon game {saved.id}?", warning, "abandon it"):
            return key


def carry_on(visit: Visit, game_id: int) -> Session:
    """Return a game's session. It is read again, since another window may have played on."""
    store = open_store()
    saved = games.find_game(store, visit.catalog, game_id)
    if saved is None or saved.finished:
        raise Refusal(f"Game {game_id} has been finished in another window.")
    return resume_session(store, saved)


def browse_history(visit: Visit, skipped: int = 0) -> None:
    """List some rounds, the latest first, and tell again each one that is chosen."""
    front, store = visit.front, open_store(create=False)
    damaged: list[int] = []
    end = skipped + ROUNDS_LISTED
    latest = list(islice(rounds.history(store, latest_first=True), skipped, end + 1))
    found = list(rounds.read_rounds(visit.catalog, latest[:ROUNDS_LISTED], damaged))
    notes = wrap(left_out(store, "round", damaged)) if damaged else []
    items = [*found, *[None] * (len(latest) > ROUNDS_LISTED)]
    title = "Older rounds" if skipped else "History"
    if not items:
        front.show(title, notes or ["No round has been finished yet."])
        return
    for item in choices(front, title, notes, items, describe_round):
        if item is None:
            browse_history(visit, end)
        else:
            saved, played = item
            yardsticks = review.round_yardsticks(played, {}, store, saved.id)
            front.show(f"Round {saved.id}", list(history.retell(played, front.style, yardsticks)))


def describe_round(found: tuple[rounds.SavedRound, Round] | None) -> tuple[str, str]:
    """Return a round's line in the list, or for None the line that leads further back."""
    if found is None:
        return "Older rounds", ""
    saved, played = found
    return f"Round {saved.id}, {reports.when(saved.played_at)}", history.summaries(played)
