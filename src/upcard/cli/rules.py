"""The command that explains rules."""

import click

from upcard.blackjack.round.shorthand import IGNORED, WORDS
from upcard.catalog import GAMES
from upcard.core.page import Grid, Paragraph
from upcard.core.words import listed
from upcard.engine.rule_pages import rules_page
from upcard.engine.rulesets import base_of, built_in, load_rules
from upcard.text.output import output_style, say

SHORTHAND = (
    'Any casino table can be named as players do, such as "6D H17 DAS LS". The words are 1D to 8D, '
    f"a payout such as 6:5, a share dealt such as 75% or 4.5/6, {listed(WORDS, 'and')}. "
    f"{listed(IGNORED, 'and')} change no odds, and are ignored."
)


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
    if choice or settings:
        ruleset = load_rules(GAMES, None, " ".join(choice) or None, settings)
        say(rules_page(ruleset, with_keys=output_style() != "words"))
        return
    rows = [
        [name, each.game.name, f"{base_of(each).title}: {base_of(each).about}"]
        for name, each in built_in(GAMES).items()
    ]
    say([Grid(["Rules", "Game", ""], rows, "<<<"), ""])
    say(["For one in full: upcard rules NAME", "", Paragraph(SHORTHAND)])
