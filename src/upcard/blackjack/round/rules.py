"""The Blackjack rule sets, and every key that can change one. A rule set is plain data."""

from typing import Literal, TypedDict, cast

from upcard.core.errors import Refusal
from upcard.core.game import Base, RuleSet
from upcard.core.keys import Key, show_value

Dealer = Literal["hard17", "any16", "s17", "h17"]
Tie = Literal["dealer", "push"]
Payout = Literal["1:1", "6:5", "3:2"]
Aces = Literal["auto", "choice"]
Doubling = Literal["none", "any", "9-11", "10-11"]


class Rules(TypedDict):
    """A whole rule set. KEYS says what each key means."""

    seats: int
    decks: int
    penetration: float
    suits: bool
    betting: bool
    dealer: Dealer
    peek: bool
    tie: Tie
    blackjack_pays: Payout
    aces: Aces
    double: Doubling
    double_after_split: bool
    max_hands: int
    resplit_aces: bool
    surrender: bool
    insurance: bool


CLASSIC: Rules = {
    "seats": 1,
    "decks": 1,
    "penetration": 0.0,
    "suits": False,
    "betting": False,
    "dealer": "hard17",
    "peek": False,
    "tie": "dealer",
    "blackjack_pays": "1:1",
    "aces": "auto",
    "double": "none",
    "double_after_split": False,
    "max_hands": 1,
    "resplit_aces": False,
    "surrender": False,
    "insurance": False,
}
TABLE: Rules = {
    **CLASSIC,
    "seats": 4,
    "suits": True,
    "betting": True,
    "dealer": "any16",
    "peek": True,
    "aces": "choice",
}
CASINO: Rules = {
    **TABLE,
    "decks": 6,
    "penetration": 0.75,
    "dealer": "s17",
    "tie": "push",
    "blackjack_pays": "3:2",
    "aces": "auto",
    "double": "any",
    "double_after_split": True,
    "max_hands": 4,
    "insurance": True,
}

# What a Black Jack wins, and the bet that wins it.
PAYOUTS: dict[Payout, tuple[int, int]] = {"1:1": (1, 1), "6:5": (6, 5), "3:2": (3, 2)}

DEALERS: dict[Dealer, str] = {
    "hard17": "The dealer draws on 16 or less, counting every ace as 1 unless the hand is a "
    "Black Jack. So the dealer draws on an ace and a 9.",
    "any16": "The dealer draws on 15 or less and stands on any 16 or more.",
    "s17": "The dealer draws on 16 or less and stands on every 17, a soft one too.",
    "h17": "The dealer draws on 16 or less, and on a soft 17.",
}
TIES: dict[Tie, str] = {
    "dealer": "A tie goes to the dealer.",
    "push": "A tie is a push: nobody wins.",
}
ACES: dict[Aces, str] = {
    "auto": "Your ace counts 11 unless that takes you over 21; then it counts 1.",
    "choice": "Your ace is 1 or 11, as you choose: stand counts it 11, and stand low counts it 1.",
}
DOUBLES: dict[Doubling, str] = {
    "none": "",
    "any": "You may double the stake on any two cards, for just one more card.",
    "9-11": "You may double the stake on two cards that make a hard 9, 10 or 11, for one card.",
    "10-11": "You may double the stake on two cards that make a hard 10 or 11, for one card.",
}


def say_seats(rules: Rules) -> str:
    """Return the sentence about how many play."""
    who = "One player plays" if rules["seats"] == 1 else f"Up to {rules['seats']} players each play"
    return f"{who} against the dealer."


def say_penetration(rules: Rules) -> str:
    """Return the sentence about when the cards are shuffled."""
    if not rules["penetration"]:
        return "Every round starts with all the cards."
    return f"The shoe is shuffled between rounds once {rules['penetration'] * 100:g}% is dealt."


def say_betting(rules: Rules) -> str:
    """Return the sentences about money."""
    if not rules["betting"]:
        return "There are no bets."
    return (
        "Bets are whole dollars, $1 to $1,000,000, and a win pays even money. You start with "
        "nothing; the bank lends what you lack, with no interest."
    )


def say_peek(rules: Rules) -> str:
    """Return the sentence about the dealer's Black Jack."""
    if rules["peek"]:
        return "A dealer's Black Jack ends the round at once."
    return "The dealer looks at the hole card only after you play, so 21 can lose to a Black Jack."


def say_payout(rules: Rules) -> str:
    """Return the sentence about what a Black Jack wins."""
    odds = rules["blackjack_pays"].replace(":", " to ")
    return f"A Black Jack pays {odds}." if rules["betting"] else ""


def say_splits(rules: Rules) -> str:
    """Return the sentences about splitting."""
    if rules["max_hands"] == 1:
        return ""
    return (
        f"You may split two cards of equal value, into {rules['max_hands']} hands at most. "
        "Split aces get one card each, and 21 after a split is not a Black Jack."
    )


