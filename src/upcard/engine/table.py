"""The one driver of every game. It never prints, asks or stores.

It takes a person's move, then plays chance and the computers until a person is needed again,
and keeps the log. Besides a game's own moves there are three of the table's: "again" starts a
round, "stop" declines one, and "keep" says that a drawn Rack-O card will be kept.
"""

import os
import random
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypedDict, cast

from upcard.blackjack.round.bets import balance_move
from upcard.catalog import GAMES
from upcard.core.bank import Account, Entry
from upcard.core.errors import Refusal
from upcard.core.game import CHANCE, NOBODY
from upcard.engine import computers
from upcard.engine.record import make_record
from upcard.engine.rulesets import BASES, RuleSet


class Saved(TypedDict):
    """All that it takes to bring a table back. It is plain JSON."""

    game: str
    base: str
    rules: Any
    seed: str
    stacked: list[str]  # What is left of --deck.
    computers: dict[str, str]  # Specs, by name.
    rounds_left: int | None  # Counting this one. None means ask after each.
    round: int  # 0 until the first begins.
    before: Any
    moves: list[str]
    draws: int  # How many of the moves were chance's.
    keeping: bool


class Table(Saved):
    """A game in progress."""

    state: Any  # What `before` and `moves` come to.


class Turn(NamedTuple):
    """All that came of one move by a person."""

    events: list[Any]
    ledger: list[tuple[str, Entry]]
    record: dict[str, Any] | None  # If a round was finished.
    fault: str  # Why the round is void, if --deck asked for a card that is not there.


# Called after each single move, so that a screen can show them one at a time.
Watcher = Callable[[Table], None]


def new_table(
    ruleset: RuleSet,
    people: list[str],
    specs: list[str],
    seed: int | None = None,
    deck: str = "",
    rounds: int | None = None,
) -> Table:
    """Seat the players. The move "again" then starts the first round."""
    name = BASES[ruleset.base].game
    game, seats = GAMES[name], computers.name_seats(specs, people)
    before = game.opening(ruleset.rules, people, list(seats))
    return Table(
        game=name,
        base=ruleset.base,
        rules=ruleset.rules,
        seed=os.urandom(16).hex() if seed is None else str(seed),
        stacked=game.parse_deck(deck, ruleset.rules, len(before["players"])),
        computers=seats,
        rounds_left=rounds,
        round=0,
        before=before,
        moves=[],
        draws=0,
        keeping=False,
        state=game.start(ruleset.rules, before),
    )


def to_saved(table: Table) -> Saved:
    """Return the part of a table that must be stored."""
    return cast(Saved, {key: value for key, value in table.items() if key != "state"})


def from_saved(saved: Saved) -> Table:
    """Return a table back, by making its round's moves again. No computer player runs."""
    game = GAMES[saved["game"]]
    state = game.start(saved["rules"], saved["before"])
    for move in saved["moves"]:
        game.apply(state, move)
    return Table(**saved, state=state)


def ruleset_of(table: Saved) -> RuleSet:
    """Return a table's rules."""
    return RuleSet(table["base"], table["rules"])


def names(table: Saved) -> list[str]:
    """Return everybody's name, in seat order."""
    return [player["name"] for player in table["before"]["players"]]


def people(table: Saved) -> list[str]:
    """Return the names of the people who were still seated when this round began."""
    seated = [player["name"] for player in table["before"]["players"] if not player.get("left")]
    return [name for name in seated if name not in table["computers"]]


def actor(table: Table) -> int:
    """Return the seat whose move it is. Between rounds it is NOBODY."""
    return GAMES[table["game"]].actor(table["state"]) if table["round"] else NOBODY


def view(table: Table, seat: int | None) -> Any:
    """Return what a seat, or an onlooker, may know."""
    return GAMES[table["game"]].view(table["state"], seat)


def next_before(table: Table) -> Any:
    """Between rounds, return how things stand before the next, or None if there cannot be one."""
    return GAMES[table["game"]].following(table["state"]) if table["round"] else table["before"]


