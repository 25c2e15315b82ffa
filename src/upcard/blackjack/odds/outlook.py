"""What lies ahead of one hand, unsplit, even where the shoe runs dry on the way.

When a card is due and the shoe is empty, the earlier rounds' cards go back in. The order of the
deal then matters, so the last few cards are followed one by one, and the arrays take over from
the refill. By then every card of the old shoe is known, the hole card too.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from upcard.blackjack.odds.dealer import (
    ANY_ENDING,
    BLACK_JACK,
    endings_after,
    endings_under,
)
from upcard.blackjack.odds.hands import Floats, all_hands, row_of
from upcard.blackjack.odds.play import Play, solve
from upcard.blackjack.odds.showdown import (
    Showdown,
    dealer_finishes,
    only,
    paid_back,
    prepare,
    prepare_rows,
    still_playing,
)
from upcard.blackjack.odds.unseen import Shoe, each_draw, put_back
from upcard.blackjack.round.cards import (
    best_total,
    dealer_draws,
    hard_total,
    is_black_jack,
    is_bust,
)
from upcard.blackjack.round.rules import Rules


class Outlook(NamedTuple):
    """A hand's prospects, given that the peek, if any, has not ended the round."""

    finishes: Floats  # The chance of each of the dealer's totals, if the hand stands.
    hit: float
    double: float
    bust: float  # The chance that the next card busts the hand.


class Refill(NamedTuple):
    """What stays the same while the last cards of a shoe are followed."""

    rules: Rules
    up: str
    earlier: Shoe  # The cards that will go back in.
    known: dict[tuple[int, int, Shoe], Floats]  # The dealer's finishes worked out so far.


def solve_under(rules: Rules, shoe: Shoe, up: str, holding: list[str]) -> tuple[Showdown, Play]:
    """Solve the hands that hold some cards against one up card. The shoe includes them all."""
    game = prepare(rules, shoe, endings_under(rules["dealer"], up), holding)
    return game, solve(game)


def read_off(game: Showdown, play: Play, hand: list[str]) -> Outlook:
    """Return one hand's outlook out of all those that were solved."""
    row, after = row_of(hand), all_hands().after
    chance = float(play.chance[row, 0])
    finishes = dealer_finishes(game, row) / chance
    safe = play.chance[after[after[:, row] < len(play.chance), row]].sum() / chance
    hit, double = float(play.hit[row, 0]) / chance, float(play.double[row, 0]) / chance
    return Outlook(after_peek(game.rules, finishes), hit, double, 1 - float(safe))


def after_peek(rules: Rules, finishes: Floats) -> Floats:
    """Return the dealer's finishes without the Black Jack that a peek rules out."""
    if not rules["peek"]:
        return finishes
    return finishes - float(finishes[BLACK_JACK]) * (only(BLACK_JACK) + only(ANY_ENDING))


def stand_gain(rules: Rules, finishes: Floats, total: int) -> float:
    """Return what standing on a total gains against the dealer's finishes."""
    return float(finishes @ (paid_back(rules, total) - still_playing(rules)))


def through_refill(rules: Rules, shoe: Shoe, earlier: Shoe, hand: list[str], up: str) -> Outlook:
    """Return the outlook of a hand whose last few unseen cards will be followed by earlier ones."""
    return follow(Refill(rules, up, earlier, {}), shoe, hand, {})


def possible_holes(refill: Refill, shoe: Shoe) -> list[tuple[str, Shoe, int]]:
    """Return each value that the hole card can have, the deck beside it, and how many there are."""
    return [
        (card, deck, count)
        for card, deck, count in each_draw(shoe)
        if not (refill.rules["peek"] and is_black_jack([refill.up, card]))
    ]


def follow(refill: Refill, shoe: Shoe, hand: list[str], known: dict[Shoe, Outlook]) -> Outlook:
    """Return the outlook of a hand with these cards unseen, the hole card among them."""
    if shoe not in known:
        holes = possible_holes(refill, shoe)
        if sum(shoe) == 1:
            known[shoe] = from_new_shoe(refill, hand, [refill.up, holes[0][0]])
        else:
            finishes = mean(
                [finish(refill, deck, [refill.up, card]) for card, deck, _ in holes],
                [count for _, _, count in holes],
            )
            known[shoe] = Outlook(finishes, *draw_one(refill, shoe, hand, known))
    return known[shoe]


def draw_one(refill: Refill, shoe: Shoe, hand: list[str], known: dict[Shoe, Outlook]) -> Floats:
    """Return what a hit and a double gain, and the chance of a bust, while the deck has a card."""
    results, weights = [], []
    for card, rest, count in each_draw(shoe):
        # A card is the likelier, the more ways it leaves for the hole card to have passed the peek.
        weights.append(count * sum(ways for _, _, ways in possible_holes(refill, rest)))
        if is_bust(hand + [card]) or not weights[-1]:
            results.append((-1.0, -2.0, 1.0))
            continue
        ahead, total = follow(refill, rest, hand + [card], known), best_total(hand + [card])
        stand = stand_gain(refill.rules, ahead.finishes, total)
        results.append((stand if total == 21 else max(stand, ahead.hit), 2 * stand, 0.0))
    return mean(results, weights)


def from_new_shoe(refill: Refill, hand: list[str], dealer: list[str]) -> Outlook:
    """Return the outlook of a hand when the dealer's cards are known and all others are new."""
    endings = endings_after(refill.rules["dealer"], dealer)
    game = prepare(refill.rules, put_back(refill.earlier, hand), endings, hand)
    return read_off(game, solve(game), hand)


def finish(refill: Refill, deck: Shoe, dealer: list[str]) -> Floats:
    """Return the chance of each total for a dealer who draws from a deck, then from a refill."""
    total = BLACK_JACK if is_black_jack(dealer) else best_total(dealer)
    key = (hard_total(dealer), total, deck)
    if key not in refill.known:
        refill.known[key] = work_out_finish(refill, deck, dealer, total)
    return refill.known[key]


def work_out_finish(refill: Refill, deck: Shoe, dealer: list[str], total: int) -> Floats:
    """Do the work of `finish` for a dealer's hand and a deck that it has not met before."""
    style = refill.rules["dealer"]
    if not dealer_draws(dealer, style):
        return only(ANY_ENDING) if is_bust(dealer) else only(ANY_ENDING) + only(total)
    if any(deck):
        draws = each_draw(deck)
        finishes = [finish(refill, rest, dealer + [card]) for card, rest, _ in draws]
        return mean(finishes, [count for _, _, count in draws])
    no_cards = np.array([0])
    game = prepare_rows(refill.rules, refill.earlier, endings_after(style, dealer), no_cards)
    return dealer_finishes(game, 0)


def mean(rows: ArrayLike, weights: list[int]) -> Floats:
    """Return the weighted mean of some rows. np.average takes several times as long on so few."""
    weighted: Floats = np.dot(weights, rows) / sum(weights)
    return weighted
