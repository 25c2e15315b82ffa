"""The commands that simulate: many rounds with no person at the table. They save nothing."""

import json
import random
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from upcard.catalog import GAMES
from upcard.cli import options
from upcard.cli.options import Command
from upcard.core.errors import listed
from upcard.core.game import RuleSet
from upcard.core.interrupts import noting_ctrl_c
from upcard.draw.text import output_style, say
from upcard.engine import computers
from upcard.engine.rulesets import label, load_rules
from upcard.ui.line import progress

if TYPE_CHECKING:
    from upcard.engine.work import Tally, Work

MOST_JOBS = 256
INTERRUPTED = 130
TITLE = "Rounds"


def run_options() -> Callable[[Command], Command]:
    """Return the options of any simulation."""
    return options.together(
        click.option(
            "--rounds", type=options.COUNT, required=True, metavar="N", help="How many to play."
        ),
        click.option(
            "--jobs",
            type=click.IntRange(1, MOST_JOBS),
            metavar="N",
            help="How many cores to use. All, unless told.",
        ),
        click.option(
            "--seed",
            type=int,
            default=lambda: random.SystemRandom().randrange(10**9),
            metavar="N",
            help="The same seed gives the same figures, whatever --jobs is.",
        ),
        options.json_option,
    )


@click.group(invoke_without_command=True)
@click.pass_context
def simulate(context: click.Context) -> None:
    """Play many rounds with no person, and return the figures.

    \b
      upcard simulate blackjack --rules casino --rounds 100000000
      upcard simulate racko --bots expert,medium --rounds 1000
    """
    if context.invoked_subcommand is None:
        raise click.UsageError("Say which game to simulate: blackjack or racko.")


@simulate.command(epilog=options.keys_help("blackjack"))
@options.rules_options("blackjack")
@click.option("--spread", metavar="1,2,4,8", help="The bets at Hi-Lo true counts of 1, 2, 3...")
@click.option("--bot", metavar="FILE.py:FUNCTION", help="Let this bot play the seat.")
@click.option("--real-engine", is_flag=True, help="Use the real engine, not the compiled loop.")
@run_options()
def blackjack(
    choice: str | None,
    settings: tuple[str, ...],
    spread: str | None,
    bot: str | None,
    real_engine: bool,
    **given: Any,
) -> None:
    """Simulate one seat of Blackjack, with best play or a bot.

    \b
      upcard simulate blackjack --rules casino --rounds 100000000
      upcard simulate blackjack --rules casino --rounds 100000000 --spread 1,2,4,8
      upcard simulate blackjack --rules casino --rounds 10000 --bot mine.py:play

    Gains are in units a round. A unit is a bet of $1.
    """
    from upcard.blackjack.round.rules import rules_of, without_limits
    from upcard.blackjack.simulate.choose_engine import make_work
    from upcard.blackjack.simulate.figures import blackjack_figures
    from upcard.blackjack.simulate.real import Plan
    from upcard.blackjack.simulate.report import ENGINE_NOTES, blackjack_report
    from upcard.blackjack.simulate.spread import parse_spread
    from upcard.engine.workers import printing_aside

    ruleset = load_rules(GAMES, "blackjack", choice, settings)
    bets = () if spread is None else parse_spread(spread)
    with printing_aside():
        spec = None if bot is None else computers.parse_spec(bot, ())
    plan = Plan(without_limits(rules_of(ruleset)), given["seed"], bets, spec)
    with noting_ctrl_c() as stopped:
        work, why = make_work(plan, real_engine)
        tally, figures = run(work, ruleset, stopped, given)
        figures |= blackjack_figures(plan, tally)
        figures |= {"engine": "real" if why else "compiled", "note": ENGINE_NOTES[why]}
        show(figures, lambda style: blackjack_report(figures, ruleset, style), given)


@simulate.command(epilog=options.keys_help("racko"))
@options.rules_options("racko")
@options.list_option(
    "--bots",
    ",",
    required=True,
    metavar="expert,medium",
    help=f"Who plays, 2 to 4 of: {listed([*GAMES['racko']().levels, 'FILE.py:FUNCTION'])}.",
)
@run_options()
def racko(choice: str | None, settings: tuple[str, ...], bots: str, **given: Any) -> None:
    """Simulate Rack-O between computers and bots. One may sit twice.

    \b
      upcard simulate racko --bots expert,medium --rounds 1000
      upcard simulate racko --rules official --bots mine.py:play,easy,easy --rounds 1000

    The keys cards and rack belong to simple; target and bonus to official.
    """
    from upcard.engine.workers import printing_aside
    from upcard.racko.round.rules import rules_of
    from upcard.racko.simulate import Plan, make_work, racko_figures, racko_report

    ruleset = load_rules(GAMES, "racko", choice, settings)
    with printing_aside():
        plan = Plan(
            rules_of(ruleset), given["seed"], computers.parse_specs(bots, ruleset.game.levels)
        )
    with noting_ctrl_c() as stopped:
        tally, figures = run(make_work(plan), ruleset, stopped, given)
        figures |= racko_figures(plan, tally) | {"engine": "real"}
        show(figures, lambda style: racko_report(figures, style), given)


def run(
    work: "Work", ruleset: RuleSet, stopped: Callable[[], bool], given: dict[str, Any]
) -> tuple["Tally", dict[str, Any]]:
    """Play the rounds, showing progress. Return their tally, and the figures of the run itself."""
    from upcard.engine.figures import run_figures
    from upcard.engine.workers import count_cores, run_work

    asked, jobs = given["rounds"], given["jobs"] or count_cores()
    try:
        done = run_work(work, asked, jobs, stopped, lambda rounds: progress(TITLE, rounds, asked))
    finally:
        progress(TITLE, asked, asked)  # This takes the line away.
    return done.tally, {"rules": label(ruleset)} | run_figures(done, asked, given["seed"])


def show(
    figures: dict[str, Any], report: Callable[[str], list[str]], given: dict[str, Any]
) -> None:
    """Print the figures, and end as Ctrl-C should if it cut the run short."""
    from upcard.engine.workers import leave
    from upcard.ui.simulation import heading

    if given["as_json"]:
        print(json.dumps(figures))
    else:
        say(heading(figures, given["rounds"]))
        say(report(output_style()) if figures["rounds"] else [])
    if figures["interrupted"]:
        leave(INTERRUPTED)
        raise click.exceptions.Exit(INTERRUPTED)
