"""Looking back at rounds of Blackjack: what each choice cost, and what was luck.

For every player: result = what best play expected - the cost of mistakes + luck.
"""

from typing import NamedTuple, TypedDict

from upcard.blackjack.coach import advice as coach
from upcard.blackjack.game import GAME
from upcard.blackjack.round import flow as blackjack
from upcard.blackjack.round import scoring
from upcard.blackjack.round.state import State
from upcard.blackjack.round.view import View, view
from upcard.core.names import name_key
from upcard.engine.record import Round, steps

WORST_KEPT = 5
ROUNDING = 1e-9  # Moves whose values are this close are equally good.


class Mistake(NamedTuple):
    """A move that was worth less than another."""

    cost: float
    round_id: int
    hand: list[str]
    up: str
    made: str
    better: str


class Review(TypedDict):
    """One player's rounds for money or for chips, in cents, or those without bets, in hands."""

    name: str
    betting: bool
    chips: bool
    rounds: int
    decisions: int
    mistakes: int
    result: float
    expected: float
    cost: float
    worst: list[Mistake]


Reviews = dict[tuple[str, bool, bool], Review]


def luck(review: Review) -> float:
    """Return the part of a result that neither the rules nor the player's choices explain."""
    return review["result"] - review["expected"] + review["cost"]


def add_round(reviews: Reviews, round_id: int, played: Round, wanted: dict[int, str]) -> None:
    """Review a round for some seats, given whose they are. If interrupted, none of it counts."""
    choices: dict[int, list[Mistake]] = {seat: [] for seat in wanted}
    worth = None
    for state, move in steps(GAME, played):
        if worth is None:
            worth = coach.next_round_value(view(state, None))
        seat = blackjack.actor(state)
        if seat in wanted and state["phase"] != "bets" and move in blackjack.legal_moves(state):
            choices[seat].append(weigh_choice(view(state, seat), round_id, move))
    for seat, name in wanted.items():
        if state["seats"][seat]["hands"]:
            add_seat(reviews, name, state, seat, worth or 0.0, choices[seat])


def weigh_choice(seen: View, round_id: int, move: str) -> Mistake:
    """Return what a move cost in first bets, which is 0 for the best, by what was known then."""
    advice = coach.advise(seen)
    cost = advice.values[advice.best] - advice.values[move]
    return Mistake(cost, round_id, seen["hand"], seen["dealer_cards"][0], move, advice.best)


def add_seat(
    reviews: Reviews, name: str, state: State, number: int, worth: float, choices: list[Mistake]
) -> None:
    """Count one seat's finished round in its player's review."""
    seat, betting = state["seats"][number], state["rules"]["betting"]
    chips = state["rules"]["chips"] > 0
    empty = Review(
        name=name,
        betting=betting,
        chips=chips,
        rounds=0,
        decisions=0,
        mistakes=0,
        result=0,
        expected=0,
        cost=0,
        worst=[],
    )
    review = reviews.setdefault((name_key(name), betting, chips), empty)
    bet = seat["player"]["last_bet_cents"] if betting else 1
    mistakes = [each._replace(cost=each.cost * bet) for each in choices if each.cost > ROUNDING]
    hand = seat["hands"][0]  # Without betting there is no other, and it counts as a bet of 1.
    hands_won = scoring.gain(state["rules"], {**hand, "stake_cents": 100}, hand["outcome"]) / 100
    review["rounds"] += 1
    review["decisions"] += len(choices)
    review["mistakes"] += len(mistakes)
    review["result"] += seat["net_cents"] if betting else hands_won
    review["expected"] += worth * bet
    review["cost"] += sum(mistake.cost for mistake in mistakes)
    review["worst"] = sorted(review["worst"] + mistakes, reverse=True)[:WORST_KEPT]
