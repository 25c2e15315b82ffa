"""What a table is asking now, and which move a typed answer means. No rule is decided here."""

import re
from typing import Any, NamedTuple

from upcard.core.errors import Refusal, listed, quoted
from upcard.core.game import NOBODY
from upcard.core.money import bare_amount, parse_money
from upcard.engine import table as tables
from upcard.engine.table import Table

LONGEST_ANSWER = 200

YES_OR_NO = {"yes": True, "y": True, "no": False, "n": False}
COMMANDS = {"?": "help", "q": "quit"} | {
    word: word for word in ("help", "rules", "score", "hint", "quit")
}
LETTERS = {
    "hit": "h",
    "stand": "s",
    "stand low": "l",
    "double": "d",
    "split": "p",
    "surrender": "r",
}
MOVE_WORDS = (
    {move: move for move in LETTERS}
    | {letter: move for move, letter in LETTERS.items()}
    | {"stick": "stand", "stay": "stand", "stick low": "stand low", "stay low": "stand low"}
)

# The moves that yes and no stand for, by the kind of question.
YES_AND_NO_MOVES = {
    "insurance": ("insure", "decline"),
    "take": ("take", "draw"),
    "keep": ("keep", "discard"),
    "call": ("call", "continue"),
    "again": ("again", "stop"),
}
KINDS = {
    "bets": "bet",
    "insurance": "insurance",
    "play": "move",
    "choose": "take",
    "drawn": "keep",
    "taken": "kick",
    "call": "call",
}


class Question(NamedTuple):
    """What a table needs to know next."""

    kind: str  # "again", or one of KINDS.
    name: str  # Who is asked.
    view: Any  # What they may know.


def question(table: Table) -> Question:
    """Return what a table that waits for a person is asking."""
    seat = tables.actor(table)
    if seat == NOBODY:
        view = tables.view(table, None)
        left = [player["name"] for player in view["scores"] if player.get("left")]
        return Question(
            "again", listed([n for n in tables.people(table) if n not in left], "and"), view
        )
    view = tables.view(table, seat)
    kind = "kick" if table["keeping"] else KINDS[view["phase"]]
    return Question(kind, tables.names(table)[seat], view)


def tidy(text: str) -> str:
    """Return an answer without its capitals and stray spaces."""
    if len(text.strip()) > LONGEST_ANSWER:
        raise Refusal(f"Not understood: an answer has {LONGEST_ANSWER} characters at most.")
    return " ".join(text.lower().split())


def read_move(asked: Question, answer: str) -> str:
    """Return the move that a tidy answer means. The game may yet refuse that move."""
    if asked.kind in YES_AND_NO_MOVES and answer in YES_OR_NO:
        return YES_AND_NO_MOVES[asked.kind][not YES_OR_NO[answer]]
    if asked.kind == "kick" and re.fullmatch("[0-9]+", answer):
        return f"swap {int(answer)}"
    if asked.kind == "bet" and answer not in MOVE_WORDS and answer not in YES_OR_NO:
        return read_bet(asked, answer)
    if asked.kind == "move" and answer in MOVE_WORDS:
        return MOVE_WORDS[answer]
    if is_for_another_question(asked, answer):
        raise Refusal(f"Not allowed now: {expected(asked)}.")
    raise Refusal(
        f"Not understood: {quoted(answer) if answer else 'an empty line'}. "
        f"{expected(asked).capitalize()}, or type help."
    )


def read_bet(asked: Question, answer: str) -> str:
    """Return the move for an answer to the question of a bet."""
    if answer == "leave" or answer.replace(" ", "") == "repayall":
        return "leave" if answer == "leave" else "repay all"
    if not answer:
        if not (cents := last_bet(asked)):
            raise Refusal("Not allowed now: you have no last bet to repeat. Type an amount.")
        return f"bet {bare_amount(cents)}"
    verb = next((verb for verb in ("bet", "borrow", "repay") if answer.startswith(verb)), "")
    amount = answer.removeprefix(verb)
    if not amount:
        raise Refusal(f"Not understood: say how much, as in {verb} 10.")
    return f"{verb or 'bet'} {bare_amount(parse_money(amount))}"


def last_bet(asked: Question) -> int:
    """Return the cents that an empty answer would bet, or 0."""
    return int(asked.view["scores"][asked.view["seat"]]["last_bet_cents"])


def is_for_another_question(asked: Question, answer: str) -> bool:
    """Return whether an answer makes sense in this game, though not at this moment."""
    if answer in YES_OR_NO:
        return True
    if asked.view["game"] == "racko":
        return bool(re.fullmatch("[0-9]+", answer))
    money = re.fullmatch(r"leave|(bet|borrow|repay)\b.*|\$?[0-9][0-9,.]*", answer)
    return answer in MOVE_WORDS or bool(money and asked.view["rules"]["betting"])


def expected(asked: Question) -> str:
    """Return what kind of answer a question needs."""
    if asked.kind == "bet":
        return "the bet comes first"
    if asked.kind == "move":
        return "answer " + listed(asked.view["legal_moves"])
    if asked.kind == "kick":
        return "give the number of a card in your rack"
    return "answer yes or no"
