"""Options that are given more than once, as in `--bot a.py:play --bot b.py:play`.

A list adds up. Of any other option the last value counts, and the rest must not go unmentioned.
"""

from collections.abc import Iterator

import click

from upcard.catalog import GAMES
from upcard.cli.strays import options_and_words
from upcard.core.words import listed, printable
from upcard.engine.rulesets import tidy_key


def repeat_warnings(group: click.Group, arguments: list[str]) -> list[str]:
    """Return a sentence for each option of a command line that loses a value to a later one."""
    given: dict[str, list[tuple[str, str]]] = {}
    for subject, flag, value in choices(*options_and_words(group, arguments)):
        given.setdefault(subject, []).append((flag, value))
    warnings = []
    for *earlier, last in given.values():
        if lost := [shown(*each) for each in dict.fromkeys(earlier) if each != last]:
            warnings.append(
                f"Ignoring {listed(lost, 'and')}: only the last, {shown(*last)}, counts."
            )
    return warnings


def choices(options: dict[str, click.Option], words: list[str]) -> Iterator[tuple[str, str, str]]:
    """Yield what each option decides, its flag and its value. Lists are left out."""
    rest = iter(words)
    for word in rest:
        if word == "--":
            return
        flag, equals, value = word.partition("=")
        flag = flag.lower()
        if option := options.get(flag):
            if not equals and not option.is_flag:
                value = next(rest, "")
            # Two names for one option are the same choice, but --no-save is not --save.
            if flag not in option.secondary_opts:
                flag = option.opts[0]
            if not option.multiple:
                yield option.opts[0], flag, value
            elif option.name == "settings":
                yield rule_of(value), flag, value


def rule_of(setting: str) -> str:
    """Return the rule that a --set changes, however its key is spelled."""
    bases = [base for load in GAMES.values() for base in load().bases.values()]
    keys = {name: key for base in bases for name, key in base.keys.items()}
    return tidy_key(setting.partition("=")[0], keys)


def shown(flag: str, value: str) -> str:
    """Return an option with its value, safe to print."""
    return f"{flag} {printable(value, 200)}".rstrip()
