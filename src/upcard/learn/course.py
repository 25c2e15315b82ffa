"""A learner on a game's course: what they have chosen, and which of its steps they have done."""

from contextlib import suppress
from typing import TypedDict

from upcard.core.display import Yardstick
from upcard.core.errors import Refusal
from upcard.core.game import Catalog, RuleSet
from upcard.core.study import Goal, Step
from upcard.engine.rulesets import label, load_rules
from upcard.learn.drills import keep_answer
from upcard.learn.problems import Learner, enrolled, study_of
from upcard.store import accounts, choices, learning
from upcard.store.database import open_store

GAME_CHOICE = "game to learn"


class Pupil(TypedDict):
    """Who is learning what, during one visit to the coach."""

    name: str
    saves: bool  # Their answers and choices are stored.
    is_known: bool  # The saved data has had this name, so it must not be made anew.
    ruleset: RuleSet
    yardstick: Yardstick
    read: set[str]  # The kinds of the steps that were read on this visit.


def pupil_called(name: str, saves: bool, catalog: Catalog, ruleset: RuleSet) -> Pupil:
    """Return a pupil, with their yardstick and any other rules that they chose for this game."""
    pupil = Pupil(
        name=name, saves=saves, is_known=False, ruleset=ruleset, yardstick=Yardstick(), read=set()
    )
    if saves:
        store = open_store(create=False)
        game = ruleset.game.name
        pupil["is_known"] = accounts.is_known(store, name)
        pupil["yardstick"] = choices.read_yardstick(store, name)
        if rules := choices.read_choice(store, name, choices.rules_choice(game)):
            with suppress(Refusal):
                pupil["ruleset"] = load_rules(catalog, game, rules)
    return pupil


def learner_of(pupil: Pupil) -> Learner:
    """Return a pupil with the place for their answers, unless they were renamed or removed."""
    store = open_store() if pupil["saves"] else None
    if store and pupil["is_known"]:
        accounts.check_still_known(store, pupil["name"])
        return Learner(pupil["name"], store)
    pupil["is_known"] = True
    return enrolled(pupil["name"], store)


def remember_rules(pupil: Pupil) -> None:
    """Store a pupil, their game and their rules, for the next visit."""
    if store := learner_of(pupil).store:
        choice = choices.rules_choice(pupil["ruleset"].game.name)
        choices.save_choice(store, pupil["name"], choice, label(pupil["ruleset"]))
        choices.save_choice(store, pupil["name"], GAME_CHOICE, pupil["ruleset"].game.name)


def set_yardstick(pupil: Pupil, yardstick: Yardstick) -> None:
    """Change what a pupil's moves are measured against, and store it."""
    pupil["yardstick"] = yardstick
    if store := learner_of(pupil).store:
        choices.save_yardstick(store, pupil["name"], yardstick)


def note_reading(pupil: Pupil, step: Step[RuleSet]) -> None:
    """Count a step as done, since its page has been read."""
    if step.name not in pupil["read"]:
        pupil["read"].add(step.name)
        keep_answer(learner_of(pupil), pupil["ruleset"], learning.Answer(step.name, True))


def is_done(pupil: Pupil, step: Step[RuleSet]) -> bool:
    """Return whether a pupil's latest marks are good enough for a step."""
    if step.name in pupil["read"]:
        return True
    if not pupil["saves"]:
        return False
    game = pupil["ruleset"].game.name
    marks = learning.read_marks(open_store(create=False), pupil["name"], game, step.name)
    if not isinstance(step, Goal):
        return bool(marks)
    return sum(is_right for _, is_right in marks[-step.among :]) >= step.right


def titled_steps(pupil: Pupil) -> list[tuple[str, Step[RuleSet]]]:
    """Return each step after its title, which says if it is done or is the next to take."""
    titled = []
    is_next = True
    for step in study_of(pupil["ruleset"]).course(pupil["ruleset"]).steps:
        title = step.title
        if is_done(pupil, step):
            title += " (done)"
        elif is_next:
            title += " (next)"
            is_next = False
        titled.append((title, step))
    return titled
