"""Which keys a player means, worked out from the keys and their times alone.

One key makes a move, so a stray one could play somebody else's hand. Three kinds are stray: the
repeats of a held key, the rest of a typed word, and the letters of an escape sequence. Nothing here
reads a clock or a terminal; listening.py does that.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from upcard.core.questions import COMMANDS, NO, YES
from upcard.core.words import quoted

# All times are in seconds. A terminal never says that a key was let go, so a held key is known by
# its rhythm. These are a little over the slowest usual wait for the first repeat, and for the rest.
FIRST_REPEAT, REPEAT = 0.75, 0.11
TAPPING = 0.3  # Between the taps of somebody who is hurrying a pause along.
MOMENT = 0.45  # Between the letters of any word.
SLOW_LETTER = 0.75  # Between the letters of a word that we know.
# A key such as Alt+d comes as Esc and more. That is at once, unless the connection is slow.
AT_ONCE, AFTER_ESCAPE, IN_SEQUENCE = 0.02, 0.12, 0.2


class Press(NamedTuple):
    """A key, and when it came."""

    key: str
    at: float


class Memory(NamedTuple):
    """All that the keys so far have to say about the next one."""

    last: Press = Press("", 0.0)
    sequence_gap: float = 0.0  # Any key within this time is more of an escape sequence.
    repeat_gap: float = 0.0  # The same key within this time is a repeat. 0 until it has acted.
    enter_gap: float = REPEAT  # An Enter within this time belongs to the single letter before it.
    endings: tuple[str, ...] = ()  # How the word that is being typed may go on.
    in_word: bool = False  # Whether it is surely a word, and not just a key that might begin one.


def letter_of(key: str) -> str:
    """Return what a key adds to a word. Enter ends one."""
    if key == "enter":
        return "\n"
    return key.lower() if len(key) == 1 else "\0"


def patience(memory: Memory, press: Press) -> float:
    """Return how long to wait for another key, before this one can be judged."""
    is_same = press.key == memory.last.key and press.at - memory.last.at < FIRST_REPEAT
    if is_same and memory.repeat_gap:
        return REPEAT  # The first repeat looks like a second press, until another comes behind it.
    return AT_ONCE if press.key == "escape" else 0.0


def judge(
    memory: Memory, press: Press, behind: Press | None, wanted: Collection[str] = ()
) -> tuple[Memory, bool]:
    """Return what to remember after a key, and whether it is meant. `behind` is the next, if any.

    A key in `wanted` is never taken for the second letter of a word.
    """
    gap = press.at - memory.last.at
    letter = letter_of(press.key)
    next_key = behind.key if behind and behind.at - press.at < patience(memory, press) else ""
    is_held = press.key == memory.last.key and (gap < memory.repeat_gap or next_key == press.key)
    if press.key == "escape":
        is_held = is_held and memory.repeat_gap > 0
        after = Memory(press, AFTER_ESCAPE, memory.repeat_gap if is_held else 0.0)
        return after, not is_held and next_key in ("", "escape")
    if gap < memory.sequence_gap:
        return Memory(press, IN_SEQUENCE), False
    if is_held:
        return Memory(press, repeat_gap=memory.repeat_gap), False
    endings = tuple(ending[1:] for ending in memory.endings if ending[:1] == letter)
    if memory.in_word:  # Even a misspelt one, though q always quits.
        goes_on = gap < SLOW_LETTER if endings else gap < MOMENT and letter not in "q\0"
    else:
        within = memory.enter_gap if letter == "\n" else SLOW_LETTER
        goes_on = bool(endings) and gap < within and letter not in wanted
    if goes_on:
        return Memory(press, endings=endings, in_word=letter != "\n"), False
    return Memory(press), True


def begin_word(memory: Memory, start: str, words: Iterable[str], is_key: bool) -> Memory:
    """Return a memory in which the rest of any word that begins as given, and its Enter, are stray.

    If the start is no key, it can only be a word, so whatever comes right behind it is stray too.
    """
    known = [start, *words, *COMMANDS, *YES, *NO]
    endings = tuple(f"{word[len(start) :]}\n" for word in known if word.startswith(start))
    return memory._replace(endings=endings, in_word=not is_key and start[0].isalpha())


def spell(presses: list[Press], meanings: dict[str, str]) -> tuple[str, str, float]:
    """Return the start of a word that some keys spell, what it means, and a time to wait for more.

    That time is 0 once no further letter could change the meaning. `meanings` is by word.
    """
    typed = letter_of(presses[0].key)
    wait = MOMENT
    before = presses[0].at
    words = [word for word in meanings if word.startswith(typed)]
    for press in presses[1:]:
        fitting = [word for word in words if word.startswith(typed + letter_of(press.key))]
        if not fitting or press.at - before >= wait:
            wait = 0.0
            break
        typed += letter_of(press.key)
        words = fitting
        wait = SLOW_LETTER
        before = press.at
    if len({meanings[word] for word in words}) == 1 and not typed.endswith(" "):
        wait = 0.0
    return typed, meanings.get(typed.strip()) or meanings[min(words, key=len)], wait


def no_such_key(key: str) -> str:
    """Return what to say of a letter that means nothing here, or "" for any other key."""
    if len(key) > 1 or not key.isalpha():
        return ""
    layout = "" if key.isascii() else " Is your keyboard set to English?"
    return f"The key {quoted(key)} does nothing here.{layout}"
