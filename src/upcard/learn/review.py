"""Judged rounds as people read them: the grade of a game, and the review of what is saved."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from upcard.core.coach import Explanation
from upcard.core.display import Yardstick
from upcard.core.game import Catalog, Json, RuleSet
from upcard.core.words import plural
from upcard.engine.record import Round
from upcard.engine.rulesets import base_of, label, with_rules
from upcard.learn import judging as reviewing
from upcard.learn.judging import Mistake, Review, Reviews, coach_of
from upcard.store import accounts, choices, rounds, tallies
from upcard.store.database import Store
from upcard.text.layout import columns
from upcard.text.widths import wrap

TITLE = "Reviewing rounds"


class Found(NamedTuple):
    """The reviews of saved rounds, which may have been stopped before the oldest."""

    reviews: list[Review]
    stopped: str  # The sentence that says so.
    damaged: list[int]  # The IDs of the rounds that had to be left out.


def drill_label(ruleset: RuleSet) -> str:
    """Return the name that drills are kept under. It leaves out the rules that change no move."""
    study, usual = coach_of(ruleset).study, base_of(ruleset).rules
    ignored = {key: usual[key] for key in (study.ignored if study else ())}
    return label(with_rules(ruleset, {**ruleset.rules, **ignored}))


def yardsticks_for(store: Store, chosen: Mapping[str, str]) -> Callable[[str], Yardstick]:
    """Return a function from a name to its yardstick, with what options have chosen instead."""
    own = choices.all_yardsticks(store)
    return lambda name: own.get(name, Yardstick())._replace(**chosen)


def seats_now(played: Round, round_id: int, name_now: accounts.NameNow) -> dict[int, str]:
    """Return by seat what a saved round's people are called now. Removed ones are left out."""
    people = reviewing.people_in(played).items()
    return {seat: name for seat, then in people if (name := name_now(then, round_id))}


def round_yardsticks(
    played: Round, chosen: Mapping[str, str], store: Store | None = None, round_id: int = 0
) -> dict[int, Yardstick]:
    """Return the yardstick of each person in a round, which is their own if the round is saved."""
    if store is None:
        return dict.fromkeys(reviewing.people_in(played), Yardstick(**chosen))
    names = seats_now(played, round_id, accounts.names_now(store))
    own = yardsticks_for(store, chosen)
    return {seat: own(names.get(seat, "")) for seat in reviewing.people_in(played)}


def review_saved(
    store: Store,
    catalog: Catalog,
    only: str | None,
    last: int | None,
    chosen: Mapping[str, str],
    progress: Callable[[str, int, int], None],
) -> Found:
    """Review the last rounds of each game, the latest first, until the reader has had enough."""
    reviews: Reviews = {}
    damaged: list[int] = []
    done: Counter[str] = Counter()
    yardstick_of, stopped = yardsticks_for(store, chosen), ""
    stored, name_now = rounds.count_rounds(store, only), accounts.names_now(store)
    total = min(stored, (last or stored) * tallies.count_games(store, only))
    try:
        found = rounds.history(store, only, latest_first=True)
        for saved, played in rounds.read_rounds(catalog, found, damaged):
            game = played.ruleset.game
            if game.coach and done[game.name] != last:
                seats = seats_now(played, saved.id, name_now)
                wanted = {seat: yardstick_of(n) for seat, n in seats.items() if only in (None, n)}
                for seat, sheet in reviewing.judge_round(played, wanted).items():
                    reviewing.add_sheet(reviews, seats[seat], played.ruleset, saved.id, sheet)
                done[game.name] += 1
                if done.total() == total:
                    break
                progress(TITLE, done.total(), total)
        if total:
            progress(TITLE, total, total)
    except KeyboardInterrupt:
        stopped = f"Stopped after the latest {done.total():,} of {plural(total, 'round')}."
    return Found([reviews[key] for key in sorted(reviews)], stopped, damaged)


def as_json(reviews: list[Review]) -> Json:
    """Return each player's figures at each game, whatever the stakes were."""
    players: dict[tuple[str, str], Json] = {}
    for review in reviews:
        name, game, has_odds = review["name"], review["ruleset"].game.name, bool(review["kind"])
        about = {"name": name, "game": game}
        about |= {"against": review["yardstick"].against} if has_odds else {}
        player = players.setdefault((name, game), about)
        figures: Json = dict(review)
        for key in ["rounds", "decisions", "mistakes", "helped"] + ["cost"] * has_odds:
            player[key] = player.get(key, 0) + figures[key]
    return {"players": list(players.values())}


