"""Seats that no person plays: a game's own computer players, and bots from people's files.

Either is named by a *spec*: the name of one of the game's levels, or "FILE.py:FUNCTION".
"""

import functools
import json
import os.path
import random
import re
from collections.abc import Callable, Collection, Sequence
from typing import cast

from upcard.core.display import Event, View
from upcard.core.errors import Failure, Refusal, listed, nearest, printable, quoted
from upcard.core.game import AnyView, Before, Game, State
from upcard.core.keys import Rules
from upcard.core.names import name_key
from upcard.engine.botfiles import beside, describe_error, run_file

Bot = Callable[[AnyView], object]


def is_bot(spec: str) -> bool:
    """Return whether a spec names a function in a file, and not a level."""
    return ":" in spec


def parse_spec(text: str, levels: Collection[str]) -> str:
    """Return the spec that was typed, once it is known to load. A bot's path is made absolute."""
    if (level := text.strip().lower()) in levels:
        return level
    path, _, function = text.strip().rpartition(":")
    if not path.lower().endswith(".py"):
        choices = listed([*levels, "FILE.py:FUNCTION"])
        raise Refusal(f"{quoted(text)} is no player. Give {choices}.{nearest(level, levels)}")
    spec = f"{os.path.abspath(os.path.expanduser(path))}:{function}"
    load_bot(spec)
    return spec


def parse_specs(text: str, levels: Collection[str]) -> list[str]:
    """Return the specs in a typed list, with commas between them."""
    words = text.split(",") if ":" in text else re.split(r"[\s,;]+", text)
    return [parse_spec(word, levels) for word in words if word.strip()]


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
        name = f"Computer {number or ''}".strip() + f" ({'bot' if is_bot(spec) else spec})"
        if name_key(name) not in map(name_key, people):
            seats[name] = spec
        number += 1
    return seats


@functools.cache
def load_bot(spec: str) -> Bot:
    """Run a bot's file, and return the function that its spec names."""
    path, _, name = spec.rpartition(":")
    module = run_file(path)
    function: object = getattr(module, name, None)
    if not callable(function):
        guess = nearest(name, [each for each, value in vars(module).items() if callable(value)])
        raise Refusal(f"The bot file {printable(path, 200)} has no function {quoted(name)}.{guess}")
    return beside(path)(function)


def load(game: Game[Rules, Before, State, View, Event], spec: str) -> Bot:
    """Return the function that plays for a spec."""
    return load_bot(spec) if is_bot(spec) else cast(Bot, game.levels[spec].choose)


def take_turn(
    game: Game[Rules, Before, State, View, Event], state: State, spec: str, rng: random.Random
) -> str:
    """Have a computer make its move from its seat's view, and return that move."""
    seat = game.actor(state)
    choose = load(game, spec)
    try:
        answer = choose({**game.view(state, seat), "rng": rng})
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        cause = "raised " + describe_error(error, spec.rpartition(":")[0])
    else:
        try:
            game.apply(state, move := read_answer(game, state, answer))
            return move
        except Refusal as refusal:
            cause = illegal(answer, refusal)
    # The view is made again, since the bot may have changed its own.
    view = {**game.view(state, seat), "events": game.events(state)[-10:]}
    raise Failure(f"The bot {printable(spec, 400)} {cause}\nIts view was {json.dumps(view)}")


def read_answer(game: Game[Rules, Before, State, View, Event], state: State, answer: object) -> str:
    """Return a computer's answer as a move, or refuse it."""
    move = "".join(answer) if isinstance(answer, str) else ""  # str() gives an Enum member's name.
    if move not in (legal := game.legal_moves(state)) and not game.is_unlisted_move(state, move):
        raise Refusal(f"It could {listed(legal)}.")
    return move


def illegal(answer: object, refusal: Refusal) -> str:
    """Return the words for an answer that was refused."""
    return f"made the illegal move {printable(repr(answer))}. {refusal}"
