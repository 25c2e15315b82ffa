"""The commands that teach: review and train."""

import random

import click

from upcard.catalog import GAMES
from upcard.cli import options
from upcard.cli.saved import player_option
from upcard.core.names import DEFAULT_NAME, clean_name
from upcard.draw.text import output_style, say
from upcard.engine.rulesets import load_rules
from upcard.store.database import fail_if_left_out, open_store, reading
from upcard.ui import reports
from upcard.ui.line import progress


@click.command()
@player_option
@click.option("--last", type=options.COUNT, metavar="N", help="Only the last N Blackjack rounds.")
def review(player: str | None, last: int | None) -> None:
    """Find the costliest mistakes in saved Blackjack rounds.

    It also shows how much of your result was luck. It starts from the latest round, and Ctrl-C
    shows what it has found so far.
    """
    from upcard.blackjack.coach.review_page import review_page

    store = open_store(create=False)
    with reading(store):
        name = None if player is None else reports.chosen_players(store, player)[0]
    page = review_page(store, GAMES, name, last, output_style(), progress)
    say(page.lines)
    if page.stopped:
        raise KeyboardInterrupt
    fail_if_left_out(store, "round", page.damaged)


@click.command()
@options.rules_options("blackjack")
@click.option("--player", default=DEFAULT_NAME, metavar="NAME", help="Who is drilled.")
@click.option("--count", is_flag=True, help="Drill the Hi-Lo count instead of moves.")
@click.option("--rounds", type=options.COUNT, metavar="N", help="End after N questions.")
@options.seed_option
@options.save_option("Whether misses are remembered. With --seed they are not, unless you ask.")
@options.plain_option
def train(
    choice: str | None,
    settings: tuple[str, ...],
    player: str,
    count: bool,
    rounds: int | None,
    seed: int | None,
    save: bool | None,
    plain: bool,
) -> None:
    """Drill the best Blackjack moves, or the count.

    \b
      upcard train --rules casino --player Ann
      upcard train --rules casino --count

    The spots that you get wrong come back more often, on later days too.
    """
    from upcard.blackjack.coach.train import drill_count, drill_moves

    ruleset, name = load_rules(GAMES, "blackjack", choice, settings), clean_name(player)
    store = open_store() if not count and (seed is None if save is None else save) else None
    with options.open_front(plain) as front:
        if count:
            drill_count(front, ruleset, rounds, random.Random(seed))
        else:
            drill_moves(front, ruleset, name, store, rounds, random.Random(seed))
