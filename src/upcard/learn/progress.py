"""Whether a player is improving: accuracy over time, and how well they know each spot."""

import datetime
import time
from collections.abc import Callable
from functools import partial

from upcard.core.errors import Refusal
from upcard.core.game import Catalog
from upcard.core.page import Grid, Page, Paragraph, Part
from upcard.core.words import plural
from upcard.engine.rule_pages import in_words
from upcard.engine.rulesets import load_rules
from upcard.learn.judging import coach_of, judge_round
from upcard.learn.review import drill_label, seats_now, yardsticks_for
from upcard.store import accounts, derived, learning, rounds
from upcard.store.database import Store
from upcard.store.derived import Mark
from upcard.store.learning import Answer

KINDS = {"play": "At the table", "drill": "In drills", "count": "Counting"}
STRETCHES, SHORTEST_STRETCH = 5, 20


def catch_up(store: Store, catalog: Catalog, progress: Callable[[str, int, int], None]) -> None:
    """Mark the decisions in the rounds played since the last time."""
    derived.catch_up(store, catalog, judge=partial(judge_new, store, catalog, progress))


def judge_new(
    store: Store,
    catalog: Catalog,
    progress: Callable[[str, int, int], None],
    new: list[rounds.SavedRound],
    name_now: accounts.NameNow,
) -> list[Mark]:
    """Return the marks of the decisions that were made without help in some rounds."""
    yardstick_of = yardsticks_for(store, {})
    marks = []
    for saved, played in rounds.read_rounds(catalog, new, []):
        game = played.ruleset.game
        if game.coach and coach_of(played.ruleset).study:
            names, rules = seats_now(played, saved.id, name_now), drill_label(played.ruleset)
            # What only a perfect memory could have known is nothing to drill.
            wanted = {
                seat: own._replace(against=own.against.replace("exact", "chart"))
                for seat, own in zip(names, map(yardstick_of, names.values()), strict=True)
            }
            for seat, sheet in judge_round(played, wanted, with_luck=False).items():
                for each in sheet.decisions:
                    if not each.helped:
                        answer = Answer("play", not each.verdict.better, rules, each.verdict.spot)
                        marks.append(Mark(names[seat], game.name, answer, saved.played_at))
        progress("Marking new rounds", saved.id - new[0].id, len(new))
    progress("Marking new rounds", len(new), len(new))
    return marks


def accuracy_row(title: str, marks: list[tuple[float, bool]]) -> list[str]:
    """Return the share of right answers in each of a few stretches, from the first to the last."""
    count = max(1, min(STRETCHES, len(marks) // SHORTEST_STRETCH))
    stretches = [
        marks[n * len(marks) // count : (n + 1) * len(marks) // count] for n in range(count)
    ]
    shares = [f"{100 * sum(right for _, right in each) // len(each)}%" for each in stretches]
    since = time.strftime("%Y-%m-%d", time.localtime(marks[0][0]))
    return [title, f"{len(marks):,}", since, ", ".join(shares)]


def progress_page(
    store: Store, catalog: Catalog, name: str, with_spots: bool, style: str, rules: str = ""
) -> Page:
    """Return a player's accuracy, and perhaps the picture of their spots. First call catch_up.

    The picture is for the given rules if they have met those, and else for their most practised.
    """
    page: list[Part] = []
    for game in catalog:
        page += game_lines(store, catalog, name, game, with_spots, style, rules)
    return page


def game_lines(
    store: Store, catalog: Catalog, name: str, game: str, with_spots: bool, style: str, rules: str
) -> Page:
    """Return a player's progress at one game."""
    page: list[Part] = []
    marks = {title: learning.read_marks(store, name, game, kind) for kind, title in KINDS.items()}
    if rows := [accuracy_row(title, each) for title, each in marks.items() if each]:
        heads = ["Accuracy", "Decisions", "Since", "Right, from first to latest"]
        page += ["", Grid(heads, rows, "<><<")]
    if days := learning.streak(store, name, game, datetime.date.today()):
        page.append(f"The daily: {plural(days, 'day')} running.")
    if not learning.read_progress(store, name, game, rules):
        rules = learning.most_practised(store, name, game)
    if rules and with_spots:
        try:
            ruleset = load_rules(catalog, game, rules)
        except Refusal:
            return [*page, f"The drills of {name} are damaged, so the chart is left out."]
        if study := coach_of(ruleset).study:
            known = learning.read_progress(store, name, game, rules)
            page += ["", Paragraph(f"How well {name} knows the chart for {in_words(ruleset)}")]
            page += study.picture(ruleset.rules, known, style)
    return page
