"""What a rule's key is, and how a typed or saved value for one is checked."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from upcard.core.errors import Refusal
from upcard.core.words import listed, quoted, respelt

SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
LEAST_PERCENT = 10  # A smaller number may be a share or a count of decks, so gets no % sign.


Rules = TypeVar("Rules", bound=Mapping[str, object])


class Key(NamedTuple, Generic[Rules]):
    """One rule that can be changed. The checks, the help and `upcard rules` all read this."""

    kind: type  # bool; int or float, for a range of numbers; or str, for any list of choices.
    allowed: tuple[Any, ...]  # The least and the most of a range, or the choices.
    about: str  # A few words, for the help.
    says: Callable[[Rules], str]  # The rule as a sentence; "" if it is not in play.
    if_missing: object = None  # For a key added after a release: what older stored rules mean.
    names: tuple[str, ...] = ()  # What else players call the key.
    spellings: Mapping[str, object] = {}  # And some of its values.


class Wording(NamedTuple):
    """How the menus put a rule to a player, who never sees its key or its values as typed."""

    group: str  # The heading that it stands under.
    title: str
    values: Mapping[Any, str] = {}  # Words for its choices, or for a number with a meaning.
    number: Callable[[Any], str] = "{:,}".format  # Any other number, in a form that can be typed.


def value_in_words(wording: Wording, value: object) -> str:
    """Return a rule's value as the menus show it."""
    if value in wording.values:
        return wording.values[value]
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else wording.number(value)


def allowed_values(key: Key[Rules]) -> str:
    """Return what a key may be set to, in words."""
    if key.kind is bool:
        return "true or false"
    if key.kind is str:
        return listed(map(show_value, key.allowed))
    return f"{key.allowed[0]} to {key.allowed[1]}"


def show_value(value: object) -> str:
    """Return a value as it is typed after --set."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(value).lower()


def squash(text: str) -> str:
    """Return text in which 3:2, 3/2, 3-2 and 3to2 are all written alike."""
    return re.sub(r"(?<=[0-9])(to|[-–/,])(?=[0-9])", ":", text)


def read_number(text: str) -> float | None:
    """Return a typed number, such as 6, 1,000, .75, 0,75 or 75%, or None."""
    is_grouped = re.fullmatch(r"\$?[1-9][0-9]{0,2}(,[0-9]{3})+", text)
    digits = text.replace(",", "" if is_grouped else ".").removesuffix("%").removeprefix("$")
    if not re.fullmatch(r"([0-9]{1,10}(\.[0-9]*)?|\.[0-9]+)(e-[0-9]+)?", digits):
        return None
    return round(float(digits) / 100, 12) if text.endswith("%") else float(digits)


def read_value(key: Key[Rules], text: str) -> object:
    """Return the value that some tidy, lower-case text means for a key, or None."""
    if key.kind in (bool, str):
        choices = {squash(show_value(value)): value for value in key.allowed or (True, False)}
        choices |= {word: on for word, on in SWITCH.items() if show_value(on) in choices}
        return {**choices, **key.spellings}.get(squash(text))
    number = read_number(text)
    if number is None or key.kind(number) != number or (key.kind is int and "%" in text):
        return key.spellings.get(text)
    return key.kind(number) if key.allowed[0] <= number <= key.allowed[1] else None


def check_value(name: str, key: Key[Rules], value: object) -> object:
    """Return a key's value from what was typed or saved, or refuse it."""
    if not isinstance(value, str | int | float):
        raise Refusal(f"{name} takes one plain value: {allowed_values(key)}.")
    text = "".join(show_value(value).split()).strip("\"'“”‘’")
    found = read_value(key, text)
    if found is None:
        words = map(show_value, key.allowed or (True, False))
        guess = respelt(text, words) if key.kind in (bool, str) else ""
        may_be_percent = key.kind is float and (read_number(text) or 0) >= LEAST_PERCENT
        if may_be_percent and read_value(key, f"{text}%"):
            guess = f' Did you mean "{text}%"?'
        kind = {int: "a whole number from ", float: "a number from "}.get(key.kind, "")
        raise Refusal(
            f"{name} cannot be {quoted(text)}. It can be {kind}{allowed_values(key)}.{guess}"
        )
    return found
