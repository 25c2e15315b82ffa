"""The compiled loop: shuffle, play a round by table look-ups, and count its result.

It knows the order of a round and nothing else: machine.py makes its tables from the real rules.
A card is its points less 1. A hand is a *state*: `steps[state + card]` is the hand after one more
card, and an *ending*, which takes no more cards, leads to itself. With indices, `choices` first
turns a state into the one that the count calls for.

A processor cannot predict who will draw, and a mispredicted branch is slow, so the usual round
avoids branches. The cards are shuffled some way ahead, and a round only reads them. If it reads
past them, more are shuffled and it is played again; the cards already shuffled keep their order.

numba's cache notices changes to this file alone, so it must import no other module of ours.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

WIDTH = 16  # A state is a multiple of this, with a place after it for each card.
ENDINGS = 64  # Room for this many endings, which are the lowest states.
DRAWING = ENDINGS * WIDTH  # The states from here on take another card.
SPLIT = 0  # The first two endings are special: a pair that is to be split,
BLACK_JACK = WIDTH  # and the dealer's Black Jack.

DECK = 52
MOST_HANDS = 4
MOST_CARDS = 8 * DECK
SPARE = 128  # Places after the shoe, which a round that runs dry reads before it is played again.
AHEAD = 7  # Cards shuffled past the cut card. Few rounds need more.
MOST_GAIN = 20 * MOST_HANDS + 10  # In tenths of the bet: every hand doubled, and insurance.
MOST_CHARTS = 256  # Room for this many counts that are played differently.
MOST_STATES = 2**16 // WIDTH
STAGGER = 416  # Rows a power of 2 apart would push each other out of the processor's cache.
POINT = 40  # The binary places of a scale. Multiplying by one is far faster than dividing.
NUDGE = 2**22  # More than a scale's rounding can take from a count, and less than a count's step.
OUTCOME_BASE = MOST_HANDS + 1  # A round's outcomes are a number with a digit for each kind.

TABLES = np.dtype(
    [
        ("steps", np.uint16, 2**16),
        ("dealer", np.uint16, (10, WIDTH)),  # [up card, hole card]
        ("dealt", np.uint16, (10, WIDTH, WIDTH)),  # [up card, first card, second card]
        ("unplayed", np.uint16, (10, 10)),  # Two cards' ending if a peek ends the round.
        ("after_split", np.uint16, (MOST_HANDS + 1, 10, 10, 10)),  # [hands], then as `dealt`.
        ("contested", np.uint8, ENDINGS),  # 1 if the dealer must play against it.
        # [0 for a seat's first hand or 1 for a later one, its ending, the dealer's ending]
        ("gains", np.int8, (2, ENDINGS, ENDINGS)),
        ("outcomes", np.uint8, (2, ENDINGS, ENDINGS)),
        ("choices", np.uint16, (MOST_CHARTS, MOST_STATES + STAGGER)),  # [chart, state // WIDTH]
        ("charts", np.int64),  # How many there are, for the counts from `first_chart` up; or 0.
        ("first_chart", np.int64),
        ("insures_from", np.int64, 10),  # A chart's number, by the up card; beyond all for never.
        ("tags", np.int32, 10),  # What each card adds to the running count,
        ("start", np.int64),  # which begins at this.
        # [cards unseen]: what the running count is multiplied by; all 0 if nobody counts.
        ("scale", np.int64, MOST_CARDS + 2),
        ("peek", np.uint8, 10),  # By the up card.
        ("size", np.int64),
        ("cut", np.int64),  # The shoe is shuffled once this many cards are dealt.
        ("lowest_count", np.int64),
        ("highest_count", np.int64),
    ],
    align=True,
)
SHOE = np.dtype(
    [
        ("generator", np.uint64, 4),
        ("cards", np.uint8, MOST_CARDS + SPARE),
        ("running", np.int32, MOST_CARDS + SPARE),  # The running count before each place.
        ("scale", np.int64, MOST_CARDS + SPARE),  # At each place, with the hole card unseen.
        ("refilled", np.int64),  # If the shoe ran dry at this place, then up to there
        ("carried", np.int64),  # the earlier rounds' cards still add this to the running count.
        ("shuffled", np.int64),  # The cards before this place are in a random order.
        ("began", np.int64),  # The last round had the cards from here
        ("dealt", np.int64),  # to here.
        ("endings", np.uint16, MOST_HANDS),  # Of the hands of a split.
    ],
    align=True,
)


# numba infers each argument's type, and has its own for records and small integers, so those are
# annotated Any. Adding a comparison to a count, or multiplying by a flag, spares a branch.
def inlined(function: Function) -> Function:
    """Return a function compiled by numba, to be inlined into those that call it."""
    return cast(Function, numba.njit(forceinline=True, error_model="numpy")(function))


@inlined
def next_bits(a: Any, b: Any, c: Any, counter: Any) -> tuple[Any, Any]:
    """Return 64 random bits and the generator's next state. It is Chris Doty-Humphrey's SFC64."""
    bits = a + b + counter
    turned = (c << np.uint64(24)) | (c >> np.uint64(40))
    after = b ^ (b >> np.uint64(11)), c + (c << np.uint64(3)), turned + bits, counter + np.uint64(1)
    return bits, after


@inlined
def random_below(bits: Any, choices: Any) -> tuple[Any, Any]:
    """Return a number below `choices` from the lowest 16 bits, and whether it is unbiased.

    The caller must reject the few results that are not. This is Daniel Lemire's method.
    """
    product = np.uint16(bits) * choices
    rest = np.uint16(product)
    fair = rest >= choices or rest >= np.uint64(2**16) % choices
    return product >> np.uint64(16), fair


@inlined
def shuffle(tables: Any, shoe: Any, first: int, last: int) -> None:
    """Fill the places from `first` up to `last` with cards drawn at random from there on."""
    cards, size, words = shoe.cards, np.uint64(tables.size), shoe.generator
    state = words[0], words[1], words[2], words[3]
    place = np.uint64(first)
    shoe.shuffled = min(last, tables.size)
    end = np.uint64(shoe.shuffled)
    while place < end:
        bits, state = next_bits(*state)
        for quarter in range(4):
            offset, fair = random_below(bits >> np.uint64(16 * quarter), size - place)
            if fair:
                cards[place], cards[place + offset] = cards[place + offset], cards[place]
                place += np.uint64(1)
                if place == end:
                    break
    words[0], words[1], words[2], words[3] = state
    if tables.scale[0]:
        shoe.running[0] = count = tables.start
        for index in range(end):
            count += tables.tags[cards[index]]
            shoe.running[index + np.uint64(1)] = count
        for index in range(shoe.refilled + 1):
            shoe.running[index] += shoe.carried


@inlined
def note_refill(tables: Any, shoe: Any, refilled: int, earlier: int) -> None:
    """Note where the shoe ran dry, or -1, and how many earlier rounds' cards were out till then."""
    shoe.refilled = refilled
    for place in range(tables.size + 2):
        unseen = tables.size + 1 - place - (earlier if place <= refilled else 0)
        shoe.scale[place] = tables.scale[unseen]


