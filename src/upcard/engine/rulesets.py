"""Choosing rules: a built-in rule set or a TOML file, with --set on top."""

import os.path
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from upcard.blackjack.round import rules as blackjack
from upcard.core.errors import Refusal, listed, nearest, printable, quoted
from upcard.core.keys import Key, check_value, show_value
from upcard.racko.round import rules as racko

LARGEST_FILE = 64 * 1024
LONGEST_LINE = 1000  # The TOML parser needs gigabytes for one key with thousands of dots.


class Base(NamedTuple):
    """A built-in rule set."""

    game: str
    title: str
    about: str
    basics: str
    rules: Mapping[str, Any]
    keys: dict[str, Key]
    check: Callable[[Any], None]


class RuleSet(NamedTuple):
    """The rules in force, and the name of the built-in set that they started from."""

    base: str
    rules: Any


def blackjack_base(title: str, about: str, rules: blackjack.Rules) -> Base:
    """Return a built-in Blackjack rule set. They all have the same keys."""
    basics, keys, check = blackjack.BASICS, blackjack.KEYS, blackjack.check_rules
    return Base("blackjack", title, about, basics, rules, keys, check)


BASES = {
    "classic": blackjack_base(
        "Solo Blackjack", "you against the dealer, no bets", blackjack.CLASSIC
    ),
    "table": blackjack_base("Blackjack table", "1 to 4 players, with a bank", blackjack.TABLE),
    "casino": blackjack_base("Casino Blackjack", "six decks, doubles and splits", blackjack.CASINO),
    "simple": Base(
        "racko",
        "Rack-O",
        "the first rack in order wins",
        racko.SIMPLE_BASICS,
        racko.SIMPLE,
        racko.SIMPLE_KEYS,
        racko.check_seats,
    ),
    "official": Base(
        "racko",
        "Boxed Rack-O",
        "a match for points",
        racko.OFFICIAL_BASICS,
        racko.OFFICIAL,
        racko.OFFICIAL_KEYS,
        racko.check_seats,
    ),
}


def base_names(game: str | None) -> list[str]:
    """Return the built-in rule sets of a game, or of all games. The first is the default."""
    return [name for name, base in BASES.items() if game in (None, base.game)]


def label(ruleset: RuleSet) -> str:
    """Return a name that tells rule sets apart: "casino", or "casino decks=2" with a change."""
    usual = BASES[ruleset.base].rules
    changed = [name for name in usual if ruleset.rules[name] != usual[name]]
    return " ".join([ruleset.base] + [f"{n}={show_value(ruleset.rules[n])}" for n in changed])


def load_rules(
    game: str | None, choice: str | None, settings: Iterable[str] = (), default: str | None = None
) -> RuleSet:
    """Return the rules for --rules (a name, a file, or None for the default) and each --set."""
    default = default or base_names(game)[0]
    if choice is not None and not os.path.isfile(choice):
        choice = os.path.expanduser(choice.strip().strip("\"'"))  # The menu has no shell to do it.
    name = default if choice is None else choice.lower()
    if choice is None or name in BASES or not looks_like_file(choice):
        ruleset, source = change(find_base(game, name), {}), ""
    else:
        source = printable(choice, 200) + ": "
        try:
            ruleset = from_file(game, read_toml(choice))
        except Refusal as refusal:
            raise Refusal(f"{source}{refusal}") from None
    ruleset = change(ruleset, dict(map(split_setting, settings)))
    try:
        BASES[ruleset.base].check(ruleset.rules)
    except Refusal as refusal:
        raise Refusal(f"{source}{refusal}") from None
    return ruleset


def looks_like_file(choice: str) -> bool:
    """Tell a path from a mistyped name."""
    return any(mark in choice for mark in "./\\") or os.path.isfile(choice)


def find_base(game: str | None, name: str) -> RuleSet:
    """Return the built-in rule set of this name."""
    names = base_names(game)
    if name in BASES and name not in names:
        raise Refusal(f"{name} is a rule set of {BASES[name].game}. Choose {listed(names)}.")
    if name not in names:
        raise Refusal(
            f"There is no rule set {quoted(name)}. Choose {listed(names)}.{nearest(name, names)}"
        )
    return RuleSet(name, BASES[name].rules)


def split_setting(text: str) -> tuple[str, str]:
    """Return the key and the value of one --set."""
    name, equals, value = text.partition("=")
    if not equals:
        raise Refusal(f"--set takes KEY=VALUE, and {quoted(text)} has no equals sign.")
    return name, value


