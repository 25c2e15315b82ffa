"""Telling the keys that a player means from a key that is held down, or the rest of a typed word.

One key makes a move, so a stray one could otherwise play somebody else's hand. People who are used
to line mode type whole words, and Enter: the d of a word must not double the next player's stake.
"""

from collections.abc import Collection, Iterable

from upcard.core.questions import COMMANDS, NO, YES
from upcard.ui.screen.mouse import CLICKED, WHEEL
from upcard.ui.screen.terminal import Picture, Terminal, await_key, show

# A terminal never says that a key was let go, so a held key is known by its rhythm. These are a
# little over the slowest usual wait for the first repeat, and for each later one, in seconds.
FIRST_REPEAT, REPEAT = 0.75, 0.11
MOMENT = 0.45  # Seconds within which a second letter shows that a word is being typed.
QUIT = ("q", "Q", f"{CLICKED}q")


def letter_of(key: str) -> str:
    """Return what a key adds to a word. Enter ends one."""
    return "\n" if key == "enter" else key.lower() if len(key) == 1 else "\0"


def take_key(terminal: Terminal) -> tuple[str, float, bool]:
    """Return the next waiting key, the seconds since the last, and whether it continues a word."""
    key, now = terminal["keys"].popleft()
    gap, letter = now - terminal["last"][1], letter_of(key)
    terminal["last"] = key, now
    endings = terminal["endings"] if gap < FIRST_REPEAT else []
    if letter == "\n" and gap > REPEAT and now > terminal["enter_from"] and not terminal["in_word"]:
        endings = []  # After a single letter, this Enter is an answer to what came of it.
    endings = [ending[1:] for ending in endings if ending[:1] == letter]
    misspelt = terminal["in_word"] and gap < MOMENT and letter not in "q\0"
    continues = bool(endings) or misspelt
    terminal["endings"], terminal["in_word"] = endings, continues and letter != "\n"
    return key, gap, continues


def read_key(
    terminal: Terminal, picture: Picture, seconds: float | None = None, wheel: bool = False
) -> str:
    """Show a picture and return the next key that is meant, or "" if the time runs out first.

    The wheel is no key, unless it is asked for.
    """
    show(terminal, picture)
    while await_key(terminal, seconds):
        if terminal["keys"][0][0] in WHEEL and not wheel:
            terminal["keys"].popleft()
            continue
        previous = terminal["last"][0]
        was_word = terminal["in_word"]
        key, gap, continues = take_key(terminal)
        if continues and not was_word and is_lone(terminal):
            continues, terminal["in_word"], terminal["endings"] = False, False, []
        suspect = terminal["spent"] and key == previous and gap < FIRST_REPEAT
        # The first repeat looks like a second press, until another comes right behind it.
        held = suspect and (
            gap < REPEAT or (await_key(terminal, REPEAT) and terminal["keys"][0][0] == key)
        )
        if not held and not continues:
            terminal["spent"] = False
            return key
    return ""


def is_lone(terminal: Terminal) -> bool:
    """Return whether what looked like a word's second letter has no third: s and t are two keys."""
    unfinished = terminal["endings"] and not {"", "\n"} & set(terminal["endings"])
    return bool(unfinished) and not await_key(terminal, FIRST_REPEAT)


def skip_enter(terminal: Terminal) -> None:
    """Ignore an Enter within a moment of the last key, where it could cost money."""
    terminal["enter_from"] = terminal["last"][1] + MOMENT


def skip_word(terminal: Terminal, start: str, words: Iterable[str], is_key: bool = True) -> None:
    """Ignore the rest of any word that begins as given, and its Enter.

    If the start is no key, it can only be a word, so whatever comes right behind it is ignored.
    """
    known = [*words, *COMMANDS, *YES, *NO]
    terminal["endings"] = [f"{word[len(start) :]}\n" for word in known if word.startswith(start)]
    terminal["in_word"] = not is_key and start.replace(" ", "").isalpha()


def read_word(terminal: Terminal, key: str, meanings: dict[str, str], slow: Collection[str]) -> str:
    """Return what is meant by a key, or by the word that it begins. `meanings` is by word.

    A key in `slow` waits for a second letter. Any other goes by the letters that are already here.
    """
    typed, seconds = key, MOMENT
    words = [word for word in meanings if word.startswith(key)]
    while len({meanings[word] for word in words}) > 1 or typed.endswith(" "):
        if not (await_key(terminal, seconds) if typed in slow or typed[1:] else terminal["keys"]):
            break
        longer = typed + letter_of(terminal["keys"][0][0])
        if not (fitting := [word for word in words if word.startswith(longer)]):
            break
        take_key(terminal)
        typed, words, seconds = longer, fitting, FIRST_REPEAT
    skip_word(terminal, typed, words, is_key=typed in meanings and typed == key)
    if typed.strip() in meanings or typed == key:
        return meanings.get(typed.strip(), "")
    return meanings[min(words, key=len)]


def spend_key(terminal: Terminal) -> None:
    """Note that the last key has acted, so that holding it down does nothing more."""
    terminal["spent"] = True


def drop_keys(terminal: Terminal, quiet: float = 0.0) -> None:
    """Throw away what is typed, until no key has come for some seconds. A q is left to be read."""
    while await_key(terminal, quiet) and terminal["keys"][0][0] not in QUIT:
        take_key(terminal)
    spend_key(terminal)
