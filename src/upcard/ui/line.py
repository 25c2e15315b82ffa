"""Line mode: a question, a typed answer, and sentences that say what happened."""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TextIO

from upcard.catalog import GAMES
from upcard.core.errors import Refusal, listed, nearest, quoted
from upcard.core.game import NOBODY
from upcard.core.interrupts import looking_for_ctrl_c
from upcard.draw.text import columns, output_style, say, wrap
from upcard.engine import table as tables
from upcard.engine.table import Table, Turn
from upcard.racko.display.wording import show_rack
from upcard.store import session as sessions
from upcard.store.session import Session
from upcard.ui import pages, prompts, questions
from upcard.ui.front import Front, Option, read_typed

CHUNK = 4096
RETOLD = 12  # How many events of a Rack-O round are told again when it is resumed.

# Where a line cannot be drawn over, progress gets a new one, but only every few seconds.
PROGRESS_EVERY = 8
PROGRESS_DUE: dict[str, float] = {}


def line_front(style: str) -> Front:
    """Return line mode as the menu uses it."""
    return Front(style, partial(pick, style), ask, show, progress, partial(play, style))


def read_typed_line(source: TextIO) -> str:
    """Read a line, or "" at the end. Of an endless one, only enough is kept to refuse it."""
    with looking_for_ctrl_c():
        line = rest = source.readline(CHUNK)
        while len(rest) == CHUNK and not rest.endswith("\n"):
            rest = source.readline(CHUNK)
            line = (line + rest).strip()[:CHUNK]
    return line.replace("\ufeff", "")  # PowerShell may begin a pipe with a byte-order mark.


def read_line(prompt: str) -> str:
    """Ask, and return the line that is typed. The end of input is an EOFError."""
    print(prompt, end="", flush=True)
    line = read_typed_line(sys.stdin)
    if not line or not (sys.stdin.isatty() and sys.stdout.isatty()):
        print()  # No terminal showed the Enter.
    if not line:
        raise EOFError
    return line


def play(style: str, session: Session) -> None:
    """Play a game until it ends, or the players quit, or the input does."""
    table = session["table"]
    say(wrap(f"{pages.title(tables.ruleset_of(table))}. Type help at any prompt."))
    if session["store"] is None:
        print("This is practice: nothing is saved to the bank.")
    say(sessions.stakes_elsewhere(session))
    if table["round"]:
        recap(session, style)
    try:
        while not tables.is_ended(table):
            if tables.actor(table) == NOBODY and (table["rounds_left"] or not table["round"]):
                report(table, "again", sessions.play(session, "again"), style)
            else:
                take_answer(session, style)
    except (EOFError, KeyboardInterrupt) as ending:
        say([""] * isinstance(ending, KeyboardInterrupt) + pages.parting(session))
        raise
    say(pages.parting(session))


def recap(session: Session, style: str) -> None:
    """Remind the players where a resumed game stands."""
    table = session["table"]
    view = tables.view(table, None)
    print(f"Game {session['game_id']} is resumed.\n\nRound {table['round']}")
    tell(table, view["events"][-RETOLD:] if table["game"] == "racko" else view["events"], style)
    say(["", *pages.scoreboard(view, style)])
    seat = tables.actor(table)
    if table["game"] == "racko" and seat != NOBODY and tables.view(table, seat)["drawn"]:
        say(prompts.situation(questions.question(table)._replace(kind="take"), style))


def take_answer(session: Session, style: str) -> None:
    """Ask until there is a move, and make it. Quitting is the same as the end of input."""
    table = session["table"]
    asked = questions.question(table)
    say(prompts.situation(asked, style))
    while True:
        try:
            answer = questions.tidy(read_line(prompts.prompt(asked, style)))
            command = questions.COMMANDS.get(answer)
            if command == "quit":
                raise EOFError
            if command:
                say(page(table, asked, command, style))
                continue
            move = questions.read_move(asked, answer)
            turn = sessions.play(session, move)
            break
        except Refusal as refusal:
            say(wrap(str(refusal)))
            asked = questions.question(table)  # Another table may have changed the money in it.
    report(table, move, turn, style)


