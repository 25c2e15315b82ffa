"""The end of a game: the score and the grade, with the mistakes a key away."""

from upcard.core.front import Entry, Front, Menu, giving, run_menu
from upcard.core.game import Catalog
from upcard.core.page import Page
from upcard.engine import table as tables
from upcard.learn import grading
from upcard.learn.grading import Gradebook
from upcard.store.session import Session
from upcard.ui import summaries


def final_page(session: Session, book: Gradebook, style: str) -> Page:
    """Return everybody's score, and each person's grade."""
    return [*summaries.scoreboard(session["table"], style), *grading.grade(book, session, style)]


def retry_entries(
    front: Front, session: Session, book: Gradebook, catalog: Catalog
) -> list[Entry[None]]:
    """Return the line of a menu that brings a game's mistakes back, or none if it had none."""
    if not grading.has_mistakes(book):
        return []
    from upcard.learn.retry import TITLE, retry_reviews

    def retry() -> None:
        retry_reviews(front, book.reviews.values(), session["store"], catalog)

    return [Entry("m", TITLE, "the same cards, with nothing at stake", retry)]


def show_ending(
    front: Front, session: Session, book: Gradebook, catalog: Catalog, page: Page
) -> None:
    """Show a page about a game that has been left, until the players have done with it."""
    title = "The score so far" if tables.can_resume(session["table"]) else "Final score"
    entries: list[Entry[bool | None]] = [*retry_entries(front, session, book, catalog)]
    if entries:
        entries.append(Entry("f", "Finish", "", giving(True)))
    run_menu(front, giving(Menu(title, entries, page, kind="question")))
