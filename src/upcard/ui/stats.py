"""The statistics: each player's results, streaks, net worth and progress."""

from collections.abc import Callable

from upcard.core.errors import Refusal
from upcard.core.game import Catalog, Json
from upcard.core.money import dollars, signed_dollars
from upcard.core.page import Part
from upcard.core.words import plural
from upcard.engine.rule_pages import changes_in_words
from upcard.engine.rulesets import base_of, load_rules
from upcard.learn.progress import catch_up, progress_page
from upcard.store import rounds
from upcard.store.database import Store
from upcard.store.tallies import count_matches
from upcard.store.tallies import tallies as tallies_of
from upcard.text.layout import columns
from upcard.text.widths import wrap
from upcard.ui.reports import NOBODY_YET

CHART_WIDTH, CHART_HEIGHT = 60, 5
NOTE = (
    "Won, Lost, Pushed and the streaks count hands, and a round may have several. A push is a "
    "tie that nobody wins. Best and Worst are the longest streaks of wins and of losses. Net "
    "is money won or lost with the bank, so a match for chips has none."
)
MORE = "To see how well one player knows the chart, add --player NAME, or choose Coach in the menu."


def stats_page(
    store: Store,
    catalog: Catalog,
    names: list[str],
    style: str,
    progress: Callable[[str, int, int], None],
) -> list[Part]:
    """Return the statistics of some players."""
    if not names:
        return [NOBODY_YET]
    catch_up(store, catalog, progress)
    lines: list[Part] = []
    for name in names:
        lines += [name, *results(store, catalog, name, style)]
        lines += [*progress_page(store, catalog, name, not names[1:], style), ""]
    return [*lines, *wrap(f"{NOTE} {MORE}" if names[1:] else NOTE)]


def results(store: Store, catalog: Catalog, name: str, style: str) -> list[str]:
    """Return a player's results, streaks and net worth over time."""
    tallies = tallies_of(store, name)
    lines = tally_table(catalog, tallies, style) or ["No finished rounds yet."]
    count = count_matches(store, name)
    if count["matches_played"]:
        lines.append(f"Matches: won {count['matches_won']:,} of {count['matches_played']:,}")
    worth = rounds.worth_over_time(store, name, CHART_WIDTH - 1)
    if any(worth):
        played = plural(sum(tally["rounds"] for tally in tallies), "round")
        lines += ["", f"Net worth over {played}, now {signed_dollars(worth[-1])}:"]
        lines += chart([0, *worth], style)
    return lines


def described(catalog: Catalog, tally: Json) -> tuple[str, str, str]:
    """Return the name of a tally's game, what was changed in its rules, and its Net.

    Only a game with the bank has a Net: chips and points are not money.
    """
    net = signed_dollars(tally["net_cents"])
    try:
        ruleset = load_rules(catalog, tally["game"], tally["rules"])
    except Refusal:  # The figures are good, even if today's release would not take the rules.
        return tally["game"], tally["rules"], net
    changes = changes_in_words(ruleset) if ruleset.rules != base_of(ruleset).rules else ""
    money = ruleset.game.money
    return base_of(ruleset).title, changes, net if money and money.uses_bank(ruleset.rules) else ""


def tally_table(catalog: Catalog, tallies: list[Json], style: str) -> list[str]:
    """Return a player's results by game and rule set. Changed rules are spelled out underneath."""
    rows = [["Game", "Rounds", "Won", "Lost", "Pushed", "Net", "Streak", "Best", "Worst"]]
    notes: list[str] = []
    for tally in tallies:
        title, changes, net = described(catalog, tally)
        if changes:
            notes.append(f"({len(notes) + 1}) {changes}")
        streak = tally["streak"]
        rows.append(
            [title + (f" ({len(notes)})" if changes else "")]
            + [f"{tally[key]:,}" for key in ("rounds", "won", "lost", "pushed")]
            + [net]
            + [f"{abs(streak)} {'won' if streak > 0 else 'lost'}" if streak else "none"]
            + [str(tally["longest_won"]), str(tally["longest_lost"])]
        )
    spelled = [line for note in notes for line in wrap(note, "    ")]
    return columns(rows, "<>>>>>>>>", style) + spelled if tallies else []


def chart(values: list[int], style: str) -> list[str]:
    """Return a small chart of amounts that are not all the same, from left to right."""
    low, high = min(values), max(values)
    if style == "words":
        return [f"It ranged from {dollars(low)} to {dollars(high)}."]
    axis, dot = ("│", "•") if style == "symbols" else ("|", "*")
    levels = [round((value - low) * (CHART_HEIGHT - 1) / (high - low)) for value in values]
    labels = {0: dollars(low), CHART_HEIGHT - 1: dollars(high)}
    margin, step = max(map(len, labels.values())), min(3, CHART_WIDTH // len(values))
    return [
        f"{labels.get(row, ''):>{margin}} {axis}"
        + "".join((dot if level == row else "").ljust(step) for level in levels).rstrip()
        for row in reversed(range(CHART_HEIGHT))
    ]
