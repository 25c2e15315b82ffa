"""The coach's menu and the daily, made from a game's Study. It is imported only when chosen."""

import datetime
from functools import partial

from upcard.core.errors import Refusal
from upcard.core.front import Entry, Menu, choose, giving, run_menu
from upcard.core.game import RuleSet
from upcard.core.page import Paragraph
from upcard.core.study import (
    Drill,
    Exam,
    Goal,
    Lesson,
    Lookup,
    Play,
    Reference,
    Section,
    Series,
    Setting,
    Step,
    Topic,
    Yardsticks,
)
from upcard.core.words import listed
from upcard.engine.rule_pages import in_words
from upcard.engine.rulesets import load_rules
from upcard.engine.table import new_table
from upcard.learn import course, drills, progress, review
from upcard.learn.course import Pupil, learner_of
from upcard.learn.daily import play_daily
from upcard.learn.judging import coach_of
from upcard.learn.problems import enrolled, setting_for, study_of, usual_rulesets
from upcard.learn.review_pages import review_page
from upcard.learn.tutor import new_tuition
from upcard.menus import seating
from upcard.menus.visit import Visit, first_person, sit_down
from upcard.store import accounts, choices, games
from upcard.store.database import left_out, open_store
from upcard.store.session import new_session


def run_daily(visit: Visit) -> None:
    """Play today's deals of a game that the player chooses."""
    ruleset = choose_game(visit, "Which daily?")
    if ruleset and (name := choose_player(visit, "Who plays the daily?", ruleset)):
        learner = enrolled(name, open_store() if visit.save else None)
        play_daily(visit.front, ruleset, learner, datetime.date.today())


def choose_game(visit: Visit, title: str) -> RuleSet | None:
    """Return the usual rules of a game with a study, after asking which if there are several."""
    rulesets = usual_rulesets(visit.catalog)
    if len(rulesets) == 1:
        return rulesets[0]
    entries = [
        Entry(str(number), coach_of(each).title, "", giving(each))
        for number, each in enumerate(rulesets, start=1)
    ]
    return choose(visit.front, Menu(title, entries))


def choose_player(visit: Visit, title: str, ruleset: RuleSet) -> str:
    """Return a known player or a new name, or "" if nobody is chosen."""
    known = accounts.known_names(open_store(create=False)) if visit.save else []
    seats = seating.choose_seats(visit.front, title, ruleset.game, known, [], may_empty=False)
    return seats[0].name if seats else ""


def run_coach(visit: Visit) -> None:
    """Offer the course and the rest, for the game that a learner chose, or else the last played."""
    usual = {each.game.name: each for each in usual_rulesets(visit.catalog)}
    ruleset = next(iter(usual.values()))
    if visit.last:
        ruleset = usual.get(visit.last["ruleset"].game.name, ruleset)
    name = latest_learner(visit, list(usual))
    if visit.save:
        game = choices.read_choice(open_store(create=False), name, course.GAME_CHOICE)
        ruleset = usual.get(game, ruleset)
    run_menu(visit.front, partial(coach_menu, visit, pupil_at(visit, name, ruleset)))


def pupil_at(visit: Visit, name: str, usual: RuleSet) -> Pupil:
    """Return a pupil at one game, with the rules that they chose, or else the last game's."""
    ruleset = usual
    if visit.last and visit.last["ruleset"].game.name == usual.game.name:
        ruleset = visit.last["ruleset"]
    return course.pupil_called(name, visit.save, visit.catalog, ruleset)


def latest_learner(visit: Visit, taught: list[str]) -> str:
    """Return the first player of the last game, unless somebody has set up the coach since."""
    if not visit.save:
        return first_person(visit.last)
    store = open_store(create=False)
    last = games.newest_game(store, visit.catalog, [])
    for choice in [course.GAME_CHOICE, *map(choices.rules_choice, taught)]:
        if name := choices.last_to_choose(store, choice, last.played_at if last else 0):
            return name
    return first_person(visit.last)


