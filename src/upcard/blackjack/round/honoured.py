"""The rules that the exact engine and the compiled loop honour.

Both restate some of the round for speed, so a new key or value means nothing to them until it is
taught to them and listed here. Until then the exact engine refuses it, and the simulator uses the
real engine.
"""

from collections.abc import Container, Mapping
from typing import cast

from upcard.blackjack.round.rules import CLASSIC, Rules
from upcard.core.errors import Refusal
from upcard.core.keys import show_value

# For each key, the values that are honoured. None is for a number that may be anything.
Honoured = Mapping[str, Container[object] | None]

SWITCH = (False, True)
EXACT_ENGINE: Honoured = {
    "seats": None,
    "decks": None,
    "penetration": None,
    "suits": SWITCH,
    "betting": SWITCH,
    "dealer": ("hard17", "any16", "s17", "h17"),
    "peek": (False, True, "ace"),
    "tie": ("dealer", "push"),
    "blackjack_pays": ("1:1", "6:5", "7:5", "3:2", "2:1"),
    "aces": ("auto", "choice"),
    "double": ("none", "any", "9-11", "10-11"),
    "double_after_split": SWITCH,
    "max_hands": range(1, 5),
    "resplit_aces": SWITCH,
    "surrender": (False, True, "early", "early10"),
    "insurance": SWITCH,
    "original_bets_only": SWITCH,
    "hit_split_aces": SWITCH,
    "charlie": (0, 5, 6, 7),
    "min_bet": None,
    "max_bet": None,
    "chips": None,
    "match_rounds": None,
}
COMPILED_LOOP: Honoured = {**EXACT_ENGINE, "decks": range(1, 9)}


def unhonoured(rules: Rules, honoured: Honoured) -> list[str]:
    """Return the keys whose values an engine does not honour. It knows all of `classic`."""
    names = []
    for name, value in rules.items():
        values = honoured.get(name, ())
        if value != CLASSIC.get(name) and values is not None and value not in values:
            names.append(name)
    return names


def check_exact(rules: Rules) -> None:
    """Refuse rules for which the exact engine would give the figures of another game."""
    if names := unhonoured(rules, EXACT_ENGINE):
        name = names[0]
        raise Refusal(f"The exact odds do not cover {name} = {show_value(rules.get(name))}.")


def nearest_exact(rules: Rules) -> Rules:
    """Return some rules with whatever the exact engine does not honour put as `classic` has it."""
    plain = {name: CLASSIC.get(name) for name in unhonoured(rules, EXACT_ENGINE)}
    return cast(Rules, {**rules, **plain})
