"""A learner on a game's course: what they have chosen, and which of its steps they have done."""

import math
from contextlib import suppress
from typing import TypedDict

from upcard.core.display import Yardstick
from upcard.core.errors import Refusal
from upcard.core.game import Catalog, RuleSet
from upcard.core.page import Page, Paragraph
from upcard.core.study import Course, Exam, Goal, Lesson, Step
from upcard.engine.rulesets import label, load_rules
from upcard.learn.drills import drill_label
from upcard.learn.problems import Learner, enrolled, study_of
from upcard.store import accounts, choices, learning
from upcard.store.database import open_store


class Pupil(TypedDict):
    """Who is learning what, during one visit to the coach."""

    name: str
    saves: bool  # Their answers and choices are stored.
    is_known: bool  # The saved data has had this name, so it must not be made anew.
    is_nameless: bool  # They are to be asked their name before their first answer is stored.
    ruleset: RuleSet
    yardstick: Yardstick
    noted: dict[str, str]  # The steps done and the best scores of this visit, stored or not.
    unsaved: list[tuple[str, learning.Answer]]  # If none is stored, each answer with its game.


def pupil_called(name: str, saves: bool, ruleset: RuleSet) -> Pupil:
    """Return a pupil, with the yardstick that they chose."""
    store = open_store(create=False) if saves else None
    return Pupil(
        name=name,
        saves=saves,
        is_known=accounts.is_known(store, name) if store else False,
        is_nameless=False,
        ruleset=ruleset,
        yardstick=choices.read_yardstick(store, name) if store else Yardstick(),
        noted={},
        unsaved=[],
    )


def rules_chosen(name: str, saves: bool, catalog: Catalog, usual: RuleSet) -> RuleSet:
    """Return the rules that somebody chose to learn a game by, or else its usual ones."""
    game = usual.game.name
    if saves:
        rules = choices.read_choice(open_store(create=False), name, choices.rules_choice(game))
        with suppress(Refusal):
            return load_rules(catalog, game, rules or usual.base)
    return usual


def learner_of(pupil: Pupil) -> Learner:
    """Return a pupil with the place for their answers, unless they were renamed or removed."""
    if not pupil["saves"]:
        return Learner(pupil["name"], None, pupil["unsaved"])
    store = open_store()
    if pupil["is_known"]:
        accounts.check_still_known(store, pupil["name"])
        return Learner(pupil["name"], store)
    pupil["is_known"] = True
    pupil["is_nameless"] = False
    return enrolled(pupil["name"], store)


def remember_rules(pupil: Pupil) -> None:
    """Store a pupil, their game and their rules, for the next visit."""
    if store := learner_of(pupil).store:
        choice = choices.rules_choice(pupil["ruleset"].game.name)
        choices.save_choice(store, pupil["name"], choice, label(pupil["ruleset"]))
        choices.save_choice(store, pupil["name"], choices.GAME_CHOICE, pupil["ruleset"].game.name)


def remember_next(pupil: Pupil, step: Step[RuleSet] | None) -> None:
    """Store the title of a known pupil's next step, for the top menu to show."""
    if not pupil["saves"] or not pupil["is_known"]:
        return
    title = step.title if step else "None: the course is finished."
    store = open_store(create=False)
    if choices.read_choice(store, pupil["name"], choices.NEXT_STEP) != title:
        choices.save_choice(store, pupil["name"], choices.NEXT_STEP, title)


def set_yardstick(pupil: Pupil, yardstick: Yardstick) -> None:
    """Change what a pupil's moves are measured against, and store it."""
    pupil["yardstick"] = yardstick
    if store := learner_of(pupil).store:
        choices.save_yardstick(store, pupil["name"], yardstick)


def course_of(pupil: Pupil) -> Course[RuleSet]:
    """Return the course for a pupil's rules."""
    return study_of(pupil["ruleset"]).course(pupil["ruleset"])


