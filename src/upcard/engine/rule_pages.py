"""A rule set in words: its title, what has been changed, and the page that explains it."""

from upcard.core.game import Offer, RuleSet
from upcard.core.keys import show_value
from upcard.core.words import capital
from upcard.engine.rulesets import base_of, describe, in_brief, label
from upcard.text.widths import wrap


def title(ruleset: RuleSet) -> str:
    """Return the name of a game and of its rules."""
    return f"{base_of(ruleset).title} ({label(ruleset)})"


def heading(ruleset: RuleSet) -> list[str]:
    """Return the title and, under it, what any changes to the rules come to."""
    brief = in_brief(ruleset)
    return wrap(title(ruleset), "  ") + wrap(f"{capital(brief)}.") * bool(brief)


def offer_taken(ruleset: RuleSet) -> Offer | None:
    """Return which of the set-up screen's matches some rules make, if any."""
    for offer in ruleset.game.matches(ruleset.rules):
        if offer.base in ("", ruleset.base) and offer.changes.items() <= ruleset.rules.items():
            return offer
    return None


def house_rules(ruleset: RuleSet) -> list[str]:
    """Return the keys that have been changed, apart from those that make a match on offer."""
    offer, usual = offer_taken(ruleset), base_of(ruleset).rules
    changed = [name for name in base_of(ruleset).keys if ruleset.rules[name] != usual[name]]
    return [name for name in changed if not offer or name not in offer.changes]


def changes_in_words(ruleset: RuleSet) -> str:
    """Return a sentence for the match that some rules make, and one for each house rule."""
    rules, keys, offer = ruleset.rules, base_of(ruleset).keys, offer_taken(ruleset)
    is_match = ruleset.game.is_match(rules)
    said = [f"{offer.title}: {offer.about}."] if offer and is_match else []
    for name in house_rules(ruleset):
        value = show_value(rules[name])
        value = {"true": "yes", "false": "no"}.get(value, value)
        said.append(keys[name].says(rules) or f"{capital(keys[name].about)}: {value}.")
    return " ".join(said)


def in_words(ruleset: RuleSet) -> str:
    """Return a game's name and how its rules have been changed, with no key or setting in it."""
    name, brief = base_of(ruleset).title, in_brief(ruleset)
    if brief or ruleset.rules == base_of(ruleset).rules:
        return f"{name}: {brief}." if brief else f"{name}."
    return f"{name}. {changes_in_words(ruleset)}"


def rules_page(ruleset: RuleSet, with_keys: bool = False) -> list[str]:
    """Return a rule set in plain words, perhaps with the setting behind each sentence."""
    lines = wrap(title(ruleset), "  ") + [""] + wrap(base_of(ruleset).basics) + [""]
    said = describe(ruleset)
    margin = max((len(setting) for setting, _ in said), default=0) + 2
    for setting, sentence in said:
        lead = setting.ljust(margin) if with_keys else "- "
        lines += wrap(lead + sentence, " " * len(lead))
    return lines
