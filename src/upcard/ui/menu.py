"""The menu that `upcard` alone opens. It is written once, for line mode and the full screen."""

from functools import partial

from upcard.catalog import GAMES
from upcard.core.errors import Refusal
from upcard.core.names import DEFAULT_NAME, parse_names
from upcard.draw.text import clip, wrap
from upcard.engine import computers
from upcard.engine import table as tables
from upcard.engine.rulesets import BASES, RuleSet, label, load_rules
from upcard.engine.table import Table, new_table
from upcard.store import games, rounds
from upcard.store.database import open_store, reading
from upcard.store.session import Session, new_session, resume_session
from upcard.ui import pages, reports
from upcard.ui.front import Front, Option

BASE_KEYS = {str(number): name for number, name in enumerate(BASES, start=1)}
LEVEL_OPTIONS = [
    Option("m", "medium", "fills each slot with a card that belongs there"),
    Option("e", "easy", "tosses a coin for every choice"),
    Option("x", "expert", "weighs every way to finish its rack"),
]
PROGRAM_OPTIONS = [
    Option("1", "Solo Blackjack", "solo_blackjack.py"),
    Option("2", "Blackjack table", "table_blackjack.py"),
    Option("3", "Rack-O", "racko.py"),
]
MOST_LISTED = 9
HISTORY_LISTED = 100


def run_menu(front: Front, save: bool) -> str | None:
    """Offer the games and the reports until the player quits, or picks a classroom program.

    Such a program needs the ordinary screen, so the name of its rules is given to the caller.
    """
    while True:
        last, unfinished = remembered() if save else (None, [])
        key = front.pick("Upcard", [], options(last, unfinished, save))
        try:
            if key is None:
                return None
            if key in BASE_KEYS:
                play_new(front, set_up(front, load_rules(None, BASE_KEYS[key]), last), save)
            elif key == "f":
                question = "Which TOML file? There are two in the examples folder."
                if ruleset := front.ask(["House rules"], question, "", partial(load_rules, None)):
                    play_new(front, set_up(front, ruleset, last), save)
            elif key == "p" and last:
                play_new(front, same_again(last), save)
            elif key == "r":
                resume(front, unfinished)
            elif key == "l":
                if chosen := front.pick("Classroom programs", [], PROGRAM_OPTIONS):
                    return ["classic", "table", "simple"][int(chosen) - 1]
            elif key == "c":
                coach(front, last, save)
            else:
                show_report(front, key)
        except Refusal as refusal:
            front.show("That cannot be done", wrap(str(refusal)))


def remembered() -> tuple[Table | None, list[games.SavedGame]]:
    """Return the game that was started last, and the latest unfinished ones."""
    store = open_store(create=False)
    with reading(store):
        last = games.newest_game(store)
        return last.table if last else None, games.unfinished_games(store, MOST_LISTED)


def options(last: Table | None, unfinished: list[games.SavedGame], save: bool) -> list[Option]:
    """Return what the menu offers. What a returning player most likely wants comes first."""
    offered = []
    if unfinished:
        title = f"Resume ({len(unfinished)})" if unfinished[1:] else "Resume"
        offered.append(Option("r", title, clip(pages.game_summary(unfinished[0].table), 52)))
    if last:
        about = f"{', '.join(tables.names(last))}: {label(tables.ruleset_of(last))}"
        offered.append(Option("p", "Play again", clip(about, 52)))
    offered += [
        Option(key, BASES[name].title, BASES[name].about) for key, name in BASE_KEYS.items()
    ]
    offered.append(Option("f", "House rules", "either game, by the rules in a file"))
    offered.append(Option("c", "Coach", "Blackjack charts, odds, drills and review"))
    offered.append(Option("l", "Classroom", "each game as one small program to learn from"))
    if save:
        offered += [
            Option("b", "Bank", "everybody's cash and debt"),
            Option("s", "Stats", "results, streaks and net worth"),
            Option("h", "History", "the latest rounds"),
        ]
    return offered


