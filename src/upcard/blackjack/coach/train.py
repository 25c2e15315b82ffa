"""The drill of moves, for either screen: the chart's, or those that the count changes."""

import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from upcard.blackjack.coach import drills, judge, quiz
from upcard.blackjack.coach.odds_pages import warning
from upcard.blackjack.coach.quiz import Learner
from upcard.blackjack.counting.indices import Indices, counters_move, find_indices
from upcard.blackjack.counting.systems import HI_LO, System, count_name, signed
from upcard.blackjack.odds.chart import chart_move, full_shoe_chart
from upcard.blackjack.odds.spot import dealt_moves
from upcard.blackjack.round import casino
from upcard.blackjack.round.rules import Rules, rules_of
from upcard.core.coach import Progress
from upcard.core.errors import Refusal
from upcard.core.front import Front
from upcard.core.game import RuleSet
from upcard.core.words import listed
from upcard.engine.rule_pages import in_words
from upcard.learn.review import drill_label
from upcard.store.learning import after_answer, read_progress
from upcard.text.widths import wrap

CLOSE_ENOUGH = 0.002  # Of a bet. Nobody could be expected to tell such moves apart.
PLAYS_DRILLED = 20  # The most valuable ones.
NEAR = (-2, -1, 0, 1)  # How far from its index the count of a question is.


class Asked(NamedTuple):
    """One question of a drill."""

    hand: list[str]
    up: str
    legal: list[str]
    given: str  # What the player is told first.
    mark: Callable[[str, str], tuple[bool, str]]  # A move and the cards -> is it right, and why?


def drill_moves(
    front: Front,
    ruleset: RuleSet,
    learner: Learner,
    rounds: int | None,
    rng: random.Random,
    only: str = "",
    system: System = HI_LO,
) -> None:
    """Ask for the best move on hand after hand, and mark each answer at once."""
    rules, kept_under = rules_of(ruleset), drill_label(ruleset)
    progress: dict[str, Progress] = {}
    if learner.store:
        progress = read_progress(learner.store, learner.name, ruleset.game.name, kept_under)
    if only == "index":
        indices = find_indices(rules, system, partial(front.progress, "Working out the indices"))
        spots, pose = index_spots(indices, progress), partial(index_question, indices, system)
    else:
        spots, pose = drills.chart_spots(rules, only, progress), partial(chart_question)
    if not spots:
        raise Refusal("These rules have no such hands to drill. Try --rules casino.")
    title, spot = f"Drill for {learner.name}", ""
    marks: list[bool] = []
    verdict = [*wrap(in_words(ruleset)), *warning(ruleset), ""]
    for _ in quiz.turns(rounds):
        spot = drills.next_spot(spots, progress, spot, rng)
        hand, up, legal, given, mark = pose(rules, spot, rng)
        above = verdict + wrap(given) * bool(given)
        if not (move := quiz.ask_move(front, quiz.tally(title, marks), above, hand, up, legal)):
            verdict = []  # It has been read already.
            break
        right, sentence = mark(move, quiz.in_words(front, hand, up))
        marks.append(right)
        verdict = [*wrap(sentence), ""]
        progress[spot] = after_answer(progress.get(spot, Progress()), right)
        quiz.keep_mark(learner, "drill", right, kept_under, spot)
    due = sorted(drills.due_spots(progress), key=lambda spot: -progress[spot].due)
    advice = f"To work on: {listed(due[:8], 'and')}." if due else ""
    ending = wrap(advice or "No missed hand is waiting to be asked again.")
    front.show(quiz.tally(title, marks), verdict + ending)


def deal(rules: Rules, spot: str, rng: random.Random) -> tuple[list[str], str, list[str]]:
    """Return a hand and an up card that make a spot, and the moves that may be made."""
    hand, up = drills.deal_spot(rules, spot, rng)
    return hand, up, list(casino.ANSWERS) if spot == "insurance" else dealt_moves(rules, hand, up)


def chart_question(rules: Rules, spot: str, rng: random.Random) -> Asked:
    """Return a question on a cell of the chart."""
    hand, up, legal = deal(rules, spot, rng)
    return Asked(hand, up, legal, "", partial(mark_by_chart, rules, hand, up, legal))


def mark_by_chart(
    rules: Rules, hand: list[str], up: str, legal: list[str], move: str, cards: str
) -> tuple[bool, str]:
    """Return whether a move counts as right, and the sentences that say so."""
    cost = judge.by_chart(rules, hand, up, legal, move).cost
    usual = chart_move(full_shoe_chart(rules), hand, up, legal)
    why = judge.reason_for(judge.from_full_shoe(rules, hand, up, legal), usual if cost else move)
    made, best = judge.in_words(move), judge.in_words(usual)
    if move == usual:
        return True, f"Right: with {cards}, the best move is to {best}. {why}"
    if not cost:
        return True, f"Right: the chart says {best}, but with {cards} you may as well {made}."
    if cost < CLOSE_ENOUGH:
        return True, f"Close enough: with {cards}, {best} is better than {made} by a hair."
    size = f"{cost:.1%} of your bet" if rules["betting"] else f"{cost * 100:.1f} hands in 100"
    wrong = f"You chose to {made}, which does worse by {size}."
    return False, f"Wrong: with {cards}, the best move is to {best}. {wrong} {why}"


def index_spots(indices: Indices, progress: dict[str, Progress]) -> list[str]:
    """Return the spots of insurance, of the most valuable plays, and of any others that are due."""
    names = [f"{drills.INDEX}{play.hand} v {play.up}" for play in indices.plays]
    insurance = [f"{drills.INDEX}insurance"] * (indices.insurance is not None)
    due = [spot for spot in drills.due_spots(progress) if spot in names]
    return list(dict.fromkeys(insurance + names[:PLAYS_DRILLED] + due))


def index_question(
    indices: Indices, system: System, rules: Rules, spot: str, rng: random.Random
) -> Asked:
    """Return a question on an index play, at a count that is near its index."""
    spot = spot.removeprefix(drills.INDEX)
    hand, up = drills.deal_spot(rules, spot, rng, may_hit=False)
    if spot == "insurance":
        index, below, above = indices.insurance or 0, "decline", "insure"
        legal = [above, below]
    else:
        _, _, index, below, above, _ = next(p for p in indices.plays if spot == f"{p[0]} v {p[1]}")
        legal = list({*dealt_moves(rules, hand, up), below, above})
        if not spot.startswith("pair") and "split" in legal:
            legal.remove("split")
    count, barred = index + rng.choice(NEAR), []
    # An index may be for a hand that has lost a better move, as 16 has lost surrender after a hit.
    while (right := counters_move(indices, count, hand, up, legal)) not in (below, above):
        barred.append(right)
        legal.remove(right)
    given = f"The {count_name(system)} is {signed(count)}."
    given += f" This time you cannot {listed(barred)}." if barred else ""
    rule = f"{judge.in_words(above)} from {signed(index)} up, and else {judge.in_words(below)}"

    def mark(move: str, cards: str) -> tuple[bool, str]:
        """Return whether a move is the index's, and the index."""
        return move == right, f"{'Right' if move == right else 'Wrong'}: with {cards}, {rule}."

    return Asked(hand, up, legal, given, mark)
