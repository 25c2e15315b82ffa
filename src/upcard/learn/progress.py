"""Whether a player is improving: accuracy over time, and how well they know each spot."""

import datetime
import time
from collections.abc import Callable

from upcard.core.errors import Refusal
from upcard.core.game import Catalog
from upcard.core.page import Line
from upcard.core.words import plural
from upcard.engine.rule_pages import in_words
from upcard.engine.rulesets import load_rules
from upcard.learn.judging import coach_of, judge_round
from upcard.learn.review import drill_label, seats_now, yardsticks_for
from upcard.store import accounts, dailies, drills, rounds
from upcard.store.database import Store, reading, writing
from upcard.text.layout import columns
from upcard.text.widths import wrap

MOST_NEW = 1000  # Of the rounds since the last look, only so many of the latest are marked.
KINDS = {"play": "At the table", "drill": "In drills", "count": "Counting"}
STRETCHES, SHORTEST_STRETCH = 5, 20


def catch_up(store: Store, catalog: Catalog, progress: Callable[[str, int, int], None]) -> None:
    """Mark the decisions in the rounds played since the last time. It has its own transactions.

    So a game stores nothing for this, and loses nothing of it when its window is closed.
    """
    with reading(store):
        marked, stored = drills.last_marked(store), rounds.count_rounds(store)
        first = max(marked, stored - MOST_NEW)
        new, name_now = rounds.page_of(store, None, first, stored), accounts.names_now(store)
    if not new:
        return
    yardstick_of, found = yardsticks_for(store, {}), []
    for saved, played in rounds.read_rounds(catalog, new, []):
        if played.ruleset.game.coach and coach_of(played.ruleset).study:
            names, rules = seats_now(played, saved.id, name_now), drill_label(played.ruleset)
            # What only a perfect memory could have known is nothing to drill.
            wanted = {
                seat: own._replace(against=own.against.replace("exact", "chart"))
                for seat, own in zip(names, map(yardstick_of, names.values()), strict=True)
            }
            found += [
                (names[seat], rules, each.verdict, saved.played_at)
                for seat, sheet in judge_round(played, wanted, with_luck=False).items()
                for each in sheet.decisions
                if not each.helped
            ]
        progress("Marking new rounds", saved.id - first - 1, stored - first)
    progress("Marking new rounds", stored - first, stored - first)
    with writing(store):
        known = accounts.known_names(store)
        # Another window may have done this meanwhile, or renamed somebody.
        if drills.last_marked(store) == marked and all(name in known for name, *_ in found):
            for name, rules, verdict, moment in found:
                drills.add_mark(store, name, "play", not verdict.better, moment)
                drills.note_answer(store, name, rules, verdict.spot, not verdict.better)
            drills.mark_up_to(store, stored)


def accuracy_row(title: str, marks: list[tuple[float, bool]]) -> list[str]:
    """Return the share of right answers in each of a few stretches, from the first to the last."""
    count = max(1, min(STRETCHES, len(marks) // SHORTEST_STRETCH))
    stretches = [
        marks[n * len(marks) // count : (n + 1) * len(marks) // count] for n in range(count)
    ]
    shares = [f"{100 * sum(right for _, right in each) // len(each)}%" for each in stretches]
    since = time.strftime("%Y-%m-%d", time.localtime(marks[0][0]))
    return [title, f"{len(marks):,}", since, ", ".join(shares)]


def progress_lines(
    store: Store, catalog: Catalog, name: str, with_spots: bool, style: str, rules: str = ""
) -> list[str | Line]:
    """Return a player's accuracy, and perhaps the picture of their spots. First call catch_up.

    The picture is for the given rules if they have met those, and else for their most practised.
    """
    lines: list[str | Line] = []
    marks = {title: drills.read_marks(store, name, kind) for kind, title in KINDS.items()}
    if rows := [accuracy_row(title, each) for title, each in marks.items() if each]:
        heads = ["Accuracy", "Decisions", "Since", "Right, from first to latest"]
        lines += ["", *columns([heads, *rows], "<><<", style)]
    if days := dailies.streak(store, name, datetime.date.today()):
        lines.append(f"The daily: {plural(days, 'day')} running.")
    if not drills.read_progress(store, name, rules):
        rules = drills.most_practised(store, name)
    if rules and with_spots:
        try:
            ruleset = load_rules(catalog, None, rules)
        except Refusal:
            return [*lines, f"The drills of {name} are damaged, so the chart is left out."]
        if study := coach_of(ruleset).study:
            known = drills.read_progress(store, name, rules)
            lines += ["", *wrap(f"How well {name} knows the chart for {in_words(ruleset)}")]
            lines += study.picture(ruleset.rules, known, style)
    return lines
