"""The end of a round of Rack-O as a picture: every rack, and what it scored."""

from upcard.core.page import Line
from upcard.core.words import plural
from upcard.racko.display.racks import plain_rack
from upcard.racko.display.wording import show_score
from upcard.racko.round.state import Event
from upcard.racko.round.view import View
from upcard.text.cards import (
    WON,
    badge,
    celebration,
    first_to_fit,
    name_tag,
    rail,
    those_that_fit,
)
from upcard.text.paint import length, text
from upcard.text.widths import width


def caption(view: View, seat: int, event: Event, won: bool, columns: int) -> Line:
    """Return whose rack this is, their score and, if there is room, how it came about."""
    name = view["scores"][seat]["name"]
    score = text(f"  {show_score(view, seat)}")
    cheer = text(" ") + badge("Rack-O!", WON) if won else []
    gain = text(f" (+{event.points})" if event.why else "")
    why = text(f"  Scores {event.why}." if event.why else "")
    tag = name_tag(name, False, min(width(name) + 2, columns - length(score + gain + cheer)))
    return first_to_fit([tag + score + cheer + why, tag + score + gain + cheer], columns)


def all_racks(view: View, rows: int, columns: int) -> list[Line]:
    """Return as many racks as fit, the winner's and the people's before the computers'."""
    players, events = view["scores"], view["events"]
    racks = [event for event in events if event.kind == "rack"]
    winners = [event.seat for event in events if event.kind == "racko"]
    champions = [players[event.seat or 0]["name"] for event in events if event.kind == "match"]
    top = celebration(champions, columns) if champions else rail("The racks", columns)
    captions = [caption(view, seat, e, seat in winners, columns) for seat, e in enumerate(racks)]
    for size, gap in ((5, 1), (3, 1), (3, 0), (1, 1), (1, 0)):
        each = gap + 1 + len(plain_rack(racks[0].rack, size, columns))
        if each * len(racks) < rows:
            break
    seats = list(range(len(racks)))
    if each * len(racks) >= rows:
        wanted = sorted(seats, key=lambda seat: (seat not in winners, players[seat]["computer"]))
        # A hidden rack keeps its caption, and so its points.
        seats = those_that_fit(wanted, [each - 1] * len(racks), rows - len(racks) - 2)
    lines = [top]
    for seat, event in enumerate(racks):
        lines += [text("")] * gap + [captions[seat]]
        if seat in seats:
            lines += plain_rack(event.rack, size, columns)
    if hidden := len(racks) - len(seats):
        lines.append(text(f"  {plural(hidden, 'rack')} not shown"))
    return lines
