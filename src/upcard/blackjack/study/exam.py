"""The last test: hands from the whole chart, and an estimate of what the learner's play gains.

The hands are a sample of every decision, with common ones more likely to be chosen. What a wrong
answer costs is multiplied by how often its decision comes, and divided by the chance that it was
chosen. So on average the sum is what the learner's mistakes cost over the whole chart, if each
were the only mistake in its round. The obvious hands, and those after a split, count as right.
That flatters a player who makes many mistakes, since one wrong hit leads to another.
"""

import math
import random
from collections.abc import Mapping, Sequence

from upcard.blackjack.coach import judge, thumbs
from upcard.blackjack.odds.frequency import Decision, frequencies
from upcard.blackjack.odds.spot import dealt_moves
from upcard.blackjack.round.rules import Rules, rules_of
from upcard.blackjack.study import spots
from upcard.blackjack.study.move_drills import cell_problem
from upcard.core.game import RuleSet
from upcard.core.study import Mark, Problem, Setting

HANDS = 40


def sample(times: Mapping[Decision, float], rng: random.Random) -> list[tuple[Decision, float]]:
    """Return some decisions, each with the number of times in a round that it stands for."""
    # A square root gives the rare soft hands and pairs their turn. The decisions are laid end to
    # end and taken at even steps, so that every part of the chart is among them.
    shares = {each: math.sqrt(times[each]) for each in sorted(times)}
    step = sum(shares.values()) / HANDS
    ahead = rng.random() * step
    chosen = []
    for decision, share in shares.items():
        ahead -= share
        while ahead < 0:
            chosen.append((decision, times[decision] * step / share))
            ahead += step
    return rng.sample(chosen, len(chosen))


def worth_asking(rules: Rules) -> dict[Decision, float]:
    """Return how often each decision comes, but for the obvious ones."""
    times = frequencies(rules)
    return {each: times[each] for each in times if each[0].split(" v ")[0] not in spots.OBVIOUS}


def problems(setting: Setting[RuleSet]) -> list[Problem]:
    """Return the hands of a test."""
    chosen = sample(worth_asking(rules_of(setting.ruleset)), setting.rng)
    return [weighted_problem(setting, decision, weight) for decision, weight in chosen]


def weighted_problem(setting: Setting[RuleSet], decision: Decision, weight: float) -> Problem:
    """Return a problem whose mark has what the answer would cost in a round, on average."""
    rules = rules_of(setting.ruleset)
    spot, has_hit = decision
    hand, up = spots.deal_sized(rules, spot, 3 if has_hit else 2, setting.rng)
    legal = dealt_moves(rules, hand, up)
    problem = cell_problem(setting, hand, up, legal)

    def mark(move: str) -> Mark:
        cost = judge.by_chart(rules, hand, up, legal, move).cost
        return problem.mark(move)._replace(cost=cost * weight)

    return problem._replace(mark=mark)


def score(rules: Rules, marks: Sequence[Mark]) -> float:
    """Return the estimate of a learner's gain: the chart's, less what their answers cost."""
    return thumbs.gain_with(rules, len(thumbs.THUMBS)) - sum(mark.cost for mark in marks)
