"""One hand of Blackjack as a picture. When room is short, its cards and total go last."""

from itertools import product
from typing import NamedTuple

from upcard.blackjack.display.wording import has_two_totals, show_card, show_total
from upcard.blackjack.round.cards import best_total, rank_of, suit_of
from upcard.blackjack.round.scoring import final_total
from upcard.blackjack.round.state import Hand
from upcard.blackjack.round.view import View
from upcard.core.money import dollars, signed_dollars
from upcard.core.page import Line
from upcard.core.words import capital
from upcard.text.cards import FACE, LOST, RED_FACE, WON, badge, card, first_to_fit
from upcard.text.paint import BOLD, MARKED, beside, length, text
from upcard.text.widths import width, wrap

NARROWEST_REASON = 16
CHIPS = {  # The colour of a stake, from so many dollars up.
    0: "ansiblack bg:ansibrightcyan",
    25: "ansiblack bg:ansibrightyellow",
    100: "ansiwhite bg:ansiblue",
    500: "ansiwhite bg:ansimagenta",
}


class Shown(NamedTuple):
    """What there is to show of a hand."""

    cards: list[str]  # One that is face down is "".
    total: str
    money: tuple[Line, Line] = ([], [])  # The stake or the result: in full, and in brief.
    why: str = ""
    mark: Line | None = None  # Its number, if the seat has several.


def dealers_hand(view: View) -> Shown:
    """Return the dealer's cards, and their total once nothing is hidden."""
    cards = list(view["dealer_cards"])
    if view["hole_hidden"]:
        cards.append("")
    total = ""
    if cards and view["phase"] == "dealer":
        total = show_total(cards)
    elif cards and view["phase"] == "over":
        total = str(best_total(cards)) if has_two_totals(cards) else show_total(cards)
    soft = [best_total(list(event.cards)) for event in view["events"] if event.kind == "soft draw"]
    why = f"Draws on a soft {soft[-1]}, counting the ace as 1" if soft else ""
    return Shown(cards, total, why=why)


def players_hand(view: View, seat: int, index: int) -> Shown:
    """Return one of a seat's hands. Of several, the one in play is marked."""
    hands = view["seats"][seat]["hands"]
    hand = hands[index]
    total = ""
    if len(hand["cards"]) > 1:
        total = show_total(hand["cards"], hand["from_split"])
        if hand["done"] and has_two_totals(hand["cards"]):
            total = str(final_total(hand))
    mark = None
    if len(hands) > 1:
        in_play = view["in_play"] == (seat, index)
        number = text(f"►{index + 1}", MARKED) if in_play else text(f" {index + 1}")
        mark = number + text(" ")
    insured = view["phase"] == "insurance" and bool(view["seats"][seat]["insurance_cents"])
    money = result(hand) if hand["outcome"] else chip(hand["stake_cents"], insured)
    return Shown(hand["cards"], total, money, capital(hand["why"]), mark)


def chip(cents: int, insured: bool) -> tuple[Line, Line]:
    """Return a stake, in full and in brief."""
    if not cents:
        return [], []
    style = CHIPS[max(least for least in CHIPS if 100 * least <= cents)]
    words = f"bet {dollars(cents)}, insured" if insured else f"bet {dollars(cents)}"
    return badge(words, style), text(dollars(cents), style)


def result(hand: Hand) -> tuple[Line, Line]:
    """Return what came of a hand, in full and in brief."""
    outcomes = {"win": ("Won", WON), "push": ("Push", MARKED)}
    word, style = outcomes.get(hand["outcome"], ("Lost", LOST))
    gain = hand["gain_cents"]
    if not gain:
        return badge(word, style), text(word, style)
    return badge(f"{word} {dollars(abs(gain))}", style), text(signed_dollars(gain), style)


def is_long(hand: Hand) -> bool:
    """Return whether a split hand and its stake may need more than a row of the narrowest seat."""
    return hand["from_split"] and len(hand["cards"]) + len(dollars(hand["stake_cents"])) > 11


