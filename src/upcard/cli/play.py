"""Starting a game from the command line, and the command that resumes one."""

import os
from collections.abc import Callable
from typing import Any

import click

from upcard.catalog import GAMES
from upcard.cli import options
from upcard.cli.options import Command
from upcard.core.errors import Failure, Refusal
from upcard.core.game import RuleSet
from upcard.core.names import DEFAULT_NAME, parse_names
from upcard.draw.text import output_style, say
from upcard.engine.table import new_table
from upcard.store import games
from upcard.store.database import open_store, reading
from upcard.store.session import (
    Session,
    append_to,
    new_session,
    note_stakes_elsewhere,
    resume_session,
)
from upcard.ui import reports


def sitting_options() -> Callable[[Command], Command]:
    """Return the options of any game, new or resumed."""
    return options.together(
        click.option("--rounds", type=options.COUNT, metavar="N", help="End after N rounds."),
        click.option("--record", metavar="FILE", help="Add each round to FILE, as JSON."),
        options.plain_option,
    )


def new_game_options(game: str) -> Callable[[Command], Command]:
    """Return the options of a new game."""
    return options.together(
        options.rules_options(game),
        options.list_option(
            "--players", ",", metavar="Ann,Bo", help="The people who play, in seat order."
        ),
        options.seed_option,
        options.list_option(
            "--deck", " ", metavar="CARDS", help="The first cards to come out, in order."
        ),
        options.save_option(
            "Whether it is saved. With --seed or --deck it is not, unless you ask."
        ),
        sitting_options(),
        click.option(
            "--classroom", is_flag=True, help="Run the one-file program for a first course."
        ),
    )


@click.command()
@click.argument("game_id", metavar="[ID]", type=options.COUNT, required=False)
@click.option("--list", "as_list", is_flag=True, help="Only list the unfinished games.")
@sitting_options()
def resume(game_id: int | None, as_list: bool, **given: Any) -> None:
    """Carry on the latest unfinished game, or game ID.

    A game that was started with --rounds still ends when it would have. With --rounds here, it
    ends after that many more, counting one that is under way.
    """
    store = open_store(create=False)
    with reading(store):
        if as_list:
            say(reports.unfinished(games.unfinished_games(store, GAMES), output_style()))
            return
        if game_id:
            saved = games.find_game(store, GAMES, game_id)
        else:
            saved = next(iter(games.unfinished_games(store, GAMES, most=1)), None)
    if saved:
        session = resume_session(store, saved, given["rounds"], checked(given["record"]))
        sit_down(session, given)
    elif game_id:
        raise Refusal(
            f"There is no game {game_id}. upcard resume --list shows the unfinished ones."
        )
    else:
        print("There is nothing to resume.")


def read_players(players: str | None) -> list[str]:
    """Return the people whom --players names."""
    return [DEFAULT_NAME] if players is None else parse_names(players)


def checked(record_path: str | None) -> str | None:
    """Return the path of --record, once it is known that it can be written."""
    if record_path is not None:
        try:
            append_to(record_path, "\n" if lacks_line_end(record_path) else "")
        except Failure as failure:
            raise Refusal(f"--record: {failure}") from None
    return record_path


def lacks_line_end(path: str) -> bool:
    """Return whether a file stops in mid-line, as an editor may leave it."""
    if not (os.path.isfile(path) and os.path.getsize(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as file:
        file.seek(-1, os.SEEK_END)
        return file.read() != b"\n"


def start(ruleset: RuleSet, people: list[str], specs: list[str], given: dict[str, Any]) -> None:
    """Play a new game. Everything is checked before anything is stored."""
    table = new_table(ruleset, people, specs, given["seed"], given["deck"] or "", given["rounds"])
    record_path = checked(given["record"])
    is_practice = given["seed"] is not None or given["deck"] is not None
    save = not is_practice if given["save"] is None else given["save"]
    session = new_session(table, open_store() if save else None, record_path)
    sit_down(session, given)


def sit_down(session: Session, given: dict[str, Any]) -> None:
    """Play in whichever mode suits the terminal and the options."""
    note_stakes_elsewhere(session, GAMES)
    with options.open_front(given["plain"]) as front:
        front.sit(session)
