"""A copy of a round of Rack-O in which all that one seat cannot know is dealt again, for search.

A seat with a perfect memory knows more than it sees. It saw which cards the others took, and which
went into each new deck. So every hidden card has a *pool*: the cards that it cannot be told from.
Which cards a pool has, and how many of them each rack holds, follows from the events alone.
"""

import random
from collections import defaultdict

from upcard.racko.round.piles import home_slot, is_racko
from upcard.racko.round.rules import card_count
from upcard.racko.round.state import State


def redeal(state: State, seat: int | None, rng: random.Random) -> State:
    """Return a copy of a round, with any hidden cards that fit what a seat has seen."""
    racks = [rack[:] for rack in state["racks"]]
    others = [] if state["phase"] == "over" else [n for n in range(len(racks)) if n != seat]
    held = [state["drawn"]] if state["drawn"] and state["turn"] != seat else []
    pool_of = pools(state)
    cards: dict[int, list[int]] = defaultdict(list)
    for card in sorted(state["deck"] + held + [card for n in others for card in racks[n]]):
        cards[pool_of[card]].append(card)
    for pool in cards.values():
        rng.shuffle(pool)

    def again(old: list[int]) -> list[int]:
        """Return, for each of some cards, one from the same pool."""
        return [cards[pool_of[card]].pop() for card in old]

    for other in others:
        dealt = again(sorted(racks[other], key=lambda card: pool_of[card]))
        racks[other] = arrange(state, other, dealt, rng)
    return {
        **state,
        "players": [player.copy() for player in state["players"]],
        "deck": again(state["deck"]),
        "discard": state["discard"][:],
        "racks": racks,
        "drawn": again(held)[0] if held else state["drawn"],
        "taken": [taken[:] for taken in state["taken"]],
        "points": state["points"][:],
        "events": state["events"][:],
    }


def pools(state: State) -> dict[int, int]:
    """Return each card's pool: 0 for the first deck, or minus the card if its place is known."""
    pool_of: dict[int, int] = defaultdict(int)
    pile: list[int] = []
    for number, event in enumerate(state["events"]):
        if event.kind == "take":
            taken = pile.pop()
            pool_of[taken] = -taken
        elif event.kind in ("turn up", "swap", "discard") and event.card:
            pile.append(event.card)
        elif event.kind == "reshuffle":
            pool_of.update(dict.fromkeys(pile, number))
            pile = []
        elif event.kind == "turn over":  # A pile that is turned keeps its order.
            pool_of.update({card: -card for card in pile})
            pile = []
    return pool_of


def arrange(state: State, seat: int, cards: list[int], rng: random.Random) -> list[int]:
    """Return some cards as another seat's rack, in an order that fits what the table has seen."""
    if is_racko(state["racks"][seat]):  # All know that, since the seat was asked whether to call.
        return sorted(cards)
    rng.shuffle(cards)
    # Nobody sees which slot a taken card goes to, so it is put where such a card belongs.
    highest = card_count(state["rules"], len(state["racks"]))
    for card in state["taken"][seat]:
        if card in cards:  # The last may still be in the hand.
            here, home = cards.index(card), home_slot(card, len(cards), highest)
            cards[here], cards[home] = cards[home], card
    while is_racko(cards):
        rng.shuffle(cards)
    return cards
