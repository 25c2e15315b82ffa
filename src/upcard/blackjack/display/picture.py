"""The Blackjack table as a picture: the dealer, then a block for each seat."""

from upcard.blackjack.display.wording import show_card, show_total
from upcard.blackjack.round.cards import best_total, rank_of, suit_of
from upcard.blackjack.round.scoring import final_total
from upcard.blackjack.round.state import Event, Hand
from upcard.blackjack.round.view import View
from upcard.core.display import Canvas, Line, Picture
from upcard.core.money import dollars
from upcard.draw.paint import (
    BOLD,
    COLUMNS,
    GREEN,
    MARKED,
    RED,
    beside,
    card,
    fit,
    length,
    text,
)
from upcard.draw.text import clip, width, wrap

WIDEST_PANEL = 24
NOTE_WIDTH = 30  # Beside a hand's cards. The longest reason takes two lines of this.
RESULTS = ("win", "lose", "push")

# From roomy to crowded: the rows of a card in an unsplit hand and in a split one, and the rows
# between seats. A card of one row is just its name.
LAYOUTS = [(5, 5, 1), (5, 5, 0), (3, 3, 1), (3, 3, 0), (3, 1, 0), (1, 1, 0)]

# Seconds to look at a view that is on the way to the next question.
DEALING, DEALER_DRAWS = 0.15, 0.8


def pause(view: View) -> float:
    """Return how long a view that waits for a card stays up."""
    return {"deal": DEALING, "dealer": DEALER_DRAWS}.get(view["phase"], 0.0)


def picture(view: View, canvas: Canvas) -> Picture[Event]:
    """Return the roomiest table that fits the canvas."""
    rows, style, turn = canvas.rows, canvas.style, canvas.turn
    panels = [panel(view, seat, seat == turn) for seat in range(len(view["seats"]))]
    left = min(WIDEST_PANEL, max(length(line) for lines in panels for line in lines) + 1)
    left = max(left, 18)  # So that the cards do not shift with each change in somebody's cash.
    for whole, split, gap in LAYOUTS:
        lines = [text("")] * gap + block(
            [text("  Dealer", BOLD)], dealer(view, whole, left, style), left
        )
        for seat, lines_of_seat in enumerate(panels):
            hands = view["seats"][seat]["hands"]
            size = split if len(hands) > 1 else whole
            drawn = [
                row for n in range(len(hands)) for row in hand(view, seat, n, size, left, style)
            ]
            lines += [text("")] * gap + block(lines_of_seat[: max(3, size)], drawn, left, size)
        if len(lines) <= rows:
            break
    has_reasons = split > 1
    untold = [event for event in view["events"] if not (has_reasons and event.kind in RESULTS)]
    shoe = f"{view['cards_left']} cards in the shoe" if view["rules"]["penetration"] else ""
    return Picture(lines, untold, shoe)


def block(panel: list[Line], cards: list[Line], left: int, height: int = 0) -> list[Line]:
    """Return a name and its cards side by side, with room kept for cards that are still to come."""
    lines = beside([fit(line, left) for line in panel], cards)
    return lines + [text("")] * (height - len(lines))


def panel(view: View, seat: int, has_turn: bool) -> list[Line]:
    """Return a seat's name, its money and its score."""
    player = view["scores"][seat]
    name = clip(player["name"], WIDEST_PANEL - 3)
    lines = [text("► " if has_turn else "  ", BOLD) + text(name, MARKED if has_turn else BOLD)]
    if view["rules"]["betting"]:
        lines.append(text(f"  Cash {dollars(player['account']['cash_cents'])}"))
        lines.append(text(f"  Debt {dollars(player['account']['debt_cents'])}"))
    if player["left"]:
        lines[0] += text(" (left)")
    return lines + [text(f"  Won {player['won']}, lost {player['lost']}")]


def colour(name: str) -> str:
    """Return the style of a card."""
    return RED if suit_of(name) in ("D", "H") else ""