def say_double_after_split(rules: Rules) -> str:
    """Return the sentence about doubling a split hand."""
    if rules["max_hands"] == 1 or rules["double"] == "none":
        return ""
    return f"You may {'' if rules['double_after_split'] else 'not '}double after a split."


def say_resplit_aces(rules: Rules) -> str:
    """Return the sentence about splitting aces twice."""
    if rules["max_hands"] <= 2:
        return ""
    return f"You may {'' if rules['resplit_aces'] else 'not '}split aces a second time."


def say_surrender(rules: Rules) -> str:
    """Return the sentence about surrender."""
    sentence = "As your first move you may surrender, and lose only half the bet."
    return sentence if rules["surrender"] else ""


def say_insurance(rules: Rules) -> str:
    """Return the sentence about insurance."""
    sentence = "Against an ace you may insure for half the bet; a dealer's Black Jack pays 2 to 1."
    return sentence if rules["insurance"] else ""


KEYS: dict[str, Key[Rules]] = {
    "seats": Key(int, (1, 4), "the most players", say_seats),
    "decks": Key(
        int, (1, 8), "decks of 52 cards", lambda r: f"The game has {52 * r['decks']} cards."
    ),
    "penetration": Key(
        float, (0, 0.9), "share dealt before a shuffle", say_penetration, names=("pen",)
    ),
    "suits": Key(
        bool,
        (),
        "whether cards have suits",
        lambda r: "Cards have suits, which do not score." if r["suits"] else "Suits are ignored.",
    ),
    "betting": Key(bool, (), "whether there are bets", say_betting),
    "dealer": Key(str, tuple(DEALERS), "when the dealer draws", lambda r: DEALERS[r["dealer"]]),
    "peek": Key(bool, (), "the dealer checks for Black Jack", say_peek),
    "tie": Key(str, tuple(TIES), "who wins a tie", lambda r: TIES[r["tie"]]),
    "blackjack_pays": Key(
        str,
        tuple(PAYOUTS),
        "what a Black Jack wins",
        say_payout,
        names=("blackjack", "payout"),
        spellings={show_value(wins / per): odds for odds, (wins, per) in PAYOUTS.items()},
    ),
    "aces": Key(str, tuple(ACES), "who decides 1 or 11", lambda r: ACES[r["aces"]]),
    "double": Key(
        str,
        tuple(DOUBLES),
        "which hands may double",
        lambda r: DOUBLES[r["double"]],
        spellings={"9:10:11": "9-11", "false": "none", "no": "none", "true": "any", "yes": "any"},
    ),
    "double_after_split": Key(
        bool, (), "a split hand may double", say_double_after_split, names=("das",)
    ),
    "max_hands": Key(int, (1, 4), "most hands from splitting", say_splits),
    "resplit_aces": Key(bool, (), "aces may be split again", say_resplit_aces, names=("rsa",)),
    "surrender": Key(bool, (), "late surrender", say_surrender),
    "insurance": Key(bool, (), "insurance against an ace", say_insurance),
}

BASICS = (
    "Get closer to 21 than the dealer without going over. 2 to 10 count their number; J, Q and K "
    "count 10; an ace counts 1 or 11. Hit for another card or stand on what you have. Over 21 "
    "loses at once. A Black Jack, an ace and a 10-point card as dealt, beats any other 21."
)


def check_rules(rules: Rules) -> None:
    """Refuse a rule set whose keys contradict each other."""
    values = dict(rules)
    if not rules["betting"]:
        for name in ("double", "max_hands", "surrender", "insurance"):
            if values[name] != dict(CLASSIC)[name]:
                raise Refusal(
                    f"{name} = {show_value(values[name])} needs betting = true, "
                    "because without betting there is no stake."
                )
    if rules["surrender"] and not rules["peek"]:
        raise Refusal("surrender = true needs peek = true: it comes after the dealer's check.")


def check_seats(rules: Rules, count: int) -> None:
    """Refuse more players than the rules have seats for."""
    if not 1 <= count <= rules["seats"]:
        raise Refusal(
            f"{count} players cannot sit here: these rules have seats for {rules['seats']}."
        )


def rules_of(ruleset: RuleSet) -> Rules:
    """Return the rules of a rule set that is known to be Blackjack's."""
    return cast(Rules, ruleset.rules)


BASES = {
    name: Base(title, about, BASICS, rules, KEYS, check_rules)
    for name, title, about, rules in [
        ("classic", "Solo Blackjack", "you against the dealer, no bets", CLASSIC),
        ("table", "Blackjack table", "1 to 4 players, with a bank", TABLE),
        ("casino", "Casino Blackjack", "six decks, doubles and splits", CASINO),
    ]
}
