"""A copy of a round of Blackjack in which the hole card is dealt again, for search.

Cards are drawn from a random place, so the hole card is all that is hidden, and from every seat.
"""

import random

from upcard.blackjack.round.cards import is_black_jack
from upcard.blackjack.round.state import Seat, State, copy_hand, copy_player, refilled_since_deal


def redeal(state: State, _seat: int | None, rng: random.Random) -> State:
    """Return a copy of a round, with any hole card that fits what the table has seen."""
    dealer, deck = state["dealer"][:], state["deck"][:]
    if hole_is_unknown(state):
        deck = sorted([*deck, dealer.pop()])  # The order must not show which card was out.
        peeked = any(event.kind == "peek" for event in state["events"])
        fits = [card for card in deck if not is_black_jack([*dealer, card])] if peeked else deck
        dealer.append(rng.choice(fits))
        deck.remove(dealer[1])
    return {
        **state,
        "deck": deck,
        "used": state["used"][:],
        "dealer": dealer,
        "seats": [copy_seat(seat) for seat in state["seats"]],
        "events": state["events"][:],
        "ledger": state["ledger"][:],
    }


def hole_is_unknown(state: State) -> bool:
    """Return whether there is a hole card that not even a perfect memory could name."""
    kinds = [event.kind for event in state["events"]]
    if "up card" not in kinds or "hole card" in kinds:
        return False
    # If the shoe has run dry since the deal, the hole card is the one card of it that never showed.
    return not refilled_since_deal(state["events"])


def copy_seat(seat: Seat) -> Seat:
    """Return a seat that shares nothing with this one."""
    hands = [copy_hand(hand) for hand in seat["hands"]]
    return {**seat, "player": copy_player(seat["player"]), "hands": hands}
