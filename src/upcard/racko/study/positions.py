"""Real positions to make puzzles from: those of rounds that two medium players play.

A seed is any text. A hash shuffles the cards, since `random` may change with Python.
"""

import copy
import hashlib
from collections.abc import Iterable
from typing import TypeVar

from upcard.core.names import DEFAULT_NAME
from upcard.racko.players.simple import PATIENCE, medium
from upcard.racko.round import between, flow
from upcard.racko.round.rules import Rules
from upcard.racko.round.state import Phase, State
from upcard.racko.round.view import View, view

Item = TypeVar("Item")

RIVAL = "Rival"


def shuffled(items: Iterable[Item], seed: str) -> list[Item]:
    """Return some items in an order that depends on the seed alone."""
    listed = list(items)
    keys = [hashlib.sha256(f"{seed} {place}".encode()).digest() for place in range(len(listed))]
    return [listed[keys.index(key)] for key in sorted(keys)]


def view_in(state: State, phase: Phase) -> View:
    """Return the first seat's view as its turn starts, or once it has taken or drawn a card."""
    if phase != "choose":
        state = copy.deepcopy(state)
        flow.apply(state, "take" if phase == "taken" else "draw")
    return view(state, 0)


def positions(rules: Rules, phase: Phase, seed: str) -> list[View]:
    """Return a view from each of the first seat's turns in one round, in a shuffled order."""
    state = flow.start(rules, between.opening(rules, [DEFAULT_NAME], [RIVAL]))
    flow.lay_deck(state, shuffled(state["deck"], seed))
    views = []
    # Stop before anything is left to chance: a new deck, or the tosses of an impatient medium.
    while state["phase"] in ("choose", "taken", "drawn") and state["turns_played"] < 2 * PATIENCE:
        if state["phase"] == "choose" and state["turn"] == 0:
            views.append(view_in(state, phase))
        flow.apply(state, medium(view(state, state["turn"])))
    return shuffled(views, f"{seed} turns")
