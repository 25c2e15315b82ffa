"""Starting a game from the command line, and the command that resumes one."""

import os.path
import sys
from collections.abc import Callable
from typing import Any

import click

from upcard.catalog import GAMES
from upcard.cli import options
from upcard.cli.options import Command
from upcard.core.errors import Refusal
from upcard.core.game import RuleSet
from upcard.core.names import DEFAULT_NAME, parse_names
from upcard.core.page import Page
from upcard.core.words import plural, printable
from upcard.engine.record import to_line
from upcard.engine.table import game_of, new_table
from upcard.learn import grading
from upcard.learn.tutor import new_tuition, renewed
from upcard.store import games, recording, rounds
from upcard.store.abandon import abandon_game
from upcard.store.database import Store, fail_if_left_out, left_out, open_store
from upcard.store.session import Session, new_session, resume_session
from upcard.text.output import output_style, say
from upcard.ui import ending, reports
from upcard.ui.summaries import parting, welcome

tutor_option = click.option("--tutor", is_flag=True, help="Warn before a costly move is made.")
record_option = click.option(
    "--record",
    callback=lambda _context, _option, path: path and os.path.expanduser(path),
    metavar="FILE",
    help="Add each round to FILE, as JSON.",
)
blackjack_options = options.together(
    options.yardstick_options,
    click.option("--ask-count", is_flag=True, help="Ask for the running count now and then."),
)


def new_game_options(game: str, opponents: str) -> Callable[[Command], Command]:
    """Return the options of a new game, with the usual ones first, given an example's opponents."""
    return options.together(
        options.list_option(
            "--players", ",", metavar="Ann,Bo", help="The people who play, in seat order."
        ),
        options.opponents_option(game, opponents),
        options.rules_options(game),
        tutor_option,
        click.option("--rounds", type=options.COUNT, metavar="N", help="End after N rounds."),
        options.plain_option,
        options.save_option("Save the game, or not. It is saved unless you give --seed or --deck."),
        options.seed_option,
        options.list_option(
            "--deck", " ", metavar="CARDS", help="The first cards to come out, in order."
        ),
        record_option,
        click.option(
            "--classroom", is_flag=True, help="Run the one-file program for a first course."
        ),
    )


@click.command()
@click.argument("game_id", metavar="[ID]", type=options.COUNT, required=False)
@click.option("--list", "as_list", is_flag=True, help="Only list the unfinished games.")
@click.option("--abandon", is_flag=True, help="End game ID for good, and settle its open hands.")
@tutor_option
@click.option("--rounds", type=options.COUNT, metavar="N", help="End after N more rounds.")
@options.plain_option
@record_option
@blackjack_options
def resume(game_id: int | None, as_list: bool, abandon: bool, **given: Any) -> None:
    """Carry on the latest unfinished game, or game ID.

    A game that was started with --rounds 10 ends after its tenth round, even if it is resumed. To
    change that, give --rounds here. A round that is under way counts as the first of them.
    """
    if abandon and (as_list or given["rounds"] or not game_id):
        raise Refusal(
            "--abandon needs a game's ID, and goes with neither --list nor --rounds.\n"
            "upcard resume --list shows the IDs."
        )
    store = open_store(create=False)
    damaged: list[int] = []
    if as_list:
        unfinished = games.unfinished_games(store, GAMES, damaged)
        if unfinished or not damaged:
            say(reports.unfinished(unfinished))
        fail_if_left_out(store, "game", damaged)
        return
    if game_id:
        saved = games.find_game(store, GAMES, game_id)
    else:
        unfinished = games.unfinished_games(store, GAMES, damaged, most=1)
        saved = unfinished[0] if unfinished else None
    # A game whose last round missed the record file is finished, and so is not resumed.
    latest = saved if saved or game_id else games.last_started(store, GAMES, [])
    path = given["record"]
    added = complete_record(path, store, latest) if latest and path is not None else 0
    if saved and abandon:
        done = abandon_game(open_store(), GAMES, saved.id)
        say(reports.abandoned(saved.id, done, output_style()))
        if path is not None:
            records = [turn.record for turn in done.turns if turn.record]
            recording.append_to(path, "".join(f"{to_line(record)}\n" for record in records))
    elif saved and not (saved.finished and added):
        session = resume_session(open_store(), saved, given["rounds"], path)
        if damaged:
            session["notices"].append(left_out(store, "game", damaged))
        sit_down(session, given)
    elif game_id and not saved:
        raise Refusal(
            f"There is no game {game_id}. upcard resume --list shows the unfinished ones."
        )
    else:
        fail_if_left_out(store, "game", damaged)
        print("There is nothing to resume.")


def complete_record(path: str, store: Store, saved: games.SavedGame) -> int:
    """Add to the file of --record the rounds of a game that it lacks, and return how many."""
    if saved.finished and not recording.can_read(path):
        return 0
    its_own = (
        each for each in rounds.history(store, latest_first=True) if each.game_id == saved.id
    )
    lines = (to_line(played.record) for _, played in rounds.read_rounds(GAMES, its_own, []))
    just_ended = game_of(saved.table).result(saved.table["state"]) is not None
    added = recording.prepare(path, lines, just_ended)
    if added:
        missing = f"{plural(added, 'round')} of game {saved.id}"
        print(f"Added {missing} that {printable(path, 200)} lacked.", file=sys.stderr)
    return added


def read_players(players: str | None) -> list[str]:
    """Return the people whom --players names."""
    return [DEFAULT_NAME] if players is None else parse_names(players)


def start(ruleset: RuleSet, people: list[str], specs: list[str], given: dict[str, Any]) -> None:
    """Play a new game. Everything is checked before anything is stored."""
    table = new_table(ruleset, people, specs, given["seed"], given["deck"] or "", given["rounds"])
    if (record_path := given["record"]) is not None:
        recording.prepare(record_path)
    is_practice = given["seed"] is not None or given["deck"] is not None
    save = not is_practice if given["save"] is None else given["save"]
    session = new_session(table, open_store() if save else None, record_path)
    sit_down(session, given)


def sit_down(session: Session, given: dict[str, Any]) -> None:
    """Play in whichever mode suits the terminal and the options."""
    welcome(session, GAMES)
    chosen = options.chosen_yardstick(given.get("against"), given.get("system"))
    tuition = new_tuition(given["tutor"], chosen)
    farewell: Page = []
    try:
        with options.open_front(given["plain"]) as (front, sit):
            if given.get("ask_count"):
                from upcard.learn.drills import table_quiz

                tuition["quiz"] = table_quiz(front, session["table"]["ruleset"])
                if tuition["quiz"] is None:
                    raise Refusal("Only Blackjack has a count to ask for.")
            while True:
                sit(session, tuition)
                book = tuition["gradebook"]
                if not front.flash:  # Scripts rely on line mode's questions, so it asks no more.
                    farewell = ending.last_words(session, book, front.style)
                    break
                standings = ending.results(session, book, front.style, in_full=False)
                farewell = [*standings, *parting(session)]
                if not ending.show_ending(front, session, book, GAMES):
                    break
                session, tuition, farewell = ending.rematch(session), renewed(tuition), []
                welcome(session, GAMES)
    finally:
        say(farewell)
        if session["store"] and grading.has_mistakes(tuition["gradebook"]):
            say([grading.RETRY_COMMAND])
