"""What the players are told as they sit down."""

from upcard.core.game import Catalog
from upcard.engine import table as tables
from upcard.engine.rulesets import base_of
from upcard.store.session import Session, note_stakes_elsewhere
from upcard.store.tallies import tallies


def welcome(session: Session, catalog: Catalog) -> None:
    """Add the notices: the goal and the keys for somebody's first game, and stakes left behind."""
    goal = base_of(session["table"]["ruleset"]).goal
    if goal and has_newcomer(session):
        session["notices"].append(f"{goal} ? gives help.")
    note_stakes_elsewhere(session, catalog)


def has_newcomer(session: Session) -> bool:
    """Return whether a new game seats somebody who is not known to have played this kind."""
    table, store = session["table"], session["store"]
    if session["game_id"]:
        return False
    if store is None:
        return True
    for name in tables.people(table):
        bases = {tally["rules"].split()[0] for tally in tallies(store, name)}
        if table["ruleset"].base not in bases:
            return True
    return False
