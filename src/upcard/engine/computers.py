"""Seats that no person plays: the built-in Rack-O players, and bots from people's own files.

Either is named by a *spec*: a level such as "expert", or "FILE.py:FUNCTION".
"""

import functools
import importlib
import json
import os.path
import random
import re
from collections.abc import Callable, Sequence
from typing import Any

from upcard.catalog import Game
from upcard.core.errors import Failure, Refusal, listed, nearest, printable, quoted
from upcard.core.names import name_key
from upcard.engine.botfiles import beside, describe_error, run_file

# Each level is the function of that name in a module, which is loaded only if it plays.
LEVELS = {
    "easy": "upcard.racko.players.simple",
    "medium": "upcard.racko.players.simple",
    "expert": "upcard.racko.players.expert",
}
USUAL_LEVEL = "medium"


def parse_spec(text: str, game: str) -> str:
    """Return the spec that was typed, once it is known to load. A bot's path is made absolute."""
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
    """Return the specs in a typed list such as "easy,expert"."""
    words = text.split(",") if ":" in text else re.split(r"[\s,;]+", text)
    return [parse_spec(word, game) for word in words if word.strip()]


def short_name(spec: str, table: Sequence[str] = ()) -> str:
    """Return a spec without a bot's folder, unless only that tells it from another bot."""
    folder, name = os.path.split(spec)
    if any(other != spec and os.path.basename(other) == name for other in table):
        name = os.path.join(os.path.basename(folder), name)
    return printable(name, 60)


def name_seats(specs: list[str], people: list[str]) -> dict[str, str]:
    """Return each computer's spec by a name that nobody else at the table has."""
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
    """Return the function that a spec names. For a bot, this runs its file."""
    path, _, name = spec.rpartition(":")
    module = importlib.import_module(LEVELS[spec]) if spec in LEVELS else run_file(path)
    function: object = getattr(module, name, None)
    if not callable(function):
        guess = nearest(name, [each for each, value in vars(module).items() if callable(value)])
        raise Refusal(f"The bot file {printable(path, 200)} has no function {quoted(name)}.{guess}")
    return function if spec in LEVELS else beside(path)(function)


def take_turn(game: Game, state: Any, spec: str, rng: random.Random) -> str:
    """Have a computer make its move from its seat's view, and return that move."""
    seat = game.actor(state)
    player = load(spec)
    try:
        answer = player(game.view(state, seat) | {"rng": rng})
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        cause = "raised " + describe_error(error, spec.rpartition(":")[0])
    else:
        try:
            game.apply(state, move := read_answer(answer, game.legal_moves(state)))
            return move
        except Refusal as refusal:
            cause = illegal(answer, refusal)
    view = game.view(state, seat)  # Made again, since the bot may have changed its own.
    view["events"] = view["events"][-10:]
    raise Failure(f"The bot {printable(spec, 400)} {cause}\nIts view was {json.dumps(view)}")


def read_answer(answer: object, legal: list[str]) -> str:
    """Return a computer's answer as a move, or refuse it. "bet 1" stands for any bet."""
    move = "".join(answer) if isinstance(answer, str) else ""  # str() gives an Enum member's name.
    if move not in legal and not (legal == ["bet 1"] and re.fullmatch("bet [0-9]+", move)):
        raise Refusal(f"It could {listed(legal)}.")
    return move


def illegal(answer: object, refusal: Refusal) -> str:
    """Return the words for an answer that was refused."""
    return f"made the illegal move {printable(repr(answer))}. {refusal}"
