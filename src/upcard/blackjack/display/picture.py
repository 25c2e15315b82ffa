"""The Blackjack table as a picture: the dealer, a rail with the rules, and the seats."""

from upcard.blackjack.display.hands import dealers_hand, draw_hand, is_long, players_hand
from upcard.blackjack.display.scores import match_winners
from upcard.blackjack.display.seating import (
    ROOMY,
    WIDEST,
    Layout,
    choose_layout,
    height,
    seat_height,
)
from upcard.blackjack.round.match import chips_of
from upcard.blackjack.round.rules import Rules
from upcard.blackjack.round.state import Event
from upcard.blackjack.round.view import View
from upcard.core import bank
from upcard.core.display import Canvas, TablePicture
from upcard.core.money import dollars, signed_dollars
from upcard.core.page import Line
from upcard.core.words import plural
from upcard.text.cards import (
    celebration,
    first_to_fit,
    in_rows,
    indented,
    name_tag,
    rail,
    those_that_fit,
)
from upcard.text.paint import BOLD, length, text
from upcard.text.widths import clip, width

RESULTS = ("win", "lose", "push")
PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th"]
DEALERS = {
    "hard17": "stands on hard 17",
    "any16": "stands on 16",
    "s17": "stands on 17",
    "h17": "hits soft 17",
}

# The columns to the left of the cards. The least of a roomy seat keeps the cards from shifting
# with each change in somebody's cash.
LEAST_PANEL, WIDEST_PANEL, CROWDED_PANEL = 19, 24, 11
LEAST_NAME = 10  # What a name keeps when money shares its row.

# Seconds to look at a view that is on the way to the next question.
DEALING, DEALER_DRAWS, COMPUTER_MOVES = 0.15, 0.8, 0.6


def pause(view: View) -> float:
    """Return how long a view that waits for a card, or for a computer's move, stays up."""
    if view["in_play"]:
        seat, index = view["in_play"]
        thinking = not view["seats"][seat]["hands"][index]["due"]
        return COMPUTER_MOVES if thinking and view["scores"][seat].get("computer") else 0.0
    return {"deal": DEALING, "dealer": DEALER_DRAWS}.get(view["phase"], 0.0)


