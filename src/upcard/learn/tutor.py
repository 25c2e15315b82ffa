"""Learning at the table, in either screen: the tutor's warnings, and the grade at the end."""

import functools
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from upcard.core.display import Yardstick
from upcard.core.errors import Refusal
from upcard.core.game import NOBODY
from upcard.engine import table as tables
from upcard.engine.record import Round
from upcard.engine.table import Turn, Watcher
from upcard.store import drills, rounds
from upcard.store import session as sessions
from upcard.store.database import reading, writing
from upcard.store.session import Session

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_GRADED = 500  # Of the rounds that a resumed game had played before.
GRADING = "Grading the last rounds"
LOOK_EVERY = 0.25  # Seconds between reports of how the grading goes.


def yardstick_of(session: Session, seat: int) -> Yardstick:
    """Return what a seat's player is measured against: their own choice, unless options differ."""
    own = Yardstick()
    if store := session["store"]:
        with reading(store):
            own = drills.read_yardstick(store, tables.names(session["table"])[seat])
    return own._replace(**session["tuition"]["chosen"])


def switch_tutor(session: Session) -> list[str]:
    """Turn the tutor on or off, and return what to say of it."""
    if not tables.game_of(session["table"]).coach:
        return ["This game has no tutor."]
    is_on = session["tuition"]["tutor"] = not session["tuition"]["tutor"]
    return ["The tutor is on: it questions a costly move once." if is_on else "The tutor is off."]


def advance(session: Session, move: str, style: str, watch: Watcher | None = None) -> Turn:
    """Make a move, unless the tutor questions it. That is a Refusal, which costs nothing."""
    table, tuition = session["table"], session["tuition"]
    here = (table["round"], len(table["moves"]))
    if tuition["tutor"] and tables.actor(table) != NOBODY and tuition["warned_at"] != here:
        if warning := objection(session, move, style):
            tuition["warned_at"], table["hinted"] = here, True
            raise Refusal(warning)
    elif move == "again" and table["round"] and tuition["quiz"]:
        tuition["quiz"](session)
    turn = sessions.advance(session, move, watch)
    if turn.record and tables.game_of(table).coach:
        start_judging(session, Round(table["ruleset"], turn.record))
    return turn


def objection(session: Session, move: str, style: str) -> str:
    """Return why the tutor questions a move, or "". The spot then comes back as a drill."""
    from upcard.learn import review
    from upcard.learn.judging import coach_of

    table, store = session["table"], session["store"]
    seat, coach = tables.actor(table), coach_of(table["ruleset"])
    view, yardstick = tables.view(table, seat), yardstick_of(session, seat)
    verdict = coach.judge(view, move, yardstick)
    if not verdict or not verdict.is_costly:
        return ""
    session["tuition"]["warnings"][seat] = verdict.spot
    if store and coach.study:
        with writing(store):
            rules = review.drill_label(table["ruleset"])
            drills.note_answer(store, tables.names(table)[seat], rules, verdict.spot, False)
    lesson = coach.explain(view, move, verdict, yardstick, style)
    return f"Tutor: {review.better_move(lesson)} To go ahead anyway, answer the same again."


@functools.cache
def background() -> "Executor":
    """Return the thread that judges rounds while the players think, so that no grade is awaited."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(max_workers=1)


def start_judging(session: Session, latest: Round) -> None:
    """Have a finished round judged. With the first comes all that the game had played before."""
    table, store, judged = session["table"], session["store"], session["tuition"]["judged"]
    found = [latest]
    if store and not judged and table["round"] > 1:
        game = tables.game_of(table)
        with reading(store):
            saved = rounds.rounds_of(store, session["game_id"], min(table["round"], MOST_GRADED))
        found = [each for _, each in rounds.read_rounds({game.name: lambda: game}, saved, [])]
    seats = {seat: yardstick_of(session, seat) for seat in range(len(tables.everybody(table)))}
    # What is finished is dropped, so that a long game takes no more memory than a short one.
    judged[:] = [each for each in judged if not each.done() or each.exception()]
    judged += [background().submit(count_round, session, played, seats) for played in found]


def count_round(session: Session, played: Round, yardsticks: dict[int, Yardstick]) -> None:
    """Judge a round, and add it to the players' reviews. Only the background thread calls it."""
    from upcard.learn.judging import add_sheet, judge_round

    names = tables.names(session["table"])
    with suppress(Refusal):  # The coach may not know one of the rules.
        for seat, sheet in judge_round(played, yardsticks).items():
            add_sheet(session["tuition"]["reviews"], names[seat], played.ruleset, 0, sheet)


def await_grade(session: Session, progress: Callable[[str, int, int], None]) -> None:
    """Wait for the rounds that are not yet judged, and show progress. Ctrl-C gives them up."""
    pending = [judged for judged in session["tuition"]["judged"] if not judged.done()]
    if not pending:
        return
    from concurrent.futures import wait

    with suppress(KeyboardInterrupt, EOFError):
        while left := wait(pending, LOOK_EVERY).not_done:
            progress(GRADING, len(pending) - len(left), len(pending))
    stop_judging(session)
    with suppress(KeyboardInterrupt, EOFError):
        progress(GRADING, len(pending), len(pending))  # In line mode, this wipes the line.


def grade(session: Session, style: str) -> list[str]:
    """Return each person's grade for the game so far, if any. `await_grade` comes first."""
    table, tuition = session["table"], session["tuition"]
    if not tuition["judged"]:
        return []
    if any(judged.cancelled() or not judged.done() for judged in tuition["judged"]):
        later = " To see your mistakes later, run: upcard review" if session["store"] else ""
        return [f"The grade was skipped.{later}"]
    from upcard.learn.review import grade_lines

    for judged in tuition["judged"]:
        judged.result()
    warned = {tables.names(table)[seat]: spot for seat, spot in tuition["warnings"].items()}
    return grade_lines(list(tuition["reviews"].values()), warned, style)


def stop_judging(session: Session) -> None:
    """Give up the rounds that are not yet judged, which the program would wait for at its end."""
    for judged in session["tuition"]["judged"]:
        judged.cancel()
