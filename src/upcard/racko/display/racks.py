"""A rack as a picture: its cards in rows, and under each what the guide says of it."""

from collections.abc import Sequence
from math import ceil

from upcard.core.page import Line
from upcard.racko.display.guidance import span
from upcard.racko.players.guide import Guide, slot_for
from upcard.text import paint
from upcard.text.cards import FACE, GOLD, card, in_rows, shifted
from upcard.text.paint import BOLD, GREEN, length, text

SLOTS_IN_A_ROW = 10


def clickable(lines: list[Line], answer: str) -> list[Line]:
    """Return lines on which a click gives an answer, if there is one."""
    return [paint.clickable(line, answer) for line in lines] if answer else lines


def in_slots(slots: list[list[Line]], pitch: int, columns: int) -> list[Line]:
    """Return the slots of a rack in the middle of the table, in rows of much the same length."""
    most = min(SLOTS_IN_A_ROW, (columns + 1) // pitch)
    across = ceil(len(slots) / ceil(len(slots) / most))
    return shifted(in_rows(slots, across, pitch), (columns + 1 - across * pitch) // 2)


def centred(line: Line, columns: int) -> Line:
    """Return a line moved to the middle of some columns."""
    return text(" " * ((columns - length(line)) // 2)) + line


def plain_rack(rack: Sequence[int | str], size: int, columns: int, style: str = FACE) -> list[Line]:
    """Return just the cards of a rack, `size` rows high. A card of "" is face down."""
    slots = [card(str(number), style, size) for number in rack]
    return in_slots(slots, length(slots[0][0]) + 1, columns)


def guide_labels(shown: Guide, offered: int | None, size: int) -> list[Line]:
    """Return what goes under each card: a range, a bar if it is settled, or the card on offer."""
    bar = text("═" * length(card(" ", rows=size)[0]), GREEN)
    labels = [text(span(fit, "-"), BOLD) if fit else bar for fit in shown.fits]
    if offered is not None and (slot := slot_for(shown, offered)) is not None:
        labels[slot] = text(f"▲ {offered}".center(5), GOLD)
    return labels


def own_rack(
    rack: list[int],
    labels: list[Line],
    highest: int,
    size: int,
    columns: int,
    typed: str,
    kicking: bool,
) -> list[Line]:
    """Return a rack with the chosen card pointed at, and with the guide's labels if it has any."""
    wide = max(size + 2, 5, len(f"{highest}-{highest}"))
    slots = []
    for slot, number in enumerate(rack):
        chosen = str(number) == typed
        face = card(str(number), GOLD if chosen else FACE, size)
        if chosen:  # The pointer says what the colour does.
            face[size // 2] = text(f"►{number:^{max(size, 3)}}{'│' if size > 1 else ' '}", GOLD)
        lines = clickable(face, str(number) if kicking else "")
        if labels:
            lines = [*lines, labels[slot]]
        slots.append([centred(line, wide) for line in lines])
    return in_slots(slots, wide + 1, columns)
