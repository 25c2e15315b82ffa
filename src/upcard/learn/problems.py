"""The one loop that puts problems to a learner and marks each answer at once."""

import random
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypedDict

from upcard.core.display import Yardstick
from upcard.core.front import Entry, Front, Menu, choose, giving
from upcard.core.game import AnyView, Catalog, RuleSet
from upcard.core.page import Page, Paragraph
from upcard.core.questions import read_move, tidy
from upcard.core.study import Mark, Problem, Setting, Slide, Study
from upcard.store import learning
from upcard.store.database import Store


class Learner(NamedTuple):
    """Who answers, and where their answers are kept, if anywhere."""

    name: str
    store: Store | None


class Sitting(TypedDict):
    """How some problems are going."""

    front: Front
    keep: Callable[[str, Mark], None]  # It is told of each move and its mark, so as to store them.
    marks: list[Mark]
    unread: Page  # What is yet to be shown, such as the verdict on the last answer.


def enrolled(name: str, store: Store | None) -> Learner:
    """Return a learner, who is a known player from here on, as if they had sat down at a table.

    So if the name is unknown at a later answer, they have been renamed or removed.
    """
    if store:
        learning.enrol(store, name)
    return Learner(name, store)


def study_of(ruleset: RuleSet) -> Study[RuleSet, AnyView]:
    """Return the study of a game that has one."""
    assert ruleset.game.study
    return ruleset.game.study()


def usual_rulesets(catalog: Catalog) -> list[RuleSet]:
    """Return the rules that are usually learnt, for each game that has a study."""
    found = []
    for load in catalog.values():
        game = load()
        if game.study:
            base = game.study().usual_rules
            found.append(RuleSet(game, base, game.bases[base].rules))
    return found


def setting_for(
    front: Front, ruleset: RuleSet, yardstick: Yardstick, seed: int | None = None
) -> Setting[RuleSet]:
    """Return what a game needs to know, to make problems and pages for a screen."""
    has_pictures = front.flash is not None
    rng = random.Random(seed)
    return Setting(ruleset, yardstick, rng, front.style, has_pictures, front.progress)


def put_problems(
    sitting: Sitting, title: Callable[[], str], problems: Iterable[Problem | Slide]
) -> bool:
    """Put some problems, and any that they lead on to. Return False if the learner stops."""
    for each in problems:
        if isinstance(each, Slide):
            if not show_slide(sitting, title(), each):
                return False
            continue
        problem: Problem | None = each
        while problem:
            answer = ask(sitting["front"], title(), sitting["unread"], problem)
            sitting["unread"] = []
            if answer is None:
                return False
            move, mark = answer
            sitting["keep"](move, mark)
            note_mark(sitting, mark)
            problem = mark.then
    return True


def note_mark(sitting: Sitting, mark: Mark) -> None:
    """Count a mark, and have its verdict shown next."""
    sitting["marks"].append(mark)
    sitting["unread"] = mark.said


def show_slide(sitting: Sitting, title: str, slide: Slide) -> bool:
    """Show a slide. Return False if the learner stops."""
    front = sitting["front"]
    if slide.seconds and front.flash:
        return front.flash(slide.title, slide.page, slide.seconds)
    front.show(title, [*sitting["unread"], *slide.page])
    sitting["unread"] = []
    return True


def ask(front: Front, title: str, unread: Page, problem: Problem) -> tuple[str, Mark] | None:
    """Ask one problem. Return the move and its mark, or None if the learner stops."""
    question = problem.question

    def marked(typed: str) -> tuple[str, Mark]:
        move = read_move(question, tidy(typed))
        return move, problem.mark(move)

    if question.field:
        page = [*unread, *problem.position]
        answer: tuple[str, Mark] | None = front.ask(title, page, question.prompt, "", marked)
        return answer
    above = [*problem.position, Paragraph(question.prompt)]
    if unread:
        above = [*unread, "", *above]
    entries = [
        Entry(choice.key, choice.label, "", giving(choice.move), choice.words, choice.offered)
        for choice in question.choices
    ]
    move = choose(front, Menu(title, entries, above, kind="question"))
    return None if move is None else (move, problem.mark(move))
