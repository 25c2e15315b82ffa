"""The review of saved rounds, as people read it."""

from collections.abc import Callable
from typing import NamedTuple

from upcard.blackjack.coach import review as reviewing
from upcard.blackjack.coach.review import Review, Reviews
from upcard.blackjack.display.wording import show_card, show_hand
from upcard.core.errors import Refusal
from upcard.core.game import Catalog
from upcard.core.money import signed_dollars
from upcard.draw.text import columns, plural, wrap
from upcard.store import rounds
from upcard.store.database import Store, damaged, reading


class Page(NamedTuple):
    """A review, which may have been stopped before the oldest round."""

    lines: list[str]
    stopped: bool


def review_page(
    store: Store,
    catalog: Catalog,
    name: str | None,
    last: int | None,
    style: str,
    progress: Callable[[str, int, int], None],
) -> Page:
    """Review the saved rounds, the latest first, until they end or the reader has had enough."""
    reviews: Reviews = {}
    done = 0
    with reading(store):
        stored = rounds.count_rounds(store, name)
        total = min(stored, last or stored)
        try:
            found = rounds.history(store, name, last, latest_first=True)
            for saved, played in rounds.read_rounds(store, catalog, found):
                if played.ruleset.game.name == "blackjack":
                    try:
                        reviewing.add_round(reviews, saved.id, played, name)
                    except Refusal:
                        raise damaged(store.path, f"round {saved.id} cannot be replayed") from None
                done += 1
                progress("Reviewing rounds", done, total)
        except KeyboardInterrupt:
            pass
    lines = [line for key in sorted(reviews) for line in player_lines(reviews[key], style) + [""]]
    if done < total:
        lines.append(f"Stopped after the latest {done:,} of {plural(total, 'round')}.")
    elif not lines:
        lines.append("There is no saved round of Blackjack to review yet.")
    else:
        lines.append("To see a round again: upcard replay ID")
    return Page(lines, stopped=done < total)


def amount(review: Review, value: float) -> str:
    """Return a gain or a loss in a review's own unit."""
    return signed_dollars(round(value)) if review["betting"] else f"{value:+z.2f} hands"


def player_lines(review: Review, style: str) -> list[str]:
    """Return where a player's result came from, and their costliest mistakes."""
    played = plural(review["rounds"], "round") + (
        " with bets" if review["betting"] else " without bets"
    )
    best = (
        f"{review['decisions'] - review['mistakes']:,} of {plural(review['decisions'], 'choice')}"
    )
    parts = [
        ["", "", ""],
        [
            "  The game",
            amount(review, review["expected"]),
            "what best play expects under these rules",
        ],
        ["  Play", amount(review, -review["cost"]), "what mistakes cost, on average"],
        ["  Luck", amount(review, reviewing.luck(review)), "how the cards fell"],
        ["  Result", amount(review, review["result"]), ""],
    ]
    lines = wrap(f"{review['name']}: {played}, and the best move in {best}.")
    lines += columns(parts, "<><", style)[-4:]
    rows = [
        [f"  {each.round_id}", show_hand(each.hand, style), show_card(each.up, style)]
        + [each.made, each.better, amount(review, each.cost).lstrip("+")]
        for each in review["worst"]
    ]
    heads = ["  ID", "Hand", "Against", "Played", "Better", "Cost"]
    return lines + (
        ["", "  Costliest mistakes:", *columns([heads, *rows], "<<<<<>", style)] if rows else []
    )
