"""Line mode: a question, a typed answer, and sentences that say what happened."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any, TextIO

from upcard.core.errors import Refusal
from upcard.core.front import Entry, Menu
from upcard.core.game import NOBODY
from upcard.core.interrupts import looking_for_ctrl_c
from upcard.core.page import Grid, Page, Paragraph, Part
from upcard.core.questions import COMMANDS, tidy
from upcard.core.words import listed, nearest, quoted
from upcard.engine import rule_pages
from upcard.engine import table as tables
from upcard.engine.rulesets import in_brief
from upcard.engine.table import Table, Turn
from upcard.learn import grading, tutor
from upcard.learn.tutor import Tuition
from upcard.store.session import Session
from upcard.text.layout import NO_WINDOW
from upcard.text.output import is_terminal, output_style, say, terminal_columns
from upcard.text.widths import pad, width, wrap
from upcard.ui import asking, ending, summaries
from upcard.ui.asking import read_typed

CHUNK = 4096
LEAST_ABOUT = 24  # Columns that are enough to wrap what is said of an entry beside its title.
MOST_NAMED = 20  # Keys that a refusal lists.
REMINDERS = {"hand": "hand", "rack": "hand", "cards": "hand"}  # The full screen needs none.

# Where a line cannot be drawn over, progress gets a new one, but only every few seconds.
PROGRESS_EVERY = 8
PROGRESS_DUE: dict[str, float] = {}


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
    room = terminal_columns()
    if room and width(prompt) > room:
        *above, last = wrap(prompt, columns=room)
        prompt = "\n".join([*above, f"{last} "])
    print(prompt, end="", flush=True)
    line = read_typed_line(sys.stdin)
    if not line or not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        print()  # No terminal showed the Enter.
    if not line:
        raise EOFError
    return line


def sit(style: str, session: Session, tuition: Tuition) -> None:
    """Play a game until it ends, or the players quit, or the input does."""
    table = session["table"]
    book = tuition["gradebook"]
    say([Paragraph(f"{rule_pages.title(table['ruleset'])}. Type help at any prompt.")])
    if tables.game_of(table).display.guide:
        say([Paragraph("Type guide for the cards to look for.")])
    if brief := in_brief(table["ruleset"]):
        say([Paragraph(f"The rules: {brief}.")])
    say(rule_pages.remarks(table["ruleset"]))
    if session["store"] is None:
        say(["This is practice: nothing is saved to the bank."])
    say(Paragraph(notice) for notice in session["notices"])
    if table["round"]:
        recap(session, style)
    try:
        while not tables.is_ended(table):
            if tables.actor(table) == NOBODY and (table["rounds_left"] or not table["round"]):
                report(table, "again", tutor.advance(session, tuition, "again", style), style)
            else:
                take_answer(session, tuition, style)
    except KeyboardInterrupt:
        grading.stop_judging(book)
        say(["", *summaries.parting(session)])
        raise
    except EOFError:
        grading.await_grade(book, progress)
        say([*ending.parting_grade(session, book, style), *summaries.parting(session)])
        raise
    grading.await_grade(book, progress)


def recap(session: Session, style: str) -> None:
    """Remind the players where a resumed game stands."""
    table = session["table"]
    display = tables.game_of(table).display
    asked = asking.ask(table, style)
    print(f"Game {session['game_id']} is resumed.\n\nRound {table['round']}")
    say(summaries.sentences(table, tables.events(table)[-display.most_retold :], style))
    say(["", *summaries.scoreboard(table, style)])
    if (secrets := display.secrets) and asked.seat is not None and not asked.question.situation:
        say(["", f"{asked.name}'s {secrets.name}: {secrets.cards(asked.view, style)}"])


def take_answer(session: Session, tuition: Tuition, style: str) -> None:
    """Ask until there is a move, and make it."""
    table = session["table"]
    say(asking.ask(table, style).question.situation)
    cards_before = own_cards(table, style)
    while True:
        asked = asking.ask(table, style)  # Anew, since another table may have changed the money.
        try:
            answer = read_line(asking.line_prompt(asked, style))
            if command := (COMMANDS | REMINDERS).get(tidy(answer)):
                say(command_page(session, tuition, asked, command, style))
                continue
            move = asking.read_move(asked, answer)
            turn = tutor.advance(session, tuition, move, style)
            break
        except Refusal as refusal:
            say(tutor.refusal_page(refusal))
    if move != "again" and not turn.record and (cards := own_cards(table, style)) != cards_before:
        say([*summaries.sentences(table, turn.events[:1], style), cards])
        turn = turn._replace(events=turn.events[1:])
    report(table, move, turn, style)


def own_cards(table: Table, style: str) -> str:
    """Return the sentence for a lone player's hidden cards, which no event tells them."""
    secrets = tables.game_of(table).display.secrets
    if secrets and len(tables.people(table)) == 1:
        return f"Your {secrets.name} is now {secrets.cards(tables.view(table, 0), style)}"
    return ""


def command_page(
    session: Session, tuition: Tuition, asked: asking.Asked, command: str, style: str
) -> Page:
    """Return what one of the commands that work at every prompt shows."""
    table = session["table"]
    if command == "quit":
        raise asking.Quit
    if command == "tutor":
        return tutor.switch_tutor(session, tuition)
    if command == "rules":
        return rule_pages.rules_page(table["ruleset"])
    if command == "hand":
        return tables.game_of(table).display.reminder(asked.view, style)
    if command == "score":
        return summaries.scoreboard(table, style)
    if command == "hint":
        return asking.hint(session, tuition, asked)
    if command == "guide":
        return asking.guide_in_words(table, asked)
    return asking.line_help(asked)


