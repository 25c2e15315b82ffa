"""Gains and losses in a player's words: in money or, where nobody bets, in wins.

A hand that is won instead of lost is worth two bets, so a gain of one bet is half a win. A push
counts as half a win too.
"""

from upcard.core.coach import Shares
from upcard.core.money import dollars
from upcard.core.words import capital, plural

RAREST = 10_000  # Hands, beyond which a figure means nothing to a player.
FEW = 0.095  # Wins in a hand. Below this, one win in so many hands is easier to picture.


def amount(bets: float, bet_cents: int) -> str:
    """Return the size of an average gain or loss on one hand."""
    size = round(abs(bets), 11)  # What is left beyond that is rounding.
    if not bet_cents:
        return in_wins(size)
    cents = size * bet_cents
    if 0 < cents < 1:
        return "under 1c"
    if cents >= 10_000:
        cents = round(cents, -2)  # From $100 up, whole dollars are enough.
    return dollars(round(cents))


def in_wins(bets: float) -> str:
    """Return the size of an average gain or loss as "24 wins in 100 hands", or the like."""
    wins = abs(bets) / 2
    if not wins:
        return "nothing"
    if wins >= FEW:
        return f"{wins * 100:.0f} wins in 100 hands"
    if wins < 1 / RAREST:
        return f"under 1 win in {RAREST:,} hands"
    hands = float(f"{1 / wins:.2g}")  # Two figures are enough.
    return f"1 win in {hands:,.0f} hands"


def hands_won(bets: float, places: int = 0) -> str:
    """Return how many hands of 100 are won, given the average gain on one."""
    return f"{50 * (1 + bets):.{places}f} of 100 hands"


def shares_in_money(shares: Shares) -> str:
    """Return where some winnings or losses came from."""
    result, expected, play, luck = (round(cents) for cents in shares)
    came_to = f"{'won' if result > 0 else 'lost'} {dollars(abs(result))}"
    return (
        f"You {came_to if result else 'broke even'}. Right play would "
        f"{'win' if expected > 0 else 'lose'} {dollars(abs(expected))} on average. "
        + play_and_luck(shares, dollars(abs(play)) if play else "", dollars(abs(luck)))
    )


def shares_in_wins(shares: Shares) -> str:
    """Return where a lead in hands, or a lag, came from."""
    more, fewer = ("won", "lost") if shares.result > 0 else ("lost", "won")
    lead = round(abs(shares.result))
    result = f"You {more} {plural(lead, 'more hand')} than you {fewer}."
    if not lead:
        result = "You won as many hands as you lost."
    play = about_wins(shares.play) if shares.play else ""
    return f"{result} {play_and_luck(shares, play, about_wins(shares.luck))}"


def about_wins(bets: float) -> str:
    """Return the size of a gain or a loss, to the nearest win."""
    wins = round(abs(bets) / 2)
    return f"about {plural(wins, 'win')}" if wins else "less than a win"


def play_and_luck(shares: Shares, play: str, luck: str) -> str:
    """Return the sentence on mistakes and luck, given their sizes. `play` is "" for no mistake."""
    cards = f"good luck brought you {luck}" if shares.luck > 0 else f"bad luck cost you {luck}"
    if not play:
        return f"{capital(cards)}."
    return f"Your play {'cost' if shares.play < 0 else 'gained'} you {play}, and {cards}."
