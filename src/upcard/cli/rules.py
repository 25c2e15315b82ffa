"""The command that explains rules."""

import click

from upcard.blackjack.round.shorthand import IGNORED, WORDS, remarks
from upcard.catalog import GAMES
from upcard.core.game import RuleSet
from upcard.core.words import listed
from upcard.engine.rule_pages import rules_page
from upcard.engine.rulesets import base_of, built_in, load_rules, shorthand_given
from upcard.text.layout import columns
from upcard.text.output import output_style, say
from upcard.text.widths import wrap

SHORTHAND = (
    'Any casino table can be named as players do, such as "6D H17 DAS LS". The words are 1D to 8D, '
    f"a payout such as 6:5, a share dealt such as 75% or 4.5/6, {listed(WORDS, 'and')}. "
    f"{listed(IGNORED, 'and')} change no odds, and are ignored."
)


def word_notes(ruleset: RuleSet, choice: str | None, settings: tuple[str, ...]) -> list[str]:
    """Return the lines of a heading that say what was assumed or ignored in a casino's words."""
    given = shorthand_given(ruleset, choice, settings)
    return [line for said in remarks(*given) for line in wrap(said)] if given else []


@click.command()
@click.argument("choice", metavar="[R]", nargs=-1)
@click.option("--set", "settings", metavar="KEY=VALUE", multiple=True, help="Change one rule.")
def rules(choice: tuple[str, ...], settings: tuple[str, ...]) -> None:
    """Explain a rule set or a rule file, or list them.

    \b
      upcard rules
      upcard rules casino --set dealer=h17
      upcard rules "6D H17 DAS LS"
      upcard rules my-casino.toml
    """
    style = output_style()
    if choice or settings:
        typed = " ".join(choice) or None
        ruleset = load_rules(GAMES, None, typed, settings)
        page = rules_page(ruleset, with_keys=style != "words")
        gap = page.index("")  # Under the title.
        say([*page[:gap], *word_notes(ruleset, typed, settings), *page[gap:]])
        return
    rows = [
        [name, each.game.name, f"{base_of(each).title}: {base_of(each).about}"]
        for name, each in built_in(GAMES).items()
    ]
    say(columns([["Rules", "Game", ""], *rows], "<<<", style))
    say(["", "For one in full: upcard rules NAME", "", *wrap(SHORTHAND)])
