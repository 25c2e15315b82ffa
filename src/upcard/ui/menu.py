"""The menu that `upcard` alone opens. It is written once, for line mode and the full screen."""

from collections.abc import Callable, Sequence
from functools import partial

from upcard.core.errors import Refusal
from upcard.core.game import Catalog, RuleSet
from upcard.core.names import DEFAULT_NAME, parse_names
from upcard.draw.text import clip, wrap
from upcard.engine import computers
from upcard.engine import table as tables
from upcard.engine.rulesets import base_of, built_in, label, load_rules
from upcard.engine.table import Table, new_table
from upcard.store import games, rounds
from upcard.store.database import left_out, open_store, reading
from upcard.store.session import Session, new_session, note_stakes_elsewhere, resume_session
from upcard.ui import pages, reports
from upcard.ui.front import Front, Option, Visit

MOST_LISTED = 9
HISTORY_LISTED = 100


# What a line of the menu does. It may return more to do, which needs the ordinary screen.
Afterwards = Callable[[], None]
Entry = tuple[Option, Callable[[Visit], Afterwards | None]]


def run_menu(
    front: Front, catalog: Catalog, save: bool, extras: Sequence[Entry] = ()
) -> Afterwards | None:
    """Offer the games, some extras and the reports, until the player quits or leaves the screen."""
    while True:
        last, unfinished, notes = remembered(catalog) if save else (None, [], [])
        visit = Visit(front, catalog, save, last)
        entries = [*ways_to_play(visit, unfinished), *extras, *(REPORTS if save else [])]
        key = front.pick("Upcard", notes, [option for option, _ in entries])
        if key is None:
            return None
        try:
            if afterwards := next(act for option, act in entries if option.key == key)(visit):
                return afterwards
        except Refusal as refusal:
            front.show("That cannot be done", wrap(str(refusal)))


def remembered(catalog: Catalog) -> tuple[Table | None, list[games.SavedGame], list[str]]:
    """Return the game that was started last, the latest unfinished ones, and word of any damage."""
    store = open_store(create=False)
    damaged: list[int] = []
    with reading(store):
        last = games.newest_game(store, catalog, damaged)
        unfinished = games.unfinished_games(store, catalog, damaged, MOST_LISTED)
    notes = wrap(left_out(store, "game", damaged)) if damaged else []
    return last.table if last else None, unfinished, notes


def ways_to_play(visit: Visit, unfinished: list[games.SavedGame]) -> list[Entry]:
    """Return the games on offer. What a returning player most likely wants comes first."""
    entries: list[Entry] = []
    if unfinished:
        title = f"Resume ({len(unfinished)})" if unfinished[1:] else "Resume"
        about = clip(pages.game_summary(unfinished[0].table), 52)
        entries.append((Option("r", title, about), partial(resume, unfinished)))
    if last := visit.last:
        about = clip(f"{', '.join(tables.names(last))}: {label(last['ruleset'])}", 52)
        entries.append((Option("p", "Play again", about), partial(play_again, last)))
    for number, ruleset in enumerate(built_in(visit.catalog).values(), start=1):
        base = base_of(ruleset)
        entries.append((Option(str(number), base.title, base.about), partial(set_up, ruleset)))
    return [*entries, (Option("f", "House rules", "any game, by the rules in a file"), from_file)]


def everybody(table: Table | None) -> list[str]:
    """Return the people who sat down to a game, those who have since left too."""
    if table is None:
        return [DEFAULT_NAME]
    return [name for name in tables.names(table) if name not in table["computers"]]


def play_again(last: Table, visit: Visit) -> None:
    """Play a new game with the rules, the players and the bets of the last one."""
    game = tables.game_of(last)
    specs = [computers.parse_spec(spec, game.levels) for spec in last["computers"].values()]
    table = new_table(last["ruleset"], everybody(last), specs)
    if game.money:
        game.money.keep_bets(table["before"], last["state"])
    sit_down(visit, new_session(table, open_store() if visit.save else None))


def from_file(visit: Visit) -> None:
    """Ask for a rule file, and set up a game by it."""
    question = "Which rule file? Type its path, such as house.toml."
    read = partial(load_rules, visit.catalog, None)
    if ruleset := visit.front.ask(["House rules"], question, "", read):
        set_up(ruleset, visit)


def set_up(ruleset: RuleSet, visit: Visit) -> None:
    """Ask who plays, and against which computer if they are too few. Then play."""
    game, front = ruleset.game, visit.front
    seats = game.seats(ruleset.rules)
    usual = ", ".join(everybody(visit.last)[: seats[-1]])
    question = f"Who plays? Up to {seats[-1]} names, with commas." if seats[1:] else "Your name?"
    people = front.ask([base_of(ruleset).title], question, usual, partial(read_people, ruleset))
    if people is None:
        return
    specs = []
    if len(people) < seats[0]:
        levels = [Option(level.key, name, level.about) for name, level in game.levels.items()]
        key = front.pick("Your opponent", [], levels)
        specs = [level.title for level in levels if level.key == key]
    if len(people + specs) in seats:
        table = new_table(ruleset, people, specs)
        sit_down(visit, new_session(table, open_store() if visit.save else None))


def read_people(ruleset: RuleSet, text: str) -> list[str]:
    """Return the names in an answer, if there are seats for them."""
    people = parse_names(text)
    if len(people) > 1:
        ruleset.game.opening(ruleset.rules, people, [])
    return people


def sit_down(visit: Visit, session: Session) -> None:
    """Play a game, and show how it ended before the menu covers it."""
    note_stakes_elsewhere(session, visit.catalog)
    visit.front.sit(session)
    visit.front.show("Final score", pages.scoreboard(session["table"], visit.front.style))


def resume(unfinished: list[games.SavedGame], visit: Visit) -> None:
    """Carry on an unfinished game, asking which if there are several."""
    listed = [
        Option(
            chr(ord("a") + place),
            f"Game {game.id}, {reports.when(game.played_at)}",
            clip(pages.game_summary(game.table), 44),
        )
        for place, game in enumerate(unfinished)
    ]
    key = visit.front.pick("Unfinished games", [], listed) if len(listed) > 1 else "a"
    if key:
        store = open_store()
        with reading(store):  # It is read again, since another window may have played on.
            saved = games.find_game(store, visit.catalog, unfinished[ord(key) - ord("a")].id)
        if saved:
            sit_down(visit, resume_session(store, saved))


def show_report(title: str, visit: Visit) -> None:
    """Show the bank, the statistics or the history."""
    from upcard.ui.history import listing

    store, style = open_store(create=False), visit.front.style
    damaged: list[int] = []
    if title == "Bank":
        with reading(store):
            lines = reports.bank_page(store, style)
    elif title == "Stats":
        names = reports.counted_players(store, visit.catalog, None, damaged)
        with reading(store):
            lines = reports.stats_page(store, names, style)
        lines += wrap(reports.pushes_unknown(damaged)) if damaged else []
    else:
        found = rounds.history(store, last=HISTORY_LISTED)
        lines = list(listing(rounds.read_rounds(visit.catalog, found, damaged), style, damaged))
        lines += wrap(left_out(store, "round", damaged)) if damaged else []
    visit.front.show(title, lines)


REPORTS: list[Entry] = [
    (option, partial(show_report, option.title))
    for option in [
        Option("b", "Bank", "everybody's cash and debt"),
        Option("s", "Stats", "results, streaks and net worth"),
        Option("h", "History", "the latest rounds"),
    ]
]
