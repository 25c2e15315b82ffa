"""Many hands against every ending of the dealer's at once. Nearly all of the time goes here.

The chance that some cards come out of a shoe in a given order is a product of falling factorials,
one for each value, over that of the whole shoe. Every figure here is *joint*: an amount times the
chance that the hand and the up card are dealt. So figures can be added up with no weights, a hand
that cannot be dealt is simply 0, and nothing is divided until an answer is given.
"""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from upcard.blackjack.odds.dealer import ANY_ENDING, BLACK_JACK, Endings
from upcard.blackjack.odds.hands import PLACES, Flags, Floats, Ints, all_hands
from upcard.blackjack.odds.unseen import Shoe, count_values
from upcard.blackjack.round.rules import PAYOUTS, Rules

MOST_CARDS = 48  # More than a hand, the dealer's and the other cards of a split come to.
LOWEST_TOTAL = 15  # Every dealer ends above this, so lower totals fare no worse.
BLOCK = 40_000  # Products worked on at a time: few enough to stay in the processor's cache.

# The values are taken in two parts. A part has only a few hundred different holdings, so its
# product is worked out once and shared by all the hands that hold the same.
PARTS = (range(2), range(2, 10))


class Factor(NamedTuple):
    """One factor of the chance of each hand with each ending: table[place[hand], ending]."""

    table: Floats
    place: Ints


class Showdown(NamedTuple):
    """A shoe, made ready for some hands and some up cards."""

    rules: Rules
    shoe: Shoe  # Before the hand and the up card come out of it.
    rows: Ints  # The hands.
    endings: Endings  # Those that the shoe has the cards for.
    parts: list[Factor]  # The ways to pick the cards of each of PARTS.
    share: Factor  # One over the ways to pick as many cards of any value.


def falling(counts: Ints | Shoe, longest: int = MOST_CARDS) -> Floats:
    """Return n(n-1)(n-2)... to each length from 0, for each count n."""
    steps = np.maximum(np.asarray(counts)[:, None] + 1.0 - np.arange(longest), 0)
    steps[:, 0] = 1
    ways: Floats = steps.cumprod(axis=1)
    return ways


def one_over(ways: Floats) -> Floats:
    """Return the chance of one among so many ways, or 0 where there is no way."""
    return np.divide(1, ways, out=np.zeros_like(ways), where=ways > 0)


def prepare(rules: Rules, shoe: Shoe, every: Endings, holding: Sequence[str] = ()) -> Showdown:
    """Make a shoe ready for some endings, and for all the hands that hold some cards."""
    counts = all_hands().counts
    fits = (counts <= np.array(shoe)) & (counts >= np.array(count_values(holding)))
    return prepare_rows(rules, shoe, every, np.flatnonzero(fits.all(axis=1)))


def prepare_rows(rules: Rules, shoe: Shoe, every: Endings, rows: Ints) -> Showdown:
    """Make a shoe ready for some endings, and for just these hands."""
    kept = np.all(all_hands().counts[every.rows] <= np.array(shoe), axis=1)
    endings = Endings(every.rows[kept], every.total[kept], every.orders[kept])
    ways = falling(shoe)
    parts = [part_factor(ways, part, rows, endings.rows) for part in PARTS]
    share = look_up(one_over(falling((sum(shoe),))[0]), all_hands().size, rows, endings.rows)
    return Showdown(rules, shoe, rows, endings, parts, share)


@functools.cache
def holdings(part: range) -> tuple[Ints, Ints]:
    """Return the different holdings of some values, and which of them each hand has."""
    hands = all_hands()
    digits = hands.keys % PLACES[part.stop] // PLACES[part.start]
    _, examples, which = np.unique(digits, return_index=True, return_inverse=True)
    return hands.counts[examples], which


