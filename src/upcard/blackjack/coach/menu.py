"""The coach's part of the menu. It loads NumPy, so it is imported only when it is chosen."""

import random
from collections.abc import Sequence
from functools import partial

from upcard.blackjack.coach import pages as odds
from upcard.blackjack.coach.chart_page import chart_page
from upcard.blackjack.coach.review_page import review_page
from upcard.blackjack.coach.train import drill_count, drill_moves
from upcard.blackjack.odds import questions
from upcard.blackjack.odds.chart import make_chart
from upcard.blackjack.round.keys import BASES
from upcard.blackjack.round.rules import rules_of
from upcard.blackjack.round.typed_cards import read_cards
from upcard.core.display import Line
from upcard.core.errors import Refusal
from upcard.core.game import RuleSet
from upcard.core.names import clean_name
from upcard.draw.text import wrap
from upcard.engine.rulesets import label, load_rules
from upcard.store.database import left_out, open_store
from upcard.ui.front import Option, Visit
from upcard.ui.menu import first_person
from upcard.ui.pages import rules_page

OPTIONS = [
    Option("t", "Train", "drills on the best move, marked at once"),
    Option("n", "Counting", "a drill on the Hi-Lo count"),
    Option("c", "Chart", "the best move for each total"),
    Option("o", "Odds", "the value of each move on one hand"),
    Option("e", "Edge", "what a round wins or loses on average"),
    Option("v", "Review", "the costliest mistakes in saved rounds"),
    Option("x", "Explain", "these rules in plain words"),
    Option("r", "Rules", "switch to other rules"),
]


def run_coach(visit: Visit) -> None:
    """Offer what the coach can do, for the rules and the first player of the last game."""
    front, catalog, save, last = visit
    read_rules = partial(load_rules, catalog, "blackjack")
    ruleset = last["ruleset"] if last and last["ruleset"].base in BASES else read_rules(None)
    name = first_person(last)
    offered = [option for option in OPTIONS if save or option.key != "v"]
    while key := front.pick("Blackjack coach", wrap(f"Rules: {label(ruleset)}"), offered):
        if key == "r":
            question = f"Which rules: {', '.join(BASES)} or a rule file?"
            ruleset = front.ask(["Rules"], question, "", read_rules) or ruleset
        elif key == "t":
            if who := front.ask(["Train"], "Your name?", name, clean_name):
                name = who
                drill_moves(
                    front, ruleset, name, open_store() if save else None, None, random.Random()
                )
        elif key == "n":
            drill_count(front, ruleset, None, random.Random())
        elif lines := page(visit, ruleset, key):
            front.show(next(option.title for option in OPTIONS if option.key == key), lines)


def page(visit: Visit, ruleset: RuleSet, key: str) -> Sequence[str | Line] | None:
    """Return the page that a key stands for, or None if the player backs out."""
    front = visit.front
    if key == "c":
        return chart_page(ruleset, make_chart(rules_of(ruleset)), front.style)
    if key == "e":
        return odds.edge_page(ruleset, questions.edge(rules_of(ruleset)))
    if key == "v":
        store = open_store(create=False)
        review = review_page(store, visit.catalog, None, None, front.style, front.progress)
        damage = wrap(left_out(store, "round", review.damaged)) if review.damaged else []
        return review.lines + damage
    if key == "x":
        return rules_page(ruleset)
    question = "Which cards? Type yours and then the dealer's, such as 10 6 K."
    lines: list[str] | None = front.ask(
        ["Odds"], question, "", partial(odds_for, ruleset, front.style)
    )
    return lines


def odds_for(ruleset: RuleSet, style: str, text: str) -> list[str]:
    """Return the odds for a typed hand and up card."""
    cards = read_cards(text)
    if len(cards) < 3:
        raise Refusal("Give at least two cards of your own, and then the dealer's.")
    hand, up = cards[:-1], cards[-1:]
    return odds.odds_page(
        ruleset, hand, up, [], questions.hand_odds(rules_of(ruleset), hand, up), style
    )
