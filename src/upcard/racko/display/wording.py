"""Rack-O in words: a rack, a sentence for each event, and the scoreboard."""

from collections.abc import Sequence

from upcard.core.page import Grid, Page
from upcard.core.words import plural
from upcard.racko.round.rules import MOST_TURNS
from upcard.racko.round.state import Event, Kind
from upcard.racko.round.view import View

ABOUT_GUIDE = (
    "Under each card, the guide shows the numbers that are worth swapping it for, or a bar if it "
    "is worth keeping. An arrow shows where the discard, or the card in your hand, would go. The "
    "turns to go are an estimate. The guide looks only at your rack, so a hint may know better."
)

SENTENCES: dict[Kind, str] = {
    "deal": "The racks are dealt. {who} starts.",
    "turn up": "The {card} is turned up.",
    "take": "{who} takes the {card} from the discard pile.",
    "draw": "{who} draws from the deck.",
    "swap": "{who} keeps it and kicks out the {card}.",
    "discard": "{who} discards the {card}.",
    "continue": "{who} has a rack in order, but plays on.",
    "reshuffle": "The deck is empty, so the discard pile is shuffled to make a new one.",
    "turn over": "The deck is empty, so the discard pile is turned over to make a new one.",
    "racko": "Rack-O! {who} wins the round: {why}.",
    "no winner": f"The round is a draw: nobody has gone out in {MOST_TURNS:,} turns each.",
    "rack": "{who}: {rack}{score}",
    "match": "{who} wins the match, with {points} points.",
    "tied match": "The highest totals are tied, so the match goes on.",
}


def show_rack(rack: Sequence[int], style: str) -> str:
    """Return a rack from front to back."""
    return (", " if style == "words" else " ").join(map(str, rack))


def tell(event: Event, names: list[str], style: str) -> str:
    """Return the sentence for an event."""
    return SENTENCES[event.kind].format(
        who="" if event.seat is None else names[event.seat],
        card=event.card,
        rack=show_rack(event.rack, style),
        score=f"\n  Scores {event.why}." if event.why else "",
        points=event.points,
        why=event.why,
    )


def owners_rack(view: View, style: str) -> str:
    """Return the rack of the seat whose turn it is, after its owner's name."""
    return f"{view['scores'][view['turn']]['name']}'s rack: {show_rack(view['rack'], style)}"


def show_score(view: View, seat: int) -> str:
    """Return a seat's total in a match, or else how many rounds it has won."""
    player = view["scores"][seat]
    return plural(player["total"], "point") if view["rules"]["boxed"] else f"won {player['won']}"


def reminder(view: View, style: str) -> Page:
    """Return a seat's rack and the cards in play, for a player who asks to hear them again."""
    if view["seat"] is None:
        return [
            f"{view['scores'][event.seat or 0]['name']}: {show_rack(event.rack, style)}"
            for event in view["events"]
            if event.rack
        ]
    held = (
        f"In your hand is the {view['drawn']}."
        if view["drawn"]
        else f"The discard is the {view['discard'][-1]}."
    )
    return [owners_rack(view, style), held]


def glimpse(view: View, style: str) -> Page:
    """Return what a replay tells before a move, which at the time only that seat could see."""
    if view["phase"] == "choose":
        return [owners_rack(view, style)]
    return [f"It is the {view['drawn']}."] if view["phase"] == "drawn" else []


def scoreboard(view: View, _style: str) -> Page:
    """Return everybody's rounds and, in a match, their points."""
    if not view["rules"]["boxed"]:
        rows = [[player["name"], str(player["won"])] for player in view["scores"]]
        return [Grid(["", "Rounds won"], rows, "<>", has_names=True)]
    rows = [[player["name"], str(player["won"]), str(player["total"])] for player in view["scores"]]
    return [
        Grid(["", "Rounds won", "Total"], rows, "<>>", has_names=True),
        f"The match is to {view['rules']['target']:,}.",
    ]
