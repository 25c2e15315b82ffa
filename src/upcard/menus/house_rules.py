"""The set-up screen's pages for changing the rules: one by one, by name, or as a match."""

from functools import partial

from upcard.core.errors import Refusal
from upcard.core.game import AnyRules, RuleSet
from upcard.core.keys import Key, allowed_values, show_value
from upcard.core.words import capital
from upcard.engine import rule_pages
from upcard.engine.rulesets import base_of, change, label, load_rules, with_rules
from upcard.menus.visit import Visit
from upcard.text.widths import wrap
from upcard.ui.front import Option, lettered, pick_index


def in_words(value: object) -> str:
    """Return a rule's value as the screen shows it."""
    return ("yes" if value else "no") if isinstance(value, bool) else show_value(value)


def changed(ruleset: RuleSet, name: str, value: object) -> RuleSet:
    """Return rules with one key changed, or refuse a change that does not go with the others."""
    result = change(ruleset, {name: value})
    base_of(result).check(result.rules)
    return result


def edit_rules(visit: Visit, ruleset: RuleSet) -> RuleSet:
    """List every rule in plain words, and change those that are chosen until the player is done."""
    while True:
        keys, rules = base_of(ruleset).keys, ruleset.rules
        listed = lettered(
            [
                (capital(key.about), f"{in_words(rules[n])}. {key.says(rules)}")
                for n, key in keys.items()
            ]
        )
        options = [
            Option("0", "Type them", "in a few words, or a rule file"),
            *([Option("1", "As usual", "undo every change")] * (label(ruleset) != ruleset.base)),
        ]
        lead = [
            "Choose a rule to change it. Go back when you are done.",
            *rule_pages.remarks(ruleset),
        ]
        chosen = pick_index(visit.front, "House rules", lead, options + listed)
        if chosen is None:
            return ruleset
        try:
            if chosen == 0:
                read = partial(load_rules, visit.catalog, ruleset.game.name, default=ruleset.base)
                ruleset = (
                    visit.front.ask("House rules", [], "Which rules?", label(ruleset), read)
                    or ruleset
                )
            elif chosen < len(options):
                ruleset = with_rules(ruleset, base_of(ruleset).rules)
            else:
                name = list(keys)[chosen - len(options)]
                ruleset = edit_rule(visit, ruleset, name, keys[name]) or ruleset
        except Refusal as refusal:
            visit.front.show("Those rules do not go together", wrap(str(refusal)))


def edit_rule(visit: Visit, ruleset: RuleSet, name: str, key: Key[AnyRules]) -> RuleSet | None:
    """Turn a switch over, or ask for a rule's new value. Return None if the player backs out."""
    title, now = capital(key.about), ruleset.rules[name]
    if key.kind is bool:
        return changed(ruleset, name, not now)
    if key.kind is str:
        says = [key.says({**ruleset.rules, name: value}) for value in key.allowed]
        options = lettered(list(zip(map(in_words, key.allowed), says, strict=True)))
        chosen = pick_index(visit.front, title, [], options)
        return None if chosen is None else changed(ruleset, name, list(key.allowed)[chosen])
    question = f"{title}: {allowed_values(key)}?"
    result: RuleSet | None = visit.front.ask(
        title, [], question, show_value(now), partial(changed, ruleset, name)
    )
    return result


def changes_in_words(ruleset: RuleSet) -> str:
    """Return the house rules in a line: a lone one in full, and otherwise how many there are."""
    keys, names = base_of(ruleset).keys, rule_pages.house_rules(ruleset)
    if len(names) == 1:
        return f"{capital(keys[names[0]].about)}: {in_words(ruleset.rules[names[0]])}"
    return f"{len(names)} rules changed" if names else "none"


def match_in_words(ruleset: RuleSet) -> str:
    """Return what match some rules make, if any."""
    offers = ruleset.game.matches(ruleset.rules)
    if offer := rule_pages.offer_taken(ruleset):
        return f"{offer.title}: {offer.about}"
    return (
        "A match, by your house rules" if ruleset.game.is_match(ruleset.rules) else offers[0].title
    )


def choose_match(visit: Visit, ruleset: RuleSet) -> RuleSet:
    """Ask whether to play a match, and which."""
    offers = ruleset.game.matches(ruleset.rules)
    options = lettered([(offer.title, offer.about) for offer in offers])
    chosen = pick_index(visit.front, "Match", ["A match has an end, and a winner."], options)
    if chosen is None:
        return ruleset
    offer = offers[chosen]
    if offer.base not in ("", ruleset.base):
        ruleset = RuleSet(ruleset.game, offer.base, ruleset.game.bases[offer.base].rules)
    return change(ruleset, offer.changes)
