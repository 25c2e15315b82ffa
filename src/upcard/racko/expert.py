"""The expert computer player, which makes the move that leaves its rack the most promise."""

from statistics import fmean

from upcard.racko.piles import is_racko
from upcard.racko.promise import WHOLE, Plans, find_gaps, make_plans, promise, promise_after
from upcard.racko.view import View

WIN = 6.0


def best_swap(plans: Plans, card: int) -> tuple[float, int]:
    """Give the best promise that a card can bring, and the card that it would kick out."""
    rack = plans.cards[1:-1]
    for old in rack:
        if is_racko([card if c == old else c for c in rack]):
            return WIN, old
    value, old = max((promise_after(plans, p, card), old) for p, old in enumerate(rack, start=1))
    return min(value, WIN - 0.01), old


def expert(view: View, keeping: bool = False) -> str:
    """Give the best move. With `keeping`, the drawn card may not be discarded."""
    if view["phase"] == "call":
        return "call"
    seen = {*view["rack"], *view["discard"], *view["known"], view["drawn"]}
    cards = range(1, view["cards"] + 1)
    supply = [WHOLE // 4 if card in seen else WHOLE for card in cards]
    plans = make_plans(view["rack"], find_gaps(supply, len(view["rack"])))
    now = min(promise(plans), WIN - 0.01)
    if view["drawn"] is not None:
        value, old = best_swap(plans, view["drawn"])
        return f"swap {old}" if value > now or keeping or view["phase"] == "taken" else "discard"
    value = best_swap(plans, view["discard"][-1])[0]
    if value <= now:
        return "draw"
    drawing = fmean(max(now, best_swap(plans, card)[0]) for card in cards if card not in seen)
    return "take" if value >= drawing else "draw"
