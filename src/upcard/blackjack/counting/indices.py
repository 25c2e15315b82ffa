"""When to leave the chart: a chart for each count, and the *indices* at which its cells change."""

import functools
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from upcard.blackjack.counting import shoes, systems
from upcard.blackjack.counting.gains import Progress, gains_by_count
from upcard.blackjack.counting.systems import DECK, HI_LO, System, check_countable
from upcard.blackjack.odds import chart as charts
from upcard.blackjack.odds.chart import UP_CARDS, Cell, Chart
from upcard.blackjack.odds.hands import Floats
from upcard.blackjack.odds.play import FrozenRules, freeze, thaw
from upcard.blackjack.odds.strategy import MOVES, insurance_gain
from upcard.blackjack.odds.unseen import VALUES
from upcard.blackjack.round.rules import Rules

TOP_BET = 8  # Plays are ranked by their worth to somebody who bets from 1 unit up to this.


class Play(NamedTuple):
    """One change of a chart's cell."""

    hand: str  # "hard 16", "soft 18" or "pair 10".
    up: str
    index: int  # type: ignore[assignment]  # It hides tuple.index, which nobody needs of it.
    below: str
    above: str  # At the index and over it.
    worth: float  # Roughly, in units for 100 rounds.


class Indices(NamedTuple):
    """How to play by a count."""

    charts: dict[int, Chart]  # For a run of counts, rounded down.
    insurance: int | None  # The lowest count at which it gains, if there is one.
    plays: list[Play]  # The most valuable first.


def counters_move(
    indices: Indices, count: int, hand: Sequence[str], up: str, legal: Sequence[str]
) -> str:
    """Return the move, or the answer about insurance, at a count that has been rounded down."""
    count = min(max(count, next(iter(indices.charts))), next(reversed(indices.charts)))
    if "insure" in legal:
        return (
            "insure" if indices.insurance is not None and count >= indices.insurance else "decline"
        )
    return charts.chart_move(indices.charts[count], hand, up, legal)


@functools.lru_cache(maxsize=4)
def cached_indices(frozen: FrozenRules, system: System) -> Indices:
    """Return find_indices' result."""
    return find_indices(thaw(frozen), system)


def known_indices(rules: Rules, system: System) -> Indices:
    """Return the indices for a game in which they are needed again and again."""
    return cached_indices(freeze(rules), system)


def find_indices(
    rules: Rules, system: System, progress: Progress = lambda _done, _of: None
) -> Indices:
    """Work out the chart at each count, and where its cells change."""
    check_countable(rules)
    counts, places = shoes.counts_searched(rules, system), list(charts.chart_rows(rules))
    gains = gains_by_count(rules, system, counts, progress)
    by_count = {count: chart_of(places, each) for count, each in zip(counts, gains, strict=True)}
    stakes = shoes.how_often(rules, system, counts) * [usual_bet(rules, system, n) for n in counts]
    worths = 100 * gains * stakes[:, None, None, None]
    plays = [
        play
        for row, place in enumerate(places)
        for column, up in enumerate(VALUES)
        for play in cell_plays(rules, place, up, by_count, worths[:, :, row, column])
    ]
    plays.sort(key=lambda play: (-round(play.worth, 9), play))
    return Indices(by_count, insurance_index(rules, system, counts), plays)


def chart_of(places: list[tuple[str, str]], gains: Floats) -> Chart:
    """Return the chart that ranks the moves by some gains, which are [move, row, up card]."""
    chart: Chart = {"hard": {}, "soft": {}, "pairs": {}}
    for row, (part, name) in enumerate(places):
        ranked = charts.ranked_moves(gains[:, row])
        chart[part][name] = {up: Cell(ranked[up], False) for up in UP_CARDS}
    return chart


def cell_plays(
    rules: Rules, place: tuple[str, str], up: str, by_count: dict[int, Chart], worths: Floats
) -> list[Play]:
    """Return where a cell changes, for a hand as dealt and for one that has fewer moves left."""
    part, name = place
    counts, plays = list(by_count), {}
    usual = charts.full_shoe_chart(rules)[part][name][up].moves
    fewer = [MOVES[:-1]] if part == "pairs" else [MOVES[:-1], ["stand", "hit"]]
    for legal in [MOVES, *fewer]:
        best = [
            next(m for m in each[part][name][up].moves if m in legal) for each in by_count.values()
        ]
        for at, (below, above) in enumerate(pairwise(best), start=1):
            if below != above:
                lead = worths[:, MOVES.index(above)] - worths[:, MOVES.index(below)]
                is_new_above = usual.index(above) > usual.index(below)
                worth = float(lead[at:].sum() if is_new_above else -lead[:at].sum())
                hand = f"{part.removesuffix('s')} {name}"
                plays[at, below, above] = Play(hand, up, counts[at], below, above, worth)
    return list(plays.values())


def usual_bet(rules: Rules, system: System, count: int) -> float:
    """Return about what a counter bets at a count: more from where Hi-Lo's true count is +2."""
    left, strength = shoes.cards_left(rules), systems.deviation(system) / systems.deviation(HI_LO)
    as_hi_lo = float(shoes.surplus_at(rules, system, count, left)) * DECK / left / strength
    return min(max(2 * (as_hi_lo - 1), 1), TOP_BET)


def insurance_index(rules: Rules, system: System, counts: range) -> int | None:
    """Return the count from which insurance gains, if the rules have it and the count can tell."""
    left, ace = shoes.cards_left(rules) - 1, systems.centred(system)[0]
    surpluses = [float(shoes.surplus_at(rules, system, count, left)) - ace for count in counts]
    gains = [
        insurance_gain(shoes.shoe_with(rules, system, s)[-1] / left, 1.0) > 0 for s in surpluses
    ]
    return counts[gains.index(True)] if rules["insurance"] and gains[-1] else None
