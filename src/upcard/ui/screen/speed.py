"""How fast cards are dealt on the full screen: the player's choice, and where it is kept."""

from contextlib import suppress
from typing import TypedDict

from upcard.core.errors import Failure
from upcard.store.choices import NO_PLAYER, read_choice, save_choice
from upcard.store.database import glancing, open_store

# From slowest to fastest, each with what a game's pauses are multiplied by.
SPEEDS = {"slow": 2.0, "normal": 1.0, "fast": 0.5, "very fast": 0.25, "instant": 0.0}
USUAL = "normal"
STEPS = {"+": 1, "=": 1, "-": -1}  # On many keyboards, = is + without Shift.
CHOICE = "dealing speed"
SAID_FOR = 2.0  # Seconds.


class Speed(TypedDict):
    """The dealing speed, for as long as the screen is open."""

    name: str  # "" until it is first needed.
    is_unsaved: bool
    said_until: float  # By the terminal's clock.


def new_speed() -> Speed:
    """Return a speed that is yet to be looked up."""
    return Speed(name="", is_unsaved=False, said_until=0.0)


def name_of(speed: Speed) -> str:
    """Return a speed's name. At first, that is the one that was last saved."""
    if not speed["name"]:
        speed["name"] = USUAL
        # Practice must leave the disk as it is, and goes on if the database cannot be read.
        with suppress(Failure), glancing() as store:
            if (saved := read_choice(store, NO_PLAYER, CHOICE)) in SPEEDS:
                speed["name"] = saved
    return speed["name"]


def change(speed: Speed, key: str, now: float) -> None:
    """Go one step faster or slower, if there is one, and have the screen say so."""
    names = list(SPEEDS)
    place = names.index(name_of(speed)) + STEPS[key]
    speed["name"] = names[max(0, min(place, len(names) - 1))]
    speed["is_unsaved"] = True
    speed["said_until"] = now + SAID_FOR


def save(speed: Speed) -> None:
    """Remember a speed that has been changed."""
    if speed["is_unsaved"]:
        save_choice(open_store(), NO_PLAYER, CHOICE, speed["name"])
        speed["is_unsaved"] = False
