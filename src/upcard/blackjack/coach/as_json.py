"""The coach's figures as plain JSON."""

from upcard.blackjack.counting import systems
from upcard.blackjack.counting.effects import betting_correlation, effects_of_removal
from upcard.blackjack.counting.indices import Indices
from upcard.blackjack.counting.systems import System
from upcard.blackjack.odds import checked
from upcard.blackjack.odds.spot import Spot, weigh
from upcard.blackjack.round.rules import Rules
from upcard.core.game import Json


def odds_json(spot: Spot) -> Json:
    """Return the odds of a hand, with insurance where it is offered."""
    insurance = checked.insurance(spot)
    return weigh(spot)._asdict() | ({} if insurance is None else {"insurance": insurance})


def effects_json(rules: Rules, own: System) -> Json:
    """Return the effects of removal, and the correlations of the named systems and one's own."""
    effects = effects_of_removal(rules)
    every = dict.fromkeys([*map(systems.read_system, systems.TAGS), own])
    rows = [{"name": s.name, "betting_correlation": betting_correlation(s, effects)} for s in every]
    return {"effects": effects, "systems": rows}


def indices_json(system: System, found: Indices) -> Json:
    """Return the indices of a system."""
    plays = [play._asdict() for play in found.plays]
    return {"system": system.name, "insurance": found.insurance, "plays": plays}
