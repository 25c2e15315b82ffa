"""What one seat may know of a round of Rack-O.

Screens, bots and the computer players get this and never the state. It is built from named
public fields, so no other rack and no card of the deck can leak, and it is a copy.
"""

import random
from typing import NotRequired, TypedDict

from upcard.racko.round.flow import actor, legal_moves
from upcard.racko.round.rules import Rules, card_count
from upcard.racko.round.state import Event, Phase, Player, State


class View(TypedDict):
    """Everything that is public, and this seat's own cards."""

    game: str
    rules: Rules
    seat: int | None  # Whose view it is; None for an onlooker, who sees no rack.
    legal_moves: list[str]  # Empty unless it is this seat's turn.
    rack: list[int]
    cards: int  # The highest card.
    deck_size: int
    discard: list[int]  # The top card is last.
    drawn: int | None  # The card that this seat must now place.
    known: list[int]  # The cards that others were seen to take, and still hold.
    phase: Phase
    turn: int
    scores: list[Player]
    events: list[Event]
    rng: NotRequired[random.Random]  # A computer player's own tosses. The table adds it.


def view(state: State, seat: int | None) -> View:
    """Return what a seat, or an onlooker, may know."""
    my_turn = actor(state) == seat
    return View(
        game="racko",
        rules=state["rules"].copy(),
        seat=seat,
        legal_moves=legal_moves(state) if my_turn else [],
        rack=[] if seat is None else state["racks"][seat][:],
        cards=card_count(state["rules"], len(state["players"])),
        deck_size=len(state["deck"]),
        discard=state["discard"][:],
        drawn=state["drawn"] if my_turn else None,
        known=[card for who, cards in enumerate(state["taken"]) if who != seat for card in cards],
        phase=state["phase"],
        turn=state["turn"],
        scores=[player.copy() for player in state["players"]],
        events=state["events"][:],
    )


def new_card(view: View) -> int:
    """Return the card that a decision is about: the one in hand, or else the top discard."""
    return view["drawn"] or view["discard"][-1]
