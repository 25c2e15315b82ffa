"""What a *policy* does with each hand. The real round says when it is asked, and what is legal."""

import functools
from collections.abc import Callable

from upcard.blackjack.odds.hands import all_hands, cards_of
from upcard.blackjack.odds.unseen import VALUES
from upcard.blackjack.round import between, casino, flow, scoring
from upcard.blackjack.round.rules import Rules, without_limits
from upcard.blackjack.round.state import new_hand
from upcard.core.errors import Refusal
from upcard.core.words import listed, printable
from upcard.engine.computers import text_of

Cards = tuple[str, ...]
Policy = Callable[[list[str], str, list[str]], object]  # From a hand, an up card and legal moves.

# The move for some cards and an up card, when the seat has so many hands. If it has several, the
# first card is the one that was split.
Ask = Callable[[Cards, str, int], str]


@functools.cache
def hand_cards() -> list[Cards]:
    """Return the cards of every row of all_hands()."""
    return [tuple(cards_of(row)) for row in range(len(all_hands().size))]


def asker(rules: Rules, policy: Policy) -> Ask:
    """Return the way to learn a policy's move. It puts each question to the policy only once."""
    if not callable(policy):
        raise Refusal("policy must be a function, such as lambda hand, up, legal_moves: 'stand'.")
    rules = without_limits(rules)
    state = flow.start(rules, between.opening(rules, [], ["Player"]))
    state["phase"] = "play"
    hand = new_hand()

    @functools.cache
    def answer(cards: Cards, up: str, legal: tuple[str, ...]) -> str:
        """Return the policy's move, or refuse it."""
        given = policy(list(cards), up, list(legal))
        if (move := text_of(given)) not in legal:
            raise Refusal(
                f"With {' '.join(cards)} against {up}, the policy made the illegal move "
                f"{printable(repr(given))}. It could {listed(legal)}."
            )
        return move

    @functools.cache
    def choices(cards: Cards, up: str, hands: int) -> tuple[Cards, tuple[str, ...]]:
        """Return a hand as a policy gets it, and its legal moves: none if it is not asked."""
        hand["cards"] = list(cards)
        hand["from_split"] = hands > 1
        state["dealer"] = [up]
        state["seats"][0]["hands"] = [hand] * hands
        is_done = scoring.is_complete(rules, hand["cards"]) or casino.must_stand(state, 0, hand)
        legal = () if is_done else tuple(flow.legal_moves(state))
        return tuple(sorted(cards)), legal

    def ask(cards: Cards, up: str, hands: int) -> str:
        """Return the move of a hand, which stands if the round would not ask."""
        # The up card bears only on the moves of the first two cards, so one stands for all.
        in_order, legal = choices(cards, up if len(cards) == 2 else VALUES[0], hands)
        return answer(in_order, up, legal) if legal else "stand"

    return ask