def page(table: Table, asked: questions.Question, command: str, style: str) -> list[str]:
    """Return what one of the commands that work at every prompt shows."""
    if command == "rules":
        return pages.rules_page(tables.ruleset_of(table))
    if command == "score":
        return pages.scoreboard(asked.view, style)
    return pages.hint(asked) if command == "hint" else prompts.help_lines(asked)


def report(table: Table, move: str, turn: Turn, style: str) -> None:
    """Say all that came of a move."""
    if move == "again":
        print(f"\nRound {table['round']}")
    events = turn.events
    if move.startswith("swap") and len(tables.people(table)) == 1 and not turn.record:
        tell(table, events[:1], style)
        print(f"Your rack is now {show_rack(tables.view(table, 0)['rack'], style)}")
        events = events[1:]
    tell(table, events, style)
    if turn.fault:
        raise Refusal(turn.fault)
    if turn.record or (move == "leave" and tables.is_ended(table)):
        say(["", *pages.scoreboard(tables.view(table, None), style), ""])


def tell(table: Table, events: list[Any], style: str) -> None:
    """Print a sentence for each event."""
    names = tables.names(table)
    say(GAMES[table["game"]].tell(event, names, style) for event in events)


def ask(lines: list[str], question: str, default: str, read: Callable[[str], Any]) -> Any:
    """Ask until `read` takes the answer, and return what it made of it, or None for quit."""
    prompt = f"{question} " + (f"(Enter for {default}) " if default else "")
    return insist(lines, prompt, lambda text: read_typed(text, default, read))


def insist(lines: list[str], prompt: str, read: Callable[[str], Any]) -> Any:
    """Say some lines, and repeat a prompt until `read` takes the answer."""
    say(lines)
    while True:
        try:
            return read(read_line(prompt))
        except Refusal as refusal:
            say(wrap(str(refusal)))


def pick(style: str, title: str, lines: list[str], options: list[Option]) -> str | None:
    """List some options, and return the key of the one that is chosen, or None for quit."""
    rows = [["", "", ""]] + [[f"  {each.key}", each.title, each.about] for each in options]
    listing = columns(rows, "<<<", style)[-len(options) :]
    key: str | None = insist(
        ["", title, *lines, *listing], "Your choice, or q? ", partial(read_option, options)
    )
    return key


def read_option(options: list[Option], text: str) -> str | None:
    """Return the key of the option that an answer names, or None for quit."""
    answer = questions.tidy(text)
    keys = {word: each.key for each in options for word in (each.key, plain_title(each))}
    for word in (answer, questions.MOVE_WORDS.get(answer)):  # A drill takes stick for stand.
        if word in keys:
            return keys[word]
    command = questions.COMMANDS.get(answer)
    if command == "quit":
        return None
    choices = f"Type {listed([each.key for each in options] + ['q'])}."
    if not answer or command == "help":
        raise Refusal(choices)
    if command or (len(answer) > 1 and answer in questions.MOVE_WORDS):
        raise Refusal(f"Not allowed now: {answer} is not one of the choices. {choices}")
    raise Refusal(f"Not understood: {quoted(answer)}. {choices}{nearest(answer, keys)}")


def plain_title(option: Option) -> str:
    """Return an option's title as it is typed: "resume" for "Resume (2)"."""
    return option.title.lower().split(" (")[0]


def show(title: str, lines: list[str]) -> None:
    """Print a page."""
    say(["", title, *lines])


def progress(title: str, done: int, total: int) -> None:
    """Show how far some long work has got, on standard error so that no result is mixed with it."""
    line = f"{title}: {done:,} of {total:,}. Ctrl-C stops here."
    now = time.monotonic()
    if sys.stderr.isatty() and output_style() != "words":
        # The cursor goes back to the start, so whatever is printed next covers this.
        print(" " * len(line) if done == total else line, end="\r", file=sys.stderr, flush=True)
    elif done < total and now >= PROGRESS_DUE.setdefault(title, now + PROGRESS_EVERY / 4):
        PROGRESS_DUE[title] = now + PROGRESS_EVERY
        print(line, file=sys.stderr, flush=True)
