"""The set-up screen's pages for changing the rules: one by one, by name, or as a match."""

from functools import partial

from upcard.core.front import Entry, Menu, choose, giving, lettered, run_menu
from upcard.core.game import AnyRules, Offer, RuleSet
from upcard.core.keys import Key, allowed_values, show_value
from upcard.core.words import capital
from upcard.engine import rule_pages
from upcard.engine.rulesets import base_of, change, label, load_rules, with_rules
from upcard.menus.visit import Visit


def in_words(value: object) -> str:
    """Return a rule's value as the screen shows it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return show_value(value)


def changed(ruleset: RuleSet, name: str, value: object) -> RuleSet:
    """Return rules with one key changed, or refuse a change that does not go with the others."""
    result = change(ruleset, {name: value})
    base_of(result).check(result.rules)
    return result


def edit_rules(visit: Visit, ruleset: RuleSet) -> RuleSet:
    """List every rule in plain words, and change those that are chosen until the player is done."""
    refused = "Those rules do not go together"
    while edited := run_menu(visit.front, partial(rules_menu, visit, ruleset), refused):
        ruleset = edited
    return ruleset


def rules_menu(visit: Visit, ruleset: RuleSet) -> Menu[RuleSet | None]:
    """Return the list of rules. An action returns the changed rules, or None for no change."""
    base, rules = base_of(ruleset), ruleset.rules
    entries = [
        Entry(
            "0", "Type them", "in a few words, or a rule file", partial(ask_rules, visit, ruleset)
        )
    ]
    if label(ruleset) != ruleset.base:
        usual = with_rules(ruleset, base.rules)
        entries.append(Entry("1", "As usual", "undo every change", giving(usual)))
    one_by_one = []
    for name, key in base.keys.items():
        about = f"{in_words(rules[name])}. {key.says(rules)}"
        act = partial(edit_rule, visit, ruleset, name, key)
        one_by_one.append(Entry("", capital(key.about), about, act))
    above = ["Choose a rule to change it. Go back when you are done.", *rule_pages.remarks(ruleset)]
    return Menu("House rules", entries + lettered(one_by_one), above)


def ask_rules(visit: Visit, ruleset: RuleSet) -> RuleSet | None:
    """Ask for rules by name or in a few words. Return None if the player backs out."""
    read = partial(load_rules, visit.catalog, ruleset.game.name, default=ruleset.base)
    typed: RuleSet | None = visit.front.ask("House rules", [], "Which rules?", label(ruleset), read)
    return typed


def edit_rule(visit: Visit, ruleset: RuleSet, name: str, key: Key[AnyRules]) -> RuleSet | None:
    """Turn a switch over, or ask for a rule's new value. Return None if the player backs out."""
    title = capital(key.about)
    now = ruleset.rules[name]
    if key.kind is bool:
        return changed(ruleset, name, not now)
    if key.kind is str:
        entries = []
        for value in key.allowed:
            about = key.says({**ruleset.rules, name: value})
            entries.append(
                Entry("", in_words(value), about, partial(changed, ruleset, name, value))
            )
        return choose(visit.front, Menu(title, lettered(entries)))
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
    if offer := rule_pages.offer_taken(ruleset):
        return f"{offer.title}: {offer.about}"
    if ruleset.game.is_match(ruleset.rules):
        return "A match, by your house rules"
    return ruleset.game.matches(ruleset.rules)[0].title


def choose_match(visit: Visit, ruleset: RuleSet) -> RuleSet:
    """Ask whether to play a match, and which."""
    entries = [
        Entry("", offer.title, offer.about, partial(with_match, ruleset, offer))
        for offer in ruleset.game.matches(ruleset.rules)
    ]
    menu = Menu("Match", lettered(entries), ["A match has an end, and a winner."])
    return choose(visit.front, menu) or ruleset


def with_match(ruleset: RuleSet, offer: Offer) -> RuleSet:
    """Return the rules of a match, which may need another built-in rule set."""
    if offer.base not in ("", ruleset.base):
        ruleset = RuleSet(ruleset.game, offer.base, ruleset.game.bases[offer.base].rules)
    return change(ruleset, offer.changes)