@inlined
def refill_shoe(tables: Any, shoe: Any, used: int) -> None:
    """Move the cards of earlier rounds behind those of this round, since the shoe has run dry."""
    cards = shoe.cards
    note_refill(tables, shoe, tables.size - used, used)
    shoe.carried = shoe.running[used] - tables.start
    for place in range(tables.size - used):
        cards[place], cards[used + place] = cards[used + place], cards[place]


@inlined
def card_at(shoe: Any, place: int) -> Any:
    """Return the card at a place. An unsigned index spares numba its check for a negative one."""
    return shoe.cards[np.uint64(place)]


@inlined
def count_from(first: int, running: int, scale: int) -> int:
    """Return how far a count, rounded down, is above the first of some counts, and 0 if below."""
    return max((running * scale + (NUDGE - (first << POINT))) >> POINT, 0)


@inlined
def chart_at(tables: Any, shoe: Any, place: int, hole: int) -> int:
    """Return the number of the chart for a player who has seen the cards before a place."""
    running = shoe.running[np.uint64(place)] - tables.tags[hole]  # The hole card is still hidden.
    number = count_from(tables.first_chart, running, shoe.scale[np.uint64(place)])
    return int(min(number, tables.charts - 1))


@inlined
def chosen(tables: Any, shoe: Any, state: Any, place: int, hole: int) -> Any:
    """Return the state that a hand comes to once the player has chosen by the count."""
    return tables.choices[np.uint64(chart_at(tables, shoe, place, hole)), np.uint64(state // WIDTH)]


@inlined
def play_hand(
    tables: Any, shoe: Any, state: Any, place: int, hole: int, indices: bool
) -> tuple[Any, int]:
    """Return the same as play_out for the player's hand, whose moves may depend on the count."""
    if not indices:
        return play_out(tables, shoe, state, place)
    state = chosen(tables, shoe, state, place, hole)
    taken = 0
    for ahead in range(2):
        taken += state >= DRAWING
        state = tables.steps[state + card_at(shoe, place + ahead)]
        state = chosen(tables, shoe, state, place + ahead + 1, hole)
    while state >= DRAWING:
        state = tables.steps[state + card_at(shoe, place + taken)]
        taken += 1
        state = chosen(tables, shoe, state, place + taken, hole)
    return state, place + taken


@inlined
def play_out(tables: Any, shoe: Any, state: Any, place: int) -> tuple[Any, int]:
    """Return the ending that a hand comes to with the cards from a place on, and the next place."""
    taken = 0
    for ahead in range(2):  # Two steps cost less than a branch to see whether each is needed.
        taken += state >= DRAWING
        state = tables.steps[state + card_at(shoe, place + ahead)]
    while state >= DRAWING:
        state = tables.steps[state + card_at(shoe, place + taken)]
        taken += 1
    return state, place + taken


@inlined
def play_round(tables: Any, shoe: Any, place: int, indices: bool) -> tuple[int, int, int]:
    """Play the round that begins at a place. Return the next place, its gain and its outcomes."""
    first, up = card_at(shoe, place), card_at(shoe, place + 1)
    second, hole = card_at(shoe, place + 2), card_at(shoe, place + 3)
    hand, dealer = tables.dealt[up, first, second], tables.dealer[up, hole]
    if dealer == BLACK_JACK and tables.peek[up]:
        hand = tables.unplayed[first, second]
    insurance = 0
    if indices and chart_at(tables, shoe, place + 4, hole) >= tables.insures_from[up]:
        insurance = 10 if dealer == BLACK_JACK else -5
    hand, place = play_hand(tables, shoe, hand, place + 4, hole, indices)
    if hand == SPLIT:
        place, gain, outcomes = play_split(tables, shoe, first, up, hole, place, indices)
        return place, gain + insurance, outcomes
    dealer, end = play_out(tables, shoe, dealer, place)
    mine, theirs = hand // WIDTH, dealer // WIDTH
    # A dealer who need not draw gives the cards back. They did not change the outcome.
    place += (end - place) * tables.contested[mine]
    return (
        place,
        int(tables.gains[0, mine, theirs]) + insurance,
        int(tables.outcomes[0, mine, theirs]),
    )


@inlined
def play_split(
    tables: Any, shoe: Any, card: int, up: int, hole: int, place: int, indices: bool
) -> tuple[int, int, int]:
    """Return the same as play_round, for the rest of a round in which a pair has been split."""
    hands, played, contested = 2, 0, 0
    while played < hands:
        hand = tables.after_split[hands, up, card, card_at(shoe, place)]
        hand, place = play_hand(tables, shoe, hand, place + 1, hole, indices)
        if hand == SPLIT:
            hands += 1
        else:
            shoe.endings[played] = hand // WIDTH
            contested |= tables.contested[hand // WIDTH]
            played += 1
    dealer, end = play_out(tables, shoe, tables.dealer[up, hole], place)
    gain = outcomes = 0
    for number in range(hands):
        gain += tables.gains[min(number, 1), shoe.endings[number], dealer // WIDTH]
        outcomes += tables.outcomes[min(number, 1), shoe.endings[number], dealer // WIDTH]
    return end if contested else place, gain, outcomes


@inlined
def count_row(tables: Any, shoe: Any, place: int) -> int:
    """Return the row of the tally for the count at a place."""
    if not tables.scale[0]:
        return 0
    running, scale = shoe.running[np.uint64(place)], shoe.scale[np.uint64(place + 1)]  # No hole.
    row = count_from(tables.lowest_count, running, scale)
    return int(min(row, tables.highest_count - tables.lowest_count))


def play_rounds(tables: Any, shoe: Any, rounds: int, gains: Any, outcomes: Any) -> None:
    """Play rounds from a shoe, and count them in gains[count, gain] and in `outcomes`."""
    # Each call is compiled apart, with its constant, so a round without indices pays nothing.
    if tables.charts:
        play_many(tables, shoe, rounds, gains, outcomes, True)
    else:
        play_many(tables, shoe, rounds, gains, outcomes, False)


@inlined
def play_many(
    tables: Any, shoe: Any, rounds: int, gains: Any, outcomes: Any, indices: bool
) -> None:
    """Do the work of play_rounds, with or without indices."""
    began, place = shoe.began, shoe.dealt
    for _ in range(rounds):
        began = place
        if began >= tables.cut:
            began = 0
            if shoe.refilled >= 0:
                note_refill(tables, shoe, -1, 0)
            shuffle(tables, shoe, 0, tables.cut + AHEAD)
        row = count_row(tables, shoe, began)
        while True:
            place, gain, outcome = play_round(tables, shoe, began, indices)
            if place <= shoe.shuffled:
                break
            first = shoe.shuffled
            if first == tables.size:
                refill_shoe(tables, shoe, began)
                began, first = 0, first - began
            shuffle(tables, shoe, first, max(first, tables.cut) + AHEAD)
        gains[np.uint64(row), np.uint64(gain + MOST_GAIN)] += 1
        outcomes[np.uint64(outcome)] += 1
    shoe.began, shoe.dealt = began, place