def note(pupil: Pupil, subject: str, value: str) -> None:
    """Keep something about a pupil's game, for this visit and if possible for good."""
    choice = f"{pupil['ruleset'].game.name} {subject}"
    if store := learner_of(pupil).store:
        choices.save_choice(store, pupil["name"], choice, value)
    pupil["noted"][choice] = value


def recall(pupil: Pupil, subject: str) -> str:
    """Return what was noted about a pupil's game, or "" if nothing was."""
    choice = f"{pupil['ruleset'].game.name} {subject}"
    if pupil["saves"]:
        return choices.read_choice(open_store(create=False), pupil["name"], choice)
    return pupil["noted"].get(choice, "")


def note_done(pupil: Pupil, step: Step[RuleSet]) -> None:
    """Count a step as done, whatever marks may follow."""
    note(pupil, f"done {step.name}", "yes")


def marks_for(pupil: Pupil, step: Step[RuleSet]) -> list[bool]:
    """Return whether each mark of a step's kind was right, the oldest first."""
    game = pupil["ruleset"].game.name
    if not pupil["saves"]:
        own = [answer for of_game, answer in pupil["unsaved"] if of_game == game]
        return [answer.is_right for answer in own if answer.kind == step.name]
    stored = learning.read_marks(open_store(create=False), pupil["name"], game, step.name)
    return [is_right for _, is_right in stored]


def is_done(pupil: Pupil, step: Step[RuleSet]) -> bool:
    """Return whether a step is done. If marks show that, it is noted, since old marks drop out."""
    if recall(pupil, f"done {step.name}"):
        return True
    marks = marks_for(pupil, step)
    # In format 2, a step that is no practice has one mark under its name once it is done.
    right, among = (step.right, step.among) if isinstance(step, Goal) else (1, 1)
    if any(sum(marks[start : start + among]) >= right for start in range(len(marks))):
        note_done(pupil, step)
        return True
    return False


def next_step(pupil: Pupil, after: str = "") -> Step[RuleSet] | None:
    """Return the first step that is not done, of all of them or of those after a named one."""
    steps = course_of(pupil).steps
    start = [step.name for step in steps].index(after) + 1 if after else 0
    return next((step for step in steps[start:] if not is_done(pupil, step)), None)


def best_subject(pupil: Pupil, exam: Exam[RuleSet]) -> str:
    """Return what a best score is noted under. Scores under other rules do not compare."""
    return f"best {exam.name} {drill_label(pupil['ruleset'])}"


def best_score(pupil: Pupil, exam: Exam[RuleSet]) -> float | None:
    """Return a pupil's best score at a test, if they have a sound one."""
    with suppress(ValueError):
        best = float(recall(pupil, best_subject(pupil, exam)))
        return best if math.isfinite(best) else None
    return None


def note_score(pupil: Pupil, exam: Exam[RuleSet], score: float) -> None:
    """Count a test as done, and keep its score if it is the best."""
    best = best_score(pupil, exam)
    if best is None or score > best:
        note(pupil, best_subject(pupil, exam), str(score))
    note_done(pupil, exam)


def standing(pupil: Pupil) -> Page:
    """Return how far along a pupil is, and what their play is worth."""
    course = course_of(pupil)
    done = [step for step in course.steps if is_done(pupil, step)]
    sentences = [f"Steps done: {len(done)} of {len(course.steps)}."]
    scores = [best_score(pupil, step) for step in done if isinstance(step, Exam)]
    if tested := [score for score in scores if score is not None]:
        sentences.append(f"By your best test, your play {course.worth(tested[-1])}.")
    elif (gain := gain_so_far(pupil, course)) is not None:
        sentences.append(f"With your lessons so far, your play {course.worth(gain)}.")
    elif course.start:
        sentences.append(f"A beginner's play {course.worth(course.start())}.")
    return [Paragraph(" ".join(sentences))]


def gain_so_far(pupil: Pupil, course: Course[RuleSet]) -> float | None:
    """Return the gain of the lessons up to the first that is not done, since they add up."""
    gain = None
    for step in course.steps:
        if isinstance(step, Lesson) and step.gain:
            if not is_done(pupil, step):
                break
            gain = step.gain
    return gain() if gain else None
