"""How often a player by the chart meets each decision. Hands that come of a split are left out."""

import numpy as np

from upcard.blackjack.odds.chart import chart_move, full_shoe_chart, spot_name
from upcard.blackjack.odds.hands import all_hands, count_orders
from upcard.blackjack.odds.move_values import two_card_rows
from upcard.blackjack.odds.policy_moves import hand_cards
from upcard.blackjack.odds.showdown import standing_totals
from upcard.blackjack.odds.spot import dealt_moves
from upcard.blackjack.odds.strategy import best_strategy, dealt_orders
from upcard.blackjack.odds.unseen import VALUES
from upcard.blackjack.round.rules import Rules

Decision = tuple[str, bool]  # A spot, such as "hard 16 v 10", and whether a hit has led to it.


def frequencies(rules: Rules) -> dict[Decision, float]:
    """Return how many times each decision comes in a round, on average."""
    chart = full_shoe_chart(rules)
    chance = best_strategy(rules).chance
    asked = (all_hands().size >= 2) & (standing_totals(rules) < 21)
    hits = np.zeros(chance.shape, bool)
    decisions = {}
    for row in np.flatnonzero(asked).tolist():
        hand = list(hand_cards()[row])
        for column, up in enumerate(VALUES):
            has_hit = len(hand) > 2
            legal = ["stand", "hit"] if has_hit else dealt_moves(rules, hand, up)
            hits[row, column] = chart_move(chart, hand, up, legal) == "hit"
            decisions[row, column] = spot_name(hand, up, legal), has_hit
    dealt = np.zeros(chance.shape)
    dealt[two_card_rows()] = dealt_orders(two_card_rows())[:, None]
    times = (count_orders(dealt, hits) * chance).tolist()
    found: dict[Decision, float] = {}
    for (row, column), decision in decisions.items():
        if times[row][column] > 0:
            found[decision] = found.get(decision, 0.0) + times[row][column]
    return found
