"""Upcard for scripts: exact odds, and games played by functions. Nothing is printed or saved.

In each function `rules` is a rule set's name or a TOML file, and further keywords change single
rules as --set does. A question or a move that cannot be taken raises Refusal, with the reason.
"""

import copy
from collections.abc import Callable, Mapping
from typing import Any

from upcard import computers
from upcard import table as tables
from upcard.blackjack.cards import POINTS, best_total, is_soft
from upcard.blackjack.counting import true_count
from upcard.errors import Refusal, listed, quoted
from upcard.names import clean_names
from upcard.rulesets import RuleSet, load_rules
from upcard.turns import NOBODY

__all__ = ["POINTS", "Refusal", "best_total", "edge", "is_soft", "odds", "play", "true_count"]

Setting = str | int | float | bool
Bot = Callable[[dict[str, Any]], str]


def odds(
    hand: str, dealer: str, seen: str = "", rules: str = "classic", **changes: Setting
) -> dict[str, float]:
    """Give each legal move's expected gain, in bets: odds("10 6", "K", rules="casino", decks=2)."""
    from upcard.blackjack.odds import questions

    return dict(
        questions.hand_odds(_rules("blackjack", rules, changes).rules, hand, dealer, seen).moves
    )


def edge(rules: str = "classic", **changes: Setting) -> float:
    """Give the player's expected gain, in bets, from a round with a full shoe and best play."""
    from upcard.blackjack.odds import questions

    return questions.edge(_rules("blackjack", rules, changes).rules)


def play(
    players: Mapping[str, Bot | str],
    rules: str = "classic",
    rounds: int = 1,
    seed: int | None = None,
    deck: str = "",
    **changes: Setting,
) -> list[dict[str, Any]]:
    """Play some rounds of either game, and give their records. A match may end sooner.

    `players` gives each seat's name and its bot: a function, or a Rack-O level such as "expert".
    """
    if rounds < 1:
        raise Refusal("rounds must be 1 or more.")
    table = tables.new_table(
        _rules(None, rules, changes), clean_names(players), [], seed, deck, rounds
    )
    bots = [
        computers.load(computers.parse_spec(bot, table["game"])) if isinstance(bot, str) else bot
        for bot in players.values()
    ]
    if table["game"] == "racko":
        for player in table["before"]["players"]:
            player["computer"] = True  # So that a round which nobody finishes is a draw.
    records = []
    while not tables.is_ended(table):
        turn = tables.play(table, _next_move(table, bots))
        if turn.fault:
            raise Refusal(turn.fault)
        if turn.record:
            records.append(copy.deepcopy(turn.record))  # Records of one game share their rules.
    return records


def _rules(game: str | None, rules: str, changes: Mapping[str, Setting]) -> RuleSet:
    """Give the rule set that a function's arguments ask for."""
    return load_rules(game, rules, [f"{name}={value}" for name, value in changes.items()])


def _next_move(table: tables.Table, bots: list[Any]) -> str:
    """Give the move of the bot whose turn it is."""
    seat = tables.actor(table)
    if seat == NOBODY:
        return "again"
    view = tables.view(table, seat)
    legal = view["legal_moves"][:]
    move = bots[seat](view | {"rng": tables.generator(table, "computer", len(table["moves"]))})
    if not computers.is_listed(move, legal):
        raise Refusal(
            f"{tables.names(table)[seat]} answered {quoted(move)}, and not {listed(legal)}."
        )
    return str(move)
