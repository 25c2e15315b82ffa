"""The review of saved rounds, as people read it."""

from collections.abc import Callable
from typing import NamedTuple

from upcard.blackjack.coach import review as reviewing
from upcard.blackjack.coach.review import Review, Reviews
from upcard.blackjack.display.wording import show_card, show_hand
from upcard.core.game import Catalog
from upcard.core.money import signed_dollars
from upcard.draw.text import columns, plural, wrap
from upcard.engine.record import Round
from upcard.store import accounts, rounds
from upcard.store.database import Store, reading

TITLE = "Reviewing rounds"


class Page(NamedTuple):
    """A review, which may have been stopped before the oldest round."""

    lines: list[str]
    stopped: bool
    damaged: list[int]  # The IDs of the rounds that had to be left out.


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
    damaged: list[int] = []
    done, stopped = 0, False
    with reading(store):
        stored = rounds.count_rounds(store, name)
        name_now = accounts.names_now(store)
    total = min(stored, last or stored)
    try:
        found = rounds.history(store, name, latest_first=True)
        for saved, played in rounds.read_rounds(catalog, found, damaged):
            if played.ruleset.game.name == "blackjack":
                reviewing.add_round(
                    reviews, saved.id, played, seats_of(played, saved.id, name_now, name)
                )
            elif total < stored:
                continue  # `last` counts only the rounds of Blackjack.
            done += 1
            progress(TITLE, done, total)
            if done == total:
                break
        if done < total:
            progress(TITLE, total, total)
    except KeyboardInterrupt:
        stopped = done < total
    lines = [line for key in sorted(reviews) for line in player_lines(reviews[key], style) + [""]]
    if stopped:
        lines.append(f"Stopped after the latest {done:,} of {plural(total, 'round')}.")
    elif lines:
        lines.append("To see a round again, choose History in the menu, or run: upcard replay ID")
    elif not damaged:
        whose = "" if name is None else f" for {name}"
        lines.append(f"There is no saved round of Blackjack to review{whose} yet.")
    return Page(lines, stopped, damaged)


def seats_of(
    played: Round, round_id: int, name_now: accounts.NameNow, only: str | None
) -> dict[int, str]:
    """Return by seat what a round's people, or only one, are called now. Removed ones have none."""
    return {
        seat: name
        for seat, player in enumerate(played.record["before"]["players"])
        if not player.get("computer")
        and (name := name_now(player["name"], round_id))
        and only in (None, name)
    }


def amount(review: Review, value: float) -> str:
    """Return a gain or a loss in a review's own unit."""
    return signed_dollars(round(value)) if review["betting"] else f"{value:+z.2f} hands"


def player_lines(review: Review, style: str) -> list[str]:
    """Return where a player's result came from, and their costliest mistakes."""
    stakes = (
        "for chips" if review["chips"] else "with bets" if review["betting"] else "without bets"
    )
    played = f"{plural(review['rounds'], 'round')} {stakes}"
    best = (
        f"{review['decisions'] - review['mistakes']:,} of {plural(review['decisions'], 'choice')}"
    )
    parts = [
        ["", "", ""],
        [
            "  The game",
            amount(review, review["expected"]),
            "what the best play would average",
        ],
        ["  Play", amount(review, -review["cost"]), "what mistakes cost, on average"],
        ["  Luck", amount(review, reviewing.luck(review)), "how the cards fell"],
        ["  Result", amount(review, review["result"]), ""],
    ]
    chose = f" The best move was made in {best}." if review["decisions"] else ""
    lines = wrap(f"{review['name']}: {played}.{chose}")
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
