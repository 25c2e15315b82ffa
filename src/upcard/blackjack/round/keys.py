"""Every key that can change the rules of Blackjack: its values and its sentence."""

from upcard.blackjack.round.clashes import check_rules
from upcard.blackjack.round.key_words import WORDINGS, unlike_casino
from upcard.blackjack.round.rules import (
    CASINO,
    CLASSIC,
    MOST_SEATS,
    PAYOUTS,
    TABLE,
    Aces,
    Dealer,
    Doubling,
    Rules,
    Tie,
)
from upcard.blackjack.round.shorthand import in_brief
from upcard.core.game import Base
from upcard.core.keys import Key, show_value

DEALERS: dict[Dealer, str] = {
    "hard17": "The dealer draws on 16 or less, counting every ace as 1 unless the hand is a "
    "Black Jack. So the dealer draws on an ace and a 9.",
    "any16": "The dealer draws on 15 or less and stands on any 16 or more.",
    "s17": "The dealer draws on 16 or less and stands on every 17, a soft one too.",
    "h17": "The dealer draws on 16 or less, and on a soft 17.",
}
PEEKS = {
    True: "A dealer's Black Jack ends the round at once.",
    False: "The dealer looks at the hole card only after you play, so 21 can lose to a Black Jack.",
    "ace": "With an ace up, a dealer's Black Jack ends the round at once. With a ten up, it is "
    "found only after you play.",
}
SURRENDERS = {
    True: "As your first move you may surrender, and lose only half the bet.",
    False: "",
    "early": "As your first move you may surrender, and lose only half, even to a Black Jack.",
    "early10": "As your first move you may surrender, but not against an ace. You lose only half "
    "the bet, even to a Black Jack.",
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
    bets = (
        f"Bets are whole dollars, ${rules['min_bet']:,} to ${rules['max_bet']:,}, and a win pays "
        "even money."
    )
    if rules["chips"]:
        return bets
    return f"{bets} You start with nothing; the bank lends what you lack, with no interest."


def say_chips(rules: Rules) -> str:
    """Return the sentences about a match."""
    if not rules["chips"]:
        return ""
    return (
        f"It is a match: each seat starts with ${rules['chips']:,} in chips, and nobody borrows. "
        "You are out when you cannot make the least bet, and to leave is to forfeit."
    )


def say_match_rounds(rules: Rules) -> str:
    """Return the sentence about the end of a match."""
    if not rules["chips"]:
        return ""
    end = f"After round {rules['match_rounds']}, or when one seat of several is left"
    return f"{end}, the most chips wins."


def say_payout(rules: Rules) -> str:
    """Return the sentence about what a Black Jack wins."""
    odds = rules["blackjack_pays"].replace(":", " to ")
    return f"A Black Jack pays {odds}." if rules["betting"] else ""


def say_splits(rules: Rules) -> str:
    """Return the sentences about splitting."""
    if rules["max_hands"] == 1:
        return ""
    said = f"You may split two cards of equal value, into {rules['max_hands']} hands at most."
    if not rules["hit_split_aces"]:
        said += " Split aces get one card each."
    return f"{said} 21 after a split is not a Black Jack."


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


def say_original_bets(rules: Rules) -> str:
    """Return the sentence about what a late Black Jack takes."""
    if rules["peek"] is True or (rules["double"] == "none" and rules["max_hands"] == 1):
        return ""
    if rules["original_bets_only"]:
        return "A dealer's Black Jack takes only your first bet. What you added goes back."
    return "A dealer's Black Jack that comes after you play takes all that you have staked."


def say_hit_split_aces(rules: Rules) -> str:
    """Return the sentence about drawing to a split ace."""
    in_play = rules["hit_split_aces"] and rules["max_hands"] > 1
    return "A split ace is played like any other split hand." if in_play else ""


def say_charlie(rules: Rules) -> str:
    """Return the sentence about a hand of many cards."""
    wins = "cards that is not over 21 wins even money, unless the dealer has a Black Jack."
    return f"A hand of {rules['charlie']} {wins}" if rules["charlie"] else ""


def say_insurance(rules: Rules) -> str:
    """Return the sentence about insurance."""
    sentence = "Against an ace you may insure for half the bet; a dealer's Black Jack pays 2 to 1."
    return sentence if rules["insurance"] else ""


KEYS: dict[str, Key[Rules]] = {
    "seats": Key(int, (1, MOST_SEATS), "the most players", say_seats),
    "decks": Key(
        int, (1, 8), "decks of 52 cards", lambda r: f"The game has {52 * r['decks']} cards."
    ),
    "penetration": Key(
        float, (0, 0.95), "share dealt before a shuffle", say_penetration, names=("pen",)
    ),
    "suits": Key(
        bool,
        (),
        "whether cards have suits",
        lambda r: "Cards have suits, which do not score." if r["suits"] else "Suits are ignored.",
    ),
    "betting": Key(bool, (), "whether there are bets", say_betting),
    "dealer": Key(str, tuple(DEALERS), "when the dealer draws", lambda r: DEALERS[r["dealer"]]),
    "peek": Key(str, tuple(PEEKS), "the dealer checks for Black Jack", lambda r: PEEKS[r["peek"]]),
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
    "surrender": Key(
        str,
        tuple(SURRENDERS),
        "giving up for half",
        lambda r: SURRENDERS[r["surrender"]],
        spellings={"late": True, "none": False},
    ),
    "insurance": Key(bool, (), "insurance against an ace", say_insurance),
    "original_bets_only": Key(
        bool, (), "a late Black Jack takes one bet", say_original_bets, False, ("obo",)
    ),
    "hit_split_aces": Key(bool, (), "split aces may draw", say_hit_split_aces, False, ("hsa",)),
    "charlie": Key(
        str,
        (0, 5, 6, 7),
        "so many cards win",
        say_charlie,
        0,
        spellings={"off": 0, "false": 0, "no": 0, "none": 0},
    ),
    "min_bet": Key(int, (1, 1_000_000), "the least bet", lambda _: "", 1),
    "max_bet": Key(int, (1, 1_000_000), "the greatest bet", lambda _: "", 1_000_000),
    "chips": Key(
        int,
        (0, 1_000_000_000),
        "dollars each, for a match",
        say_chips,
        0,
        spellings={"off": 0, "no": 0, "false": 0},
    ),
    "match_rounds": Key(int, (1, 1000), "rounds in a match", say_match_rounds, 20),
}

BASICS = (
    "Get closer to 21 than the dealer without going over. 2 to 10 count their number; J, Q and K "
    "count 10; an ace counts 1 or 11. Hit for another card or stand on what you have. Over 21 "
    "loses at once. A Black Jack, an ace and a 10-point card as dealt, beats any other 21."
)


GOAL = (
    "Get closer to 21 than the dealer, without going over. An ace is 1 or 11, and J, Q and K are "
    "10. h hits, for another card, and s stands."
)
BETS = " First type a bet, such as 10."
TIE = " The dealer wins ties."

SOLO: Base[Rules] = Base(
    "Solo Blackjack",
    "you against the dealer, no bets",
    BASICS,
    CLASSIC,
    KEYS,
    check_rules,
    goal=GOAL + TIE,
    wordings=WORDINGS,
    caution=unlike_casino,
)
BASES = {
    "classic": SOLO,
    "table": SOLO._replace(
        title="Blackjack table",
        about="1 to 4 players, with a bank",
        rules=TABLE,
        goal=GOAL + TIE + BETS,
    ),
    "casino": SOLO._replace(
        title="Casino Blackjack",
        about="six decks, doubles and splits",
        rules=CASINO,
        in_brief=in_brief,
        goal=GOAL + BETS,
        caution=lambda _rules: "",
    ),
}
