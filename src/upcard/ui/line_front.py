"""Line mode as a Front, with its way to show a position outside any game: in sentences."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from upcard.core.errors import Refusal
from upcard.core.front import Board, Front
from upcard.core.page import Page
from upcard.core.positions import Mark, Position, verdict
from upcard.core.questions import COMMANDS, Choice, Question, offered, tidy
from upcard.core.words import listed
from upcard.text.output import say
from upcard.ui import asking, line, line_menus
from upcard.ui.asking import Sit


def line_front(style: str) -> tuple[Front, Sit]:
    """Return line mode as the menu uses it."""
    front = Front(
        style,
        pick=line_menus.pick,
        ask=line_menus.ask,
        show=line_menus.show,
        progress=line.progress,
        pose=partial(pose, style),
        tell=tell,
        look=partial(look, style),
    )
    return front, partial(line.sit, style)


def in_words(position: Position | Page, style: str) -> Page:
    """Return a position in sentences, none of them twice."""
    if isinstance(position, Position):
        cards = position.display.reminder(position.view, style)
        return [*position.given, *(part for part in cards if part not in position.given)]
    return position


def pose(style: str, board: Board, question: Question, take: Callable[[str], Any]) -> Any:
    """Ask until `take` accepts a move. Return what it made of it, or None for quit."""
    asked = asking.asked_at(board.position, question)
    told = in_words(board.position, style)
    say(["", board.title, *board.note, *told])

    def read(text: str) -> Any:
        command = (COMMANDS | line.REMINDERS).get(tidy(text))
        if command == "quit":
            return None
        if command == "hand":
            say(told)
        elif command == "help":
            say(asking.about(question))
        elif command:
            raise Refusal(f"You can type {command} only during a game. Answer, or type q to stop.")
        else:
            return take(asking.read_move(asked, text))
        raise Refusal("Answer the question, or type q to stop.")

    if isinstance(board.position, Position):
        prompt = asking.line_prompt(asked, style)
    elif labels := [each.label for each in offered(question)]:
        prompt = f"{question.prompt} ({listed(labels)}) "
    else:
        prompt = f"{question.prompt} "
    return line.insist([], prompt, read)


def tell(_board: Board, mark: Mark) -> bool:
    """Print a verdict, right under the position that it is about, and then what came of it."""
    say([*verdict(mark), *mark.outcome])
    return True


def look(style: str, board: Board, choices: Sequence[Choice]) -> str | None:
    """Print a board, and return the move of the choice that is typed, or None for quit."""
    moves: dict[str, str | None] = {"q": None, "quit": None}
    ways = []
    for each in offered(Question("", choices)):
        words = ["", *each.words] if each.key in ("enter", "right") else [*each.words, each.key]
        moves |= dict.fromkeys(words, each.move)
        ways.append(f"{words[0] or 'Enter'} ({each.label})")
    keys = listed([*ways, "q (stop)"])

    def read(text: str) -> str | None:
        if tidy(text) not in moves:
            raise Refusal(f"Type {keys}.")
        return moves[tidy(text)]

    page = ["", board.title, *in_words(board.position, style), *board.note]
    move: str | None = line.insist(page, f"{keys}? ", read)
    return move