def review_page(found: Found, only: str | None, style: str) -> list[str]:
    """Return each player's review."""
    lines = [line for review in found.reviews for line in [*player_lines(review, style), ""]]
    if found.stopped:
        lines.append(found.stopped)
    elif lines:
        lines.append("To see a round again, choose History in the menu, or run: upcard replay ID")
    elif not found.damaged:
        lines.append(f"There is no saved round to review{f' for {only}' * bool(only)} yet.")
    return lines


def score(review: Review) -> str:
    """Return how many decisions were right."""
    made, helped = review["decisions"], review["helped"]
    right = made - review["mistakes"]
    said = [f"{right:,} of {plural(made, 'decision')} right ({100 * right // (made or 1)}%)."]
    unmarked = [f"Not counted: {plural(helped, 'move')} made after a hint or a warning."]
    said = said if made else ["No decision was made without help."] * bool(helped)
    return " ".join(said + unmarked * bool(helped))


def parts(review: Review) -> list[list[str]]:
    """Return where a result came from, in a game that can tell: each part, its size and sense."""
    if not (odds := coach_of(review["ruleset"]).luck):
        return []
    return [
        [part, odds.amount(review["kind"], value), meaning]
        for part, value, meaning in [
            ("The game", review["expected"], "what right play would average"),
            ("Play", review["play"], "what mistakes cost, on average"),
            ("Luck", reviewing.luck(review), "how the cards fell"),
            ("Result", review["result"], ""),
        ]
    ]


def lesson_of(review: Review, mistake: Mistake, style: str) -> Explanation:
    """Return a mistake in words."""
    _, view, move, verdict, _ = mistake.decision
    return coach_of(review["ruleset"]).explain(view, move, verdict, review["yardstick"], style)


def better_move(lesson: Explanation) -> str:
    """Return what to do instead, by how much it is better, and why."""
    by = f", by {lesson.cost} on average" if lesson.cost else ""
    return f"it is better to {lesson.better}{by}. {lesson.reason}"


def in_full(lesson: Explanation) -> str:
    """Return all that there is to say of a mistake."""
    return f"with {lesson.situation}, you chose to {lesson.made}, but {better_move(lesson)}"


def player_lines(review: Review, style: str) -> list[str]:
    """Return where a player's result came from, and their costliest mistakes."""
    coach = coach_of(review["ruleset"])
    played = f"{plural(review['rounds'], 'round')} {review['kind'] or 'of ' + coach.title}"
    lines = wrap(f"{review['name']}: {played}. {score(review)}")
    lines += wrap(coach.measure(review["yardstick"]))
    if rows := [[f"  {part}", *rest] for part, *rest in parts(review)]:
        lines += columns([["", "", ""], *rows], "<><", style)[-len(rows) :]
    lines += ["", "  Costliest mistakes:"] * bool(review["worst"])
    for each in review["worst"]:
        lines += wrap(f"  Round {each.round_id}: {in_full(lesson_of(review, each, style))}", "    ")
    return lines


def grade_lines(reviews: list[Review], warned: Mapping[str, str], style: str) -> list[str]:
    """Return the grades of a game. `warned` has a spot at which the tutor stopped each player."""
    lines: list[str] = []
    measures: dict[str, None] = {}
    for review in filter(score, reviews):
        lines += wrap(f"Grade for {review['name']}: {score(review)}", "  ")
        for mistake in review["worst"][:1]:
            lines += wrap(f"  Costliest: {in_full(lesson_of(review, mistake, style))}", "    ")
        if told := [f"{part.lower()} {size}" for part, size, _ in parts(review)]:
            lines += wrap(f"  Your {told[-1]}: {', '.join(told[:-1])}.", "    ")
        spots = [spot for spot, _ in review["spots"].most_common(1)] + [warned.get(review["name"])]
        lines += wrap(f"  To practise: {spots[0]}.", "    ") if spots[0] else []
        measures[coach_of(review["ruleset"]).measure(review["yardstick"])] = None
    lines = [line.strip() for line in lines] if style == "words" else lines
    return ["", *lines, *wrap(" ".join(measures))] if lines else []


def marks_in(played: Round, yardsticks: Mapping[int, Yardstick], style: str) -> dict[int, str]:
    """Return what a replay says of each mistake in a round, by its place among the moves."""
    if not played.ruleset.game.coach:
        return {}
    explain = coach_of(played.ruleset).explain
    return {
        place: f"Mistake{', despite help' * helped}: "
        + in_full(explain(view, move, verdict, sheet.yardstick, style))
        for sheet in reviewing.judge_round(played, yardsticks, with_luck=False).values()
        for place, view, move, verdict, helped in sheet.decisions
        if verdict.better
    }
