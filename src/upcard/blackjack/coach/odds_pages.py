"""The pages for a hand's odds and a game's edge. They load NumPy."""

from upcard.blackjack.display.wording import show_cards
from upcard.blackjack.odds.checked import insurance, spot_of
from upcard.blackjack.odds.spot import Odds
from upcard.blackjack.round.cards import POINTS, best_total, is_black_jack, is_soft
from upcard.blackjack.round.rules import peeks_under, rules_of
from upcard.core.game import RuleSet
from upcard.core.money import dollars
from upcard.core.words import plural
from upcard.engine import rule_pages
from upcard.text.layout import columns
from upcard.text.widths import wrap


def warning(ruleset: RuleSet) -> list[str]:
    """Return a warning, if what these rules teach would be wrong in a casino."""
    said = (
        "This is not a casino's game: ties go to the dealer, and the best play differs. For a "
        "casino's, add --rules casino, or choose Other rules in the coach's menu."
    )
    return wrap(said) * (rules_of(ruleset)["tie"] == "dealer")


def heading(ruleset: RuleSet) -> list[str]:
    """Return the first lines of any of the coach's pages."""
    return [*rule_pages.heading(ruleset), *warning(ruleset)]


def odds_page(
    ruleset: RuleSet, hand: list[str], up: list[str], seen: list[str], odds: Odds, style: str
) -> list[str]:
    """Return the odds of a hand in words and tables."""
    rules = rules_of(ruleset)
    soft = "soft " if is_soft(hand) else ""
    total = "Black Jack" if is_black_jack(hand) else f"{soft}{best_total(hand)}"
    others = f", with {plural(len(seen), 'other card')} seen" if seen else ""
    lines = heading(ruleset)
    lines += wrap(f"{show_cards(hand, style)} ({total}) against {show_cards(up, style)}{others}.")
    lines += ["", *moves_table(odds, style), ""]
    unit = "your bet" if rules["betting"] else "a bet of 1, had there been one"
    lines.append(f"A gain is what a move wins on average, as a share of {unit}.")
    if peeks_under(rules, up[0]) and POINTS[up[0]] in (1, 10):
        lines.append("The dealer has checked, and has no Black Jack.")
    if (insured := insurance(spot_of(rules, hand, up, seen))) is not None:
        verdict = "Take it" if insured > 0 else "Decline it"
        lines.append(f"Before that move, insurance gains {insured:+.2%} of your bet. {verdict}.")
    bust = f" A hit busts {odds.bust_chance:.1%} of the time." if "hit" in odds.moves else ""
    lines.append(f"Standing wins {odds.win_chance:.1%} of the time.{bust}")
    finishes = [
        ["Dealer ends on", *(name.title() for name in odds.dealer)],
        ["Chance", *(f"{chance:.1%}" for chance in odds.dealer.values())],
    ]
    return [*lines, "", *columns(finishes, "<" + ">" * len(odds.dealer), style)]


def moves_table(odds: Odds, style: str) -> list[str]:
    """Return each move's gain and what it costs beside the best one, which comes first."""
    top = odds.moves[odds.best]
    ranked = sorted(odds.moves, key=lambda move: (move != odds.best, -odds.moves[move]))
    rows = [
        [move, f"{odds.moves[move]:+z.2%}"]
        + (["", "best"] if move == odds.best else [f"{top - odds.moves[move]:z.2%}", ""])
        for move in ranked
    ]
    return columns([["Move", "Expected gain", "Cost", ""], *rows], "<>><", style)


def edge_page(ruleset: RuleSet, gain: float, seen: int = 0) -> list[str]:
    """Return the worth of a round in words."""
    rules = rules_of(ruleset)
    verb, side = ("gain", "You have") if gain > 0 else ("lose", "The dealer has")
    if rules["betting"]:
        meaning = f"you {verb} {dollars(round(abs(gain) * 100_000))} for each $1,000 that you bet"
    else:
        meaning = f"you {verb} {abs(gain) * 100:.1f} hands, on balance, in every 100"
    said = f"{side} the edge: on average {meaning}."
    if rules["penetration"] and not seen:
        said = (
            f"{side} the edge: in the first round after a shuffle, on average {meaning}. Dealing "
            "on to the cut card is a little worse for you, and upcard simulate measures that."
        )
    which = (
        f"in the next round, with {plural(seen, 'card')} seen and"
        if seen
        else "a round, from a full shoe with"
    )
    expected = f"Expected gain: {gain:+.4%} {which} best play."
    return [*heading(ruleset), expected, *wrap(said)]
