"""A question as data, and which move a typed answer means.

Line mode, the keys of the full screen and the help all read the same question.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from upcard.core.errors import Refusal
from upcard.core.words import capital, listed, quoted

LONGEST_ANSWER = 200
YES, NO = ("yes", "y"), ("no", "n")
COMMANDS = {"?": "help", "q": "quit"} | {
    word: word for word in ("help", "rules", "score", "hint", "tutor", "guide", "quit")
}


class Choice(NamedTuple):
    """An answer that one key gives."""

    move: str
    key: str
    label: str
    help: str = ""
    words: tuple[str, ...] = ()  # What is typed for it in line mode.
    offered: bool = True  # If not, it is still understood, so that the round can say why not.
    then: "Question | None" = None  # On the full screen, the key leads here and makes no move.


class Field(NamedTuple):
    """An answer that is typed, such as an amount."""

    read: Callable[[str], str]  # Returns the move for a tidy answer, or "" if it is not one.
    label: str  # What Enter does.
    help: Sequence[str] = ()
    default: str = ""  # What Enter alone gives, as it is shown.
    picks: Sequence[str] = ()  # The answers that the arrows go through.
    note: str = ""  # What line mode adds to the prompt, having no picture to show it.


class Question(NamedTuple):
    """What one seat is asked. Its prompt comes after the player's name."""

    prompt: str
    choices: Sequence[Choice]
    field: Field | None = None
    expects: str = ""  # How to answer, where there is a field.
    situation: Sequence[str] = ()  # What line mode says first.
    # On the full screen, a digit, an arrow or a click on a pick goes straight to this one's field.
    shortcut: "Question | None" = None


def yes_or_no(prompt: str, yes: tuple[str, str, str], no: tuple[str, str, str]) -> Question:
    """Return a question with two answers, given the move, the label and the help of each."""
    yes_move, yes_label, yes_help = yes
    no_move, no_label, no_help = no
    choices = [
        Choice(yes_move, "y", yes_label, yes_help, YES),
        Choice(no_move, "n", no_label, no_help, NO),
    ]
    return Question(prompt, choices)


def offered(question: Question) -> list[Choice]:
    """Return the choices that are shown."""
    return [choice for choice in question.choices if choice.offered]


def tidy(text: str) -> str:
    """Return an answer without its capitals and stray spaces."""
    if len(text.strip()) > LONGEST_ANSWER:
        raise Refusal(f"An answer can have {LONGEST_ANSWER} characters at most.")
    return " ".join(text.lower().split())


def read_move(question: Question, answer: str, other_answers: str = "yes|no") -> str:
    """Return the move that a tidy answer means. The game may yet refuse that move.

    `other_answers` is a regular expression for what the game's other questions take.
    """
    for choice in question.choices:
        if answer in choice.words:
            return choice.move
    if question.field and (move := question.field.read(answer)):
        return move
    expects = question.expects or "answer " + listed(each.words[0] for each in offered(question))
    if answer in YES + NO or re.fullmatch(other_answers, answer):
        raise Refusal(f"That is for another question. For this one, {expects}.")
    lead = f"{quoted(answer)} is not an answer here. " if answer else ""
    raise Refusal(f"{lead}{capital(expects)}, or type help.")
