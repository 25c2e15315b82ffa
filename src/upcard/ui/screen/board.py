"""A position on the full screen, outside any game: a question on it, its verdict, or a look at it.

It is drawn as scene.py draws a game and answered with the same keys, but nothing gives advice.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from upcard.core.errors import Refusal
from upcard.core.front import Board
from upcard.core.page import Line, Paragraph
from upcard.core.positions import Mark, Position, verdict
from upcard.core.questions import Choice, Question, offered
from upcard.text.cards import LOST, WON, badge
from upcard.text.frame import MORE, SPEED, TOP, Keys, Prompt, footer, frame, prompt_rows, title_bar
from upcard.text.paint import length, sliced, text
from upcard.ui.asking import about, asked_at
from upcard.ui.screen import answers
from upcard.ui.screen.dialogs import indented, without_blanks
from upcard.ui.screen.hearing import SETTLE, hear, key_meant, remark_on
from upcard.ui.screen.keyboard import TAPPING
from upcard.ui.screen.listening import drop_keys, read_at_table, read_key, spend_key, spend_quit
from upcard.ui.screen.mouse import CLICKED
from upcard.ui.screen.scene import (
    READ_ON,
    SKIP,
    Reading,
    Scene,
    down_to_rule,
    new_reading,
    note_rows,
    part_in_view,
    table_picture,
    told_rows,
)
from upcard.ui.screen.terminal import Terminal, show

STOP = ("Esc", "stop")
KEY_NAMES = {"enter": "Enter", "left": "←", "right": "→", "home": "Home", "end": "End"}
GO_ON = Choice("on", "enter", "go on")


class Sight(NamedTuple):
    """What is on the screen."""

    board: Board
    keys: Keys
    prompt: Prompt = Prompt()
    typed: str = ""
    is_right: bool | None = None  # If the note is a verdict.


def judgement(sight: Sight) -> Line:
    """Return the first word of a note on green or on red, if the note judges a move."""
    if sight.board.is_mistake:
        return badge("Mistake", LOST)
    if sight.is_right is None:
        return []
    return badge("Right", WON) if sight.is_right else badge("Wrong", LOST)


def words_of(sight: Sight, columns: int, is_cramped: bool = False) -> list[Line]:
    """Return what is given, and a note. If both cannot be seen at once, a judgement is first."""
    position = sight.board.position
    given = note_rows(position.given, columns) if isinstance(position, Position) else []
    rows = note_rows(sight.board.note, columns)
    if word := judgement(sight):
        rows[0] = word + sliced(rows[0], length(word), length(rows[0]))
    return rows + given if word and is_cramped else given + rows


def table_and_foot(
    style: str, sight: Sight, words: int, rows: int, columns: int
) -> tuple[list[Line], list[Line]]:
    """Return what goes above some rows of words, and what goes under them."""
    position = sight.board.position
    prompt, foot = prompt_rows(sight.prompt, columns), footer(sight.keys, columns)
    if not sight.prompt.words:
        prompt = []
    room = rows - 1 - len(prompt + foot)
    if isinstance(position, Position):
        scene = Scene(position.view, position.seat, typed=sight.typed, takes_clicks=bool(prompt))
        body = table_picture(position.display, style, scene, rows, room - words, columns).lines
        told = max(words, told_rows(rows, room - len(body)))
        return down_to_rule(body, room, told, columns)[: room - min(words, 1)], prompt + foot
    body = indented(["", *position, ""], columns)
    if prompt:  # A page is small, so its question stays close to it.
        body += [*prompt, text("")]
    if len(body) + words > rows - 1 - len(foot):
        body = without_blanks(body)
    return body[-(rows - 1 - len(foot) - min(words, 1)) :], foot


def draw(style: str, sight: Sight, reading: Reading, rows: int, columns: int) -> list[Line]:
    """Return the lines of a screen."""
    words = words_of(sight, columns)
    body, foot = table_and_foot(style, sight, len(words), rows, columns)
    if 1 + len(body + words + foot) > rows:
        sight = sight._replace(keys=[MORE, *sight.keys])
        words = words_of(sight, columns, is_cramped=True)
        body, foot = table_and_foot(style, sight, len(words), rows, columns)
        if reading["top"] and not sight.prompt.words and not judgement(sight):
            body = []  # The table has been seen. Only a question or a verdict needs it in view.
        words = part_in_view(words, reading, rows - 1 - len(body + foot))
        if not reading["following"]:
            sight = sight._replace(keys=[TOP, *sight.keys[1:]])
            _, foot = table_and_foot(style, sight, len(words), rows, columns)
    return frame(title_bar(sight.board.title, [], columns), body + words, foot, rows)


def key_at(terminal: Terminal, sight: Sight, seconds: float | None = None) -> str:
    """Show a screen, and return the next key in lower case. Space reads on in a long note."""
    top = 0
    while True:
        reading = new_reading(top)
        picture = partial(draw, terminal["style"], sight, reading)
        # In a box, a sign may begin an answer, such as a count.
        if isinstance(sight.board.position, Position) and sight.prompt.typed is None:
            key = read_at_table(terminal, picture, seconds, sight.board.saves).lower()
        else:
            key = read_key(terminal, picture, seconds).lower()
        if key.removeprefix(CLICKED) not in READ_ON or reading["following"] < 0:
            return key
        top = reading["following"]


def pose(terminal: Terminal, board: Board, question: Question, take: Callable[[str], Any]) -> Any:
    """Read keys until `take` accepts their move. Return what it made of it, or None for Esc."""
    asked = asked_at(board.position, question)
    draft = answers.new_draft()
    while True:
        is_begun = bool(draft["typed"] or draft["inner"])
        keys = [each for each in answers.keys(asked, draft) if each not in answers.ALWAYS]
        if not any(key == "Esc" for key, _ in keys):
            keys.append(("Esc", "clear") if is_begun else STOP)
        key = key_at(terminal, Sight(board, keys, answers.prompt(asked, draft), draft["typed"]))
        key, is_text, remark = hear(terminal, asked, draft, key)
        if (key == "escape" and not is_begun) or (key == "q" and not is_text):
            spend_quit(terminal)
            return None
        if key in answers.COMMAND_OF and not is_text:
            board = board._replace(note=remark_on(key) or about(question))
            continue
        board = board._replace(note=remark or board.note)
        try:
            if move := answers.read_key(asked, draft, key):
                spend_key(terminal)
                return take(move)
        except Refusal as refusal:
            board = board._replace(note=[Paragraph(str(refusal))])
            draft["typed"] = ""


def look(
    terminal: Terminal, board: Board, choices: Sequence[Choice], is_right: bool | None = None
) -> str | None:
    """Show a board until the key of a choice is pressed. Return its move, or None for Esc."""
    question = Question("", choices)
    keys = [(KEY_NAMES.get(each.key, each.key), each.label) for each in offered(question)]
    moves = {each.key: each.move for each in offered(question)}
    sight = Sight(board, [*keys, STOP], is_right=is_right)
    while True:
        key = key_meant(terminal, question, key_at(terminal, sight))
        if key in ("escape", "q"):
            spend_quit(terminal)
            return None
        if key in ("enter", " ") and (move := moves.get("enter") or moves.get("right")):
            spend_key(terminal)
            return move
        if key in moves:
            return moves[key]


def tell(terminal: Terminal, board: Board, mark: Mark) -> bool:
    """Leave a verdict up until a key, and play out what follows. Return False for Esc."""
    if not look(terminal, board._replace(note=verdict(mark)), [GO_ON], mark.is_right):
        return False
    position = board.position
    if not mark.after or not isinstance(position, Position):
        return True
    views = [frame for view in mark.after for frame in position.display.frames(view)]
    boards = [board._replace(position=position._replace(view=view, seat=None)) for view in views]
    last = boards.pop()._replace(note=mark.outcome)
    pauses = [position.display.pause(view) for view in views[:-1]]
    for each, seconds in zip(boards, pauses, strict=True):
        if seconds and (key := key_at(terminal, Sight(each, [*SKIP, SPEED]), seconds)):
            if key in ("escape", "q"):
                spend_quit(terminal)
                return False
            break
    if any(pauses):  # A key that was meant to skip the wait does nothing more.
        settling = Sight(last, [*SKIP, SPEED])
        show(terminal, partial(draw, terminal["style"], settling, new_reading()))
        try:
            drop_keys(terminal, SETTLE)
        except EOFError:
            return False
        spend_key(terminal, TAPPING)
    return bool(mark.then or look(terminal, last, [GO_ON]))
