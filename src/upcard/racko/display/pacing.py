"""The pace of Rack-O: the frames that show a step of the game, and how long each stays up."""

from upcard.racko.round.state import Event
from upcard.racko.round.view import View

COMPUTER_MOVES = 0.7  # Seconds for each half of a computer's turn.
WINNING_SWAP = 2.5  # Seconds.


def frames(view: View) -> list[View]:
    """Return the views that show one step. The winning swap has its own, before the scoring."""
    kinds = [event.kind for event in view["events"]]
    if "racko" not in kinds:
        return [view]
    end = kinds.index("racko")
    won = view["events"][end]
    racks = [event for event in view["events"] if event.kind == "rack"]
    early = view.copy()
    early["scores"] = [player.copy() for player in view["scores"]]
    early["events"] = view["events"][:end]
    for seat, (player, shown) in enumerate(zip(early["scores"], racks, strict=True)):
        player["total"] -= shown.points
        if seat == won.seat:
            player["won"] -= 1
            early["turn"] = seat
            early["events"].append(won._replace(rack=shown.rack))
    return [early, view]


def going_out(view: View) -> Event | None:
    """Return the win, with the winner's rack, if this is the frame of the winning swap."""
    events = view["events"]
    return events[-1] if events and events[-1].kind == "racko" else None


def pause(view: View) -> float:
    """Return how long a view that asks nothing stays up."""
    if going_out(view):
        return WINNING_SWAP
    return 0.0 if view["phase"] in ("deal", "reshuffle") else COMPUTER_MOVES
