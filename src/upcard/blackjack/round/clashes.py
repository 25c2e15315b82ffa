"""The rules of Blackjack that do not go together. A command names keys, and the menu does not."""

from upcard.blackjack.round.key_words import WORDINGS
from upcard.blackjack.round.rules import CLASSIC, Rules
from upcard.core.directions import directions
from upcard.core.errors import Refusal
from upcard.core.keys import show_value, value_in_words
from upcard.core.words import listed

NEED_BETS = ("double", "max_hands", "surrender", "insurance", "min_bet", "max_bet", "chips")

# For each kind of surrender, the peeks that it goes with, and why.
SURRENDER_NEEDS: dict[object, tuple[tuple[object, ...], str]] = {
    True: ((True,), "it comes after the dealer's check. Without one, set surrender = early10"),
    "early": ((False,), "it comes before any check. With one, set surrender = true"),
    "early10": (
        (False, "ace"),
        "it comes before a check under a ten. With one, set surrender = true",
    ),
}


def check_rules(rules: Rules) -> None:
    """Refuse a rule set whose keys do not go together, and say what to change."""
    check_stake(rules)
    check_surrender(rules)
    least, most, chips = rules["min_bet"], rules["max_bet"], rules["chips"]
    if least > most:
        clash = directions(
            f"min_bet = {least} is over max_bet = {most}",
            f"The smallest bet, ${least:,}, is over the largest, ${most:,}",
        )
        raise Refusal(f"{clash}. Lower one, or raise the other.")
    if 0 < chips < least:
        raise Refusal(
            directions(
                f"chips = {chips} is too few for min_bet = {least}. Raise it, or lower that.",
                f"${chips:,} in chips is too little for the smallest bet, ${least:,}.",
            )
        )
    if not chips and rules["match_rounds"] != CLASSIC["match_rounds"]:
        raise Refusal(
            directions(
                "match_rounds needs chips, which make the game a match. Set chips = 500 too.",
                "Only a match has a number of rounds. Choose Match on the set-up screen.",
            )
        )


def check_stake(rules: Rules) -> None:
    """Refuse a rule about the stake in a game without bets."""
    for name in NEED_BETS:
        value, without = rules.get(name), CLASSIC.get(name)
        if not rules["betting"] and value != without:
            wording = WORDINGS[name]
            raise Refusal(
                directions(
                    f"{name} = {show_value(value)} needs betting = true, since without a bet "
                    f"there is no stake. Set that, or {name} = {show_value(without)}.",
                    f'"{wording.title}" needs a stake. Keep it at '
                    f'"{value_in_words(wording, without)}", or have "Betting" at "yes".',
                )
            )


def check_surrender(rules: Rules) -> None:
    """Refuse a kind of surrender that does not go with when the dealer checks."""
    if not rules["surrender"]:
        return
    peeks, why = SURRENDER_NEEDS[rules["surrender"]]
    if rules["peek"] not in peeks:
        kind, needed = show_value(rules["surrender"]), listed(map(show_value, peeks))
        giving_up, checking = WORDINGS["surrender"], WORDINGS["peek"]
        when = listed(f'"{checking.values[peek]}"' for peek in peeks)
        raise Refusal(
            directions(
                f"surrender = {kind} needs peek = {needed}, since {why}.",
                f'Giving up "{giving_up.values[rules["surrender"]]}" needs "{checking.title}" '
                f"to be {when}.",
            )
        )
