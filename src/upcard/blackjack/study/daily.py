"""The daily: ten real rounds that are the same for everybody on a date."""

import datetime
import hashlib
import itertools
from typing import cast

from upcard.blackjack.coach import judge
from upcard.blackjack.display.wording import show_hand
from upcard.blackjack.round import shoe
from upcard.blackjack.round.cards import POINTS, is_black_jack
from upcard.blackjack.round.rules import Rules, rules_of
from upcard.blackjack.round.view import View
from upcard.blackjack.study import spots
from upcard.blackjack.study.problems import move_problem
from upcard.core.coach import better_move
from upcard.core.display import Yardstick
from upcard.core.errors import Refusal
from upcard.core.game import RuleSet
from upcard.core.names import DEFAULT_NAME
from upcard.core.page import Paragraph
from upcard.core.study import Daily, Mark, Problem, Setting
from upcard.core.words import listed
from upcard.engine import table as tables
from upcard.engine.record import Round, standings, summary
from upcard.engine.table import Table

# The rows of the chart that each deal may come from: those whose move depends on the up card.
HARD = [f"hard {total}" for total in range(9, 17)]
SOFT = [f"soft {total}" for total in range(13, 20)]
PAIRS = [f"pair {card}" for card in (2, 3, 4, 6, 7, 8, 9)]
DEALS = [HARD, SOFT, PAIRS, HARD, SOFT, HARD, PAIRS, HARD, SOFT, PAIRS]
BET = 10
CARDS_FIXED = 80  # More than a round can use.


def cards_of(rules: Rules, day: datetime.date, number: int) -> list[str]:
    """Return the top of a deal's shoe. A hash shuffles it: `random` may change with Python."""
    for attempt in itertools.count():
        keyed = [
            (hashlib.sha256(f"{day} {number} {attempt} {place}".encode()).digest(), card)
            for place, card in enumerate(shoe.full_shoe(rules))
        ]
        cards = [card for _, card in sorted(keyed)]
        hand = [spots.VALUES[POINTS[card] - 1] for card in cards[0:4:2]]
        if spots.row_of(rules, hand) in DEALS[number] and not is_black_jack(cards[1:4:2]):
            break
    return cards[:CARDS_FIXED]


def deal(setting: Setting[RuleSet], day: datetime.date, number: int) -> Problem:
    """Deal one of a day's rounds at a real table, and return its first decision."""
    cards = " ".join(cards_of(rules_of(setting.ruleset), day, number))
    table = tables.new_table(setting.ruleset, [DEFAULT_NAME], [], seed=0, deck=cards)
    tables.advance(table, "again")
    tables.advance(table, f"bet {BET}")
    if tables.view(table, 0)["phase"] == "insurance":
        tables.advance(table, "decline")
    return decision(setting, table)


def decision(setting: Setting[RuleSet], table: Table) -> Problem:
    """Return the problem that a table is waiting on. Marking a move also makes it."""
    view = cast(View, tables.view(table, 0))
    legal = view["legal_moves"]

    def mark(move: str) -> Mark:
        if move not in legal:
            raise Refusal("That move cannot be made now.")
        verdict = judge.judge(view, move, Yardstick())
        assert verdict  # A table asks only when there is a choice.
        said = [Paragraph("Right.")]
        if verdict.better:
            explanation = judge.explain(view, move, verdict, Yardstick(), setting.style)
            said = [Paragraph(f"No: {better_move(explanation)}")]
        record = tables.advance(table, move).record
        if record is None:
            return Mark(not verdict.better, said, verdict.spot, then=decision(setting, table))
        said.append(Paragraph(outcome(Round(setting.ruleset, record), setting.style)))
        return Mark(not verdict.better, said, verdict.spot, record=record)

    return move_problem(setting, view["hand"], view["dealer_cards"][0], legal, mark)


def outcome(played: Round, style: str) -> str:
    """Return how a deal has ended."""
    [(_, standing)] = standings(played)
    hands = [show_hand(list(map(str, cards)), style) for cards in standing.cards]
    dealer = show_hand(list(map(str, standing.dealer)), style)
    return f"{summary('You', standing)}, with {listed(hands, 'and')} against {dealer}."


DAILY = Daily(
    f"Ten casino deals at ${BET}, with no insurance, scored on your decisions.",
    deal,
    len(DEALS),
    ungraded=["decline"],
)
