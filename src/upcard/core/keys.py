"""What a rule's key is, and how a typed or saved value for one is checked."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from upcard.core.errors import Refusal, listed, nearest, quoted

SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


Rules = TypeVar("Rules", bound=Mapping[str, object])


class Key(NamedTuple, Generic[Rules]):
    """One rule that can be changed. The checks, the help and `upcard rules` all read this."""

    kind: type  # bool, int, float or str
    allowed: tuple[Any, ...]  # The least and the most for a number; the choices for a str.
    about: str  # A few words, for the help.
    says: Callable[[Rules], str]  # The rule as a sentence; "" if it is not in play.
    if_missing: object = None  # For a key added after a release: what older stored rules mean.


def allowed_values(key: Key[Rules]) -> str:
    """Return what a key may be set to, in words."""
    if key.kind is bool:
        return "true or false"
    if key.kind is str:
        return listed(key.allowed)
    return f"{key.allowed[0]} to {key.allowed[1]}"


def show_value(value: object) -> str:
    """Return a value as it is typed after --set."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(value).lower()


def read_value(key: Key[Rules], text: str) -> Any:
    """Return the value that some tidy, lower-case text means for a key, or None."""
    if key.kind is bool:
        return SWITCH.get(text)
    if key.kind is str:
        return text if text in key.allowed else None
    pattern = r"[0-9]{1,9}" if key.kind is int else r"([0-9]{1,9}\.?[0-9]*|\.[0-9]+)(e-[0-9]+)?"
    if not re.fullmatch(pattern, text):
        return None
    number = key.kind(text)
    return number if key.allowed[0] <= number <= key.allowed[1] else None


def check_value(name: str, key: Key[Rules], value: object) -> Any:
    """Return a key's value from what was typed or saved, or refuse it."""
    if not isinstance(value, str | int | float):
        raise Refusal(f"{name} takes one plain value: {allowed_values(key)}.")
    text = "".join(show_value(value).split()).strip("\"'")
    found = read_value(key, text)
    if found is None:
        guess = nearest(
            text, SWITCH if key.kind is bool else key.allowed if key.kind is str else ()
        )
        whole = "a whole number, " if key.kind is int else ""
        raise Refusal(
            f"{name} cannot be {quoted(text)}: it is {whole}{allowed_values(key)}.{guess}"
        )
    return found
