"""Words on a command line that belong to no option, as in `upcard chart casino`."""

import re

import click

from upcard.core.errors import Refusal
from upcard.core.words import printable

FLAG = re.compile(r"-[^0-9.]")  # Not a number below zero.
WITH_COMMAS = ("players", "opponents", "bots", "spread", "system")


def options_and_words(
    group: click.Group, arguments: list[str]
) -> tuple[dict[str, click.Option], list[str]]:
    """Return the options of the command that is named, by flag, and the words after its name."""
    command: click.Command = group
    words = arguments[:]
    while words and (inner := getattr(command, "commands", {}).get(words[0].lower())):
        command = inner
        words.pop(0)
    options = [each for each in command.params if isinstance(each, click.Option)]
    return {flag: each for each in options for flag in each.opts + each.secondary_opts}, words


def place_strays(group: click.Group, arguments: list[str]) -> list[str]:
    """Return a command line with its stray words given to --rules, where they can mean that.

    After an option that takes text, they are the rest of a value that lacks its quotation marks.
    """
    options, words = options_and_words(group, arguments)
    if "--rules" not in options or "--" in words:
        return arguments
    kept = arguments[: len(arguments) - len(words)]  # The command's name.
    rules: list[str] = []
    strays = []
    while words:
        word = words.pop(0)
        flag, equals, value = word.partition("=")
        option = options.get(flag.lower())
        if not word.startswith("-"):
            strays.append(word)
        elif option is None or option.is_flag or not (equals or words):
            kept.append(word)
        elif option.name == "choice":
            rules = [value if equals else words.pop(0)]
        else:
            kept += [flag, value if equals else words.pop(0)]
            if option.type is click.STRING and option.name not in ("settings", "up"):
                check_quoted(flag, kept[-1], words)
    if rules or strays:
        kept += ["--rules", " ".join(rules + strays)]
    return kept


def check_quoted(flag: str, value: str, rest: list[str]) -> None:
    """Refuse a value that more words follow, and show how to type it."""
    end = next((place for place, word in enumerate(rest) if FLAG.match(word)), len(rest))
    if end == 0:
        return
    if flag.lstrip("-") in WITH_COMMAS:
        typed = ",".join(word.strip(",") for word in [value, *rest[:end]])
        raise Refusal(f"Put commas between the items, and no spaces: {flag} {printable(typed, 80)}")
    typed = printable(" ".join([value, *rest[:end]]), 80)
    raise Refusal(f'Put quotation marks around a value that has spaces: {flag} "{typed}"')
