"""Telling a player what to do next: by a command at the command line, and never so in a menu."""

from collections.abc import Iterator
from contextlib import contextmanager

menus_open = 0  # One inside another.


@contextmanager
def inside_menu() -> Iterator[None]:
    """Have `directions` speak to somebody who is in a menu, for a while."""
    global menus_open
    menus_open += 1
    try:
        yield
    finally:
        menus_open -= 1


def directions(command: str, menu: str = "") -> str:
    """Return words that name a command or a flag; or, inside a menu, what is said there instead.

    A Failure needs none of this, since it is printed once the menu has closed.
    """
    return menu if menus_open else command