def picture(view: View, canvas: Canvas, scored: bool = True) -> TablePicture[Event]:
    """Return the roomiest table that fits the canvas. One that is `scored` shows cash and wins."""
    columns = canvas.columns - 1
    hands = [len(seat["hands"]) for seat in view["seats"]]
    turn = view["in_play"][0] if view["in_play"] else canvas.turn
    long = any(is_long(hand) for seat in view["seats"] for hand in seat["hands"])
    layout = choose_layout(hands, canvas.rows, columns, long)
    seats = list(range(len(hands)))
    if height(layout, hands) > canvas.rows:
        heights = [seat_height(layout, count) for count in hands]
        seats = those_that_fit(most_wanted(view, turn), heights, canvas.rows - layout.dealer - 2)
    pitch = min(WIDEST, columns // layout.across)
    room = pitch - 1 if layout.across > 1 else pitch  # A column parts seats that are side by side.
    left = panel_width(view, layout, pitch)
    smallest_card = min(layout.whole, layout.split) if max(hands) > 1 else layout.whole
    explain = not layout.head and smallest_card > 1  # Each result's reason is beside its hand.
    blocks = [
        seat_block(view, seat, seat == turn, layout, room, left, canvas.style, explain, scored)
        for seat in seats
    ]
    margin = (columns - pitch * layout.across) // 2
    gap = [text("")] * layout.gap
    # Above seats that are side by side, the dealer sits towards the middle.
    inset = margin if layout.across == 1 else max(0, columns // 2 - 20)
    dealer = dealer_block(view, layout.dealer, columns - inset, left or 9, canvas.style)
    lines = [*gap, *indented(dealer, inset), *gap, table_rail(view, columns), *gap]
    lines += indented(in_rows(blocks, layout.across, pitch, layout.gap), margin)
    if hidden := len(hands) - len(seats):
        lines.append(text(f"  {plural(hidden, 'more seat')} not shown"))
    untold = [event for event in view["events"] if not (explain and event.kind in RESULTS)]
    return TablePicture(lines, untold, heading(view, columns), progress(view))


def most_wanted(view: View, turn: int | None) -> list[int]:
    """Return the seats, first the one whose turn it is, then those with hands, people first."""
    return sorted(
        range(len(view["seats"])),
        key=lambda seat: (
            seat != turn,
            not view["seats"][seat]["hands"],
            bool(view["scores"][seat].get("computer")),
        ),
    )


def heading(view: View, columns: int) -> str:
    """Return how much of the shoe is left, if it is dealt from for more than a round."""
    if view["rules"]["penetration"] and columns >= ROOMY:
        return f"{view['cards_left']} cards in the shoe"
    return ""


def progress(view: View) -> str:
    """Return how far a match has got, or "" if the game is no match."""
    if any(event.kind in ("match", "no winner") for event in view["events"]):
        return "match over"
    if not view["rules"]["chips"]:
        return ""
    number = view["played"] if view["phase"] == "over" else view["played"] + 1
    return f"round {number} of {view['rules']['match_rounds']}"


def mottoes(rules: Rules) -> list[str]:
    """Return the rules that a table has printed on it, the most telling first."""
    words = [
        f"Dealer {DEALERS[rules['dealer']]}",
        "Ties push" if rules["tie"] == "push" else "Ties lose",
    ]
    if rules["betting"]:
        words.append(f"Black Jack pays {rules['blackjack_pays']}")
    if rules["charlie"]:
        words.append(f"{rules['charlie']} cards win")
    return words


def table_rail(view: View, columns: int) -> Line:
    """Return the band between the dealer and the seats: the rules, or who has won the match."""
    if winners := match_winners(view):
        return celebration(winners, columns)
    words = mottoes(view["rules"])
    while len(words) > 1 and len(" · ".join(words)) > columns - 2:
        words.pop()
    return rail(" · ".join(words), columns)


def facts(view: View, seat: int) -> list[str]:
    """Return a seat's money and score, the most telling first."""
    player = view["scores"][seat]
    account = player["account"]
    words = []
    if player["left"]:
        words.append("out" if player.get("out") else "left")
    if view["rules"]["chips"]:
        words.append(f"Chips {dollars(account['cash_cents'])}")
        if len(view["scores"]) > 1 and not player["left"]:
            seated = [each for each in view["scores"] if not each["left"]]
            ahead = sum(chips_of(each) > chips_of(player) for each in seated)
            words.append(f"{PLACES[ahead]} place")
    elif view["rules"]["betting"] and player.get("computer"):
        words.append(f"Gain {signed_dollars(bank.net_worth(account))}")
    elif view["rules"]["betting"]:
        words.append(f"Cash {dollars(account['cash_cents'])}")
        words.append(f"Debt {dollars(account['debt_cents'])}")
    return [*words, f"Won {player['won']}, lost {player['lost']}"]


def panel_width(view: View, layout: Layout, columns: int) -> int:
    """Return the columns to the left of the cards, which are none if the names are above them."""
    if layout.head:
        return 0
    if columns < ROOMY or layout.abreast > 1:
        return max(CROWDED_PANEL, columns // 6)
    words = []
    for seat, player in enumerate(view["scores"]):
        words += [player["name"], *facts(view, seat)]
    return min(WIDEST_PANEL, max(LEAST_PANEL, max(map(width, words)) + 4))


def in_a_row(words: list[str], columns: int) -> Line:
    """Return as many facts as fit whole in a row, each after two spaces."""
    spaced = [f"  {word}" for word in words]
    rows = (text("".join(spaced[:count])) for count in range(len(words), -1, -1))
    return first_to_fit(rows, columns)


def to_the_right(panel: list[Line], cards: list[Line], left: int) -> list[Line]:
    """Return cards to the right of as much of a panel as is level with them."""
    return in_rows([panel[: len(cards)], cards], 2, left)


def dealer_block(view: View, size: int, columns: int, left: int, style: str) -> list[Line]:
    """Return the dealer's name and cards."""
    cards = draw_hand(dealers_hand(view), size, columns - left, style, explain=True)
    return to_the_right([text("  Dealer", BOLD)], cards, left)


def seat_block(
    view: View,
    seat: int,
    has_turn: bool,
    layout: Layout,
    columns: int,
    left: int,
    style: str,
    explain: bool,
    scored: bool,
) -> list[Line]:
    """Return a seat's name, money and hands."""
    name = view["scores"][seat]["name"]
    words = facts(view, seat) if scored else []
    count = len(view["seats"][seat]["hands"])
    size = layout.split if count > 1 else layout.whole
    abreast = layout.abreast if count > 1 else 1
    indent = 2 if layout.head and count < 2 else 0  # A split hand has its number there.
    pitch = (columns - left - indent) // abreast
    hands = [
        draw_hand(players_hand(view, seat, index), size, pitch, style, explain)
        for index in range(count)
    ]
    cards = indented(in_rows(hands, abreast, pitch), indent)
    rows = seat_height(layout, count) - layout.head
    if not cards and rows == 1:
        cards = [in_a_row(words, columns - left)]  # There is no hand, so the money has its place.
        words = []
    elif not cards and layout.head == 1:
        cards = [text(clip(f"  {word}", columns)) for word in words[:rows]]
        words = []
    cards += [text("")] * (rows - len(cards))
    if not layout.head:
        panel = [in_a_row([word], left - 1) for word in words]
        return to_the_right([name_tag(name, has_turn, left - 2), *panel], cards, left)
    if layout.head == 2:
        return [name_tag(name, has_turn, columns), in_a_row(words, columns), *cards]
    if view["rules"]["chips"] and width(name) + 2 + length(in_a_row(words[:2], WIDEST)) > columns:
        words = [word.removeprefix("Chips ").removesuffix(" place") for word in words[:2]]
    money = in_a_row(words[:2], columns - 2 - min(width(name), LEAST_NAME))
    return [name_tag(name, has_turn, columns - length(money)) + money, *cards]
