"""The moves that are about money alone: what a seat may do when it is asked for its bet."""

import re

from upcard.blackjack.round.state import Event, State, book, new_hand, put_up
from upcard.core import bank
from upcard.core.errors import Refusal, quoted
from upcard.core.money import parse_money


def next_to_bet(state: State) -> int | None:
    """Return the first seat that has neither bet nor left."""
    for number, seat in enumerate(state["seats"]):
        if not seat["hands"] and not seat["player"]["left"]:
            return number
    return None


def apply(state: State, number: int, move: str) -> None:
    """Make one of "bet N", "borrow N", "repay N", "repay all" and "leave"."""
    seat = state["seats"][number]
    account = seat["player"]["account"]
    verb, _, amount = move.partition(" ")
    if verb == "bet":
        cents = parse_money(amount)
        bank.check_limits(cents, "bet")
        put_up(state, number, cents)
        seat["hands"].append(new_hand(cents))
        seat["player"]["last_bet_cents"] = cents
    elif verb == "borrow":
        cents = parse_money(amount)
        book(state, number, bank.borrow(account, cents))
    elif verb == "repay":
        cents = bank.most_repayable(account) if amount == "all" else parse_money(amount)
        book(state, number, bank.repay(account, cents))
    elif move == "leave":
        cents = account["debt_cents"]
        seat["player"]["left"] = True
    else:
        raise Refusal("Not allowed now: the bet comes first.")
    state["events"].append(Event(verb, number, cents=cents))


def balance_move(number: int, account: bank.Account) -> str:
    """Return the move which notes that another table has changed a seat's account."""
    return " ".join(["balance", str(number)] + [str(account[name]) for name in bank.BALANCES])


def apply_balance(state: State, move: str) -> None:
    """Make a move that came from balance_move."""
    if not re.fullmatch(r"balance [0-3]( [0-9]{1,18}){5}", move) or not state["rules"]["betting"]:
        raise Refusal(f"{quoted(move)} is not a balance of this table.")
    number, *amounts = map(int, move.split()[1:])
    if number >= len(state["seats"]):
        raise Refusal(f"There is no seat {number}.")
    account = state["seats"][number]["player"]["account"]
    for name, cents in zip(bank.BALANCES, amounts, strict=True):
        account[name] = cents
    state["events"].append(Event("balance", number))


def staked_by(state: State, name: str) -> int:
    """Return the cents that a player has on this table."""
    return sum(
        bank.EFFECTS[entry.kind].get("staked_cents", 0) * entry.cents
        for owner, entry in state["ledger"]
        if owner == name
    )


def void_round(state: State) -> None:
    """Call the round off, and give back every stake that is still on the table."""
    for number, seat in enumerate(state["seats"]):
        player = seat["player"]
        book(state, number, bank.settle(player["account"], staked_by(state, player["name"]), 0))
    state["phase"] = "void"
