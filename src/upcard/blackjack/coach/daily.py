"""The daily: ten deals that are the same for everybody on a date, scored on the decisions."""

import datetime
import hashlib
import itertools
from typing import NamedTuple, cast

from upcard.blackjack.coach import drills, judge, quiz
from upcard.blackjack.coach.quiz import Learner
from upcard.blackjack.display.wording import show_hand
from upcard.blackjack.round import shoe
from upcard.blackjack.round.cards import POINTS, is_black_jack
from upcard.blackjack.round.rules import Rules, rules_of
from upcard.blackjack.round.view import View
from upcard.core.display import Yardstick
from upcard.core.errors import Failure
from upcard.core.front import Front
from upcard.core.game import NOBODY, Json, RuleSet
from upcard.core.words import listed, plural
from upcard.engine import table as tables
from upcard.engine.record import Round, standings
from upcard.learn import judging
from upcard.learn.judging import Reviews
from upcard.learn.review_pages import better_move, grade_page
from upcard.store import learning
from upcard.text.widths import wrap
from upcard.ui.history import summary

# The rows of the chart that each deal may come from: those whose move depends on the up card.
HARD = [f"hard {total}" for total in range(9, 17)]
SOFT = [f"soft {total}" for total in range(13, 20)]
PAIRS = [f"pair {card}" for card in (2, 3, 4, 6, 7, 8, 9)]
DEALS = [HARD, SOFT, PAIRS, HARD, SOFT, HARD, PAIRS, HARD, SOFT, PAIRS]
BET = 10
CARDS_FIXED = 80  # More than a round can use.


class Try(NamedTuple):
    """One go at a day's deals."""

    day: datetime.date
    learner: Learner  # With no store, unless this is the first try.
    earlier: list[str]  # The moves that it had made when it was interrupted.
    moves: list[str]
    told: list[str]  # What to say before the next question.


def cards_of(rules: Rules, day: datetime.date, number: int) -> list[str]:
    """Return the top of a deal's shoe. A hash shuffles it: `random` may change with Python."""
    for attempt in itertools.count():
        keyed = [
            (hashlib.sha256(f"{day} {number} {attempt} {place}".encode()).digest(), card)
            for place, card in enumerate(shoe.full_shoe(rules))
        ]
        cards = [card for _, card in sorted(keyed)]
        hand = [drills.VALUES[POINTS[card] - 1] for card in cards[0:4:2]]
        if drills.row_of(rules, hand) in DEALS[number] and not is_black_jack(cards[1:4:2]):
            break
    return cards[:CARDS_FIXED]


def play_daily(front: Front, casino: RuleSet, learner: Learner, day: datetime.date) -> str:
    """Play a day's deals, and return the line to share, or "" if the player stops short.

    Today's first try is stored move by move, so it cannot be begun twice.
    """
    earlier: list[str] = []
    store, streak = learner.store if day == datetime.date.today() else None, 0
    if store:
        earlier, is_done = learning.first_try(store, learner.name, casino.game.name, day)
        store, earlier = (None, []) if is_done else (store, earlier)
    kind = "This is your first try today, so it counts." if store else "This is practice."
    lead = f"Ten casino deals at ${BET}, with no insurance, scored on your decisions. {kind}"
    this = Try(day, Learner(learner.name, store), earlier, [], [*wrap(lead), ""])
    reviews: Reviews = {}
    marks = []
    for number in range(len(DEALS)):
        if not (played := play_deal(front, casino, this, number)):
            if store and this.moves:
                front.show("The daily", ["Your moves are kept. Come back today to finish."])
            return ""
        sheet = judging.judge_round(played, {0: Yardstick()})[0]
        decisions = [each for each in sheet.decisions if each.move != "decline"]
        judging.add_sheet(reviews, learner.name, casino, 0, sheet._replace(decisions=decisions))
        marks.append(not any(each.verdict.better for each in decisions))
    if store:
        streak = learning.streak(store, learner.name, casino.game.name, day)
    [result] = reviews.values()
    shared = line_to_share(day, marks, judging.luck(result) / (100 * BET), streak)
    grade = grade_page([result], {}, front.style)
    paste = f"To paste to friends{' (F2 lets you select it)' * bool(front.flash)}:"
    front.show("The daily", [*this.told[:-1], *grade, "", paste, shared])
    return shared


def line_to_share(day: datetime.date, marks: list[bool], luck: float, streak: int) -> str:
    """Return the line that says how a daily went, and names no card or move."""
    deals = "".join("+" if right else "-" for right in marks)
    ending = f"streak {plural(streak, 'day')}" if streak else "practice"
    return (
        f"Upcard daily {day}: {sum(marks)}/{len(marks)} [{deals}] luck {luck:+z.1f} bets, {ending}"
    )


def outcome(casino: RuleSet, record: Json | None, style: str) -> str:
    """Return how a deal has ended, or "" if it has not."""
    if record is None:
        return ""
    [(_, how)] = standings(Round(casino, record))
    *hands, dealer = (show_hand(list(map(str, each)), style) for each in (*how.cards, how.dealer))
    return f"{summary('You', how)}, with {listed(hands, 'and')} against {dealer}."


def play_deal(front: Front, casino: RuleSet, this: Try, number: int) -> Round | None:
    """Play one deal through the real round, and return it; or None if the player stops."""
    cards = " ".join(cards_of(rules_of(casino), this.day, number))
    table = tables.new_table(casino, [this.learner.name], [], seed=0, deck=cards)
    tables.advance(table, "again")
    turn = tables.advance(table, f"bet {BET}")
    while not turn.record:
        view = cast(View, tables.view(table, 0))
        if view["phase"] == "insurance":
            turn = tables.advance(table, "decline")
            continue
        is_new, title = (
            len(this.moves) >= len(this.earlier),
            f"The daily: deal {number + 1} of {len(DEALS)}",
        )
        hand, up, legal = view["hand"], view["dealer_cards"][0], view["legal_moves"]
        move = (
            quiz.ask_move(front, title, this.told, hand, up, legal)
            if is_new
            else this.earlier[len(this.moves)]
        )
        if move is None:
            return None
        if not is_new and move not in legal:
            raise Failure(
                f"The saved moves of {this.learner.name}'s first try today are damaged.\n"
                "To play these deals for practice: upcard daily --no-save"
            )
        turn = tables.advance(table, move)
        this.moves.append(move)
        verdict = judge.judge(view, move, Yardstick())
        if is_new and (store := this.learner.store):
            is_last = number == len(DEALS) - 1 and tables.actor(table) == NOBODY
            answer = None
            if verdict:
                answer = learning.Answer("drill", not verdict.better, casino.base, verdict.spot)
            name, game = this.learner.name, casino.game.name
            learning.add_daily_move(store, name, game, this.day, this.moves, is_last, answer)
        said = "Right."
        if verdict and verdict.better:
            said = (
                f"No: {better_move(judge.explain(view, move, verdict, Yardstick(), front.style))}"
            )
        this.told[:] = [*wrap(said), *wrap(outcome(casino, turn.record, front.style)), ""]
    return Round(casino, turn.record)