def coach_menu(visit: Visit, pupil: Pupil) -> Menu[None]:
    """Return the steps of the course, the pupil's records, the references and the settings."""
    ruleset = pupil["ruleset"]
    study = study_of(ruleset)
    entries: list[Entry[None]] = []
    if visit.save:  # The latest rounds count toward the steps.
        progress.catch_up(open_store(create=False), visit.catalog, visit.front.progress)
    for number, (title, step) in enumerate(course.titled_steps(pupil), start=1):
        words = (*step.words, step.title.lower()) if isinstance(step, Goal) else ()
        about = step.rule if isinstance(step, Lesson) else step.about
        act = partial(take_step, visit, pupil, step)
        entries.append(Entry(str(number), title, about, act, words))
    if visit.save:
        act = partial(show_progress, visit, pupil)
        entries.append(
            Entry("p", "Progress", "your accuracy, and how well you know the moves", act)
        )
        act = partial(show_review, visit, pupil)
        entries.append(Entry("v", "Review", "your costliest mistakes", act))
    entries += [topic_entry(visit, pupil, ruleset, topic) for topic in study.references]
    act = partial(choose_rules, visit, pupil)
    entries.append(Entry("r", "Other rules", "learn the game as you play it", act))
    if len(usual_rulesets(visit.catalog)) > 1:
        act = partial(change_game, visit, pupil)
        others = [coach_of(each).title for each in usual_rulesets(visit.catalog)]
        others.remove(coach_of(ruleset).title)
        entries.append(Entry("g", "Other game", f"learn {listed(others)}", act))
    if study.yardsticks:
        act = partial(choose_yardstick, visit, pupil, study.yardsticks)
        entries.append(Entry("y", "Yardstick", "what your moves are measured against", act))
    entries.append(Entry("w", "Player", "who is learning", partial(change_pupil, visit, pupil)))
    above = Paragraph(f"For {pupil['name']}. {in_words(ruleset)}")
    return Menu(f"Learn {coach_of(ruleset).title}", entries, [above])


def take_step(visit: Visit, pupil: Pupil, step: Step[RuleSet]) -> None:
    """Open a step of the course."""
    if isinstance(step, Exam):
        raise Refusal("This menu cannot give a test.")
    opens = step.opens if isinstance(step, Goal) else step
    open_topic(visit, pupil, pupil["ruleset"], Topic("", step.title, "", opens))
    if isinstance(opens, Reference):
        course.note_reading(pupil, step)


def topic_entry(visit: Visit, pupil: Pupil, ruleset: RuleSet, topic: Topic[RuleSet]) -> Entry[None]:
    """Return a topic as a line of a menu."""
    act = partial(open_topic, visit, pupil, ruleset, topic)
    return Entry(topic.key, topic.title, topic.about, act, topic.words)


def open_topic(visit: Visit, pupil: Pupil, ruleset: RuleSet, topic: Topic[RuleSet]) -> None:
    """Do what a topic stands for, under some rules."""
    front = visit.front
    setting = setting_for(front, ruleset, pupil["yardstick"])
    match topic.opens:
        case Reference(page):
            front.show(topic.title, page(setting))
        case Lookup(question, page_for):
            if found := front.ask(topic.title, [], question, "", partial(page_for, setting)):
                front.show(topic.title, found)
        case Drill() | Series() as drill:
            start_drill(visit, pupil, setting, drill)
        case Lesson() as lesson:
            front.show(lesson.title, lesson.page(setting))
            series = Series(lesson.title, "lesson", lambda each: iter(lesson.problems(each)))
            drills.run_drill(front, learner_of(pupil), setting, series, lesson.among)
        case Play() as play:
            play_with_tutor(visit, pupil, setting, play)
        case Section() as section:
            open_section(visit, pupil, ruleset, topic.title, section)


def start_drill(
    visit: Visit, pupil: Pupil, setting: Setting[RuleSet], drill: Drill[RuleSet] | Series[RuleSet]
) -> None:
    """Run a drill, after asking for its pace if it has one and the screen has a clock."""
    front = visit.front
    learner = learner_of(pupil)
    if isinstance(drill, Series) and drill.pace and front.flash:
        title, question, read, default = drill.pace
        pace = front.ask(title, [], question, default, read)
        if pace is None:
            return
        setting = setting._replace(pace=pace)
    drills.run_drill(front, learner, setting, drill)


