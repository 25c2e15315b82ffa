"""The pages of the coach's menu that are only read."""

from functools import partial

from upcard.blackjack.coach import odds_pages as odds
from upcard.blackjack.coach.chart_page import chart_page
from upcard.blackjack.coach.count_drills import bet_ramp
from upcard.blackjack.counting.count_pages import indices_page
from upcard.blackjack.counting.indices import find_indices
from upcard.blackjack.counting.systems import System
from upcard.blackjack.odds import checked
from upcard.blackjack.odds.chart import full_shoe_chart
from upcard.blackjack.round.rules import rules_of
from upcard.blackjack.round.typed_cards import read_cards
from upcard.core.errors import Refusal
from upcard.core.front import Front
from upcard.core.game import RuleSet
from upcard.core.page import Page
from upcard.engine.rule_pages import rules_page
from upcard.learn import progress, review, review_pages
from upcard.menus.visit import Visit
from upcard.store.database import left_out, open_store
from upcard.text.widths import wrap


def page(visit: Visit, name: str, ruleset: RuleSet, key: str) -> Page | None:
    """Return the page that a key stands for, or None if the player backs out."""
    front = visit.front
    if key == "1":
        return rules_page(ruleset)
    if key == "2":
        return chart_page(ruleset, full_shoe_chart(rules_of(ruleset)), front.style)
    if key == "e":
        return odds.edge_page(ruleset, checked.edge(rules_of(ruleset)))
    if key == "o":
        question = "Which cards? Type yours and then the dealer's, such as 10 6 K."
        read = partial(odds_for, ruleset, front.style)
        lines: Page | None = front.ask("Odds", [], question, "", read)
        return lines
    store = open_store(create=False)
    if key == "p":
        rules = review.drill_label(ruleset)
        known = progress.progress_page(store, visit.catalog, name, True, front.style, rules)
        return known[1:] or wrap(f"{name} has made no decision yet, in a game or in a drill.")
    found = review.review_saved(store, visit.catalog, name, None, {}, front.progress)
    damage = wrap(left_out(store, "round", found.damaged)) if found.damaged else []
    return [*review_pages.review_page(found, name, front.style), *damage]


def odds_for(ruleset: RuleSet, style: str, text: str) -> Page:
    """Return the odds for a typed hand and up card."""
    cards = read_cards(text)
    if len(cards) < 3:
        raise Refusal("Give at least two cards of your own, and then the dealer's.")
    hand, up = cards[:-1], cards[-1:]
    return odds.odds_page(
        ruleset, hand, up, [], checked.hand_odds(rules_of(ruleset), hand, up), style
    )


def bankroll(ruleset: RuleSet, system: System) -> Page:
    """Return the command that works out a bankroll, for the bets that the shoe drill teaches."""
    if not rules_of(ruleset)["betting"]:
        raise Refusal("These rules have no bets. Choose Other rules, and give your casino's.")
    bets, ramp = bet_ramp(rules_of(ruleset), system)
    first = max(count for count in bets if bets[count] == min(bets.values()))
    last = min(count for count in bets if bets[count] == max(bets.values()))
    spread = ",".join(str(bets[count]) for count in range(first, max(first, last) + 1))
    command = (
        f'upcard simulate blackjack --rules "{review.drill_label(ruleset)}" '
        f'--system "{system.name}" --spread {spread} --spread-from {first} --indices --rounds 100m'
    )
    lead = "A bankroll is the money that you need to outlast bad luck. To find yours, leave the "
    after = (
        "Near its end it says how many units you need. If it is slow, Ctrl-C gives a rougher "
        "figure. A unit is your least bet."
    )
    return [
        *wrap(f"{lead}menu and run this, as one line:"),
        "",
        command,
        "",
        *wrap(f"{after} {ramp}"),
    ]


def indices(front: Front, ruleset: RuleSet, system: System) -> Page:
    """Return all the index plays."""
    shown = partial(front.progress, "Working out the indices")
    found = find_indices(rules_of(ruleset), system, shown)
    return indices_page(ruleset, system, found, front.style, every=True)
