"""The expert's advice to a person: its move, and a reason that can be checked against the rack."""

from typing import NamedTuple

from upcard.racko.players.expert import (
    Analysis,
    analyse,
    best_swap,
    expert,
    plays_at_random,
    prize_with,
    runs_after,
    swapped,
)
from upcard.racko.players.promise import promise_after
from upcard.racko.round.gaps import can_stay
from upcard.racko.round.piles import is_racko, longest_run
from upcard.racko.round.scoring import score
from upcard.racko.round.view import View

ROOM = "that leaves better room for the cards that you still need"
NOTICEABLE = 0.05  # A smaller gain in promise is not worth telling as a reason.


class Advice(NamedTuple):
    """The expert's move and its reason, in words."""

    move: str
    why: str


def improves(analysis: Analysis, old: int, new: int) -> bool:
    """Return whether a swap is good for the rack itself, ignoring what it gives the next player."""
    if is_racko(analysis.rack):
        return prize_with(analysis, new) > analysis.prizes[longest_run(analysis.rack)]
    value = promise_after(analysis.plans, analysis.rack.index(old) + 1, new)
    return value + runs_after(analysis, old, new) > analysis.promise_now + NOTICEABLE


def why_swap(view: View, analysis: Analysis, old: int, new: int) -> str | None:
    """Return in words how a swap helps the rack, or None if it does not."""
    rack = analysis.rack
    after = swapped(rack, old, new)
    run = longest_run(after)
    staying = can_stay(after, view["cards"])
    longer = analysis.prizes[run] > analysis.prizes[longest_run(rack)]
    if is_racko(after) and not is_racko(rack):
        return "that puts your rack in order" + (f", with a run of {run}" if longer else "")
    if not improves(analysis, old, new):
        return None
    if longer:
        return f"that makes a run of {run}"
    if staying > can_stay(rack, view["cards"]):
        return f"then {staying} of your {len(rack)} cards can stay where they are"
    if analysis.prizes[-1]:
        return "that improves your chances of going out, or of a run"
    return ROOM


def advise_swap(view: View, analysis: Analysis, old: int, forced: bool) -> Advice:
    """Return the advice to place the card in hand."""
    new = view["drawn"]
    assert new is not None
    if plays_at_random(view) and not is_racko(swapped(analysis.rack, old, new)):
        why = "this round is stuck, and any change may free it"
    elif good := why_swap(view, analysis, old, new):
        why = good
    elif forced:
        why = f"the {new} has to go somewhere, and this is the best place for it"
    elif analysis.gifts[old] < analysis.gifts[new]:
        why = f"the next player seems less likely to want the {old} than the {new}"
    else:
        why = "it is close, but your rack gains a little"
    return Advice(f"Keep the {new} and kick out the {old}", why)


def advise_take(view: View, analysis: Analysis) -> Advice:
    """Return the advice to take the top discard."""
    top = view["discard"][-1]
    old = best_swap(analysis, top).old
    why = why_swap(view, analysis, old, top) or "that is safer than a draw"
    return Advice(f"Take the {top} and kick out the {old}", why)


def advise_draw(view: View, analysis: Analysis) -> Advice:
    """Return the advice to draw from the deck."""
    top = view["discard"][-1]
    if not improves(analysis, best_swap(analysis, top).old, top):
        return Advice("Draw", f"the {top} would do little or nothing for your rack")
    if len(analysis.draws) == 1:
        return Advice(
            "Draw", f"by the cards seen so far, the next one must be the {analysis.draws[0]}"
        )
    return Advice("Draw", f"the {top} would help, but not clearly more than an average draw")


def advise_discard(view: View, analysis: Analysis) -> Advice:
    """Return the advice to throw the drawn card away."""
    new = view["drawn"]
    assert new is not None
    old = best_swap(analysis, new).old
    if improves(analysis, old, new):
        return Advice(
            f"Discard the {new}", f"it helps a little, but the next player may want your {old}"
        )
    return Advice(f"Discard the {new}", "it would do little or nothing for your rack")


def advise_call(view: View, analysis: Analysis, calling: bool) -> Advice:
    """Return the advice for a rack that is in order."""
    if calling:
        points = score(view["rules"], analysis.rack, went_out=True)[0]
        return Advice("Call Rack-O", f"{points} points now are better than the risk of playing on")
    prize = analysis.prizes[longest_run(analysis.rack)]
    outs = [f"the {card}" for card in sorted(analysis.draws) if prize_with(analysis, card) > prize]
    wanted = " or ".join(outs[:3])
    return Advice("Play on", f"{wanted} would make a longer run, which is worth the risk")


def advise(view: View, keeping: bool = False) -> Advice:
    """Return the advice for the seat whose turn it is. With `keeping`, it is always a swap."""
    verb, _, old = expert(view, keeping).partition(" ")
    analysis = analyse(view)
    if verb == "swap":
        return advise_swap(view, analysis, int(old), keeping or view["phase"] == "taken")
    if verb == "take":
        return advise_take(view, analysis)
    if verb == "draw":
        return advise_draw(view, analysis)
    if verb == "discard":
        return advise_discard(view, analysis)
    return advise_call(view, analysis, verb == "call")


def advice(view: View, keeping: bool = False) -> str:
    """Return the advice as one sentence."""
    move, why = advise(view, keeping)
    return f"{move}: {why}."
