"""Why each rule of thumb holds, in terms of the cards. Every figure is worked out for the rules."""

from collections.abc import Callable

from upcard.blackjack.coach import judge
from upcard.blackjack.odds.reasons import chance_to_reach, percent
from upcard.blackjack.odds.spot import Odds, Spot, dealt_moves, weigh
from upcard.blackjack.round import casino
from upcard.blackjack.round.cards import POINTS, best_total
from upcard.blackjack.round.rules import Rules


def dealer_busts(spot: Spot, odds: Odds) -> str:
    """Return how often the dealer of the example busts."""
    up = "ace" if POINTS[spot.up] == 1 else POINTS[spot.up]
    return f"the dealer's {up} busts {percent(odds.dealer['bust'])}"


def why_stand(spot: Spot, odds: Odds) -> str:
    """Return why a low hard total stands against some up cards."""
    against = {
        up: weigh(judge.from_full_shoe(spot.rules, spot.hand, up, ["stand"])).dealer["bust"]
        for up in ("7", "8", "9", "10")
    }
    safest = min(against, key=against.__getitem__)
    return (
        "A hand is hard if it has no ace that counts 11, so from 12 up a hit can bust it. "
        f"Here a hit busts {percent(odds.bust_chance)} of the time. So leave the risk to the "
        f"dealer, who must draw: {dealer_busts(spot, odds)} of the time, where "
        f"{'an' if safest == '8' else 'a'} {safest} busts only {percent(against[safest])}."
    )


def why_double(spot: Spot, odds: Odds) -> str:
    """Return what a double is, and why some hard totals do it."""
    return (
        "To double, on your first two cards, is to bet as much again and take exactly one more "
        f"card. Four cards in 13 count 10, so {percent(chance_to_reach(spot, spot.hand, 18))} of "
        f"the cards take this {best_total(spot.hand)} to 18 or more, and "
        f"{dealer_busts(spot, odds)} of the time."
    )


def why_aces_and_eights(spot: Spot, _odds: Odds) -> str:
    """Return what a split is, and why aces and eights do it."""
    one_card = "" if spot.rules["hit_split_aces"] else " (a split ace gets only one)"
    ace, eight = chance_to_reach(spot, ["A"], 19), chance_to_reach(spot, ["8"], 18)
    return (
        "A pair is two cards of one value. To split it is to bet as much again, and start a hand "
        f"with each. An ace makes 19 or more with {percent(ace)} of the cards{one_card}. Two 8s "
        f"are 16, the worst total, but one 8 makes 18 or 19 with {percent(eight)} of the cards."
    )


def why_soft_hit(spot: Spot, odds: Odds) -> str:
    """Return what a soft hand is, and why it takes a card."""
    total = best_total(spot.hand)
    return (
        "A hand is soft if an ace in it counts 11. One card cannot bust it, since the ace can drop "
        f"to 1, which makes it hard. Standing on this soft {total} wins only "
        f"{percent(odds.win_chance)} of the time, and "
        f"{percent(chance_to_reach(spot, spot.hand, total + 1))} of the cards improve it at once."
        f"{' Two aces split as before.' if casino.is_offered(spot.rules, 'split') else ''}"
    )


def why_soft_double(spot: Spot, odds: Odds) -> str:
    """Return why soft hands double against some up cards."""
    return (
        f"Here {dealer_busts(spot, odds)} of the time, and the one card of a double cannot bust "
        "a soft hand. So it is a good moment to have twice as much at stake. When you cannot "
        "double, as after a hit, hit or stand as before."
    )


def why_split(spot: Spot, odds: Odds) -> str:
    """Return why the other pairs split against some up cards."""
    return (
        f"Here {dealer_busts(spot, odds)} of the time, and a split puts a second bet against that "
        "card. Play a pair that you do not split by its total: two 5s are a hard 10, and two 10s "
        "are 20."
    )


def why_surrender(_spot: Spot, odds: Odds) -> str:
    """Return what a surrender is, and why some hands do it."""
    playing_on = max(value for move, value in odds.moves.items() if move != "surrender")
    return (
        "To surrender, as your first move, is to give up the hand and half your bet. Here standing "
        f"wins {percent(odds.win_chance)}, a hit busts {percent(odds.bust_chance)}, and playing "
        f"on loses {-playing_on:.1%} of it."
    )


REASONS: dict[str, Callable[[Spot, Odds], str]] = {
    "stand": why_stand,
    "double": why_double,
    "aces": why_aces_and_eights,
    "soft": why_soft_hit,
    "soft double": why_soft_double,
    "pairs": why_split,
    "surrender": why_surrender,
}


def reason(rules: Rules, key: str, hand: list[str], up: str) -> str:
    """Return why a rule of thumb holds, for an example of it."""
    spot = judge.from_full_shoe(rules, hand, up, dealt_moves(rules, hand, up))
    return REASONS[key](spot, weigh(spot))
