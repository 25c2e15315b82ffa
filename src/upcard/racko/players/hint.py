"""The expert's advice to a person: its move, and a reason that can be checked against the rack."""

import textwrap

from upcard.racko.players.expert import (
    Outlook,
    best_swap,
    expert,
    is_stirring,
    look,
    prize_with,
    runs_after,
    swapped,
)
from upcard.racko.players.promise import offsets, promise_after
from upcard.racko.round.piles import is_racko, longest_run
from upcard.racko.round.scoring import score
from upcard.racko.round.view import View

WIDTH = 76
NOTICEABLE = 0.05  # A smaller gain in promise is not worth telling as a reason.


def can_stay(rack: list[int], cards: int) -> int:
    """Return the most cards of a rack that could stay where they are in a finished one."""
    # Two cards leave enough numbers for the slots between them if their offsets do not fall.
    chains: list[tuple[int, int]] = []  # For each card: the longest chain to it, and its offset.
    for offset in offsets(rack):
        if 0 <= offset <= cards - len(rack):
            longest = max((length for length, last in chains if last <= offset), default=0)
            chains.append((longest + 1, offset))
    return max(chains, default=(0, 0))[0]


def improves(outlook: Outlook, old: int, new: int) -> bool:
    """Return whether a swap is good for the rack itself, whatever it gives the next player."""
    if is_racko(outlook.rack):
        return prize_with(outlook, new) > outlook.prizes[longest_run(outlook.rack)]
    value = promise_after(outlook.plans, outlook.rack.index(old) + 1, new)
    return value + runs_after(outlook, old, new) > outlook.now + NOTICEABLE


def why_swap(view: View, outlook: Outlook, old: int, new: int) -> str | None:
    """Return the good that a swap does to the rack, if it does any."""
    rack, after = outlook.rack, swapped(outlook.rack, old, new)
    run, staying = longest_run(after), can_stay(after, view["cards"])
    longer = outlook.prizes[run] > outlook.prizes[longest_run(rack)]
    if is_racko(after) and not is_racko(rack):
        return "that puts your rack in order" + (f", with a run of {run}" if longer else "")
    if not improves(outlook, old, new):
        return None
    if longer:
        return f"that makes a run of {run}"
    if staying > can_stay(rack, view["cards"]):
        return f"then {staying} of your {len(rack)} cards can stay where they are"
    if outlook.prizes[-1]:
        return "that improves your chances of going out, or of a run"
    return "that leaves better room for the cards that you still need"


def advise_swap(view: View, outlook: Outlook, old: int, forced: bool) -> str:
    """Return the advice to place the card in hand."""
    new = view["drawn"]
    assert new is not None
    if is_stirring(view) and not is_racko(swapped(outlook.rack, old, new)):
        why = "this round is stuck, and any change may free it"
    elif good := why_swap(view, outlook, old, new):
        why = good
    elif forced:
        why = f"the {new} has to go somewhere, and this is the best place for it"
    elif outlook.gifts[old] < outlook.gifts[new]:
        why = f"the next player seems less likely to want the {old} than the {new}"
    else:
        why = "it is close, but your rack gains a little"
    return f"Keep the {new} and kick out the {old}: {why}."


def advise_take(view: View, outlook: Outlook) -> str:
    """Return the advice to take the top discard."""
    top = view["discard"][-1]
    old = best_swap(outlook, top).old
    why = why_swap(view, outlook, old, top) or "that is safer than a draw"
    return f"Take the {top} and kick out the {old}: {why}."


def advise_draw(view: View, outlook: Outlook) -> str:
    """Return the advice to draw from the deck."""
    top = view["discard"][-1]
    if not improves(outlook, best_swap(outlook, top).old, top):
        return f"Draw: the {top} would do little or nothing for your rack."
    if len(outlook.draws) == 1:
        return f"Draw: by the cards seen so far, the next one must be the {outlook.draws[0]}."
    return f"Draw: the {top} would help, but not clearly more than an average draw."


def advise_discard(view: View, outlook: Outlook) -> str:
    """Return the advice to throw the drawn card away."""
    new = view["drawn"]
    assert new is not None
    old = best_swap(outlook, new).old
    if improves(outlook, old, new):
        return f"Discard the {new}: it helps a little, but the next player may want your {old}."
    return f"Discard the {new}: it would do little or nothing for your rack."


def advise_call(view: View, outlook: Outlook, calling: bool) -> str:
    """Return the advice for a rack that is in order."""
    if calling:
        points = score(view["rules"], outlook.rack, went_out=True)[0]
        return f"Call Rack-O: {points} points now are better than the risk of playing on."
    prize = outlook.prizes[longest_run(outlook.rack)]
    outs = [f"the {card}" for card in sorted(outlook.draws) if prize_with(outlook, card) > prize]
    return f"Play on: {' or '.join(outs[:3])} would make a longer run, which is worth the risk."


def advice(view: View, keeping: bool) -> str:
    """Return the expert's move and its reason, as one sentence."""
    verb, _, old = expert(view, keeping).partition(" ")
    outlook = look(view)
    if verb == "swap":
        return advise_swap(view, outlook, int(old), keeping or view["phase"] == "taken")
    if verb == "take":
        return advise_take(view, outlook)
    if verb == "draw":
        return advise_draw(view, outlook)
    if verb == "discard":
        return advise_discard(view, outlook)
    return advise_call(view, outlook, verb == "call")


def hint_lines(view: View, keeping: bool = False) -> list[str]:
    """Return a hint for the seat whose turn it is. With `keeping`, only a swap is advised."""
    return textwrap.wrap(advice(view, keeping), WIDTH, break_on_hyphens=False)
