"""The menu that `upcard` alone opens. It is written once, for line mode and the full screen."""

from collections.abc import Callable, Sequence
from functools import partial

from upcard.core.errors import Refusal
from upcard.core.front import Front
from upcard.core.game import Catalog, RuleSet
from upcard.engine import table as tables
from upcard.engine.rulesets import base_of, built_in
from upcard.engine.table import Table
from upcard.menus.visit import Visit, sit_down
from upcard.store import accounts, games
from upcard.store.database import left_out, open_store
from upcard.store.session import new_session
from upcard.text.widths import wrap
from upcard.ui import summaries
from upcard.ui.front import Option, Sit, pick_key

# What a line of the menu does. It may return more to do, which needs the ordinary screen.
Afterwards = Callable[[], None]
Entry = tuple[Option, Callable[[Visit], Afterwards | None]]


def run_menu(
    front: Front, sit: Sit, catalog: Catalog, save: bool, extras: Sequence[Entry] = ()
) -> Afterwards | None:
    """Offer the games, some extras and the reports, until the player quits or leaves the screen."""
    while True:
        last, unfinished, notes = remembered(catalog) if save else (None, [], [])
        visit = Visit(front, sit, catalog, save, last)
        entries = [*ways_to_play(visit, unfinished), *extras, *(records(unfinished) * save)]
        key = pick_key(front, "Upcard", notes, [option for option, _ in entries])
        if key is None:
            return None
        try:
            if afterwards := next(act for option, act in entries if option.key == key)(visit):
                return afterwards
        except Refusal as refusal:
            front.show("That cannot be done", wrap(str(refusal)))


def remembered(catalog: Catalog) -> tuple[Table | None, list[games.SavedGame], list[str]]:
    """Return the game that was started last, the latest unfinished one, and word of any damage."""
    store = open_store(create=False)
    damaged: list[int] = []
    last = games.newest_game(store, catalog, damaged)
    unfinished = games.unfinished_games(store, catalog, damaged, most=1)
    notes = wrap(left_out(store, "game", damaged)) if damaged else []
    return last.table if last else None, unfinished, notes


def ways_to_play(visit: Visit, unfinished: list[games.SavedGame]) -> list[Entry]:
    """Return the games on offer. What a returning player most likely wants comes first."""
    entries: list[Entry] = []
    if unfinished:
        about = summaries.game_summary(unfinished[0].table)
        entries.append((Option("r", "Resume", about), partial(resume, unfinished[0].id)))
    if last := visit.last:
        entries.append(
            (Option("p", "Play again", summaries.who_plays_what(last)), partial(play_again, last))
        )
    for number, ruleset in enumerate(built_in(visit.catalog).values(), start=1):
        base = base_of(ruleset)
        entries.append((Option(str(number), base.title, base.about), partial(play_new, ruleset)))
    return [(entries[0][0]._replace(group="Play"), entries[0][1]), *entries[1:]]


def records(unfinished: list[games.SavedGame]) -> list[Entry]:
    """Return the lines about what is saved."""
    options = [
        Option("b", "Bank", "everybody's cash and debt", group="Saved"),
        Option("s", "Stats", "results, matches and streaks"),
        Option("h", "History", "see a round again"),
        Option("w", "Players", "rename, merge or remove"),
        *[Option("u", "Unfinished games", "carry on, or abandon")] * bool(unfinished),
    ]
    return [(option, partial(open_record, option.key)) for option in options]


def play_new(ruleset: RuleSet, visit: Visit) -> None:
    """Set up a table, and play at it."""
    from upcard.menus.setup import set_up

    known: list[str] = []
    if visit.save:
        store = open_store(create=False)
        known = accounts.known_names(store)
    if table := set_up(visit, ruleset, known):
        sit_down(visit, new_session(table, open_store() if visit.save else None))


def play_again(last: Table, visit: Visit) -> None:
    """Play a new game with the rules, the players and the bets of the last one."""
    from upcard.menus.setup import seat_them, seats_of

    table = seat_them(last["ruleset"], seats_of(last))
    if money := tables.game_of(last).money:
        money.keep_bets(table["before"], last["state"])
    sit_down(visit, new_session(table, open_store()))


def resume(game_id: int, visit: Visit) -> None:
    """Carry on a game."""
    from upcard.menus.manage import carry_on

    sit_down(visit, carry_on(visit, game_id))


def open_record(key: str, visit: Visit) -> None:
    """Show or manage one kind of saved data."""
    from upcard.menus import manage
    from upcard.ui import reports, stats

    store, style = open_store(create=False), visit.front.style
    if key == "b":
        lines = reports.bank_page(store)
        visit.front.show("Bank", lines)
    elif key == "s":
        damaged: list[int] = []
        names = reports.counted_players(store, visit.catalog, None, damaged)
        page = stats.stats_page(store, visit.catalog, names, style, visit.front.progress)
        notes = wrap(reports.pushes_unknown(damaged)) if damaged else []
        visit.front.show("Stats", [*page, *notes])
    elif key == "h":
        manage.browse_history(visit)
    elif key == "w":
        manage.manage_players(visit)
    elif session := manage.unfinished_games(visit):
        sit_down(visit, session)