def tidy_key(name: str) -> str:
    """Return a key as it is spelled in a rule set, from "Max Hands" or "max-hands"."""
    return "_".join(name.lower().replace("-", " ").split())


def change(ruleset: RuleSet, changes: Mapping[str, object]) -> RuleSet:
    """Return a copy of a rule set with some keys changed, each one checked."""
    keys = BASES[ruleset.base].keys
    rules = dict(ruleset.rules)
    for typed, value in changes.items():
        name = tidy_key(typed)
        if name not in keys:
            raise Refusal(
                f"The {ruleset.base} rules have no key {quoted(name)}.{guess_key(name, keys)}\n"
                f"Their keys are {listed(keys, 'and')}."
            )
        rules[name] = check_value(name, keys[name], value)
    return RuleSet(ruleset.base, rules)


def guess_key(name: str, keys: Iterable[str]) -> str:
    """Return a sentence on what somebody may have meant by a key that these rules lack."""
    if name == "base":
        return " That belongs in a rule file; here, use --rules."
    owners = [other for other, base in BASES.items() if name in base.keys]
    return f" It belongs to {listed(owners, 'and')}." if owners else nearest(name, ["base", *keys])


def from_file(game: str | None, values: dict[str, Any]) -> RuleSet:
    """Return the rules in a file's keys. It needs a `base` unless they leave no doubt."""
    names = [tidy_key(name) for name in values]
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise Refusal(f"{quoted(twice[0])} is set twice.")
    if "base" in values:
        base = values.pop("base")
        if not isinstance(base, str):
            raise Refusal(f"base is the name of a rule set: {listed(base_names(game))}.")
        return change(find_base(game, base.strip()), values)
    choices = base_names(game)
    fitting = [name for name in choices if set(names) <= set(BASES[name].keys)] or choices
    ruleset = change(find_base(game, fitting[0]), values)  # A wrong key is the first thing to mend.
    if fitting[1:] and len(names) < len(BASES[ruleset.base].keys):
        quotes = listed(f'"{name}"' for name in fitting)
        raise Refusal(f"It does not say what the other rules are. Add a line: base = {quotes}.")
    return ruleset


def read_toml(path: str) -> dict[str, Any]:
    """Return the keys of a rule file, all in lower case."""
    import tomllib  # Most games have no file, and need not wait for it to load.

    try:
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise Refusal("A rule file can be 64 KB at most.")
        text = data.decode("utf-8-sig").lower()  # TOML itself would refuse True.
    except UnicodeDecodeError:
        raise Refusal("This is not UTF-8 text. Save it again with that encoding.") from None
    except (OSError, ValueError) as error:
        raise Refusal(f"{getattr(error, 'strerror', error)}.") from None
    lines = [" ".join(line.split()) for line in text.splitlines()]  # Web pages have odd spaces.
    for number, line in enumerate(lines, start=1):
        if len(line) > LONGEST_LINE and not line.startswith("#"):
            raise Refusal(f"Line {number} is longer than {LONGEST_LINE:,} characters.")
    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        last = f"at line {len(lines)}"
        cause = printable(str(error).replace("at end of document", last), 200)
        raise Refusal(f'{cause}.\nGive each key once, and words in quotes: tie = "push".') from None
    except RecursionError:
        raise Refusal("It is nested too deeply. Each key takes one plain value.") from None


def restore_rules(game: str, base: object, rules: object) -> RuleSet:
    """Return a rule set that was saved whole, checked as strictly as one that was typed."""
    usual = find_base(game, base if isinstance(base, str) else "")
    if not isinstance(rules, dict) or rules.keys() != usual.rules.keys():
        raise Refusal(f"Its rules must have just the keys {listed(usual.rules, 'and')}.")
    ruleset = change(usual, {name: rules[name] for name in BASES[usual.base].keys})
    if ruleset.rules != rules:
        raise Refusal(f"Its rules are not a form of {usual.base}.")
    BASES[usual.base].check(ruleset.rules)
    return ruleset


def describe(ruleset: RuleSet) -> list[tuple[str, str]]:
    """Return each rule that is in play, as its setting and its sentence."""
    keys = BASES[ruleset.base].keys
    said = {name: key.says(ruleset.rules) for name, key in keys.items()}
    return [(f"{n}={show_value(ruleset.rules[n])}", said[n]) for n in keys if said[n]]
