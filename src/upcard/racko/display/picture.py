"""The Rack-O table as a picture: the players, the piles and one rack, or at the end all of them."""

from upcard.core.display import Canvas, TablePicture
from upcard.core.page import Line
from upcard.racko.display import guidance
from upcard.racko.display.racks import centred, clickable, guide_labels, own_rack, plain_rack
from upcard.racko.display.results import all_racks
from upcard.racko.display.wording import show_score
from upcard.racko.players.guide import Guide
from upcard.racko.round.state import Event
from upcard.racko.round.view import View
from upcard.text.cards import GOLD, card, first_to_fit, in_rows, indented, name_tag, rail
from upcard.text.paint import beside, length, text
from upcard.text.widths import clip, width

# From roomy to crowded: the rows of a card in the rack and on the piles, whether the players are
# listed, and the rows between the parts.
LAYOUTS = [
    (7, 7, True, 1),
    (5, 5, True, 1),
    (5, 3, True, 1),
    (3, 3, True, 1),
    (3, 3, True, 0),
    (3, 1, True, 0),
    (3, 1, False, 0),
    (1, 1, True, 0),
    (1, 1, False, 0),
]
# The key that a click on the discard pile presses, in each phase: take its card, or put one on it.
ON_DISCARD = {"choose": "y", "drawn": "n"}


def picture(view: View, canvas: Canvas) -> TablePicture[Event]:
    """Return the roomiest table that fits the canvas."""
    match = f"match to {view['rules']['target']:,}" if view["rules"]["boxed"] else ""
    columns = canvas.columns - 1
    if view["phase"] == "over":
        kinds = ("racko", "no winner", "match", "tied match")
        untold = [event for event in view["events"] if event.kind in kinds]
        return TablePicture(all_racks(view, canvas.rows, columns), untold, match)
    asked = view["phase"] if view["legal_moves"] and canvas.turn == view["seat"] else ""
    shown = guidance.guide_of(view) if canvas.guided and view["rack"] else None
    seats = players(view, columns)
    band = heading(view, shown, columns)
    foot = [legend(view, shown, columns)] if shown else []
    racks: dict[int, list[Line]] = {}
    for size, pile, listed, gap in LAYOUTS:
        if size > 3 and (size + 3) * min(10, len(view["rack"]) or 10) > columns + 1:
            continue  # Big cards are not worth a rack in more rows.
        if size not in racks:
            racks[size] = rack(view, shown, size, columns, canvas.typed, asked)
        parts = [piles(view, pile, columns, asked), [band], racks[size] + foot]
        if listed:
            parts.insert(0, seats)
        lines: list[Line] = []
        for part in parts:
            lines += [text("")] * gap + part
        if len(lines) <= canvas.rows:
            break
    # Only the legend is ever cut off: under the largest rack, in the smallest window.
    return TablePicture(lines[: canvas.rows], view["events"], match)


def last_turn(view: View, seat: int) -> list[str]:
    """Return the steps of a seat's latest turn: what it took, and what it threw."""
    steps: list[str] = []
    for event in reversed(view["events"]):
        if event.seat != seat:
            continue
        if event.kind == "swap":
            steps = ["kept it", f"threw the {event.card}"]
        elif event.kind == "discard":
            steps = [f"threw the {event.card}"]
        elif event.kind == "take":
            return [f"took the {event.card}", *steps]
        elif event.kind == "draw":
            return ["drew a card", *steps]
    return []


def turn_that_fits(steps: list[str], columns: int) -> str:
    """Return a whole turn, or else its last step, or else nothing."""
    for words in (", ".join(steps), ", ".join(steps[-1:])):
        if len(words) <= columns:
            return words
    return ""


def players(view: View, columns: int) -> list[Line]:
    """Return a line for each seat: its name, its score and, if that fits, its latest turn."""
    seats = range(len(view["scores"]))
    names = [name_tag(view["scores"][seat]["name"], seat == view["turn"], 23) for seat in seats]
    lines = beside(names, [text(show_score(view, seat)) for seat in seats], gap=2)
    pitch = max(map(length, lines)) + 2
    told = [text(turn_that_fits(last_turn(view, seat), columns - pitch)) for seat in seats]
    return indented(in_rows([lines, told], 2, pitch), max(0, (columns - 79) // 2))


def piles(view: View, size: int, columns: int, asked: str) -> list[Line]:
    """Return the deck, the top discard, and the card that is being placed."""
    top = str(view["discard"][-1]) if view["discard"] else " "
    choosing = asked == "choose"
    deck = card("" if view["deck_size"] else " ", rows=size)
    labelled = [
        (f"Deck: {view['deck_size']}", clickable(deck, "n" if choosing else "")),
        ("Discard", clickable(card(top, rows=size), ON_DISCARD.get(asked, ""))),
    ]
    if view["drawn"] is not None:
        label = "In your hand" if size > 1 else "Hand"
        labelled.append((label, card(str(view["drawn"]), GOLD, size)))
    if size == 1:
        row = [piece for label, lines in labelled for piece in text(f"  {label} ") + lines[0]]
        return indented([row], max(0, (columns - 39) // 2))
    blocks = [[text(label), *lines] for label, lines in labelled]
    return indented(in_rows(blocks, 3, 12), (columns - 36) // 2)


def heading(view: View, shown: Guide | None, columns: int) -> Line:
    """Return the rail above the rack, which says whose it is and, with a guide, the turns to go."""
    if view["seat"] is None or not view["rack"]:
        return rail("Racks are hidden between turns.", columns)
    name = view["scores"][view["seat"]]["name"]
    turns = f": {guidance.to_go(shown)}" if shown else ""
    words = f"'s rack, front to back{turns}"
    if width(name + words) > columns - 4:
        words = f"'s rack{turns}"
    return rail(clip(name, columns - 2 - len(words)) + words, columns)


def legend(view: View, shown: Guide, columns: int) -> Line:
    """Return the line that says how to read the guide."""
    choices = guidance.legends(shown, guidance.on_offer(view))
    return centred(first_to_fit(map(text, choices), columns), columns)


def rack(
    view: View, shown: Guide | None, size: int, columns: int, typed: str, asked: str
) -> list[Line]:
    """Return this seat's rack or, for an onlooker, the backs of some cards."""
    if not view["rack"]:
        return plain_rack([""] * 10, size, columns)
    labels = guide_labels(shown, guidance.on_offer(view), size) if shown else []
    kicking = asked in ("taken", "drawn")
    return own_rack(view["rack"], labels, view["cards"], size, columns, typed, kicking)
