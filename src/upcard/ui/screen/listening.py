"""Waiting for the keys that a player means. keyboard.py has the rules for which those are."""

from collections.abc import Collection, Iterable
from functools import partial
from math import inf

from upcard.core.page import Line
from upcard.text.frame import Prompt, footer, prompt_rows, title_bar
from upcard.text.paint import text
from upcard.ui.asking import Quit
from upcard.ui.screen import keyboard, speed
from upcard.ui.screen.keyboard import Memory
from upcard.ui.screen.mouse import CLICKED, WHEEL
from upcard.ui.screen.terminal import Painter, Terminal, await_key, clock, is_too_small, show

QUIT = ("q", "Q", f"{CLICKED}q")


def next_key(
    terminal: Terminal, seconds: float | None, wheel: bool = False, wanted: Collection[str] = ()
) -> str:
    """Return the next key that is meant, or "" if the time runs out first.

    The wheel is no key, unless it is asked for.
    """
    keys = terminal["keys"]
    began = clock(terminal)
    while await_key(terminal, None if seconds is None else began + seconds - clock(terminal)):
        press = keys.popleft()
        if press.key in WHEEL and not wheel:
            continue
        if wait := keyboard.patience(terminal["memory"], press):
            await_key(terminal, wait)
        behind = keys[0] if keys else None
        terminal["memory"], is_meant = keyboard.judge(terminal["memory"], press, behind, wanted)
        if is_meant and not is_too_small(terminal):
            return press.key
        if is_meant and press.key in QUIT:  # The window cannot show what any other key would do.
            raise EOFError
    return ""


def read_key(
    terminal: Terminal,
    picture: Painter,
    seconds: float | None = None,
    wheel: bool = False,
    wanted: Collection[str] = (),
) -> str:
    """Show a picture, and return the `next_key`."""
    show(terminal, picture)
    return next_key(terminal, seconds, wheel, wanted)


def with_speed(picture: Painter, name: str, rows: int, columns: int) -> list[Line]:
    """Return a picture whose title bar says the dealing speed."""
    return [title_bar(f"Dealing speed: {name}", [], columns), *picture(rows, columns)[1:]]


def is_before_number(terminal: Terminal) -> bool:
    """Wait a moment, and return whether the last key is the sign of a number, as in -5."""
    return await_key(terminal, keyboard.MOMENT) and terminal["keys"][0].key in "$.0123456789"


def read_at_table(
    terminal: Terminal, picture: Painter, pause: float | None, saves: bool, has_box: bool = False
) -> str:
    """Do as `read_key`, with a pause at the dealing speed. Keys that change it are dealt with."""
    chosen = terminal["speed"]
    began = clock(terminal)
    while True:
        if saves:
            speed.save(chosen)
        now = clock(terminal)
        end = inf if pause is None else began + pause * speed.SPEEDS[speed.name_of(chosen)]
        if end <= now:
            return ""
        shown, until = picture, end
        if now < chosen["said_until"]:
            shown = partial(with_speed, picture, chosen["name"])
            until = min(end, chosen["said_until"])
        key = read_key(terminal, shown, None if until == inf else until - now)
        if key in speed.STEPS and not (has_box and is_before_number(terminal)):
            speed.change(chosen, key, clock(terminal))
        elif key or until == end:
            return key


def skip_word(terminal: Terminal, start: str, words: Iterable[str], is_key: bool = True) -> None:
    """Ignore the rest of any word that begins as given."""
    terminal["memory"] = keyboard.begin_word(terminal["memory"], start, words, is_key)


def read_word(terminal: Terminal, meanings: dict[str, str]) -> str:
    """Wait to see which word the last key begins, and return what that means."""
    presses = [terminal["memory"].last]
    typed, meaning, wait = keyboard.spell(presses, meanings)
    while wait and await_key(terminal, wait):
        typed, meaning, wait = keyboard.spell([*presses, terminal["keys"][0]], meanings)
        if len(typed) > len(presses):
            presses.append(terminal["keys"].popleft())
    terminal["memory"] = Memory(presses[-1])
    skip_word(terminal, typed, meanings, is_key=len(typed) == 1)
    return meaning


def skip_enter(terminal: Terminal) -> None:
    """Ignore an Enter within a moment of the last letter, where it could cost money."""
    terminal["memory"] = terminal["memory"]._replace(enter_gap=keyboard.MOMENT)


def spend_key(terminal: Terminal, gap: float = keyboard.REPEAT) -> None:
    """Note that the last key has acted, so that holding it down does nothing more."""
    terminal["memory"] = terminal["memory"]._replace(repeat_gap=gap)


def spend_quit(terminal: Terminal) -> None:
    """Note that the last key has stopped something, so that the rest of "quit" does nothing."""
    skip_word(terminal, "q", [])
    spend_key(terminal)


def drop_keys(terminal: Terminal, seconds: float = 0.0) -> None:
    """Throw away what is typed for some seconds, but for a change of speed. A q is a Quit."""
    until = clock(terminal) + seconds
    while key := next_key(terminal, until - clock(terminal)):
        if key in QUIT:
            skip_word(terminal, "q", [])
            raise Quit
        if key in speed.STEPS:
            speed.change(terminal["speed"], key, clock(terminal))
    spend_key(terminal)


LISTEN = 0.02  # Seconds.


def busy(terminal: Terminal, note: str) -> None:
    """Show a note in place of the prompt, and listen for an instant. Call it often during a wait.

    Ctrl-C raises KeyboardInterrupt, and q raises Quit. Other keys are thrown away.
    """
    under = terminal["picture"]

    def picture(rows: int, columns: int) -> list[Line]:
        foot = prompt_rows(Prompt(note), columns) + footer([("q", "quit")], columns)
        return (under(rows, columns) + [text("")] * rows)[: rows - len(foot)] + foot

    show(terminal, picture)
    try:
        drop_keys(terminal, LISTEN)
    finally:
        terminal["picture"] = under
