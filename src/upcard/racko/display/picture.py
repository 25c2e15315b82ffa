"""The Rack-O table as a picture: the players, the piles and one rack, or at the end all of them."""

from upcard.core.display import Canvas, Line, Picture
from upcard.draw.paint import BOLD, GREEN, MARKED, beside, card, text
from upcard.draw.text import clip, plural
from upcard.racko.display.wording import show_rack
from upcard.racko.round.piles import in_order
from upcard.racko.round.state import Event
from upcard.racko.round.view import View

SLOTS_IN_A_ROW = 10
COMPUTER_MOVES = 0.7  # Seconds for each half of a computer's turn.


def pause(view: View) -> float:
    """Return how long a view that waits for a computer stays up."""
    return 0.0 if view["phase"] in ("deal", "reshuffle") else COMPUTER_MOVES


def picture(view: View, canvas: Canvas) -> Picture[Event]:
    """Return the roomiest table that fits the canvas."""
    match = f"match to {view['rules']['target']:,}" if view["rules"]["boxed"] else ""
    if view["phase"] == "over":
        kinds = ("racko", "no winner", "match", "tied match")
        return Picture(all_racks(view), [e for e in view["events"] if e.kind in kinds], match)
    parts = [players(view), piles(view), rack(view, canvas.typed)]
    gap = [text("")] * (sum(map(len, parts)) + len(parts) <= canvas.rows)
    return Picture([line for part in parts for line in gap + part], view["events"], match)


def score(view: View, seat: int) -> str:
    """Return a seat's total in a match, or else how many rounds it has won."""
    player = view["scores"][seat]
    return plural(player["total"], "point") if view["rules"]["boxed"] else f"won {player['won']}"


def last_turn(view: View, seat: int) -> str:
    """Return what a seat took and threw in its latest turn."""
    words: list[str] = []
    for event in reversed(view["events"]):
        if event.seat == seat and event.kind in ("swap", "discard"):
            kept = "kept it, " if event.kind == "swap" else ""
            words = [f"{kept}threw the {event.card}"]
        elif event.seat == seat and event.kind in ("take", "draw"):
            got = f"took the {event.card}" if event.kind == "take" else "drew a card"
            return ", ".join([got, *words])
    return ""


def players(view: View) -> list[Line]:
    """Return a line for each seat."""
    seats = range(len(view["scores"]))
    names = [
        text("► " if seat == view["turn"] else "  ", BOLD)
        + text(clip(view["scores"][seat]["name"], 22), MARKED if seat == view["turn"] else BOLD)
        for seat in seats
    ]
    scores = [text(score(view, seat)) for seat in seats]
    return beside(names, scores, [text(last_turn(view, seat)) for seat in seats], gap=2)


def piles(view: View) -> list[Line]:
    """Return the deck, the top discard, and the card that is being placed."""
    top = str(view["discard"][-1]) if view["discard"] else " "
    deck = [text(f"Deck: {view['deck_size']:<3}"), *card("" if view["deck_size"] else " ")]
    blocks = [[text("")], deck, [text("Discard  "), *card(top, BOLD)]]
    if view["drawn"] is not None:
        blocks.append([text("In your hand"), *card(str(view["drawn"]), MARKED)])
    return beside(*blocks, gap=2)


def rack(view: View, typed: str) -> list[Line]:
    """Return this seat's rack, with a bar under the cards that ascend from the front."""
    cards = view["rack"]
    if view["seat"] is None or not cards:
        return [
            text("  Racks are hidden between turns."),
            *beside([text("")], beside(*[card("")] * 10), gap=2),
        ]
    ordered = in_order(cards)
    owner = view["scores"][view["seat"]]["name"]
    lines = [
        text(f"  {clip(owner, 22)}'s rack, ", BOLD)
        + text(f"front to back: {ordered} of {len(cards)} in order")
    ]
    slots = [
        card(str(number), MARKED if str(number) == typed else BOLD)
        + [text("  ▲  ", BOLD) if str(number) == typed else text("═════" * (slot < ordered), GREEN)]
        for slot, number in enumerate(cards)
    ]
    for first in range(0, len(slots), SLOTS_IN_A_ROW):
        lines += beside([text("")], beside(*slots[first : first + SLOTS_IN_A_ROW]), gap=2)
    return lines


def all_racks(view: View) -> list[Line]:
    """Return every rack at the end of a round, with how its score came about."""
    lines: list[Line] = []
    winners = [event.seat for event in view["events"] if event.kind == "racko"]
    for event in view["events"]:
        if event.kind == "rack" and event.seat is not None:
            name, numbers = view["scores"][event.seat]["name"], show_rack(event.rack, "letters")
            won = text("  Rack-O!", f"{BOLD} {GREEN}") if event.seat in winners else []
            lines += [
                text(""),
                text(f"  {name}", BOLD) + text(f"  {score(view, event.seat)}") + won,
            ]
            lines.append(text("  " * (len(numbers) < 78) + numbers))
            lines += [text(f"  Scores {event.why}.")] if event.why else []
    return lines