def everybody(table: Table) -> list[str]:
    """Return the people who sat down to a game, those who have since left too."""
    return [name for name in tables.names(table) if name not in table["computers"]]


def same_again(last: Table) -> Table:
    """Return a new game with the rules, the players and the bets of the last one."""
    specs = [computers.parse_spec(spec, last["game"]) for spec in last["computers"].values()]
    table = new_table(tables.ruleset_of(last), everybody(last), specs)
    if last["game"] == "blackjack":
        for new, old in zip(
            table["before"]["players"], tables.view(last, None)["scores"], strict=True
        ):
            new["last_bet_cents"] = old["last_bet_cents"]
    return table


def set_up(front: Front, ruleset: RuleSet, last: Table | None) -> Table | None:
    """Ask who plays, and return the new game, or None if the player backs out."""
    base = ruleset.base
    seats = ruleset.rules.get("seats", 4)
    usual = ", ".join((everybody(last) if last else [DEFAULT_NAME])[:seats])
    question = "Your name?" if seats == 1 else f"Who plays? Up to {seats} names, with commas."
    people = front.ask([BASES[base].title], question, usual, partial(read_people, ruleset))
    if people is None:
        return None
    if BASES[base].game != "racko" or len(people) > 1:
        return new_table(ruleset, people, [])
    key = front.pick("Your opponent", [], LEVEL_OPTIONS)
    levels = [option.title for option in LEVEL_OPTIONS if option.key == key]
    return new_table(ruleset, people, levels) if levels else None


def read_people(ruleset: RuleSet, text: str) -> list[str]:
    """Return the names in an answer, if there are seats for them."""
    people = parse_names(text)
    if len(people) > 1:
        GAMES[BASES[ruleset.base].game].opening(ruleset.rules, people, [])
    return people


def play_new(front: Front, table: Table | None, save: bool) -> None:
    """Play a new game, if one was set up."""
    if table:
        play(front, new_session(table, open_store() if save else None))


def play(front: Front, session: Session) -> None:
    """Play a game, and show how it ended before the menu covers it."""
    front.play(session)
    front.show("Final score", pages.scoreboard(tables.view(session["table"], None), front.style))


def resume(front: Front, unfinished: list[games.SavedGame]) -> None:
    """Carry on an unfinished game, asking which if there are several."""
    listed = [
        Option(
            chr(ord("a") + place),
            f"Game {game.id}, {reports.when(game.played_at)}",
            clip(pages.game_summary(game.table), 44),
        )
        for place, game in enumerate(unfinished)
    ]
    key = front.pick("Unfinished games", [], listed) if len(listed) > 1 else "a"
    if key:
        store = open_store()
        with reading(store):
            saved = games.find_game(store, unfinished[ord(key) - ord("a")].id)  # As it is by now.
        if saved:
            play(front, resume_session(store, saved))


def coach(front: Front, last: Table | None, save: bool) -> None:
    """Open the coach, for the rules and the first player of the last game of Blackjack."""
    from upcard.blackjack.coach.menu import run_coach

    played = tables.ruleset_of(last) if last and last["game"] == "blackjack" else None
    name = everybody(last)[0] if last else DEFAULT_NAME
    run_coach(front, played or load_rules("blackjack", None), name, save)


def show_report(front: Front, key: str) -> None:
    """Show the bank, the statistics or the history."""
    from upcard.ui.history import listing

    store = open_store(create=False)
    with reading(store):
        if key == "b":
            title, lines = "Bank", reports.bank_page(store, front.style)
        elif key == "s":
            names = reports.chosen_players(store, None)
            title, lines = "Stats", reports.stats_page(store, names, front.style)
        else:
            found = rounds.history(store, last=HISTORY_LISTED)
            title, lines = "History", list(listing(store, found, front.style))
    front.show(title, lines)