def boxes(cards: list[str], size: int, columns: int, style: str) -> list[Line]:
    """Return cards as cards, overlapping if they must, or nothing if they still do not fit."""
    for overlap in (False, True) if cards and size > 1 else ():
        row = [
            card(show_card(name, style), colour(name), size == 5, overlap and place < len(cards))
            for place, name in enumerate(cards, start=1)
        ]
        if sum(length(each[0]) for each in row) <= columns:
            return beside(*row, gap=0)
    return []


def annotated(cards: list[Line], notes: list[Line]) -> list[Line]:
    """Return cards with notes beside them, level with the faces if there is room."""
    return beside(cards, [text("")] * (len(notes) < len(cards)) + notes)


def names_only(cards: list[str], columns: int, style: str) -> Line:
    """Return cards in one row. A long hand drops its suits, and a very long one its spaces too."""
    line = [(colour(name), f"{show_card(name, style) or '▒▒'} ") for name in cards]
    ranks = [rank_of(name) or "▒" for name in cards]
    for choice in (line, text(" ".join(ranks) + " ")):
        if length(choice) <= columns:
            return choice
    return text("".join(ranks) + " " * bool(cards))


def dealer(view: View, size: int, left: int, style: str) -> list[Line]:
    """Return the dealer's cards, and their total once nothing is hidden."""
    cards, room = view["dealer_cards"] + [""] * view["hole_hidden"], COLUMNS - left - 2
    total = text(show_total(cards) if view["phase"] in ("dealer", "over") else "", BOLD)
    soft = [best_total(list(event.cards)) for event in view["events"] if event.kind == "soft draw"]
    why = f"Draws on a soft {soft[-1]}, counting the ace as 1" if soft else ""
    return laid_out([], cards, total, why, size, room, style)


def standing(hand: Hand, insured: int | None) -> Line:
    """Return a hand's total, and its stake or what came of it."""
    total = show_total(hand["cards"], hand["from_split"]) if hand["cards"][1:] else ""
    if hand["done"] and " or " in total:
        total = str(final_total(hand))
    line = text(total, BOLD) + text("  " if total else "")
    if outcome := hand["outcome"]:
        word = {"win": "Won", "push": "Push"}.get(outcome, "Lost")
        money = f" {dollars(abs(hand['gain_cents']))}" if hand["gain_cents"] else ""
        return line + text(word + money, f"{BOLD} " + {"Won": GREEN, "Lost": RED}.get(word, ""))
    stake = f"bet {dollars(hand['stake_cents'])}" if hand["stake_cents"] else ""
    return line + text(stake + (", insured" if insured else ""))


def hand(view: View, seat: int, index: int, size: int, left: int, style: str) -> list[Line]:
    """Return one of a seat's hands. Of several, the one in play is marked."""
    hands = view["seats"][seat]["hands"]
    this, in_play = hands[index], view["in_play"] == (seat, index)
    mark = text(f"{'►' if in_play else ' '}{index + 1}", MARKED if in_play else "") + text(" ")
    mark = mark if len(hands) > 1 else []
    insured = view["seats"][seat]["insurance_cents"] if view["phase"] == "insurance" else None
    state, why = standing(this, insured), this["why"][:1].upper() + this["why"][1:]
    return laid_out(mark, this["cards"], state, why, size, COLUMNS - left - 2, style)


def laid_out(
    mark: Line, cards: list[str], state: Line, why: str, size: int, columns: int, style: str
) -> list[Line]:
    """Return anybody's cards in `size` rows, with their total and any reason beside them."""
    room = columns - length(mark)
    if drawn := boxes(cards, size, room - max(NOTE_WIDTH, length(state)) - 1, style):
        notes = [state] + [text(line) for line in wrap(why, columns=NOTE_WIDTH)]
        return beside([text(""), mark], annotated(drawn, notes), gap=0)
    row = names_only(cards, room - length(state) - 1, style)
    line = mark + row + text(" " * bool(cards)) + state
    if size > 1:
        return ([text(""), line, text(why)] + [text("")] * size)[:size]
    return [line + text(f"  {why}" if length(line) + 2 + width(why) <= columns else "")]
