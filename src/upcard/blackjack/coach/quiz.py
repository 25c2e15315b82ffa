"""What the drills and the daily have in common: the cards, the question and the score."""

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from upcard.blackjack.display.hands import boxes
from upcard.blackjack.display.questions import MOVES
from upcard.blackjack.display.wording import show_card, show_hand
from upcard.core.front import Front
from upcard.core.page import Line, Page
from upcard.core.questions import NO, YES, Choice
from upcard.store import learning
from upcard.store.database import Store
from upcard.text.paint import beside, text
from upcard.text.widths import wrap
from upcard.ui.front import Option, pick_key

ANSWERS = [
    *MOVES,
    Choice("insure", "y", "take insurance", words=(*YES, "insure")),
    Choice("decline", "n", "decline insurance", words=(*NO, "decline")),
]
UNCOVERED = 3  # More cards than this overlap.


class Learner(NamedTuple):
    """Who is being drilled, and where their answers are kept, if anywhere."""

    name: str
    store: Store | None


def enrolled(name: str, store: Store | None) -> Learner:
    """Return a learner, who is a known player from here on, as if they had sat down at a table.

    So if the name is unknown at a later answer, they have been renamed or removed.
    """
    if store:
        learning.enrol(store, name)
    return Learner(name, store)


def turns(rounds: int | None) -> Iterable[int]:
    """Return how many questions have been asked before each: of so many, or without end."""
    return range(rounds) if rounds else itertools.count()


def tally(name: str, marks: list[bool]) -> str:
    """Return a drill's title, with the score so far."""
    return name + (f": {sum(marks)} of {len(marks)} right" if marks else "")


def keep_mark(learner: Learner, kind: str, right: bool, rules: str = "", spot: str = "") -> None:
    """Store an answer, and perhaps the spot that it was about."""
    if store := learner.store:
        answer = learning.Answer(kind, right, rules, spot)
        learning.add_answer(store, learner.name, "blackjack", answer)


def card_pictures(front: Front, rows: dict[str, list[str]]) -> list[Line]:
    """Return some hands side by side under their titles, as the table draws them, if it can."""
    if not front.flash:
        return []
    blocks = [
        [text(title), *boxes(cards, 3, len(cards) > UNCOVERED and bool(title), front.style)]
        for title, cards in rows.items()
    ]
    return beside(*blocks, gap=4)[not any(rows) :]


def in_words(front: Front, hand: list[str], up: str) -> str:
    """Return a hand and an up card."""
    return f"{show_hand(hand, front.style)} against {show_card(up, front.style)}"


def ask_move(
    front: Front, title: str, above: Page, hand: list[str], up: str, legal: Sequence[str]
) -> str | None:
    """Show some cards under some lines, and return the chosen move, or None to stop."""
    cards = card_pictures(front, {"You": hand, "Dealer": [up, ""]})
    options = [Option(c.key, c.label, "", c.words, c.move in legal) for c in ANSWERS]
    question = wrap(f"What is best with {in_words(front, hand, up)}?")
    key = pick_key(front, title, [*above, *cards, *question], options)
    return next((choice.move for choice in ANSWERS if choice.key == key), None)
