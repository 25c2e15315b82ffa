"""How often each first decision of a round is dealt."""

from upcard.blackjack.odds.chart import spot_name
from upcard.blackjack.odds.hands import cards_of
from upcard.blackjack.odds.move_values import two_card_rows
from upcard.blackjack.odds.spot import dealt_moves
from upcard.blackjack.odds.strategy import best_strategy, dealt_orders
from upcard.blackjack.odds.unseen import VALUES
from upcard.blackjack.round.cards import best_total
from upcard.blackjack.round.rules import Rules


def frequencies(rules: Rules) -> dict[str, float]:
    """Return the chance that a round starts at each spot, such as "hard 16 v 10"."""
    rows = two_card_rows()
    chances = dealt_orders(rows)[:, None] * best_strategy(rules).chance[rows]
    found: dict[str, float] = {}
    for row, by_up in zip(rows.tolist(), chances.tolist(), strict=True):
        hand = cards_of(row)
        for up, chance in zip(VALUES, by_up, strict=True):
            if best_total(hand) < 21 and chance > 0:
                spot = spot_name(hand, up, dealt_moves(rules, hand, up))
                found[spot] = found.get(spot, 0.0) + chance
    return found
