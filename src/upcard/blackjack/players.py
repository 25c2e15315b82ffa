"""The computers that can sit at a Blackjack table. Each is a function from a view to a move."""

import math

from upcard.blackjack.round.cards import dealer_draws
from upcard.blackjack.round.view import View, shown_cards

USUAL_BET = 10
MOST_BETS = 4  # The counter bets one usual bet for each point of true count, up to this.
SHARE_OF_CHIPS = 20  # In a match, a bet is a twentieth of the chips that everybody started with.


def modest_bet(view: View) -> int:
    """Return the dollars that a computer bets. The table brings them within its limits."""
    rules = view["rules"]
    return max(rules["min_bet"], rules["chips"] // SHARE_OF_CHIPS if rules["chips"] else USUAL_BET)


def novice(view: View) -> str:
    """Play like the dealer: draw to the dealer's rule, and never double, split or insure."""
    if view["phase"] == "bets":
        return f"bet {modest_bet(view)}"
    if view["phase"] != "play":
        return "decline"
    return "hit" if dealer_draws(view["hand"], view["rules"]["dealer"]) else "stand"


def basic(view: View) -> str:
    """Follow the chart for the table's rules."""
    if view["phase"] != "play":
        return novice(view)
    from upcard.blackjack.odds.chart import chart_move, full_shoe_chart  # It loads NumPy.

    chart = full_shoe_chart(view["rules"])
    return chart_move(chart, view["hand"], view["dealer_cards"][0], view["legal_moves"])


def counter(view: View) -> str:
    """Count by Hi-Lo, bet up to four times as much as the count rises, and play the indices."""
    rules = view["rules"]
    if not rules["penetration"]:
        return basic(view)  # There is nothing to count.
    from upcard.blackjack.counting.systems import HI_LO, count_of  # Few games need it.

    count = math.floor(count_of(HI_LO, rules["decks"], shown_cards(view)))
    if view["phase"] == "bets":
        bets = min(max(count, 1), MOST_BETS)
        return f"bet {min(bets * modest_bet(view), rules['max_bet'])}"
    from upcard.blackjack.counting.indices import counters_move, known_indices  # It loads NumPy.

    up, legal = view["dealer_cards"][0], view["legal_moves"]
    return counters_move(known_indices(rules, HI_LO), count, view["hand"], up, legal)