def distinct(numbers: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """Return the different small numbers that some hands have, and each hand's place among them."""
    present = np.zeros(numbers.max() + 1, bool)
    present[numbers[rows]] = True
    return np.flatnonzero(present), (present.cumsum() - 1)[numbers]


def part_factor(ways: Floats, part: range, rows: Ints, endings: Ints) -> Factor:
    """Return the ways to pick a hand's and an ending's cards of some values."""
    counts, which = holdings(part)
    mine, my_place = distinct(which, rows)
    theirs, their_place = distinct(which, endings)
    table = np.ones((len(mine), len(theirs)))
    for value in part:
        held = np.arange(21 // (value + 1) + 1)
        table *= ways[value, held[:, None] + counts[theirs, value]][counts[mine, value]]
    return Factor(table.take(their_place[endings], axis=1), my_place)


def look_up(table: Floats, offsets: Ints, rows: Ints, endings: Ints) -> Factor:
    """Return the factor that is found in a table by adding a hand's offset to an ending's."""
    mine, place = distinct(offsets, rows)
    return Factor(table.take(mine[:, None] + offsets[endings]), place)


def expect(game: Showdown, rows: Ints, worth: Floats) -> Floats:
    """Return [hand, up card]: the joint mean of an amount that depends on the dealer's total."""
    amounts = worth[game.endings.total]
    # The endings rise, so those that come before the first with an amount can be left out.
    first = int((amounts != 0).argmax())
    weights = game.endings.orders[first:] * amounts[first:, None]
    low, high, share = [(f.table[:, first:], f.place[rows]) for f in (*game.parts, game.share)]
    means = np.empty((len(rows), weights.shape[1]))
    step = BLOCK // len(weights)
    for start in range(0, len(rows), step):
        block = slice(start, start + step)
        chances = low[0][low[1][block]]
        chances *= high[0][high[1][block]]
        chances *= share[0][share[1][block]]
        np.matmul(chances, weights, out=means[block])
    return means


def only(total: int) -> Floats:
    """Return the amount whose mean is the chance of one total of the dealer's."""
    worth = np.zeros(ANY_ENDING + 1)
    worth[total] = 1
    return worth


def still_playing(rules: Rules) -> Floats:
    """Return the amount whose mean is the chance that the peek, if any, does not end the round."""
    return only(ANY_ENDING) - rules["peek"] * only(BLACK_JACK)


def paid_back(rules: Rules, total: int) -> Floats:
    """Return what a stake of 1 brings back on a total: 2, less what the dealer's hands take."""
    worth = 2 * only(ANY_ENDING)
    worth[total] = -2 if rules["tie"] == "dealer" else -1
    worth[total + 1 : ANY_ENDING] = -2
    return worth


def black_jack_worth(rules: Rules) -> Floats:
    """Return what a player's Black Jack gains, once the peek, if any, has found nothing."""
    wins, per = PAYOUTS[rules["blackjack_pays"]]
    loses_tie = rules["tie"] == "dealer" and not rules["peek"]
    return wins / per * (only(ANY_ENDING) - only(BLACK_JACK)) - loses_tie * only(BLACK_JACK)


def stand_returns(game: Showdown, rows: Ints) -> Floats:
    """Return [hand, up card]: what standing brings back, the stake included."""
    totals = np.maximum(all_hands().total[rows], LOWEST_TOTAL)
    returns = np.empty((len(rows), game.endings.orders.shape[1]))
    for total in set(totals.tolist()):
        alike = totals == total
        returns[alike] = expect(game, rows[alike], paid_back(game.rules, total))
    return returns


def dealer_finishes(game: Showdown, row: int) -> Floats:
    """Return the joint chance of each of the dealer's totals, for one hand and one up card."""
    low, high, share = [f.table[f.place[row]] for f in (*game.parts, game.share)]
    chances = low * high * share * game.endings.orders[:, 0]
    return np.bincount(game.endings.total, chances).astype(float)


def all_but_rarest(chances: Floats, slack: float) -> Flags:
    """Pick all the chances but the smallest, which come to no more than `slack` together."""
    kept = chances > 0
    rising = np.flatnonzero(kept)[np.argsort(chances[kept])]
    kept[rising] = chances[rising].cumsum() > slack
    return kept


def without_rarest(endings: Endings, shoe: Shoe, slack: float) -> Endings:
    """Leave out the dealer's least likely endings, whose chances come to no more than `slack`."""
    hands = all_hands()
    ways = falling(shoe)[np.arange(10), hands.counts[endings.rows]].prod(axis=1)
    shares = one_over(falling((sum(shoe),))[0])[hands.size[endings.rows]]
    chances = ways * shares * endings.orders.sum(axis=1)
    kept = (endings.total >= BLACK_JACK) | all_but_rarest(chances, slack)
    return Endings(endings.rows[kept], endings.total[kept], endings.orders[kept])
