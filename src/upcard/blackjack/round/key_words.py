"""Blackjack's rules in a player's words, and how a table differs from a casino's."""

from upcard.blackjack.round.rules import CLASSIC, PAYOUTS, TABLE, Rules
from upcard.core.keys import Wording
from upcard.core.words import listed

DOLLARS = "${:,}".format

# In the order of the House rules screen. A title and a value must fit a narrow window.
WORDINGS = {
    "dealer": Wording(
        "Dealer",
        "The dealer",
        {
            "hard17": "counts aces as 1",
            "any16": "stands on 16",
            "s17": "stands on every 17",
            "h17": "hits a soft 17",
        },
    ),
    "peek": Wording(
        "Dealer",
        "Checks for Black Jack",
        {True: "before you play", False: "after you play", "ace": "first, with an ace"},
    ),
    "original_bets_only": Wording(
        "Dealer", "A late Black Jack takes", {True: "your first bet", False: "all you staked"}
    ),
    "tie": Wording("Wins", "A tie goes to", {"dealer": "the dealer", "push": "nobody"}),
    "blackjack_pays": Wording(
        "Wins", "A Black Jack pays", {odds: odds.replace(":", " to ") for odds in PAYOUTS}
    ),
    "charlie": Wording("Wins", "A long hand wins", {0: "never"}, "at {} cards".format),
    "aces": Wording("Moves", "Your ace counts", {"auto": "the better way", "choice": "as you say"}),
    "double": Wording(
        "Moves",
        "Doubling",
        {"none": "never", "any": "on any two cards", "9-11": "on 9 to 11", "10-11": "on 10 or 11"},
    ),
    "surrender": Wording(
        "Moves",
        "Giving up for half",
        {
            True: "after the check",
            False: "never",
            "early": "before the check",
            "early10": "before, not an ace",
        },
    ),
    "insurance": Wording("Moves", "Insurance"),
    "max_hands": Wording("Splits", "Hands from splitting", {1: "no splitting"}),
    "double_after_split": Wording("Splits", "Doubling after a split"),
    "resplit_aces": Wording("Splits", "Splitting aces again"),
    "hit_split_aces": Wording("Splits", "Drawing to split aces"),
    "decks": Wording("Table", "Decks"),
    "penetration": Wording(
        "Table", "Dealt before a shuffle", {0: "one round"}, lambda share: f"{share * 100:g}%"
    ),
    "suits": Wording("Table", "Cards have suits"),
    "seats": Wording("Table", "Seats"),
    "betting": Wording("Money", "Betting"),
    "min_bet": Wording("Money", "Smallest bet", number=DOLLARS),
    "max_bet": Wording("Money", "Largest bet", number=DOLLARS),
    "chips": Wording("Money", "Chips for a match", {0: "no match"}, DOLLARS),
    "match_rounds": Wording("Money", "Rounds in a match"),
}

# What best play loses. The exact engine needs NumPy, which the set-up screen must not wait for, so
# the figures stand here, and tests/menus/test_house_rules.py holds them to that engine.
COSTS = [
    (CLASSIC, "Even the best play loses 10 more rounds than it wins in every 100."),
    (TABLE, "Even the best play loses $11 of every $100 bet; at Casino, 40 cents."),
]
NO_BEARING = ("seats", "suits", "min_bet", "max_bet", "chips", "match_rounds")  # On those figures.


def unlike_casino(rules: Rules) -> str:
    """Return the chief ways in which some rules are harder than Casino's, and what that costs.

    The cost is left out once a house rule has changed the odds.
    """
    ways = []
    if rules["tie"] == "dealer":
        ways.append("ties lose")
    if rules["betting"] and rules["blackjack_pays"] == "1:1":
        ways.append("Black Jack pays 1 to 1")
    lacking = []
    if rules["double"] == "none":
        lacking.append("doubles")
    if rules["max_hands"] == 1:
        lacking.append("splits")
    if lacking:
        ways.append(f"no {listed(lacking)}")
    if not ways:
        return ""
    said = f"Unlike Casino: {', '.join(ways)}."
    for usual, cost in COSTS:
        if all(rules.get(name) == usual.get(name) for name in usual if name not in NO_BEARING):
            return f"{said} {cost}"
    return said
