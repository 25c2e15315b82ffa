"""A visit to the menu: what all its parts work with, and how each of them starts a game."""

from typing import NamedTuple

from upcard.core.errors import Refusal
from upcard.core.front import Front
from upcard.core.game import Catalog
from upcard.core.names import DEFAULT_NAME
from upcard.core.page import Page, Paragraph
from upcard.engine import table as tables
from upcard.engine.table import Table
from upcard.learn.tutor import Tuition, new_tuition
from upcard.store import games
from upcard.store.database import Store, left_out, open_store
from upcard.store.session import Session, resume_session
from upcard.ui import ending, summaries
from upcard.ui.asking import Sit
from upcard.ui.summaries import welcome


class Visit(NamedTuple):
    """What the parts of the menu work with."""

    front: Front
    sit: Sit
    catalog: Catalog
    save: bool
    last: Table | None  # The game that was started last.


def first_person(table: Table | None) -> str:
    """Return the name in the first seat of a game."""
    return tables.names(table)[0] if table else DEFAULT_NAME


def damage_notes(store: Store, kind: str, damaged: list[int]) -> Page:
    """Return word of the games or the rounds that a list leaves out, if it leaves any."""
    return [Paragraph(left_out(store, kind, damaged))] if damaged else []


def carry_on(visit: Visit, game_id: int) -> Session:
    """Return a game's session. It is read again, since another window may have played on."""
    store = open_store()
    saved = games.find_game(store, visit.catalog, game_id)
    if saved is None or saved.finished:
        raise Refusal(f"Game {game_id} has been finished in another window.")
    return resume_session(store, saved)


def sit_down(visit: Visit, session: Session, tuition: Tuition | None = None) -> None:
    """Play a game, and show how it stands before the menu covers it."""
    welcome(session, visit.catalog)
    tuition = tuition or new_tuition()
    visit.sit(session, tuition)
    front, book = visit.front, tuition["gradebook"]
    if front.flash:
        page = ending.final_page(session, book, front.style)
    else:  # Line mode has already said the grade.
        page = summaries.scoreboard(session["table"], front.style)
    ending.show_ending(front, session, book, visit.catalog, page)
