"""The only list of the games. Each is loaded when it is first asked for."""

import copyreg
import importlib
from collections.abc import Callable
from functools import partial

from upcard.core.game import AnyGame, Game


def load(module: str) -> AnyGame:
    """Return the GAME of a module, under the types that shared code cannot look inside."""
    game: AnyGame = importlib.import_module(module).GAME
    return game


GAMES: dict[str, Callable[[], AnyGame]] = {
    "blackjack": partial(load, "upcard.blackjack.game"),
    "racko": partial(load, "upcard.racko.game"),
}


def game_named(name: str) -> AnyGame:
    """Return the game of this name."""
    return GAMES[name]()


# A Game is code, so pickle and deepcopy keep only its name, as they do for a function. The rest of
# a table is plain data, so it can then be copied or sent to another process.
copyreg.pickle(Game, lambda game: (game_named, (game.name,)))
