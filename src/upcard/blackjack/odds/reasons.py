"""One line for a learner on why a move is best. Each is built from the computed odds."""

from upcard.blackjack.odds.spot import Odds, Spot
from upcard.blackjack.round.cards import POINTS, best_total


def percent(chance: float) -> str:
    """Return a probability as a percentage. Only a certainty is called 0% or 100%."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def why_best(spot: Spot, odds: Odds) -> str:
    """Return the reason for the best move."""
    others = [value for move, value in odds.moves.items() if move != odds.best]
    runner_up = max(others, default=odds.moves[odds.best])
    if odds.best == "double" and odds.moves["double"] <= 0:
        return "Unless the dealer has a Black Jack, one more card gains, so stake more."
    if odds.best == "double":
        gain = percent(odds.moves["double"] / 2)
        return f"One more card gains {gain} of the stake on average, so stake more."
    if odds.best == "split":
        return why_split(spot, odds.moves["split"], runner_up)
    if odds.best == "surrender":
        return f"Playing on loses {-runner_up:.1%} of the bet on average; giving up loses 50%."
    return why_hit(odds) if odds.best == "hit" else why_stand(spot, odds)


def why_hit(odds: Odds) -> str:
    """Return the reason to take a card."""
    wins, busts = percent(odds.win_chance), percent(odds.bust_chance)
    if not odds.bust_chance:
        return f"The next card cannot bust you, and standing wins {wins} of the time."
    return f"A hit busts {busts} of the time, but standing wins only {wins}."


def why_stand(spot: Spot, odds: Odds) -> str:
    """Return the reason to take no card."""
    wins, busts = percent(odds.win_chance), percent(odds.bust_chance)
    if "hit" not in spot.moves:
        return f"This hand wins {wins} of the time as it is."
    if not odds.bust_chance:
        return f"Standing wins {wins} of the time, and another card does no better."
    if best_total(spot.hand) <= 16:
        theirs = percent(odds.dealer["bust"])
        return f"The dealer busts {theirs} of the time; a hit would bust you {busts}."
    return f"Standing wins {wins} of the time; a hit would bust you {busts}."


def why_split(spot: Spot, split: float, unsplit: float) -> str:
    """Return the reason to split."""
    points = POINTS[spot.hand[0]]
    start = {1: "an ace", 8: "an 8"}.get(points, f"a {points}")
    hands = f"Two hands that start with {start}"
    total = best_total(spot.hand)
    if split > 0 > unsplit:
        return f"{hands} gain on average, where this {total} loses."
    return f"{hands} {'gain more' if split > 0 else 'lose less'} than one hand of {total}."


def why_insure(chance: float) -> str:
    """Return the reason to take insurance or leave it, from the chance of a Black Jack."""
    return f"Insurance pays if over a third of the unseen cards count 10, and {chance:.1%} do."
