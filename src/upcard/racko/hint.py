"""The expert's advice to a person: its move, and why."""

from upcard.racko.expert import expert
from upcard.racko.view import View


def hint_lines(view: View, keeping: bool = False) -> list[str]:
    """Give the expert's move and a reason. With `keeping`, only a swap is advised."""
    verb, _, old = expert(view, keeping).partition(" ")
    if verb == "swap":
        return [f"Keep the {view['drawn']} and kick out the {old}: it does most good there."]
    if verb == "take":
        return [f"Take the {view['discard'][-1]}: it helps more than an average draw."]
    if verb == "discard":
        return [f"Discard the {view['drawn']}: it does not improve your rack."]
    if verb == "draw":
        return [f"Draw: an average draw helps more than the {view['discard'][-1]}."]
    return ["Call Rack-O: your rack is in order."]
