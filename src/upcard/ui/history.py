"""Finished rounds for people and spreadsheets: a list, CSV, and a round told move by move."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from upcard.catalog import GAMES
from upcard.core.money import signed_dollars
from upcard.core.names import name_key
from upcard.draw.text import wrap
from upcard.engine.record import Record, steps
from upcard.engine.rulesets import RuleSet, label
from upcard.racko.display.wording import show_rack
from upcard.store.database import Store, damaged
from upcard.store.rounds import SavedRound, outcomes
from upcard.ui.pages import scoreboard, title
from upcard.ui.reports import when

CSV_HEADINGS = (
    "id played_at game rules player outcome cards dealer net_cents cash_cents debt_cents score"
)

PAST = {"win": "won", "lose": "lost", "push": "pushed", "surrender": "surrendered", "draw": "drew"}

# The starts of text that a spreadsheet would run as a formula, or turn into a number or a date.
NOT_TEXT = re.compile(
    r"[-=+@＝＋－＠#$€£(.,]|\d|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\D*\d",
    re.IGNORECASE,
)


def read(store: Store, saved: SavedRound) -> Record:
    """Return the record of a stored round."""
    try:
        return dict(json.loads(saved.line))
    except (ValueError, TypeError):
        raise damaged(store.path, f"round {saved.id} cannot be read") from None


def listing(store: Store, found: Iterable[SavedRound], style: str) -> Iterator[str]:
    """Return a line or two for each round, one round at a time."""
    empty = True
    for saved in found:
        record = read(store, saved)
        results = "; ".join(summary(record, player) for player in record["result"]["players"])
        if style == "words":
            yield f"Round {saved.id}, {when(saved.played_at)}, {record['base']}: {results}."
        else:
            if empty:
                yield f"{'ID':>6}  {'When':<16}  {'Rules':<8}  Result"
            lead = f"{saved.id:>6}  {when(saved.played_at)}  {record['base']:<8}  "
            yield from wrap(lead + results, " " * len(lead))
        empty = False
    yield "No round has been finished yet." if empty else "To see one again: upcard replay ID"


def summary(record: Record, player: dict[str, Any]) -> str:
    """Return how one player did in a round, in a few words."""
    words = [player["name"], "/".join(PAST[each] for each in outcomes(record, player))]
    if record["rules"].get("betting"):
        words.append(signed_dollars(player["net_cents"]))
    if record["rules"].get("boxed"):
        words.append(str(player["score"]))
    return " ".join(words)


def as_text(name: str) -> str:
    """Return a name so that a spreadsheet keeps it as text."""
    return "'" + name if NOT_TEXT.match(name) else name


def write_csv(store: Store, found: Iterable[SavedRound], only: str | None) -> None:
    """Print a row for each player in each round."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    print("\ufeff", end="")  # Without this mark, Excel misreads names in other scripts.
    csv.writer(sys.stdout).writerow(CSV_HEADINGS.split())
    writer = csv.writer(sys.stdout, quoting=csv.QUOTE_NONNUMERIC)
    for saved in found:
        record = read(store, saved)
        rules = label(RuleSet(record["base"], record["rules"]))
        for player in record["result"]["players"]:
            if only is None or name_key(only) == name_key(player["name"]):
                held = [hand["cards"] for hand in player.get("hands", [])] or [player["rack"]]
                writer.writerow(
                    [saved.id, when(saved.played_at), record["game"], rules]
                    + [as_text(player["name"]), " / ".join(outcomes(record, player))]
                    + [" / ".join(map(bracketed, held)), bracketed(record["result"].get("dealer"))]
                    + [player.get(key) for key in CSV_HEADINGS.split()[-4:]]
                )


def bracketed(cards: list[Any] | None) -> str:
    """Return cards in brackets, since a spreadsheet could take a bare 10 9 for a date."""
    return f"[{' '.join(map(str, cards))}]" if cards else ""


def retell(record: Record, style: str) -> Iterator[str]:
    """Tell a round move by move. It is over, so Rack-O's racks and draws are told too."""
    game = GAMES[record["game"]]
    names = [player["name"] for player in record["before"]["players"]]
    yield from wrap(f"{title(RuleSet(record['base'], record['rules']))}, round {record['round']}")
    told = 0
    for state, move in steps(record):
        yield from (game.tell(event, names, style) for event in state["events"][told:])
        told = len(state["events"])
        if record["game"] == "racko" and (seat := game.actor(state)) >= 0:
            if state["phase"] == "choose":
                yield f"{names[seat]}'s rack: {show_rack(state['racks'][seat], style)}"
            elif state["phase"] == "drawn":
                yield f"It is the {state['drawn']}."
        if not move:
            yield from ["", *scoreboard(game.view(state, None), style), ""]
