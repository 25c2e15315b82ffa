"""The only list of the games. Each is loaded when it is first asked for."""

import importlib
from collections.abc import Callable
from functools import partial

from upcard.core.game import AnyGame


def load(module: str) -> AnyGame:
    """Return the GAME of a module, under the types that shared code cannot look inside."""
    game: AnyGame = importlib.import_module(module).GAME
    return game


GAMES: dict[str, Callable[[], AnyGame]] = {
    "blackjack": partial(load, "upcard.blackjack.game"),
    "racko": partial(load, "upcard.racko.game"),
}
