"""How long the exact odds take: whole commands, and the slowest hints in a running game."""

import inspect
import time

from measure import UPCARD, median_of, report, report_starts, run_once
from upcard.blackjack.round import between
from upcard.blackjack.round import flow as rounds
from upcard.blackjack.round.cards import RANKS
from upcard.blackjack.round.rules import CASINO, CLASSIC, Rules
from upcard.blackjack.round.view import View, view

TIMES = 5
RARER_RULES = (
    "peek=ace surrender=early10",
    "ES HSA RSA",
    "8D H17 HSA charlie=5 2:1",
    "8D ENHC RSA charlie=7 7:5",
)


def whole_command(*arguments: str) -> tuple[float, float]:
    """Return a command's median seconds, and its peak memory in MB."""
    runs = sorted(run_once([UPCARD, *arguments]) for _ in range(TIMES))
    return runs[TIMES // 2][0], max(megabytes for _, megabytes in runs)


def view_after(rules: Rules, moves: list[str], shoe: list[int] | None = None) -> View:
    """Return the one player's view after some moves."""
    rules = {**rules, "suits": False}
    state = rounds.start(rules, {**between.opening(rules, ["Ann"], []), "shoe": shoe})
    for move in moves:
        rounds.apply(state, move)
    return view(state, 0)


def dealing(cards: str) -> list[str]:
    """Return the moves that deal some cards."""
    return [f"card {card}" for card in cards.split()]


def hint_seconds(asked: View) -> float:
    """Return the time of one hint, with no answer remembered."""
    from upcard.blackjack.coach import advice as coach
    from upcard.blackjack.odds import strategy

    strategy.value_from_shoe = inspect.unwrap(strategy.value_from_shoe)  # Without its cache.
    began = time.perf_counter()
    coach.hint_page(asked)
    return time.perf_counter() - began


def hints() -> None:
    """Time the slowest kinds of hint. Low pairs have the most ways to go."""
    eight: Rules = {**CASINO, "decks": 8, "dealer": "h17", "resplit_aces": True}
    pairs = [f"{card} {up} {card} 9" for card in "A23" for up in RANKS[:10]]
    last: Rules = {**CASINO, "decks": 1, "penetration": 0.9}
    kinds = {
        "a low pair": [view_after(eight, ["bet 10", *dealing(cards)]) for cards in pairs],
        "classic rules": [view_after(CLASSIC, dealing(f"A {up} A 9")) for up in "A26"],
        "a shoe that runs dry": [
            view_after(last, ["bet 10", *dealing("2 2 3 A")], [3, 4, 3, 1] + [0] * 9)
        ],
        "a bet": [view_after(CASINO, []), view_after(eight, [])],
    }
    hint_seconds(kinds["a low pair"][0])  # The first hint also loads NumPy.
    for kind, views in kinds.items():
        worst = max(median_of(TIMES, lambda v=v: hint_seconds(v)) for v in views)
        report_starts(f"slowest hint: {kind}", worst, 5)


def main() -> None:
    """Print every figure."""
    seconds, _ = whole_command("odds", "--rules", "casino", "--hand", "2 2", "--dealer", "2")
    report_starts("upcard odds, 2 2 against 2", seconds, 25)
    for decks, allowance in ((6, 1), (8, 1.2)):
        seconds, megabytes = whole_command("edge", "--rules", "casino", "--set", f"decks={decks}")
        report_starts(f"upcard edge, {decks} decks", seconds, 25)
        report(f"upcard edge, {decks} decks, memory", megabytes, "MB", 300 * allowance)
    for rules in RARER_RULES:
        seconds, _ = whole_command("edge", "--rules", f"casino {rules}")
        report_starts(f"upcard edge, {rules}", seconds, 25)
    report_starts("upcard chart", whole_command("chart", "--rules", "casino")[0])
    report_starts("upcard effects", whole_command("effects", "--rules", "casino")[0], 80)
    report_starts("upcard indices", whole_command("indices", "--rules", "casino")[0], 250)
    hints()


if __name__ == "__main__":
    main()
