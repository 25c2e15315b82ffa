"""Upcard for scripts: exact odds, and games played by functions. Nothing is printed or saved.

In each function `rules` is a rule set's name or a TOML file, and further keywords change single
rules as --set does. A question or a move that cannot be taken raises Refusal, with the reason.
"""

import copy
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, SupportsFloat

from upcard.blackjack.counting import systems
from upcard.blackjack.round import cards
from upcard.blackjack.round.cards import POINTS
from upcard.blackjack.round.rules import rules_of
from upcard.blackjack.round.typed_cards import read_cards
from upcard.catalog import GAMES
from upcard.core.errors import Refusal, printable
from upcard.core.game import NOBODY, RuleSet
from upcard.core.names import clean_names
from upcard.engine import computers
from upcard.engine import table as tables
from upcard.engine.rulesets import load_rules

__all__ = [
    "POINTS",
    "Refusal",
    "best_total",
    "chart",
    "edge",
    "is_soft",
    "odds",
    "play",
    "simulate",
    "true_count",
]

Cards = str | Iterable[str | int]  # "A 10", or ["A", 10]
Choice = str | os.PathLike[str]
Setting = str | int | float | bool
Bot = Callable[[dict[str, Any]], str]


def best_total(hand: Cards) -> int:
    """Return a hand's total, with one ace as 11 if that does not take it over 21."""
    return cards.best_total(read_cards(hand))


def is_soft(hand: Cards) -> bool:
    """Return whether a hand has an ace that counts 11."""
    return cards.is_soft(read_cards(hand))


def true_count(decks: int, seen: Cards) -> float:
    """Return the Hi-Lo running count of the cards seen, for each deck unseen. It is not rounded."""
    shown = read_cards(seen)
    if not isinstance(decks, SupportsFloat) or decks <= 0 or 52 * decks < len(shown):
        raise Refusal(
            f"{len(shown)} cards cannot come out of a shoe with decks = {printable(repr(decks))}."
        )
    return systems.count_of(systems.HI_LO, decks, shown)


def odds(
    hand: Cards, up: str | int, seen: Cards = "", rules: Choice = "classic", **changes: Setting
) -> dict[str, float]:
    """Return each move's expected gain, in bets: odds("10 6", "K", rules="casino", decks=2)."""
    from upcard.blackjack.odds import questions

    ruleset = _rules("blackjack", rules, changes)
    return dict(questions.hand_odds(rules_of(ruleset), hand, up, seen).moves)


def edge(rules: Choice = "classic", *, seen: Cards = "", **changes: Setting) -> float:
    """Return the player's expected gain, in bets, from the next round with best play."""
    from upcard.blackjack.odds import questions

    return questions.edge(rules_of(_rules("blackjack", rules, changes)), seen)


def chart(rules: Choice = "classic", *, seen: Cards = "", **changes: Setting) -> dict[str, Any]:
    """Return what `upcard chart --json` gives: chart("casino")["hard"]["16"]["10"] is a move."""
    from upcard.blackjack.odds import chart as charts
    from upcard.blackjack.odds.questions import shoe_after

    chosen = rules_of(_rules("blackjack", rules, changes))
    return charts.as_json(charts.make_chart(chosen, shoe_after(chosen, seen)))


def simulate(
    rules: Choice = "classic",
    rounds: int = 100_000,
    seed: int | None = None,
    jobs: int | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Return what `upcard simulate --json` gives, for the game that the rules belong to.

    Further keywords are that command's options, such as spread=[1, 2, 4] or bots="easy,expert",
    or else changes to the rules.
    """
    from upcard.blackjack.simulate import start
    from upcard.engine.running import Run, any_seed
    from upcard.racko import simulate as racko

    asked = {name: options.pop(name) for name in (*start.Asked._fields, "bots") if name in options}
    ruleset = _rules(None, rules, options)
    run = Run(
        _count("rounds", rounds),
        any_seed() if seed is None else seed,
        jobs and _count("jobs", jobs),
    )
    for name in ("bots", "system"):
        if isinstance(asked.get(name), list | tuple):
            asked[name] = ",".join(map(str, asked[name]))
    if ruleset.game.name == "racko" and list(asked) == ["bots"]:
        return racko.simulate(ruleset, str(asked["bots"]), run)
    if ruleset.game.name == "racko" or "bots" in asked:
        raise Refusal('Rack-O takes just bots, such as bots="easy,expert", and Blackjack does not.')
    if (bankroll := asked.get("bankroll")) is not None:
        asked["bankroll"] = _count("bankroll", bankroll)
    return start.simulate(ruleset, start.Asked(**asked), run)


def play(
    players: Mapping[str, Bot | str],
    rules: Choice = "classic",
    rounds: int = 1,
    seed: int | None = None,
    deck: Cards = "",
    **changes: Setting,
) -> list[dict[str, Any]]:
    """Play some rounds of either game, and return their records. A match may end sooner.

    `players` gives each seat's name and its bot: a function, or a Rack-O level such as "expert".
    """
    if not isinstance(players, Mapping) or not all(isinstance(name, str) for name in players):
        raise Refusal('players gives each name its bot, such as {"Ann": my_bot}.')
    deck = deck if isinstance(deck, str) else " ".join(map(str, deck))
    ruleset, names = _rules(None, rules, changes), clean_names(players)
    game, table = (
        ruleset.game,
        tables.new_table(ruleset, names, [], seed, deck, _count("rounds", rounds)),
    )
    table["before"] = game.opening(ruleset.rules, [], names)  # No seat is a person's.
    bots = [
        computers.load(game, computers.parse_spec(bot, game.levels))
        if isinstance(bot, str)
        else bot
        for bot in players.values()
    ]
    records = []
    while not tables.is_ended(table):
        turn = _take_turn(table, bots)
        if turn.fault:
            raise Refusal(turn.fault)
        if turn.record:
            records.append(copy.deepcopy(turn.record))  # A game's records share their rules.
    return records


def _count(name: str, number: Any) -> int:
    """Return a whole number of 1 or more, which may be written as 1e6."""
    if not isinstance(number, SupportsFloat) or not 1 <= float(number) <= 1e12 or float(number) % 1:
        raise Refusal(f"{name} must be a whole number, from 1 to 10**12.")
    return int(float(number))


def _rules(game: str | None, rules: Choice, changes: Mapping[str, Setting]) -> RuleSet:
    """Return the rule set that a function's arguments ask for."""
    return load_rules(
        GAMES,
        game,
        os.fspath(rules) if isinstance(rules, os.PathLike) else str(rules),
        [f"{name}={value}" for name, value in changes.items()],
    )


def _take_turn(table: tables.Table, bots: list[Any]) -> tables.Turn:
    """Make the move of the bot whose turn it is."""
    seat = tables.actor(table)
    if seat == NOBODY:
        return tables.advance(table, "again")
    rng = tables.generator(table, "computer", len(table["moves"]))
    answer = bots[seat]({**tables.view(table, seat), "rng": rng})
    try:
        return tables.advance(
            table, computers.read_answer(tables.game_of(table), table["state"], answer)
        )
    except Refusal as refusal:
        raise Refusal(f"{tables.names(table)[seat]} {computers.illegal(answer, refusal)}") from None
