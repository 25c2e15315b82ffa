"""The two ways in which things go wrong, and the words that such messages share."""

from collections.abc import Iterable


class Refusal(Exception):
    """What was typed or given cannot be taken, and nothing has changed.

    The message is a sentence for the player. A prompt shows it and asks again; anywhere else it
    ends the program with status 2.
    """


class Failure(Exception):
    """Something other than the input went wrong, such as a full disk. The status is 1."""


def printable(text: str, limit: int = 40) -> str:
    """Return somebody's text cut short, with control characters spelled out so they stay text."""
    cut = text if len(text) <= limit else text[: limit - 3] + "..."
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in cut)


def quoted(text: object, limit: int = 40) -> str:
    """Return somebody's text, made safe to show, in quotation marks."""
    return f'"{printable(str(text), limit)}"'


def listed(words: Iterable[object], last: str = "or") -> str:
    """Return words as a list in a sentence: "hit, stand or double"."""
    *most, final = map(str, words)
    return f"{', '.join(most)} {last} {final}" if most else final


def nearest(word: str, known: Iterable[str]) -> str:
    """Return " Did you mean ...?" for the known word most like this one, or nothing."""
    import difflib  # Only a mistake needs it, so a game does not wait for it to load.

    matches = difflib.get_close_matches(word[:40], list(known), n=1, cutoff=0.5)
    return f' Did you mean "{matches[0]}"?' if matches else ""
