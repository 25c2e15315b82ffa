"""Line mode: a question, a typed answer, and sentences that say what happened."""

import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any, TextIO

from upcard.core.display import Page
from upcard.core.errors import Refusal, listed, nearest, quoted
from upcard.core.game import NOBODY
from upcard.core.interrupts import looking_for_ctrl_c
from upcard.core.questions import COMMANDS, tidy
from upcard.draw.text import columns, output_style, say, terminal_columns, width, wrap
from upcard.engine import table as tables
from upcard.engine.rulesets import in_brief
from upcard.engine.table import Table, Turn
from upcard.store.session import Session
from upcard.ui import asking, coaching, pages
from upcard.ui.front import Front, Option, read_typed

CHUNK = 4096
MOST_NAMED = 20  # Keys that a refusal lists.
REMINDERS = dict.fromkeys(("hand", "rack", "cards"), "hand")  # The full screen has no need of it.

# Where a line cannot be drawn over, progress gets a new one, but only every few seconds.
PROGRESS_EVERY = 8
PROGRESS_DUE: dict[str, float] = {}


def line_front(style: str) -> Front:
    """Return line mode as the menu uses it."""
    return Front(style, partial(pick, style), ask, show, progress, partial(sit, style))


def read_typed_line(source: TextIO) -> str:
    """Read a line, or "" at the end. Of an endless one, only enough is kept to refuse it."""
    with looking_for_ctrl_c():
        line = rest = source.readline(CHUNK)
        while len(rest) == CHUNK and not rest.endswith("\n"):
            rest = source.readline(CHUNK)
            line = (line + rest).strip()[:CHUNK]
    return line


def read_line(prompt: str) -> str:
    """Ask, and return the line that is typed. The end of input is an EOFError."""
    if 0 < (room := terminal_columns()) < width(prompt):
        *above, last = wrap(prompt, columns=room)
        prompt = "\n".join([*above, f"{last} "])
    print(prompt, end="", flush=True)
    line = read_typed_line(sys.stdin)
    if not line or not (sys.stdin.isatty() and sys.stdout.isatty()):
        print()  # No terminal showed the Enter.
    if not line:
        raise EOFError
    return line


def sit(style: str, session: Session) -> None:
    """Play a game until it ends, or the players quit, or the input does."""
    table = session["table"]
    say(wrap(f"{pages.title(table['ruleset'])}. Type help at any prompt."))
    say(wrap(f"The rules: {brief}.") if (brief := in_brief(table["ruleset"])) else [])
    if session["store"] is None:
        say(["This is practice: nothing is saved to the bank."])
    say(line for notice in session["notices"] for line in wrap(notice))
    if table["round"]:
        recap(session, style)
    try:
        while not tables.is_ended(table):
            if tables.actor(table) == NOBODY and (table["rounds_left"] or not table["round"]):
                report(table, "again", coaching.advance(session, "again", style), style)
            else:
                take_answer(session, style)
    except KeyboardInterrupt:
        coaching.stop_judging(session)
        say(["", *pages.parting(session)])
        raise
    except EOFError:
        coaching.await_grade(session, progress)
        say(coaching.grade(session, style) + pages.parting(session))
        raise
    coaching.await_grade(session, progress)
    say(coaching.grade(session, style) + pages.parting(session))


def recap(session: Session, style: str) -> None:
    """Remind the players where a resumed game stands."""
    table = session["table"]
    display, asked = tables.game_of(table).display, asking.ask(table, style)
    print(f"Game {session['game_id']} is resumed.\n\nRound {table['round']}")
    say(pages.sentences(table, tables.events(table)[-display.most_retold :], style))
    say(["", *pages.scoreboard(table, style)])
    if (secrets := display.secrets) and asked.seat is not None and not asked.question.situation:
        say(["", f"{asked.name}'s {secrets.name}: {secrets.cards(asked.view, style)}"])


def take_answer(session: Session, style: str) -> None:
    """Ask until there is a move, and make it. Quitting is the same as the end of input."""
    table = session["table"]
    say(asking.ask(table, style).question.situation)
    cards_before = own_cards(table, style)
    while True:
        asked = asking.ask(table, style)  # Anew, since another table may have changed the money.
        try:
            answer = read_line(asking.line_prompt(asked, style))
            if command := (COMMANDS | REMINDERS).get(tidy(answer)):
                say(page(session, asked, command, style))
                continue
            move = asking.read_move(asked, answer)
            turn = coaching.advance(session, move, style)
            break
        except Refusal as refusal:
            say(wrap(str(refusal)))
    if move != "again" and not turn.record and (cards := own_cards(table, style)) != cards_before:
        say([*pages.sentences(table, turn.events[:1], style), cards])
        turn = turn._replace(events=turn.events[1:])
    report(table, move, turn, style)


def own_cards(table: Table, style: str) -> str:
    """Return the sentence for a lone player's hidden cards, which no event tells them."""
    secrets = tables.game_of(table).display.secrets
    if secrets and len(tables.people(table)) == 1:
        return f"Your {secrets.name} is now {secrets.cards(tables.view(table, 0), style)}"
    return ""


