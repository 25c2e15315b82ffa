"""Seats that no person plays: the built-in Rack-O players, and bots from people's own files.

Either is named by a *spec*: a level such as "expert", or "FILE.py:FUNCTION".
"""

import functools
import importlib
import json
import os.path
import random
import re
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from upcard.errors import Failure, Refusal, listed, nearest, printable, quoted
from upcard.games import Game
from upcard.names import name_key

# Each level is the function of that name in a module, which is loaded only if it plays.
LEVELS = {
    "easy": "upcard.racko.players",
    "medium": "upcard.racko.players",
    "expert": "upcard.racko.expert",
}
USUAL_LEVEL = "medium"


def parse_spec(text: str, game: str) -> str:
    """Give the spec that was typed, once it is known to load. A bot's path is made absolute."""
    levels = LEVELS if game == "racko" else {}
    if (level := text.strip().lower()) in levels:
        return level
    path, _, function = text.strip().rpartition(":")
    if not path.lower().endswith(".py"):
        choices = listed([*levels, "FILE.py:FUNCTION"])
        raise Refusal(f"{quoted(text)} is no player. Give {choices}.{nearest(level, levels)}")
    spec = f"{os.path.abspath(os.path.expanduser(path))}:{function}"
    load(spec)
    return spec


def parse_specs(text: str, game: str) -> list[str]:
    """Give the specs in a typed list such as "easy,expert"."""
    words = text.split(",") if ":" in text else re.split(r"[\s,;]+", text)
    return [parse_spec(word, game) for word in words if word.strip()]


def short_name(spec: str) -> str:
    """Give a spec without a bot's folder."""
    return printable(os.path.basename(spec), 60)


def name_seats(specs: list[str], people: list[str]) -> dict[str, str]:
    """Give each computer's spec by a name that nobody else at the table has."""
    seats: dict[str, str] = {}
    number = 0 if len(specs) == 1 else 1
    while len(seats) < len(specs):
        spec = specs[len(seats)]
        name = f"Computer {number or ''}".strip() + f" ({spec if spec in LEVELS else 'bot'})"
        if name_key(name) not in map(name_key, people):
            seats[name] = spec
        number += 1
    return seats


@functools.cache
def load(spec: str) -> Callable[[Any], Any]:
    """Give the function that a spec names. For a bot, this runs its file."""
    path, _, name = spec.rpartition(":")
    module = importlib.import_module(LEVELS[spec]) if spec in LEVELS else run_file(path)
    function: object = getattr(module, name, None)
    if not callable(function):
        guess = nearest(name, [each for each, value in vars(module).items() if callable(value)])
        raise Refusal(f"The bot file {printable(path, 200)} has no function {quoted(name)}.{guess}")
    return function


@functools.cache
def run_file(path: str) -> ModuleType:
    """Run a bot's file as a module of its own, which can import the files beside it."""
    if not os.path.isfile(path):
        raise Refusal(f"The bot file {printable(path, 200)} is missing.")
    module = ModuleType(f"upcard_bot_{len(sys.modules)}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    sys.path.append(os.path.dirname(path))
    try:
        with open(path, "rb") as file:
            exec(compile(file.read(), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        cause = describe_error(error, path)
        raise Refusal(f"The bot file {printable(path, 200)} did not load: {cause}") from None
    return module


def describe_error(error: BaseException, path: str) -> str:
    """Give an exception in one line, with the line of the bot's file that it came from."""
    import traceback

    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
    place = f" (line {lines[-1]})" if lines else ""
    return printable(f"{type(error).__name__}: {error}", 300) + place


def take_turn(game: Game, state: Any, spec: str, rng: random.Random) -> str:
    """Have a computer make its move from its seat's view, and give that move."""
    seat = game.actor(state)
    player = load(spec)
    try:
        move = player(game.view(state, seat) | {"rng": rng})
    except (Exception, SystemExit) as error:
        cause = "raised " + describe_error(error, spec.rpartition(":")[0])
    else:
        cause = try_move(game, state, move)
        if not cause:
            return str(move)
    view = game.view(state, seat)  # Made again, since the bot may have changed its own.
    view["events"] = view["events"][-10:]
    raise Failure(f"The bot {short_name(spec)} {cause}\nIts view was {json.dumps(view)}")


def is_listed(move: object, legal: list[str]) -> bool:
    """Tell whether a computer's answer is one of its moves. "bet 1" stands for any bet."""
    if not isinstance(move, str):
        return False
    return move in legal or (legal == ["bet 1"] and bool(re.fullmatch("bet [0-9]+", move)))


def try_move(game: Game, state: Any, move: object) -> str:
    """Make what a computer answered as its move, or give what is wrong with it."""
    legal = game.legal_moves(state)
    if not is_listed(move, legal):
        return f"made the illegal move {printable(repr(move))}. It could {listed(legal)}."
    try:
        game.apply(state, str(move))
    except Refusal as refusal:
        return f"made the illegal move {quoted(move)}. {refusal}"
    return ""
