"""One whole screen of a game: the title, the table, the latest events, a prompt and the keys."""

from typing import NamedTuple

from upcard.core.display import Canvas, Display, TablePicture
from upcard.core.game import NOBODY, AnyEvent, AnyView
from upcard.core.page import Line, Page
from upcard.engine.rule_pages import house_rules
from upcard.engine.rulesets import base_of
from upcard.engine.table import Table, actor
from upcard.store.session import Session
from upcard.text.frame import Keys, Prompt, footer, frame, prompt_rows, title_bar
from upcard.text.paint import BOLD, COLUMNS, clickable, text, unclickable
from upcard.text.widths import wrap
from upcard.ui.screen.dialogs import indented
from upcard.ui.summaries import sentences

LEAST_TOLD = 4  # Rows for events, if the table leaves as many.
LEAST_TABLE = 10  # Rows that a picture can count on.
FRAME_ROWS = 6  # The most that the title, the prompt and the keys take, with one row under a table.
SKIP = (("Any key", "skips the wait"),)


class Scene(NamedTuple):
    """What is on the screen. A `note`, such as a hint or a refusal, hides the events."""

    view: AnyView
    turn: int | None = None
    prompt: Prompt = Prompt()
    keys: Keys = SKIP
    note: Page = ()
    typed: str = ""
    takes_clicks: bool = False  # On the table. Between turns, its cards answer nothing.
    guided: bool = False


def note_rows(note: Page, columns: int) -> list[Line]:
    """Return a note laid out for some columns, in bold wherever it has no style of its own."""
    return [[(style or BOLD, words) for style, words in row] for row in indented(note, columns)]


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


def table_picture(
    display: Display[AnyView, AnyEvent],
    style: str,
    scene: Scene,
    rows: int,
    free: int,
    columns: int,
) -> TablePicture[AnyEvent]:
    """Return the table for a window, of whose rows only some are free."""
    high = rows - FRAME_ROWS - (rows - FRAME_ROWS - LEAST_TABLE) // 8
    high = max(LEAST_TABLE, min(high, free))
    canvas = Canvas(high, style, scene.turn, scene.typed, columns, scene.guided)
    picture = display.picture(scene.view, canvas)
    if scene.takes_clicks:
        return picture
    return picture._replace(lines=[unclickable(line) for line in picture.lines])


def told_rows(rows: int, spare: int) -> int:
    """Return the rows that are kept for words, of those that a table leaves spare in a window."""
    under_rule = spare - 1 if spare > LEAST_TOLD else spare
    return min(under_rule, max(LEAST_TOLD, rows - 20))


def down_to_rule(body: list[Line], room: int, told: int, columns: int) -> list[Line]:
    """Return a table and, if there is room for it, the rule that is over some rows of words."""
    blanks = room - len(body) - told - 1
    return body if blanks < 0 else [*body, *[text("")] * blanks, text("─" * columns)]


def round_of(table: Table) -> str:
    """Return the round's number and, if the game is to end after some rounds, the last one's."""
    number, left = table["round"], table["rounds_left"]
    if left is None:
        return f"round {number}"
    is_counted = actor(table) != NOBODY  # A round in play is among those that are left.
    return f"round {number} of {number + left - 1 if is_counted else number + left}"


def draw(
    session: Session, style: str, scene: Scene, rows: int, columns: int = COLUMNS
) -> list[Line]:
    """Return the lines of a scene. A note that has no room under the table covers its foot."""
    table = session["table"]
    ruleset = table["ruleset"]
    foot = prompt_rows(scene.prompt, columns) + footer(scene.keys, columns)
    room = rows - 1 - len(foot)
    words = note_rows(scene.note, columns)
    display = ruleset.game.display
    picture = table_picture(display, style, scene, rows, room - len(words), columns)
    body, untold = picture.lines[:room], picture.untold
    spare = room - len(body)
    if len(words) > spare and not scene.typed:
        uncover = clickable(text("── Esc shows the table ".ljust(columns, "─")), "escape")
        body = [*body[: room - len(words) - 1], uncover] if len(words) < room else []
    else:
        told = told_rows(rows, spare)
        if not 0 < len(words) <= spare:
            words = latest(sentences(table, untold[-told:], style), told, columns) if told else []
        body = down_to_rule(body, room, max(told, len(words)), columns)
    practice = "practice" if session["store"] is None else ""
    facts = [practice, picture.heading, picture.progress or round_of(table)]
    title = base_of(ruleset).title + (", house rules" if house_rules(ruleset) else "")
    return frame(title_bar(title, facts, columns), body + words, foot, rows)