def page(session: Session, asked: asking.Asked, command: str, style: str) -> list[str]:
    """Return what one of the commands that work at every prompt shows."""
    table = session["table"]
    if command == "quit":
        raise EOFError
    if command == "tutor":
        return coaching.switch_tutor(session)
    if command == "rules":
        return pages.rules_page(table["ruleset"])
    if command == "hand":
        return tables.game_of(table).display.reminder(asked.view, style)
    if command == "score":
        return pages.scoreboard(table, style)
    return asking.hint(session, asked) if command == "hint" else asking.line_help(asked.question)


def report(table: Table, move: str, turn: Turn, style: str) -> None:
    """Say all that came of a move."""
    if move == "again":
        print(f"\nRound {table['round']}")
    say(pages.sentences(table, turn.events, style))
    if turn.fault:
        raise Refusal(turn.fault)
    if turn.record or (move != "stop" and tables.is_ended(table)):
        say(["", *pages.scoreboard(table, style), ""])


def ask(lines: Page, question: str, default: str, read: Callable[[str], Any]) -> Any:
    """Ask until `read` takes the answer, and return what it made of it, or None for quit."""
    prompt = f"{question} " + (f"(Enter for {default}) " if default else "")
    return insist(lines, prompt, lambda text: read_typed(text, default, read))


def insist(lines: Page, prompt: str, read: Callable[[str], Any]) -> Any:
    """Say some lines, and repeat a prompt until `read` takes the answer."""
    say(lines)
    while True:
        try:
            return read(read_line(prompt))
        except Refusal as refusal:
            say(wrap(str(refusal)))


def pick(style: str, title: str, lines: Page, options: list[Option]) -> str | None:
    """List some options, and return the key of the one that is chosen, or None for quit.

    One without a key is given a number to type, and comes back as # and its index.
    """
    taken = {each.key for each in options}
    free = (str(number) for number in count(1) if str(number) not in taken)
    numbers = {at: next(free) for at, each in enumerate(options) if each.offered and not each.key}
    options = [each._replace(key=numbers.get(at, each.key)) for at, each in enumerate(options)]
    rows = [[f"  {each.key}", each.title, each.about] for each in options if each.offered]
    listing = columns([["", "", ""], *rows], "<<<", style)[-len(rows) :]
    groups = [[f"{each.group}:"] * bool(each.group) for each in options if each.offered]
    listing = [line for head, row in zip(groups, listing, strict=True) for line in [*head, row]]
    key: str | None = insist(
        ["", title, *lines, *listing], "Your choice, or q? ", partial(read_option, options)
    )
    return next((f"#{at}" for at, number in numbers.items() if number == key), key)


def read_option(options: list[Option], text: str) -> str | None:
    """Return the key of the option that an answer names, or None for quit."""
    answer = tidy(text)
    names = option_names(options)
    keys = {word: each.key for word, each in names.items() if each.offered}
    command = COMMANDS.get(answer)
    if command == "quit" or answer in keys:
        return None if command == "quit" else keys[answer]
    shown = [each.key for each in options if each.offered]
    choices = f"Type {listed([*shown, 'q'])}."
    if len(shown) > MOST_NAMED:
        choices = "Type what is at the start of a line, or q."
    if not answer or command == "help":
        raise Refusal(choices)
    if command or (len(answer) > 1 and answer in names):
        raise Refusal(f"You cannot choose {answer} here. {choices}")
    raise Refusal(f"{quoted(answer)} is not one of the choices. {choices}{nearest(answer, keys)}")


def option_names(options: list[Option]) -> dict[str, Option]:
    """Return the option that each answer names. A key wins over a title, which may be a name.

    What a title has in brackets may be left out, unless that is all that tells it from another.
    """
    short = [tidy(each.title.split(" (")[0]) for each in options]
    names = {
        word: each for word, each in zip(short, options, strict=True) if short.count(word) == 1
    }
    names |= {word: each for each in options for word in (tidy(each.title), *each.words)}
    return names | {each.key: each for each in options if each.key}


def show(title: str, lines: Page) -> None:
    """Print a page."""
    say(["", title, *lines])


def progress(title: str, done: int, total: int) -> None:
    """Show how far some long work has got, on standard error so that no result is mixed with it."""
    line = f"{title}: {done:,} of {total:,}. Ctrl-C stops here."
    line = line[: terminal_columns() - 1] if terminal_columns() else line  # Or it would pile up.
    now = time.monotonic()
    if sys.stderr.isatty() and output_style() != "words":
        # The cursor goes back to the start, so whatever is printed next covers this.
        print(" " * len(line) if done == total else line, end="\r", file=sys.stderr, flush=True)
    elif done < total and now >= PROGRESS_DUE.setdefault(title, now + PROGRESS_EVERY / 4):
        PROGRESS_DUE[title] = now + PROGRESS_EVERY
        print(line, file=sys.stderr, flush=True)
