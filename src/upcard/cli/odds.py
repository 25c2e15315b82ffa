"""The commands that ask the exact engine: odds, edge and chart."""

import json

import click

from upcard.blackjack.round.rules import rules_of
from upcard.catalog import GAMES
from upcard.cli import options
from upcard.draw.text import output_style, say
from upcard.engine.rulesets import load_rules


@click.command(epilog=options.keys_help("blackjack"))
@options.list_option(
    "--hand", " ", required=True, metavar="CARDS", help='Your cards, such as "10 6".'
)
@click.option("--dealer", "up", required=True, metavar="CARD", help="The dealer's up card.")
@options.list_option("--seen", " ", metavar="CARDS", help="Other cards out of the shoe.")
@options.rules_options("blackjack")
@options.json_option
def odds(
    hand: str,
    up: str,
    seen: str | None,
    choice: str | None,
    settings: tuple[str, ...],
    as_json: bool,
) -> None:
    """Return the exact value of each move on a Blackjack hand.

    \b
      upcard odds --hand "10 6" --dealer K
      upcard odds --rules casino --hand "8 8" --dealer A --seen "5 5 K"
    """
    ruleset = load_rules(GAMES, "blackjack", choice, settings)
    from upcard.blackjack.coach.pages import odds_page
    from upcard.blackjack.odds.questions import hand_odds
    from upcard.blackjack.round.typed_cards import read_cards

    cards = read_cards(hand), read_cards(up), read_cards(seen or "")
    answer = hand_odds(rules_of(ruleset), *cards)
    if as_json:
        print(json.dumps(answer._asdict()))
    else:
        say(odds_page(ruleset, *cards, answer, output_style()))


@click.command(epilog=options.keys_help("blackjack"))
@options.rules_options("blackjack")
@options.json_option
def edge(choice: str | None, settings: tuple[str, ...], as_json: bool) -> None:
    """Return the exact value of a round of Blackjack with best play.

    \b
      upcard edge --rules table
      upcard edge --rules casino --set blackjack_pays=6:5
    """
    ruleset = load_rules(GAMES, "blackjack", choice, settings)
    from upcard.blackjack.coach.pages import edge_page
    from upcard.blackjack.odds import questions

    gain = questions.edge(rules_of(ruleset))
    say([json.dumps({"expected_gain": gain})] if as_json else edge_page(ruleset, gain))


@click.command(epilog=options.keys_help("blackjack"))
@options.rules_options("blackjack")
@options.json_option
def chart(choice: str | None, settings: tuple[str, ...], as_json: bool) -> None:
    """Show the best Blackjack move for each total and up card.

    \b
      upcard chart
      upcard chart --rules casino --set decks=1
    """
    ruleset = load_rules(GAMES, "blackjack", choice, settings)
    from upcard.blackjack.coach.chart_page import chart_page
    from upcard.blackjack.odds.chart import as_json as chart_json
    from upcard.blackjack.odds.chart import make_chart

    cells = make_chart(rules_of(ruleset))
    if as_json:
        print(json.dumps(chart_json(cells)))
    else:
        say(chart_page(ruleset, cells, output_style()))
