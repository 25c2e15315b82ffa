"""One whole screen of a game: the title, the table, the latest events, a prompt and the keys."""

from typing import NamedTuple

from upcard.core.display import Canvas, Line
from upcard.core.game import AnyView
from upcard.draw.paint import BOLD, COLUMNS, Keys, frame, text
from upcard.draw.text import wrap
from upcard.engine.rulesets import base_of
from upcard.store.session import Session
from upcard.ui.pages import sentences

LEAST_TOLD = 4  # Rows kept for events, which is what a hint needs.
FRAME_ROWS = 3


class Scene(NamedTuple):
    """What is on the screen. A `note`, such as a hint or a refusal, hides the events."""

    view: AnyView
    turn: int | None = None
    prompt: Line | None = None
    keys: Keys = (("Any key", "skips the wait"),)
    note: tuple[str, ...] = ()
    typed: str = ""


def draw(session: Session, style: str, scene: Scene, rows: int) -> list[Line]:
    """Return the lines of a scene."""
    table = session["table"]
    ruleset, base = table["ruleset"], base_of(table["ruleset"])
    canvas = Canvas(rows - FRAME_ROWS - LEAST_TOLD, style, scene.turn, scene.typed)
    body, untold, heading = ruleset.game.display.picture(scene.view, canvas)
    spare = rows - FRAME_ROWS - len(body)
    told = min(spare - (spare > LEAST_TOLD), max(LEAST_TOLD, rows - 20))
    words = [
        text(f" {part}", BOLD if scene.note else "")
        for line in scene.note or sentences(table, untold[-told:], style)
        for part in wrap(line, columns=COLUMNS - 2)
    ]
    rule = [text("")] * (spare - told - 1) + [text("─" * COLUMNS)] * (spare > told)
    facts = ["practice" if session["store"] is None else "", heading, f"round {table['round']}"]
    title = base.title + (", house rules" if ruleset.rules != base.rules else "")
    body += rule + words[-told:]
    return frame(title, " · ".join(filter(None, facts)), body, scene.prompt or [], scene.keys, rows)