def play_with_tutor(
    visit: Visit, pupil: Pupil, setting: Setting[RuleSet], play: Play[RuleSet]
) -> None:
    """Play a real game with the tutor."""
    table = new_table(setting.ruleset, [pupil["name"]], list(play.opponents))
    session = new_session(table, learner_of(pupil).store)
    quiz = drills.table_quiz(visit.front, setting.ruleset) if play.with_quiz else None
    session["notices"].append("The tutor is on: it questions a costly move once.")
    session["notices"] += play.notices(setting)
    sit_down(visit, session, new_tuition(True, pupil["yardstick"]._asdict(), quiz))


def open_section(
    visit: Visit, pupil: Pupil, ruleset: RuleSet, title: str, section: Section[RuleSet]
) -> None:
    """Offer the topics of a section. Rules that it does not suit give way to the usual ones."""
    if not section.suits(ruleset):
        ruleset = load_rules(visit.catalog, ruleset.game.name, study_of(ruleset).usual_rules)
    entries = [topic_entry(visit, pupil, ruleset, topic) for topic in section.topics]
    above = section.above(setting_for(visit.front, ruleset, pupil["yardstick"]))
    menu = Menu(title, entries, above)
    if section.stays_open:
        run_menu(visit.front, giving(menu))
    else:
        choose(visit.front, menu)


def show_progress(visit: Visit, pupil: Pupil) -> None:
    """Show a pupil's accuracy, and how well they know each spot."""
    name = pupil["name"]
    store = open_store(create=False)
    rules = drills.drill_label(pupil["ruleset"])
    known = progress.progress_page(store, visit.catalog, name, True, visit.front.style, rules)
    nothing = Paragraph(f"{name} has made no decision yet, in a game or in a drill.")
    visit.front.show("Progress", known[1:] or [nothing])


def show_review(visit: Visit, pupil: Pupil) -> None:
    """Show the review of a pupil's saved rounds."""
    name = pupil["name"]
    store = open_store(create=False)
    found = review.review_saved(store, visit.catalog, name, None, {}, visit.front.progress)
    damage = [Paragraph(left_out(store, "round", found.damaged))] if found.damaged else []
    visit.front.show("Review", [*review_page(found, name, visit.front.style), *damage])


def choose_rules(visit: Visit, pupil: Pupil) -> None:
    """Ask which rules a pupil wants to learn, and remember them."""
    game = pupil["ruleset"].game
    shorthand = study_of(pupil["ruleset"]).shorthand
    others = f"a rule file, or such as {shorthand}" if shorthand else "or a rule file"
    question = f"Which rules: {', '.join(game.bases)}, {others}?"
    read = partial(load_rules, visit.catalog, game.name)
    if chosen := visit.front.ask("Other rules", [], question, "", read):
        pupil["ruleset"] = chosen
        course.remember_rules(pupil)


def change_game(visit: Visit, pupil: Pupil) -> None:
    """Ask which game a pupil wants to learn, and remember it."""
    if usual := choose_game(visit, "Which game?"):
        pupil["ruleset"] = pupil_at(visit, pupil["name"], usual)["ruleset"]
        course.remember_rules(pupil)


def change_pupil(visit: Visit, pupil: Pupil) -> None:
    """Ask who is learning, and remember it."""
    if name := choose_player(visit, "Who is learning?", pupil["ruleset"]):
        other = course.pupil_called(name, visit.save, visit.catalog, pupil["ruleset"])
        course.remember_rules(other)
        pupil.update(other)


def choose_yardstick(visit: Visit, pupil: Pupil, yardsticks: Yardsticks) -> None:
    """Ask what a pupil's moves are measured against, and remember it."""
    own = pupil["yardstick"]

    def measure_against(against: str) -> None:
        course.set_yardstick(pupil, own._replace(against=against))

    def ask_system() -> None:
        title, question, read, _ = yardsticks.system
        if system := visit.front.ask(title, [], question, own.system, read):
            course.set_yardstick(pupil, own._replace(system=system))

    entries = [
        Entry(choice.key, choice.label, choice.help, partial(measure_against, choice.move))
        for choice in yardsticks.choices
    ]
    entries.append(Entry("s", "System", "how you count", ask_system))
    now = f"The tutor, your grades and your review use: {own.against}. You count by {own.system}."
    choose(visit.front, Menu("Yardstick", entries, [Paragraph(now)]))
