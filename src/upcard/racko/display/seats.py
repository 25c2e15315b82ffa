"""The players of Rack-O as a picture: their scores, their latest turns and their racks' backs."""

from upcard.core.page import Line
from upcard.racko.display.wording import show_score
from upcard.racko.round.rules import rack_size
from upcard.racko.round.view import View
from upcard.text.cards import card, first_to_fit, in_rows, name_tag, shifted
from upcard.text.paint import BOLD, beside, length, text
from upcard.text.widths import wrap

LEAST_BESIDE = 26  # Columns for the cards that are listed beside a rival's rack.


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


def seen_to_hold(view: View, seat: int) -> list[int]:
    """Return the discards that a rival took and still holds, from the lowest."""
    held: set[int] = set()
    for event in view["events"]:
        if event.seat == seat and event.card:
            if event.kind == "take":
                held.add(event.card)
            elif event.kind == "swap":
                held.discard(event.card)
    return sorted(held)


def tag(view: View, seat: int, columns: int) -> Line:
    """Return a seat's name, pointed at if it is its turn."""
    return name_tag(view["scores"][seat]["name"], seat == view["turn"], columns)


def seat_lines(view: View, columns: int) -> list[Line]:
    """Return a line for each seat: its name, its score and, if that fits, its latest turn."""
    seats = range(len(view["scores"]))
    names = [tag(view, seat, 23 if columns >= 60 else 12) for seat in seats]
    lines = beside(names, [text(show_score(view, seat)) for seat in seats], gap=2)
    pitch = max(map(length, lines)) + 2
    told = [text(turn_that_fits(last_turn(view, seat), columns - pitch)) for seat in seats]
    return in_rows([lines, told], 2, pitch)


def in_a_list(view: View, columns: int) -> list[Line]:
    """Return the seats, one under another."""
    return shifted(seat_lines(view, columns), max(0, (columns - 79) // 2))


def in_pairs(view: View, columns: int) -> list[Line]:
    """Return just the names and the scores, two to a row."""
    half = (columns - 1) // 2
    cells = []
    for seat, player in enumerate(view["scores"]):
        scores = [show_score(view, seat), str(player["total"])]
        score = first_to_fit([text(f" {each}") for each in scores], half - 8)
        cells.append([tag(view, seat, half - length(score)) + score])
    return in_rows(cells, 2, half + 1)


def with_racks(view: View, size: int, columns: int) -> list[Line]:
    """Return the seats with each rival's rack face down, or nothing if the racks are too wide."""
    backs = beside(*[card("", rows=size)] * rack_size(view["rules"]))
    spare = columns - length(backs[0]) - 4
    if spare < LEAST_BESIDE:
        return []
    margin = max(0, spare - LEAST_BESIDE - 10) // 2
    lines = []
    for seat, line in enumerate(seat_lines(view, columns - margin)):
        lines.append(line)
        if seat != view["seat"]:
            held = ", ".join(map(str, seen_to_hold(view, seat))) or "no card"
            cards = [text(row, BOLD) for row in wrap(held, columns=spare - margin)]
            said = [text("Seen to take, and holds:"), *cards]
            lines += shifted(in_rows([backs, said], 2, length(backs[0]) + 2), 2)
    return shifted(lines, margin)
