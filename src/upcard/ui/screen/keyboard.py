"""Telling the keys that a player means from a key that is held down, or the rest of a typed word.

One key makes a move, so a stray one could otherwise play somebody else's hand.
"""

from upcard.ui.screen.terminal import Picture, Terminal, await_key, show

# A terminal never says that a key was let go, so a held key is known by its rhythm. These are a
# little over the slowest usual wait for the first repeat, and for each later one, in seconds.
FIRST_REPEAT, REPEAT = 0.75, 0.11

# People used to line mode type these, and Enter. Only the first letter may act: the d of "stand"
# must not double the next hand. The exceptions are two real keys in a row.
WORDS = "hit stand stick stay split double surrender yes no help hint borrow repay leave"
WORD_STARTS = tuple(
    {f"{word}\n"[:end] for word in WORDS.split() for end in range(2, len(word) + 2)} - {"st", "sp"}
)


def take_key(terminal: Terminal) -> tuple[str, float]:
    """Return the next waiting key, and the seconds since the one before it."""
    key, now = terminal["keys"].popleft()
    gap = now - terminal["last"][1]
    letter = "\n" if key == "enter" else key.lower() if len(key) == 1 else "?"
    terminal["typed"] = terminal["typed"][-12:] * (gap < FIRST_REPEAT) + letter
    terminal["last"] = key, now
    return key, gap


def read_key(
    terminal: Terminal, picture: Picture, seconds: float | None = None, is_text: bool = False
) -> str:
    """Show a picture and give the next key that is meant, or "" if the time runs out first."""
    show(terminal, picture)
    while await_key(terminal, seconds):
        previous = terminal["last"][0]
        key, gap = take_key(terminal)
        suspect = terminal["spent"] and key == previous and gap < FIRST_REPEAT
        # The first repeat looks like a second press, until another comes right behind it.
        held = suspect and (
            gap < REPEAT or (await_key(terminal, REPEAT) and terminal["keys"][0][0] == key)
        )
        if not held and (is_text or not terminal["typed"].endswith(WORD_STARTS)):
            terminal["spent"] = False
            return key
    return ""


def spend_key(terminal: Terminal) -> None:
    """Note that the last key has acted, so that holding it down does nothing more."""
    terminal["spent"] = True


def drop_keys(terminal: Terminal, quiet: float = 0.0) -> None:
    """Throw away what is typed, until no key has come for some seconds. A q is left to be read."""
    while await_key(terminal, quiet) and terminal["keys"][0][0] not in ("q", "Q"):
        take_key(terminal)
    spend_key(terminal)
