"""The command that explains rules."""

import click

from upcard.catalog import GAMES
from upcard.draw.text import columns, output_style, say
from upcard.engine.rulesets import base_of, built_in, load_rules
from upcard.ui.pages import rules_page


@click.command()
@click.argument("choice", metavar="[R]", nargs=-1)
@click.option("--set", "settings", metavar="KEY=VALUE", multiple=True, help="Change one rule.")
def rules(choice: tuple[str, ...], settings: tuple[str, ...]) -> None:
    """Explain a rule set or a rule file, or list them.

    \b
      upcard rules
      upcard rules casino --set dealer=h17
      upcard rules my-casino.toml
    """
    style = output_style()
    if choice or settings:
        say(
            rules_page(
                load_rules(GAMES, None, " ".join(choice) or None, settings),
                with_keys=style != "words",
            )
        )
        return
    rows = [
        [name, each.game.name, f"{base_of(each).title}: {base_of(each).about}"]
        for name, each in built_in(GAMES).items()
    ]
    say(columns([["Rules", "Game", ""], *rows], "<<<", style))
    print("\nFor one in full: upcard rules NAME")
