"""The coach's settings: who is learning, which game, by which rules and against what."""

from functools import partial

from upcard.core.front import Entry, Front, Menu, choose, giving
from upcard.core.game import RuleSet
from upcard.core.names import check_new_name, clean_name
from upcard.core.page import Paragraph
from upcard.core.study import Yardsticks
from upcard.core.words import listed
from upcard.engine.rulesets import load_rules
from upcard.learn import course
from upcard.learn.course import Pupil
from upcard.learn.judging import coach_of
from upcard.learn.problems import study_of, usual_rulesets
from upcard.menus import seating
from upcard.menus.visit import Visit
from upcard.store import accounts
from upcard.store.database import open_store


def other_games(visit: Visit, pupil: Pupil) -> list[str]:
    """Return the titles of the games that a pupil could learn instead."""
    game = pupil["ruleset"].game.name
    return [
        coach_of(each).title for each in usual_rulesets(visit.catalog) if each.game.name != game
    ]


def offer_settings(visit: Visit, pupil: Pupil) -> None:
    """Offer the settings once."""
    act = partial(choose_rules, visit, pupil)
    entries = [Entry("r", "Other rules", "learn the game as you play it", act)]
    if others := other_games(visit, pupil):
        act = partial(change_game, visit, pupil)
        entries.append(Entry("g", "Other game", f"learn {listed(others)}", act))
    if yardsticks := study_of(pupil["ruleset"]).yardsticks:
        act = partial(choose_yardstick, visit, pupil, yardsticks)
        entries.append(Entry("y", "Yardstick", "what your moves are measured against", act))
    entries.append(Entry("w", "Player", "who is learning", partial(change_pupil, visit, pupil)))
    choose(visit.front, Menu("Settings", entries))


def ask_name(front: Front, default: str) -> str | None:
    """Return a newcomer's name, or None if they back out."""

    def read(typed: str) -> str:
        name = clean_name(typed)
        check_new_name(name)
        return name

    why = Paragraph("The coach keeps your place in the course under your name.")
    name: str | None = front.ask("Welcome", [why], "What is your name?", default, read)
    return name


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
        pupil["ruleset"] = course.rules_chosen(pupil["name"], visit.save, visit.catalog, usual)
        course.remember_rules(pupil)


def change_pupil(visit: Visit, pupil: Pupil) -> None:
    """Ask who is learning, and remember it."""
    if name := choose_player(visit, "Who is learning?", pupil["ruleset"]):
        game = pupil["ruleset"].game.name
        usual = load_rules(visit.catalog, game, study_of(pupil["ruleset"]).usual_rules)
        ruleset = course.rules_chosen(name, visit.save, visit.catalog, usual)
        other = course.pupil_called(name, visit.save, ruleset)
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
