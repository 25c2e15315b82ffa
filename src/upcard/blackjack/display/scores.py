"""Blackjack's scoreboard."""

from upcard.blackjack.round.view import View
from upcard.core import bank
from upcard.core.money import dollars
from upcard.draw.text import fitted, wrap

MONEY: dict[str, bank.Balance] = {
    "Winnings": "winnings_cents",
    "Losses": "losses_cents",
    "Cash": "cash_cents",
    "Debt": "debt_cents",
}


def scoreboard(view: View, style: str) -> list[str]:
    """Return everybody's hands and, where there are bets, their money and the bank's side."""
    pushes, money = view["rules"]["tie"] == "push", MONEY if view["rules"]["betting"] else {}
    rows = [["", "Won", "Lost", *["Pushed"] * pushes, *money]] + [
        [player["name"] + " (left)" * player["left"], str(player["won"]), str(player["lost"])]
        + [str(player["pushed"])] * pushes
        + [dollars(player["account"][balance]) for balance in money.values()]
        for player in view["scores"]
    ]
    side = bank.banks_side([player["account"] for player in view["scores"]])
    return fitted(rows, style) + wrap(side) * bool(money)
