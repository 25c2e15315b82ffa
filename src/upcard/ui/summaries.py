"""A game in words, for either screen: its score, its events and its stage."""

from collections.abc import Iterable

from upcard.core.game import NOBODY, AnyEvent
from upcard.core.page import Page
from upcard.core.words import listed, plural
from upcard.engine import table as tables
from upcard.engine.rulesets import base_of
from upcard.engine.table import Table
from upcard.store.session import Session


def scoreboard(table: Table, style: str) -> Page:
    """Return everybody's score."""
    return tables.game_of(table).display.scoreboard(tables.view(table, None), style)


def sentences(table: Table, events: Iterable[AnyEvent], style: str) -> list[str]:
    """Return a sentence for each of some events."""
    tell = tables.game_of(table).display.tell
    names = tables.names(table)
    return [tell(event, names, style) for event in events]


def who_plays_what(table: Table) -> str:
    """Return a game's players and its name."""
    count = len(table["computers"])
    players = [name for name in tables.names(table) if name not in table["computers"]]
    if count:
        players.append("a computer" if count == 1 else f"{count} computers")
    return f"{listed(players, 'and')} at {base_of(table['ruleset']).title}"


def game_summary(table: Table) -> str:
    """Return a saved game in a few words: who plays what, and how far it has got."""
    between = tables.actor(table) == NOBODY
    stage = f"after {plural(table['round'], 'round')}" if between else f"in round {table['round']}"
    return f"{who_plays_what(table)}, {stage}"


def parting(session: Session) -> Page:
    """Return what a player should know on leaving a game."""
    if session["game_id"] and tables.can_resume(session["table"]):
        command = f"upcard resume {session['game_id']}"
        lines = [f"Saved. To carry on, choose Resume in the menu, or run: {command}"]
        if session["record_path"]:
            lines.append("Give it --record again, if later rounds should go to that file too.")
        return lines
    return ["Thanks for playing."]
