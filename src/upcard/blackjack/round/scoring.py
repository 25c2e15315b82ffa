"""Who wins a hand of Blackjack, why, and how much."""

from typing import Literal

from upcard.blackjack.round.cards import best_total, hard_total, is_black_jack, is_bust
from upcard.blackjack.round.rules import PAYOUTS, Rules
from upcard.blackjack.round.state import Hand, Outcome, State, announce, pay_out


def has_black_jack(hand: Hand) -> bool:
    """Return whether a player's hand is a Black Jack, which only a dealt hand can be."""
    return is_black_jack(hand["cards"]) and not hand["from_split"]


def final_total(hand: Hand) -> int:
    """Return what a hand counts, which is its best total unless the player chose an ace as 1."""
    low = hand["last_move"] == "stand low"
    return hard_total(hand["cards"]) if low else best_total(hand["cards"])


def is_decided(rules: Rules, hand: Hand) -> bool:
    """Return whether a hand gives the dealer no reason to draw."""
    won_already = rules["peek"] and has_black_jack(hand)
    return won_already or is_bust(hand["cards"]) or hand["last_move"] == "surrender"


def judge(rules: Rules, hand: Hand, dealer: list[str]) -> tuple[Outcome, str]:
    """Return a hand's outcome and the reason. The first rule that fits decides."""
    mine, theirs = final_total(hand), best_total(dealer)
    if hand["last_move"] == "surrender":
        return "surrender", "a surrender gives up half the bet"
    if mine > 21:
        return "lose", f"{mine} is over 21"
    if is_black_jack(dealer) and has_black_jack(hand):
        return tie(rules, "Black Jack against Black Jack")
    if is_black_jack(dealer):
        return "lose", f"the dealer's Black Jack beats {mine}"
    if has_black_jack(hand):
        return "win", "a Black Jack beats any other hand"
    if theirs > 21:
        return "win", f"the dealer busts with {theirs}"
    if mine == theirs:
        return tie(rules, f"{mine} against {theirs}")
    if mine > theirs:
        return "win", f"{mine} beats the dealer's {theirs}"
    return "lose", f"the dealer's {theirs} beats {mine}"


def tie(rules: Rules, hands: str) -> tuple[Outcome, str]:
    """Return the outcome and the reason for two equal hands."""
    if rules["tie"] == "dealer":
        return "lose", f"{hands}: a tie goes to the dealer"
    return "push", f"{hands}: a tie is a push"


def gain(rules: Rules, hand: Hand, outcome: Outcome | Literal[""]) -> int:
    """Return the cents that a hand wins or, below zero, loses. Whole-dollar bets divide exactly."""
    stake = hand["stake_cents"]
    if outcome == "win" and has_black_jack(hand):
        wins, per = PAYOUTS[rules["blackjack_pays"]]
        return stake * wins // per
    return {"win": stake, "push": 0, "surrender": -stake // 2, "lose": -stake}[outcome]


def counted_as(outcome: Outcome | Literal[""]) -> Literal["win", "lose", "push"]:
    """Return an outcome as the scoreboard counts it, where a surrender is a loss."""
    return outcome if outcome == "win" or outcome == "push" else "lose"


def settle(state: State) -> None:
    """Judge and pay every hand, one by one, and keep the score."""
    for number, seat in enumerate(state["seats"]):
        for hand in seat["hands"]:
            outcome, hand["why"] = judge(state["rules"], hand, state["dealer"])
            hand["outcome"] = outcome
            hand["gain_cents"] = gain(state["rules"], hand, outcome)
            pay_out(state, number, hand["stake_cents"], hand["gain_cents"])
            player = seat["player"]
            if outcome == "win":
                player["won"] += 1
            elif outcome == "push":
                player["pushed"] += 1
            else:
                player["lost"] += 1
            announce(state, counted_as(outcome), number, hand, hand["gain_cents"])