def ink(name: str) -> str:
    """Return the style of a card."""
    return RED_FACE if suit_of(name) in ("D", "H") else FACE


def boxes(cards: list[str], size: int, overlap: bool, style: str) -> list[Line]:
    """Return cards as cards, side by side or overlapping."""
    row = []
    for place, name in enumerate(cards, start=1):
        face = show_card(name, style)
        suit = face[len(rank_of(name)) :]
        is_covered = overlap and place < len(cards)
        row.append(card(face, ink(name), size, is_covered, suit))
    return [[piece for line in lines for piece in line] for lines in zip(*row, strict=True)]


def spellings(cards: list[str], style: str) -> list[Line]:
    """Return ever shorter ways to put cards in a row: whole, without suits, and without spaces."""
    whole = [show_card(name, style) or "▒▒" for name in cards]
    ranks = [rank_of(name) or "▒" for name in cards]
    return [inked(cards, whole, " "), inked(cards, ranks, " "), inked(cards, ranks, "")]


def inked(cards: list[str], faces: list[str], gap: str) -> Line:
    """Return the faces of some cards in a row, each in its card's colour."""
    line: Line = []
    for name, face in zip(cards, faces, strict=True):
        if line:
            line += text(gap)
        line += text(face, ink(name))
    return line


def joined(*parts: Line) -> Line:
    """Return the parts that are not empty, with a space between them."""
    line: Line = []
    for part in parts:
        if length(part):
            line += text(" ") + part if line else part
    return line


def in_one_row(hand: Shown, columns: int, style: str) -> Line:
    """Return as much of a hand as one row holds."""
    whole, ranks, packed = spellings(hand.cards, style)
    full, brief = hand.money
    total = text(hand.total, BOLD)
    short = text(hand.total.replace(" or ", "/").removesuffix(", bust"), BOLD)
    choices = [
        (whole, total, full, text(hand.why)),
        (whole, total, full),
        (whole, total, brief),
        (whole, short, brief),
        (ranks, short, brief),
        (packed, short, brief),
        (packed, short),
    ]
    return first_to_fit((joined(*parts) for parts in choices), columns)


def notes(hand: Shown, rows: int, columns: int, explain: bool) -> list[Line] | None:
    """Return a hand's total, money and perhaps its reason, or None if they need more room."""
    total = text(hand.total, BOLD)
    if explain and hand.why and columns < NARROWEST_REASON:
        return None
    why = [text(line) for line in wrap(hand.why, columns=columns)] if explain and hand.why else []
    full, brief = hand.money
    for lines in ([joined(total, full)], [total, full], [total, brief]):
        if max(map(length, lines)) <= columns and len(lines + why) <= rows:
            return lines + why
    return None


def in_several_rows(hand: Shown, size: int, columns: int, style: str, explain: bool) -> list[Line]:
    """Return cards with their notes beside them or, if they are too many, their names above."""
    in_full = hand._replace(money=(hand.money[0], hand.money[0]))
    for wording, overlap in product((in_full, hand), (False, True)):
        cards = boxes(hand.cards, size, overlap, style)
        used = length(cards[0]) + 1 if cards else 0
        if told := notes(wording, size, columns - used, explain):
            spare = size - len(told)
            above = 1 if spare == 1 else spare // 2
            told = [text("")] * above + told
            return beside(cards, told) if cards else told
    names = first_to_fit(spellings(hand.cards, style), columns)
    told = notes(hand, size - 1, columns, explain) or notes(hand, size - 1, columns, False)
    return [names, *(told or [])]


def draw_hand(hand: Shown, size: int, columns: int, style: str, explain: bool) -> list[Line]:
    """Return a hand in just `size` rows. With `explain`, its reason is worth squeezing for."""
    mark = hand.mark or []
    room = columns - length(mark)
    if size == 1:
        return [mark + in_one_row(hand, room, style)]
    lines = in_several_rows(hand, size, room, style, explain and width(hand.why) <= columns)
    lines += [text("")] * (size - len(lines))
    return beside([text("")] * (size // 2) + [mark], lines, gap=0) if mark else lines
