"""Whether a player is improving: accuracy over time, and how well they know each spot."""

import datetime
import time
from collections import Counter
from functools import partial
from itertools import pairwise

from upcard.core.display import ShowProgress, Yardstick
from upcard.core.errors import Refusal
from upcard.core.game import AnyGame, Catalog
from upcard.core.page import Grid, Page, Paragraph, Part
from upcard.core.words import plural
from upcard.engine.record import Round
from upcard.engine.rule_pages import in_words
from upcard.engine.rulesets import load_rules
from upcard.learn.drills import drill_label
from upcard.learn.judging import judge_round, people_in
from upcard.learn.problems import study_of
from upcard.learn.review import seats_now, yardsticks_for
from upcard.store import accounts, derived, learning, rounds
from upcard.store.database import Store
from upcard.store.derived import Judged
from upcard.store.learning import Answer

KINDS = {"play": "At the table", "lesson": "In lessons", "drill": "In drills", "count": "Counting"}
STRETCHES = 5  # The most parts that a player's marks are cut into, to show a trend.
SHORTEST_STRETCH = 20


def catch_up(store: Store, catalog: Catalog, progress: ShowProgress) -> None:
    """Judged the decisions in the rounds played since the last time."""
    derived.catch_up(store, catalog, judge=partial(judge_new, store, catalog, progress))


def judge_new(
    store: Store,
    catalog: Catalog,
    progress: ShowProgress,
    new: list[rounds.SavedRound],
    name_now: accounts.NameNow,
) -> list[Judged]:
    """Return the marks of the decisions that were made without help in some rounds."""
    yardstick_of = yardsticks_for(store, {})
    marks = []
    for saved, played in rounds_to_mark(catalog, new):
        game = played.ruleset.game
        names = seats_now(played, saved.id, name_now)
        rules = drill_label(played.ruleset)
        wanted = {seat: learnable(yardstick_of(name)) for seat, name in names.items()}
        for seat, sheet in judge_round(played, wanted, with_luck=False).items():
            for each in sheet.decisions:
                if not each.helped:
                    answer = Answer("play", not each.verdict.better, rules, each.verdict.spot)
                    marks.append(Judged(names[seat], game.name, answer, saved.played_at))
        progress("Marking new rounds", saved.id - new[0].id, len(new))
    progress("Marking new rounds", len(new), len(new))
    return marks


def rounds_to_mark(
    catalog: Catalog, new: list[rounds.SavedRound]
) -> list[tuple[rounds.SavedRound, Round]]:
    """Return the people's rounds that have a study, oldest first, up to each study's limit."""
    chosen = []
    counts: Counter[str] = Counter()
    for saved, played in rounds.read_rounds(catalog, reversed(new), []):
        game = played.ruleset.game
        if game.study and people_in(played) and counts[game.name] != game.study().most_marked:
            counts[game.name] += 1
            chosen.append((saved, played))
    return chosen[::-1]


def learnable(yardstick: Yardstick) -> Yardstick:
    """Return a yardstick for marks. What only a perfect memory could know is nothing to drill."""
    return yardstick._replace(against="chart") if yardstick.against == "exact" else yardstick


def accuracy_row(title: str, marks: list[tuple[float, bool]]) -> list[str]:
    """Return the share of right answers in each of a few stretches, from the first to the last."""
    count = max(1, min(STRETCHES, len(marks) // SHORTEST_STRETCH))
    bounds = [number * len(marks) // count for number in range(count + 1)]
    shares = []
    for start, end in pairwise(bounds):
        right = sum(is_right for _, is_right in marks[start:end])
        shares.append(f"{100 * right // (end - start)}%")
    since = time.strftime("%Y-%m-%d", time.localtime(marks[0][0]))
    return [title, f"{len(marks):,}", since, ", ".join(shares)]


def progress_page(
    store: Store, catalog: Catalog, name: str, with_spots: bool, style: str, rules: str = ""
) -> Page:
    """Return a player's accuracy, and perhaps the picture of their spots. First call catch_up.

    The picture is for the given rules if they have met those, and else for their most practised.
    A player who is learning several games gets a heading for each.
    """
    pages: dict[str, Page] = {}
    for game in catalog:
        page = accuracy(store, name, game)
        if with_spots:
            page += known_spots(store, catalog, name, game, style, rules)
        if page:
            pages[game] = page
    whole: list[Part] = []
    for game, parts in pages.items():
        if len(pages) > 1:
            whole += ["", f"{title_of(catalog[game]())}:"]
        whole += parts
    return whole


def title_of(game: AnyGame) -> str:
    """Return what players call a game."""
    return game.coach().title if game.coach else game.name


def accuracy(store: Store, name: str, game: str) -> list[Part]:
    """Return a player's accuracy at one game, for each kind of mark, and their daily's streak."""
    rows = []
    for kind, title in KINDS.items():
        if marks := learning.read_marks(store, name, game, kind):
            rows.append(accuracy_row(title, marks))
    page: list[Part] = []
    if rows:
        headings = ["Accuracy", "Decisions", "Since", "Right, from first to latest"]
        page += ["", Grid(headings, rows, "<><<")]
    if days := learning.streak(store, name, game, datetime.date.today()):
        page.append(f"The daily: {plural(days, 'day')} running.")
    return page


def known_spots(
    store: Store, catalog: Catalog, name: str, game: str, style: str, rules: str
) -> Page:
    """Return the picture of how well a player knows one game's spots, if they have met any."""
    if not learning.read_progress(store, name, game, rules):
        rules = learning.most_practised(store, name, game)
    if not rules:
        return []
    try:
        ruleset = load_rules(catalog, game, rules)
    except Refusal:
        return [f"The drills of {name} are damaged, so their picture is left out."]
    picture = study_of(ruleset).picture if ruleset.game.study else None
    if picture is None:
        return []
    known = learning.read_progress(store, name, game, rules)
    heading = Paragraph(f"How well {name} knows the moves of {in_words(ruleset)}")
    return ["", heading, *picture(ruleset, known, style)]
