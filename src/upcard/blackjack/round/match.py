"""When a game of Blackjack is over and, if it is a match for chips, who has won it."""

from upcard.blackjack.round.state import Event, Player, State


def chips_of(player: Player) -> int:
    """Return a player's chips, in cents, with any that are staked."""
    return player["account"]["cash_cents"] + player["account"]["staked_cents"]


def is_deserted(state: State) -> bool:
    """Return whether no person is left or, in a match of several, only one seat."""
    seated = people = 0
    for seat in state["seats"]:
        if not seat["player"]["left"]:
            seated += 1
            if not seat["player"].get("computer"):
                people += 1
    is_last_of_several = seated == 1 and len(state["seats"]) > 1
    return not people or (state["rules"]["chips"] > 0 and is_last_of_several)


def is_over(state: State) -> bool:
    """Between rounds, return whether there can be no other."""
    rules = state["rules"]
    return is_deserted(state) or (rules["chips"] > 0 and state["played"] >= rules["match_rounds"])


def close_round(state: State) -> None:
    """In a match, put out the seats that cannot bet again, and name the winners if it is over."""
    if not state["rules"]["chips"]:
        return
    if state["phase"] == "over":
        state["played"] += 1
    players = [seat["player"] for seat in state["seats"]]
    for number, player in enumerate(players):
        if not player["left"] and chips_of(player) < 100 * state["rules"]["min_bet"]:
            player["left"] = player["out"] = True
            state["events"].append(Event("out", number))
    if is_over(state):
        best = leaders(players)
        why = "shares the win" if len(best) > 1 else "wins the match"
        won = [Event("match", seat, cents=chips_of(players[seat]), why=why) for seat in best]
        state["events"] += won or [Event("no winner")]


def leaders(players: list[Player]) -> list[int]:
    """Return the seats with the most chips. To leave forfeits, as does going out with no rival."""
    chips = {}
    for seat, player in enumerate(players):
        if not player["left"] or (player["out"] and len(players) > 1):
            chips[seat] = chips_of(player)
    return [seat for seat in chips if chips[seat] == max(chips.values())]


def winners(state: State) -> list[int] | None:
    """Return the seats that have won the match, or None until it is decided."""
    ends = [event for event in state["events"] if event.kind in ("match", "no winner")]
    return [event.seat for event in ends if event.seat is not None] if ends else None
