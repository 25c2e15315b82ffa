"""One whole screen of a game: the title, the table, the latest events, a prompt and the keys."""

from typing import NamedTuple

from upcard.core.display import Canvas
from upcard.core.game import AnyView
from upcard.core.page import Line, Page
from upcard.engine.rule_pages import house_rules
from upcard.engine.rulesets import base_of
from upcard.store.session import Session
from upcard.text.frame import Keys, Prompt, footer, frame, prompt_rows, title_bar
from upcard.text.paint import BOLD, COLUMNS, clickable, restyled, text, unclickable
from upcard.text.widths import wrap
from upcard.ui.screen.dialogs import indented
from upcard.ui.summaries import sentences

LEAST_TOLD = 4  # Rows for events, if the table leaves as many.
LEAST_TABLE = 10  # Rows that a picture can count on.
FRAME_ROWS = 6  # The most that the title, the prompt and the keys take, with one row under a table.


class Scene(NamedTuple):
    """What is on the screen. A `note`, such as a hint or a refusal, hides the events."""

    view: AnyView
    turn: int | None = None
    prompt: Prompt = Prompt()
    keys: Keys = (("Any key", "skips the wait"),)
    note: Page = ()
    typed: str = ""
    takes_clicks: bool = False  # On the table. Between turns, its cards answer nothing.


def note_rows(note: Page, columns: int) -> list[Line]:
    """Return a note laid out for some columns, all in bold."""
    return [restyled(row, BOLD) for row in indented(note, columns)]


def latest(said: list[str], rows: int, columns: int) -> list[Line]:
    """Return as many of the last sentences as fit whole, or else the start of the very last."""
    lines: list[str] = []
    for sentence in reversed(said):
        parts = wrap(sentence, "  ", columns - 2)
        if len(parts + lines) > rows:
            if not lines:
                lines = parts[:rows]
                lines[-1] += "~"
            break
        lines = parts + lines
    return [text(f" {line}") for line in lines]


def draw(
    session: Session, style: str, scene: Scene, rows: int, columns: int = COLUMNS
) -> list[Line]:
    """Return the lines of a scene. A note that has no room under the table covers its foot."""
    table = session["table"]
    ruleset = table["ruleset"]
    foot = prompt_rows(scene.prompt, columns) + footer(scene.keys, columns)
    room = rows - 1 - len(foot)
    words = note_rows(scene.note, columns)
    high = rows - FRAME_ROWS - (rows - FRAME_ROWS - LEAST_TABLE) // 8
    high = max(LEAST_TABLE, min(high, room - len(words)))
    canvas = Canvas(high, style, scene.turn, scene.typed, columns)
    body, untold, heading = ruleset.game.display.picture(scene.view, canvas)
    body = [line if scene.takes_clicks else unclickable(line) for line in body[:room]]
    spare = room - len(body)
    if len(words) > spare and not scene.typed:
        uncover = clickable(text("── Esc shows the table ".ljust(columns, "─")), "escape")
        body = [*body[: room - len(words) - 1], uncover] if len(words) < room else []
    else:
        under_rule = spare - 1 if spare > LEAST_TOLD else spare
        told = min(under_rule, max(LEAST_TOLD, rows - 20))
        if not 0 < len(words) <= spare:
            words = latest(sentences(table, untold[-told:], style), told, columns) if told else []
        told = max(told, len(words))
        if spare > told:
            body += [text("")] * (spare - told - 1) + [text("─" * columns)]
    facts = ["practice" if session["store"] is None else "", heading, f"round {table['round']}"]
    title = base_of(ruleset).title + (", house rules" if house_rules(ruleset) else "")
    return frame(title_bar(title, facts, columns), body + words, foot, rows)
