"""Who wins a hand of Blackjack, why, and how much."""

from typing import Literal

from upcard.blackjack.round.cards import best_total, hard_total, is_black_jack, is_bust
from upcard.blackjack.round.rules import PAYOUTS, Rules, peeks_under
from upcard.blackjack.round.state import Hand, Outcome, State, announce, pay_out


def has_black_jack(hand: Hand) -> bool:
    """Return whether a player's hand is a Black Jack, which only a dealt hand can be."""
    return is_black_jack(hand["cards"]) and not hand["from_split"]


def final_total(hand: Hand) -> int:
    """Return what a hand counts, which is its best total unless the player chose an ace as 1."""
    low = hand["last_move"] == "stand low"
    return hard_total(hand["cards"]) if low else best_total(hand["cards"])


def is_charlie(rules: Rules, cards: list[str]) -> bool:
    """Return whether a hand has so many cards that, under the Charlie rule, it wins."""
    return 0 < rules["charlie"] <= len(cards) and not is_bust(cards)


def is_complete(rules: Rules, cards: list[str]) -> bool:
    """Return whether a hand stands without being asked."""
    return best_total(cards) >= 21 or is_charlie(rules, cards)


def is_decided(rules: Rules, hand: Hand, up_card: str) -> bool:
    """Return whether a hand gives the dealer no reason to draw."""
    if has_black_jack(hand):
        return peeks_under(rules, up_card)
    cards = hand["cards"]
    return is_bust(cards) or is_charlie(rules, cards) or hand["last_move"] == "surrender"


def is_contested(state: State) -> bool:
    """Return whether any hand gives the dealer a reason to draw."""
    for seat in state["seats"]:
        for hand in seat["hands"]:
            if not is_decided(state["rules"], hand, state["dealer"][0]):
                return True
    return False


def judge(rules: Rules, hand: Hand, dealer: list[str]) -> tuple[Outcome, str]:
    """Return a hand's outcome and the reason. The first rule that fits decides."""
    mine, theirs = final_total(hand), best_total(dealer)
    if hand["last_move"] == "surrender":
        return "surrender", "a surrender gives up half the bet"
    if mine > 21:
        return "lose", f"{mine} is over 21"
    if is_black_jack(dealer):
        if has_black_jack(hand):
            return tie(rules, "Black Jack against Black Jack")
        return "lose", f"the dealer's Black Jack beats {mine}"
    if has_black_jack(hand):
        return "win", "a Black Jack beats any other hand"
    if is_charlie(rules, hand["cards"]):
        return "win", f"{len(hand['cards'])} cards without a bust win"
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


def gain(rules: Rules, hand: Hand, outcome: Outcome | Literal[""], stake: int) -> int:
    """Return the cents that a hand wins or, below zero, loses. Whole-dollar bets divide exactly."""
    if outcome == "win" and has_black_jack(hand):
        wins, per = PAYOUTS[rules["blackjack_pays"]]
        return stake * wins // per
    if outcome == "win":
        return stake
    if outcome == "surrender":
        return -stake // 2
    return -stake if outcome == "lose" else 0


def verdict(
    rules: Rules, hand: Hand, dealer: list[str], is_first: bool
) -> tuple[Outcome, str, int]:
    """Return the outcome, the reason and the gain for a seat's first hand, or for a later one."""
    outcome, why = judge(rules, hand, dealer)
    if rules["original_bets_only"] and outcome == "lose" and is_black_jack(dealer):
        spared = "the dealer's Black Jack takes only the first bet"
        if not is_first:
            return "push", spared, 0
        if hand["last_move"] == "double":
            return "lose", spared, -hand["stake_cents"] // 2
    return outcome, why, gain(rules, hand, outcome, hand["stake_cents"])


def counted_as(outcome: Outcome | Literal[""]) -> Literal["win", "lose", "push"]:
    """Return an outcome as the scoreboard counts it, where a surrender is a loss."""
    return outcome if outcome == "win" or outcome == "push" else "lose"


def settle(state: State) -> None:
    """Judge and pay every hand, one by one, and keep the score."""
    for seat in state["seats"]:
        for hand in seat["hands"]:
            is_first = hand is seat["hands"][0]
            outcome, why, cents = verdict(state["rules"], hand, state["dealer"], is_first)
            hand["outcome"], hand["why"], hand["gain_cents"] = outcome, why, cents
            pay_out(state, seat["number"], hand["stake_cents"], cents)
            player = seat["player"]
            if outcome == "win":
                player["won"] += 1
            elif outcome == "push":
                player["pushed"] += 1
            else:
                player["lost"] += 1
            announce(state, counted_as(outcome), seat["number"], hand, cents)


def rewards(state: State) -> list[float]:
    """Return each seat's gain in dollars. Without betting, it is as if each had bet one."""
    rules, seats = state["rules"], state["seats"]
    if state["phase"] != "over":
        return [0.0] * len(seats)
    if rules["betting"]:
        return [seat["net_cents"] / 100 for seat in seats]
    return [gain_without_bets(rules, seat["hands"][0]) for seat in seats]


def gain_without_bets(rules: Rules, hand: Hand) -> float:
    """Return what a settled hand would have gained at a bet of 1."""
    return gain(rules, hand, hand["outcome"], 100) / 100