def report(table: Table, move: str, turn: Turn, style: str) -> None:
    """Say all that came of a move."""
    if move == "again":
        print(f"\nRound {table['round']}")
    say(summaries.sentences(table, turn.events, style))
    if turn.fault:
        raise Refusal(turn.fault)
    if turn.record or (move != "stop" and tables.is_ended(table)):
        say(["", *summaries.scoreboard(table, style), ""])


def ask(title: str, page: Page, question: str, default: str, read: Callable[[str], Any]) -> Any:
    """Ask until `read` takes the answer, and return what it made of it, or None for quit."""
    prompt = f"{question} " + (f"(Enter for {default}) " if default else "")
    return insist([title, *page], prompt, lambda text: read_typed(text, default, read))


def insist(page: Page, prompt: str, read: Callable[[str], Any]) -> Any:
    """Print a page, and repeat a prompt until `read` takes the answer."""
    say(page)
    while True:
        try:
            return read(read_line(prompt))
        except Refusal as refusal:
            say([Paragraph(str(refusal))])


def pick(menu: Menu[object]) -> int | None:
    """List a menu, and return the place of the entry that is chosen, or None for quit."""
    entries = with_numbers(menu.entries)
    offered = [each for each in entries if each.offered]
    page = ["", menu.title, *menu.above, *listing(offered, output_style(), terminal_columns())]
    place: int | None = insist(page, "Your choice, or q? ", partial(read_choice, entries))
    return place


def with_numbers(entries: Sequence[Entry[object]]) -> list[Entry[object]]:
    """Return some entries, with a number to type for each offered one that has no key."""
    taken = {each.key for each in entries}
    free = (str(number) for number in count(1) if str(number) not in taken)
    return [
        each._replace(key=next(free)) if each.offered and not each.key else each for each in entries
    ]


def listing(entries: list[Entry[object]], style: str, columns: int) -> Page:
    """Return a menu's entries in columns. In a narrow terminal, the keys still stand alone."""
    entries = [each._replace(about=each.about or each.note) for each in entries]
    keys = max(width(each.key) for each in entries)
    titles = max(width(each.title) for each in entries)
    abouts = max(width(each.about) for each in entries)
    under_title = " " * (keys + 4)
    under_about = under_title + " " * (titles + 2)
    columns = columns or NO_WINDOW
    has_room = len(under_about) + min(abouts, LEAST_ABOUT) <= columns
    lines: list[Part] = []
    for each in entries:
        if each.group:
            lines.append(f"{each.group}:")
        lead = f"  {pad(each.key, keys)}  "
        if style == "words":
            lines.append(Grid([], [[each.key, each.title, each.about]], "<<<"))
        elif has_room:
            lines += wrap(f"{lead}{pad(each.title, titles)}  {each.about}", under_about, columns)
        else:
            lines += wrap(f"{lead}{each.title}  {each.about}", under_title, columns)
    return lines


def read_choice(entries: list[Entry[object]], text: str) -> int | None:
    """Return the place of the entry that an answer names, or None for quit."""
    answer = tidy(text)
    command = COMMANDS.get(answer)
    if command == "quit":
        return None
    places = places_by_name(entries)
    offered = [name for name, place in places.items() if entries[place].offered]
    if answer in offered:
        return places[answer]
    keys = [each.key for each in entries if each.offered]
    choices = f"Type {listed([*keys, 'q'])}."
    if len(keys) > MOST_NAMED:
        choices = "Type what is at the start of a line, or q."
    if not answer or command == "help":
        raise Refusal(choices)
    if command or (len(answer) > 1 and answer in places):
        raise Refusal(f"You cannot choose {answer} here. {choices}")
    guess = nearest(answer, offered)
    raise Refusal(f"{quoted(answer)} is not one of the choices. {choices}{guess}")


def places_by_name(entries: list[Entry[object]]) -> dict[str, int]:
    """Return the place that each answer names. A key wins over a title, which may be a name.

    What a title has in brackets may be left out, unless that is all that tells it from another.
    """
    short = [tidy(each.title.split(" (")[0]) for each in entries]
    places = {name: place for place, name in enumerate(short) if short.count(name) == 1}
    for place, each in enumerate(entries):
        for name in (tidy(each.title), *each.words):
            places[name] = place
    for place, each in enumerate(entries):
        if each.key:
            places[each.key] = place
    return places


def show(title: str, page: Page) -> None:
    """Print a page."""
    say(["", title, *page])


def progress(title: str, done: int, total: int) -> None:
    """Show how far some long work has got, on standard error so that no result is mixed with it."""
    line = f"{title}: {done:,} of {total:,}. Ctrl-C stops here."
    if room := terminal_columns():
        line = line[: room - 1]  # Or it would pile up.
    now = time.monotonic()
    if is_terminal(sys.stderr) and output_style() != "words":
        # The cursor goes back to the start, so whatever is printed next covers this.
        print(" " * len(line) if done == total else line, end="\r", file=sys.stderr, flush=True)
    elif done < total and now >= PROGRESS_DUE.setdefault(title, now + PROGRESS_EVERY / 4):
        PROGRESS_DUE[title] = now + PROGRESS_EVERY
        print(line, file=sys.stderr, flush=True)


QUIET_STEPS = 3  # A shorter wait is not worth a word.
WAITING = "Waiting for another program that is using the saved data. Ctrl-C quits."


def tell_once(steps: int) -> None:
    """Say on standard error that we are waiting. This is line mode's listener."""
    if steps == QUIET_STEPS:
        with suppress(OSError):
            print(WAITING, file=sys.stderr, flush=True)
