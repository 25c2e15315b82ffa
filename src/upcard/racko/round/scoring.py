"""The end of a round of Rack-O: the points, and whether they decide the match."""

from upcard.core.words import plural
from upcard.racko.round import piles
from upcard.racko.round.rules import GOING_OUT, POINTS_PER_CARD, RUN_BONUS, Rules
from upcard.racko.round.state import Event, Player, State


def run_bonus(run: int) -> int:
    """Return the bonus for a run of this many consecutive numbers."""
    return RUN_BONUS.get(min(run, max(RUN_BONUS)), 0)


def score(rules: Rules, rack: list[int], went_out: bool) -> tuple[int, str]:
    """Return a rack's points under the boxed rules, and how they come about."""
    if not went_out:
        count = piles.in_order(rack)
        points = POINTS_PER_CARD * count
        return points, f"{points} for {plural(count, 'card')} in order from the front"
    run = piles.longest_run(rack)
    bonus = run_bonus(run) if rules["bonus"] else 0
    extra = f", and {bonus} for a run of {run}" if bonus else ""
    return GOING_OUT + bonus, f"{GOING_OUT} for going out{extra}"


def match_winner(rules: Rules, players: list[Player]) -> int | None:
    """Return the seat that has won the match, if one has."""
    totals = [player["total"] for player in players]
    best = max(totals)
    decided = rules["boxed"] and best >= rules["target"] and totals.count(best) == 1
    return totals.index(best) if decided else None


def end_round(state: State, winner: int | None, last_card: int | None = None) -> None:
    """End the round with a winner or as a draw, and show and score every rack."""
    rules, players, events = state["rules"], state["players"], state["events"]
    state["phase"] = "over"
    state["winner"] = winner
    if winner is None:
        events.append(Event("no winner"))
    else:
        players[winner]["won"] += 1
        why = "the rack ascends from front to back"
        if not state["turns_played"]:
            why += " as dealt"
        events.append(Event("racko", winner, last_card, why=why))
    for seat, rack in enumerate(state["racks"]):
        scored = rules["boxed"] and winner is not None
        points, why = score(rules, rack, seat == winner) if scored else (0, "")
        state["points"][seat] = points
        players[seat]["total"] += points
        events.append(Event("rack", seat, rack=tuple(rack), points=points, why=why))
    if (champion := match_winner(rules, players)) is not None:
        events.append(Event("match", champion, points=players[champion]["total"]))
    elif rules["boxed"] and max(player["total"] for player in players) >= rules["target"]:
        events.append(Event("tied match"))


def rewards(state: State) -> list[float]:
    """Return 1 for the seat that went out and -1 for the others, or 0 for all if none has."""
    seats = range(len(state["players"]))
    if state["winner"] is None:
        return [0.0 for _ in seats]
    return [1.0 if seat == state["winner"] else -1.0 for seat in seats]
