"""Players' names: what makes one, and when two are the same."""

import unicodedata
from collections.abc import Iterable

from upcard.core.errors import Refusal, quoted

LONGEST_NAME = 20
DEFAULT_NAME = "Player"
JOINERS = "\u200c\u200d"  # Invisible, but part of how Persian, Hindi and emoji are spelled.


def clean_name(text: str) -> str:
    """Return a name as it will be shown, or refuse it."""
    spaced = "".join(" " if unicodedata.category(char) == "Zs" else char for char in text.strip())
    name = unicodedata.normalize("NFC", " ".join(word for word in spaced.split(" ") if word))
    if not all(char.isprintable() or char in JOINERS for char in name):
        raise Refusal(f"The name {quoted(name)} has a control character, which cannot be shown.")
    if not name.strip(JOINERS + " "):
        raise Refusal("A name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"The name {quoted(name)} is longer than {LONGEST_NAME} characters.")
    return name


def name_key(name: str) -> str:
    """Return what two spellings of one player's name have in common."""
    # Folding alone would part Turkish capitals from their own small letters, with and without dots.
    return unicodedata.normalize("NFC", name.upper().casefold().replace("i\u0307", "i"))


def clean_names(texts: Iterable[str]) -> list[str]:
    """Return the names of the people at one table, where nobody may sit twice."""
    names: dict[str, str] = {}
    for name in map(clean_name, texts):
        if name_key(name) in names:
            raise Refusal(f"The name {quoted(name)} is given twice. Letter case does not count.")
        names[name_key(name)] = name
    return list(names.values())


def parse_names(text: str) -> list[str]:
    """Return the names in a typed list such as "Ann, Bo". A comma at the end does no harm."""
    return clean_names(text.replace("，", ",").strip().removesuffix(",").split(","))
