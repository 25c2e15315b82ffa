"""One whole screen of a game: the title, the table, the latest events, a prompt and the keys."""

from typing import Any, NamedTuple

from upcard.blackjack.display import picture as blackjack
from upcard.catalog import GAMES
from upcard.draw.paint import BOLD, COLUMNS, Keys, Line, frame, text
from upcard.draw.text import wrap
from upcard.engine import table as tables
from upcard.engine.rulesets import BASES
from upcard.racko.display import picture as racko
from upcard.store.session import Session

LEAST_TOLD = 4  # Rows kept for events, which is what a hint needs.
FRAME_ROWS = 3


class Scene(NamedTuple):
    """What is on the screen. A `note`, such as a hint or a refusal, hides the events."""

    view: Any
    turn: int | None = None
    prompt: Line | None = None
    keys: Keys = (("Any key", "skips the wait"),)
    note: tuple[str, ...] = ()
    cursor: int | None = None  # The slot of the rack that is picked out.


def pause(view: Any) -> float:
    """Return the seconds for which a view stays up on the way to the next question."""
    return blackjack.pause(view) if view["game"] == "blackjack" else racko.pause(view)


def sentences(session: Session, events: list[Any], style: str) -> list[str]:
    """Return some events in words, in lines that fit."""
    tell, names = GAMES[session["table"]["game"]].tell, tables.names(session["table"])
    return [
        line for event in events for line in wrap(tell(event, names, style), columns=COLUMNS - 2)
    ]


def draw(session: Session, style: str, scene: Scene, rows: int) -> list[Line]:
    """Return the lines of a scene."""
    table, view = session["table"], scene.view
    room = rows - FRAME_ROWS - LEAST_TOLD
    if table["game"] == "blackjack":
        body, untold = blackjack.picture(view, scene.turn, room, style)
        heading = blackjack.heading(view)
    else:
        body, untold = racko.picture(view, scene.cursor, room)
        heading = racko.heading(view)
    spare = rows - FRAME_ROWS - len(body)
    told = min(spare - (spare > LEAST_TOLD), max(LEAST_TOLD, rows - 20))
    if scene.note:
        words = [
            text(f" {part}", BOLD)
            for line in scene.note
            for part in wrap(line, columns=COLUMNS - 2)
        ]
    else:
        latest = [view["events"][number] for number in untold[-told:]]
        words = [text(f" {line}") for line in sentences(session, latest, style)]
    rule = [text("")] * (spare - told - 1) + [text("─" * COLUMNS)] * (spare > told)
    facts = ["practice" if session["store"] is None else "", heading, f"round {table['round']}"]
    base = BASES[table["base"]]
    title = base.title + (", house rules" if table["rules"] != base.rules else "")
    body += rule + words[-told:]
    return frame(title, " · ".join(filter(None, facts)), body, scene.prompt or [], scene.keys, rows)
