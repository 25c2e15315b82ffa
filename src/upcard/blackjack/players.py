"""The computers that can sit at a Blackjack table. Each is a function from a view to a move."""

from upcard.blackjack.round.cards import dealer_draws
from upcard.blackjack.round.view import View

USUAL_BET = 10
SHARE_OF_CHIPS = 20  # In a match, a bet is a twentieth of the chips that everybody started with.


def modest_bet(view: View) -> int:
    """Return the dollars that a computer bets. The table brings them within its limits."""
    rules = view["rules"]
    return max(rules["min_bet"], rules["chips"] // SHARE_OF_CHIPS if rules["chips"] else USUAL_BET)


def novice(view: View) -> str:
    """Play like the dealer: draw to the dealer's rule, and never double, split or insure."""
    if view["phase"] != "play":
        return f"bet {modest_bet(view)}" if view["phase"] == "bets" else "decline"
    return "hit" if dealer_draws(view["hand"], view["rules"]["dealer"]) else "stand"


def basic(view: View) -> str:
    """Follow the chart for the table's rules."""
    if view["phase"] != "play":
        return novice(view)
    from upcard.blackjack.odds.chart import chart_move, full_shoe_chart  # It loads NumPy.

    chart = full_shoe_chart(view["rules"])
    return chart_move(chart, view["hand"], view["dealer_cards"][0], view["legal_moves"])
