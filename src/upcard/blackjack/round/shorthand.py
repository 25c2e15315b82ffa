"""Rules as players name them, such as "6D H17 DAS LS", and a table in a few plain words."""

import re

from upcard.blackjack.round.rules import CASINO, Rules
from upcard.core.errors import Refusal, nearest, quoted

# Besides these there are numbers: 6D for decks, 6:5 for the payout, and 75% for the share dealt.
WORDS: dict[str, dict[str, object]] = {
    "SD": {"decks": 1},
    "DD": {"decks": 2},
    "S17": {"dealer": "s17"},
    "H17": {"dealer": "h17"},
    "DAS": {"double_after_split": True},
    "NDAS": {"double_after_split": False},
    "DOA": {"double": "any"},
    "DA2": {"double": "any"},
    "D9": {"double": "9-11"},
    "D10": {"double": "10-11"},
    "RSA": {"resplit_aces": True},
    "NRSA": {"resplit_aces": False},
    "HSA": {"hit_split_aces": True},
    "NHSA": {"hit_split_aces": False},
    **{f"SP{hands}": {"max_hands": hands} for hands in range(2, 5)},
    "ENHC": {"peek": False},
    "OBO": {"peek": False, "original_bets_only": True},
    "NS": {"surrender": False},
    "LS": {"surrender": True, "peek": True},
    "ES": {"surrender": "early", "peek": False},
    "ES10": {"surrender": "early10", "peek": False},
    "CSM": {"penetration": 0.0},
}


def meaning(word: str) -> dict[str, object] | None:
    """Return the keys that a word in capitals sets. Their values are checked later."""
    if re.fullmatch("[0-9]{1,3}D", word):
        return {"decks": int(word[:-1])}
    if re.fullmatch("[0-9]{1,2}[:/][0-9]", word):
        return {"blackjack_pays": word.replace("/", ":")}
    if re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,9})?%", word):
        return {"penetration": word}
    return WORDS.get(word)


def read_shorthand(text: str) -> tuple[str, dict[str, object]] | None:
    """Return the built-in set that some words change, and the changes; or None if none is known."""
    words = [word for word in re.split(r"[\s,;]+", text.upper()) if word not in ("", "CASINO")]
    if not any(map(meaning, words)):
        return None
    changes: dict[str, object] = {}
    set_by: dict[str, str] = {}
    for word in words:
        if (keys := meaning(word)) is None:
            raise Refusal(
                f"{quoted(word)} is not a word for a rule, as 6D, H17, DAS and LS are."
                f"{nearest(word, WORDS)}\nupcard rules lists them all."
            )
        for name, value in keys.items():
            if changes.setdefault(name, value) != value:
                raise Refusal(f"{set_by[name]} and {word} disagree about {name}. Leave one out.")
            set_by.setdefault(name, word)
    if {"ES", "ES10"} & set(words) and "ENHC" not in words:
        changes["original_bets_only"] = True
    return "casino", changes


def in_brief(rules: Rules) -> str:
    """Return the rules that players ask about first, and any others that are unlike a casino's."""
    splits, late = rules["max_hands"] > 1, rules["peek"] is not True
    dealers = {"s17": "stands on soft 17", "h17": "hits soft 17", "any16": "stands on 16"}
    doubles = {"none": "no doubling", "9-11": "double on 9 to 11", "10-11": "double on 10 or 11"}
    surrenders = {
        True: "late",
        False: "no",
        "early": "early",
        "early10": "early (not against an ace)",
    }
    phrases = {
        "1 deck" if rules["decks"] == 1 else f"{rules['decks']} decks": True,
        f"dealer {dealers.get(rules['dealer'], 'hits to a hard 17')}": True,
        "dealer wins ties": rules["tie"] == "dealer",
        doubles.get(rules["double"], ""): rules["double"] != "any",
        "no " * (not rules["double_after_split"]) + "double after split": splits,
        f"split to {rules['max_hands']} hands" if splits else "no splitting": rules["max_hands"]
        < 4,
        "resplit aces": splits and rules["resplit_aces"],
        "hit split aces": splits and rules["hit_split_aces"],
        f"{surrenders[rules['surrender']]} surrender": True,
        "peek under an ace only" if rules["peek"] else "no peek": late,
        "original bets only": late and rules["original_bets_only"],
        f"{rules['charlie']}-card Charlie": rules["charlie"] > 0,
        f"Black Jack pays {rules['blackjack_pays']}": True,
        f"{rules['penetration'] * 100:g}% dealt" if rules["penetration"] else "always shuffled": (
            rules["penetration"] != CASINO["penetration"]
        ),
    }
    return ", ".join(phrase for phrase, is_said in phrases.items() if is_said)
