"""Which cards matter: what taking one card out of the shoe does to the edge."""

import math

from upcard.blackjack.counting.systems import DECK, IN_A_DECK, System, centred, deviation
from upcard.blackjack.odds.strategy import round_value
from upcard.blackjack.odds.unseen import VALUES, unseen
from upcard.blackjack.round.rules import Rules


def effects_of_removal(rules: Rules) -> dict[str, float]:
    """Return, for each value, the change in the edge when one such card is gone."""
    whole = round_value(rules, unseen(rules))
    return {card: round_value(rules, unseen(rules, [card])) - whole for card in VALUES}


def betting_correlation(system: System, effects: dict[str, float]) -> float:
    """Return how closely a system's tags follow the effects, card by card: 1 at best."""
    rows = list(zip(IN_A_DECK, centred(system), effects.values(), strict=True))
    mean = sum(cards * effect for cards, _, effect in rows) / DECK
    spread = math.sqrt(sum(cards * (effect - mean) ** 2 for cards, _, effect in rows) / DECK)
    together = sum(cards * tag * effect for cards, tag, effect in rows) / DECK
    return together / (spread * deviation(system))