def is_ended(table: Table) -> bool:
    """Return whether there is nothing more to play for now."""
    return actor(table) == NOBODY and (table["rounds_left"] == 0 or next_before(table) is None)


def can_resume(table: Table) -> bool:
    """Return whether a game is unfinished. A match is until it is won, even if paused."""
    return not is_ended(table) or (next_before(table) is not None and "target" in table["rules"])


def generator(table: Table, purpose: str, count: int) -> random.Random:
    """Return the generator for one draw or one computer's move.

    Each depends only on the seed and its place in the round. So a round starts with the same
    cards however earlier ones went, and a resumed game carries on as it would have.
    """
    return random.Random(f"{table['seed']} round {table['round']} {purpose} {count}")


def play(
    table: Table,
    move: str,
    accounts: Mapping[str, Account] | None = None,
    watch: Watcher | None = None,
) -> Turn:
    """Make a person's move and all that follows from it, or refuse it.

    `accounts` is how the bank has the players' money now, which other tables may have changed.
    """
    if actor(table) == NOBODY:
        if is_ended(table) or move not in ("again", "stop"):
            raise Refusal("Not allowed now: the round is over.")
        if move == "stop":
            table["rounds_left"] = 0
            return Turn([], [], None, "")
        begin_round(table, accounts or {})
        told, booked = 0, 0
    else:
        told, booked = len(table["state"]["events"]), len(table["state"].get("ledger", []))
        note_balances(table, accounts or {})
        make_move(table, move)
    fault = run_on(table, watch or (lambda _table: None))
    state = table["state"]
    return Turn(state["events"][told:], state.get("ledger", [])[booked:], finish(table), fault)


def begin_round(table: Table, accounts: Mapping[str, Account]) -> None:
    """Start the next round, with an empty log."""
    before = next_before(table)
    for player in before["players"]:
        if player["name"] in accounts:
            player["account"] = accounts[player["name"]]
    table["state"] = GAMES[table["game"]].start(table["rules"], before)
    table["before"], table["moves"], table["draws"] = before, [], 0
    table["round"] += 1


def note_balances(table: Table, accounts: Mapping[str, Account]) -> None:
    """Log, as moves, the changes that other tables have made to these players' money."""
    for number, seat in enumerate(table["state"].get("seats", [])):
        account = accounts.get(seat["player"]["name"])
        if not account or account == seat["player"]["account"]:
            continue
        if actor(table) == NOBODY:
            seat["player"]["account"] = account  # Only for the scoreboard: the log is closed.
        else:
            table["moves"].append(balance_move(number, account))
            GAMES[table["game"]].apply(table["state"], table["moves"][-1])


def make_move(table: Table, move: str) -> None:
    """Make and log a person's move."""
    game = GAMES[table["game"]]
    if move.startswith("balance"):
        raise Refusal("Not allowed: only the bank can change a balance.")
    if move == "keep" and "discard" in game.legal_moves(table["state"]):
        table["keeping"] = True  # Half a move: the round hears of it with the card to kick out.
        return
    game.apply(table["state"], move)
    table["moves"].append(move)
    table["keeping"] = False


def run_on(table: Table, watch: Watcher) -> str:
    """Play chance and the computers until a person is needed. Return the fault, if there is one."""
    game, state, moves = GAMES[table["game"]], table["state"], table["moves"]
    while True:
        watch(table)
        who = game.actor(state)
        if who == CHANCE:
            rng = generator(table, "chance", table["draws"])
            try:
                moves.append(game.play_chance(state, rng, table["stacked"]))
            except Refusal as refusal:
                return str(refusal)
            table["draws"] += 1
        elif who != NOBODY and (spec := table["computers"].get(names(table)[who])):
            rng = generator(table, "computer", len(moves))
            moves.append(computers.take_turn(game, state, spec, rng))
        else:
            return ""


def finish(table: Table) -> dict[str, Any] | None:
    """Count the round and give its record, if it has just been played to its end."""
    result = GAMES[table["game"]].result(table["state"])
    if result is None:
        return None
    if table["rounds_left"]:
        table["rounds_left"] -= 1
    return make_record(ruleset_of(table), table["round"], table["before"], table["moves"], result)
