"""What the drills and the daily have in common: the cards, and the question of the best move."""

from collections.abc import Callable, Sequence

from upcard.blackjack.display.hands import boxes
from upcard.blackjack.display.questions import MOVES
from upcard.blackjack.display.wording import show_card, show_hand
from upcard.core.game import RuleSet
from upcard.core.page import Page, Picture
from upcard.core.questions import NO, YES, Choice, Question
from upcard.core.study import Mark, Problem, Setting
from upcard.text.paint import text

ANSWERS = [
    *MOVES,
    Choice("insure", "y", "take insurance", words=(*YES, "insure")),
    Choice("decline", "n", "decline insurance", words=(*NO, "decline")),
]
UNCOVERED = 3  # A hand of more cards than this overlaps.


def row_of_cards(cards: list[str], style: str) -> Picture:
    """Return some cards side by side."""
    return Picture([boxes(cards, 3, False, style)])


def table_picture(hand: list[str], up: str, style: str) -> Picture:
    """Return a hand beside the dealer's, as the table draws them."""
    yours = [text("You"), *boxes(hand, 3, len(hand) > UNCOVERED, style)]
    dealers = [text("Dealer"), *boxes([up, ""], 3, False, style)]
    return Picture([yours, dealers])


def in_words(hand: list[str], up: str, style: str) -> str:
    """Return a hand and an up card."""
    return f"{show_hand(hand, style)} against {show_card(up, style)}"


def move_problem(
    setting: Setting[RuleSet],
    hand: list[str],
    up: str,
    legal: Sequence[str],
    mark: Callable[[str], Mark],
    given: Page = (),
) -> Problem:
    """Return the problem of what to do with a hand, perhaps under something that is given."""
    position = list(given)
    if setting.has_pictures:
        position.append(table_picture(hand, up, setting.style))
    choices = [answer._replace(offered=answer.move in legal) for answer in ANSWERS]
    prompt = f"What is best with {in_words(hand, up, setting.style)}?"
    return Problem(position, Question(prompt, choices), mark)
