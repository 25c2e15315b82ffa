"""Blackjack's scoreboard, and the standings of a match."""

from upcard.blackjack.round.match import chips_of
from upcard.blackjack.round.state import Player
from upcard.blackjack.round.view import View
from upcard.core import bank
from upcard.core.money import dollars, signed_dollars
from upcard.core.words import listed
from upcard.text.layout import fitted
from upcard.text.widths import wrap

MONEY: dict[str, bank.Balance] = {
    "Winnings": "winnings_cents",
    "Losses": "losses_cents",
    "Cash": "cash_cents",
    "Debt": "debt_cents",
}


def scoreboard(view: View, style: str) -> list[str]:
    """Return everybody's hands and, where there are bets, their money and the bank's side."""
    if view["rules"]["chips"]:
        return standings(view, style)
    pushes, money = view["rules"]["tie"] == "push", MONEY if view["rules"]["betting"] else {}
    rows = [["", "Won", "Lost", *["Pushed"] * pushes, *money]] + [
        [shown_name(player), str(player["won"]), str(player["lost"])]
        + [str(player["pushed"])] * pushes
        + [amount(player, balance) for balance in money.values()]
        for player in view["scores"]
    ]
    side = bank.banks_side([each["account"] for each in view["scores"] if not each.get("computer")])
    return fitted(rows, style) + wrap(side) * bool(money)


def shown_name(player: Player) -> str:
    """Return a name, with a word if its owner plays no more."""
    return player["name"] + (" (out)" if player.get("out") else " (left)" * player["left"])


def amount(player: Player, balance: bank.Balance) -> str:
    """Return one of a player's balances. A computer wins and loses, but has no account."""
    no_account = player.get("computer") and balance in ("cash_cents", "debt_cents")
    return "" if no_account else dollars(player["account"][balance])


def ranking(view: View) -> list[Player]:
    """Return the players of a match from first to last. Those who left come at the end."""
    return sorted(
        view["scores"], key=lambda each: (each["left"] and not each["out"], -chips_of(each))
    )


def standings(view: View, style: str) -> list[str]:
    """Return the players of a match by their chips, and how far it has got or who won it."""
    rules = view["rules"]
    rows = [["", "Chips", "Gain", "Won", "Lost"]] + [
        [shown_name(each), dollars(chips_of(each)), signed_dollars(bank.net_worth(each["account"]))]
        + [str(each["won"]), str(each["lost"])]
        for each in ranking(view)
    ]
    kinds = {event.kind for event in view["events"]}
    won = [view["scores"][e.seat or 0]["name"] for e in view["events"] if e.kind == "match"]
    stage = f"{view['played']} of the match's {rules['match_rounds']} rounds played."
    if won or "no winner" in kinds:
        stage = (
            f"{listed(won or ['Nobody'], 'and')} {'share the win' if won[1:] else 'won the match'}."
        )
    return fitted(rows, style) + wrap(stage)
