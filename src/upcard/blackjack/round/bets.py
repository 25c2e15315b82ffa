"""The moves that are about money alone: what a seat may do when it is asked for its bet."""

import re
from collections.abc import Mapping

from upcard.blackjack.round.rules import CLASSIC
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
    rules, seat = state["rules"], state["seats"][number]
    account = seat["player"]["account"]
    verb, _, amount = move.partition(" ")
    if verb == "bet":
        cents = parse_money(amount)
        bank.check_limits(cents, "bet", 100 * rules["min_bet"], 100 * rules["max_bet"])
        put_up(state, number, cents)
        seat["hands"].append(new_hand(cents))
        seat["player"]["last_bet_cents"] = cents
        state["events"].append(Event("bet", number, cents=cents))
    elif verb == "borrow":
        cents = parse_money(amount)
        book(state, number, bank.borrow(account, cents))
        state["events"].append(Event("borrow", number, cents=cents))
    elif verb == "repay":
        cents = bank.most_repayable(account) if amount == "all" else parse_money(amount)
        book(state, number, bank.repay(account, cents))
        state["events"].append(Event("repay", number, cents=cents))
    elif move == "leave":
        seat["player"]["left"] = True
        state["events"].append(Event("leave", number, cents=account["debt_cents"]))
    else:
        raise Refusal("Your bet comes first.")


def bots_bet(state: State, move: str) -> str:
    """Return a bot's bet, brought within any limits that the table sets, or "" for another move."""
    if state["phase"] != "bets" or not re.fullmatch("bet [0-9]{1,15}", move):
        return ""
    dollars, least, most = (
        int(move.split()[1]),
        state["rules"]["min_bet"],
        state["rules"]["max_bet"],
    )
    if dollars < least != CLASSIC["min_bet"]:
        return f"bet {least}"
    return f"bet {most}" if dollars > most != CLASSIC["max_bet"] else move


def note_accounts(state: State, accounts: Mapping[str, bank.Account]) -> list[str]:
    """Take in what other tables have done to the seats' accounts, and return the moves for it."""
    moves = []
    for number, seat in enumerate(state["seats"]):
        account = accounts.get(seat["player"]["name"], seat["player"]["account"])
        if state["phase"] == "over":
            seat["player"]["account"] = account  # It is only for the scoreboard.
        elif account != seat["player"]["account"]:
            amounts = [str(account[name]) for name in bank.BALANCES]
            moves.append(" ".join(["balance", str(number), *amounts]))
            apply_balance(state, moves[-1])
    return moves


def apply_balance(state: State, move: str) -> None:
    """Make a move that came from note_accounts."""
    if (
        not re.fullmatch(r"balance [0-9]{1,3}( [0-9]{1,18}){5}", move)
        or not state["rules"]["betting"]
    ):
        raise Refusal(f"{quoted(move)} is not a balance of this table.")
    number, *amounts = map(int, move.split()[1:])
    if number >= len(state["seats"]):
        raise Refusal(f"There is no seat {number}.")
    account = state["seats"][number]["player"]["account"]
    for name, cents in zip(bank.BALANCES, amounts, strict=True):
        account[name] = cents
    state["events"].append(Event("balance", number))


def void_round(state: State) -> None:
    """Call the round off, and give back every stake that is still on the table."""
    for number, seat in enumerate(state["seats"]):
        player = seat["player"]
        staked = bank.staked_by(state["ledger"], player["name"])
        book(state, number, bank.settle(player["account"], staked, 0))
    state["phase"] = "void"
