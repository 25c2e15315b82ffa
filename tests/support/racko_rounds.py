"""Rounds and positions of Rack-O, for the tests of its expert and its critic."""

import random

from upcard.core.game import CHANCE, NOBODY
from upcard.racko.round import between
from upcard.racko.round import flow as racko
from upcard.racko.round.rules import OFFICIAL, SIMPLE
from upcard.racko.round.view import view

BONUS = OFFICIAL | {"bonus": True}


def sized(cards, rack):
    return SIMPLE | {"cards": cards, "rack": rack}


def new_round(rules, seats):
    return racko.start(rules, between.opening(rules, [], [f"P{seat}" for seat in range(seats)]))


def play(rules, players, seed, watch=lambda state, seen: None):
    """Play a round, showing `watch` each position first, and return how it ended."""
    state, rng, tosses = new_round(rules, len(players)), random.Random(seed), random.Random(~seed)
    state["starter"] = state["turn"] = seed % len(players)
    while (seat := racko.actor(state)) != NOBODY:
        if seat == CHANCE:
            racko.play_chance(state, rng, [])
        else:
            watch(state, view(state, seat))
            racko.apply(state, players[seat](view(state, seat) | {"rng": tosses}))
    return state


def position(rack, top, drawn=None, phase=None, rules=SIMPLE, totals=(0, 0), **changes):
    """Return the first seat's view of a round that has just begun."""
    state = new_round(rules, 2)
    racko.play_chance(state, random.Random(0), [])
    for player, total in zip(state["players"], totals, strict=True):
        player["total"] = total
    phase = phase or ("drawn" if drawn else "choose")
    seen = {"rack": rack, "discard": [top], "drawn": drawn, "phase": phase}
    return view(state, 0) | seen | changes
