"""The coach's part of the menu. It loads NumPy, so it is imported only when it is chosen."""

import datetime
import random
from contextlib import suppress
from functools import partial
from typing import TypedDict

from upcard.blackjack.coach import count_drills, lookup, path, quiz
from upcard.blackjack.coach.daily import play_daily
from upcard.blackjack.coach.quiz import Learner
from upcard.blackjack.coach.train import drill_moves
from upcard.blackjack.counting.systems import read_system, stored_system
from upcard.blackjack.round.keys import BASES
from upcard.blackjack.round.rules import rules_of
from upcard.core.display import Yardstick
from upcard.core.errors import Refusal
from upcard.core.game import RuleSet
from upcard.engine.rule_pages import in_words
from upcard.engine.rulesets import label, load_rules
from upcard.engine.table import new_table
from upcard.learn import progress
from upcard.learn.tutor import new_tuition
from upcard.menus import seating
from upcard.menus.visit import Visit, first_person, sit_down
from upcard.store import accounts, choices, games
from upcard.store.database import Store, open_store
from upcard.store.session import new_session
from upcard.text.widths import wrap
from upcard.ui.front import Option, pick_key

RULES_CHOICE = choices.rules_choice("blackjack")
OTHERS = [
    Option("p", "Progress", "your accuracy, and the cells that you know"),
    Option("v", "Review", "your costliest mistakes, and your luck"),
    Option("o", "Odds", "the value of each move on one hand"),
    Option("e", "Edge", "what a round wins or loses on average"),
    Option("r", "Other rules", "such as your casino's"),
    Option("y", "Yardstick", "what your moves are measured against"),
    Option("w", "Player", "who is learning"),
]
KINDS = [
    Option("a", "All hands", "those that you miss come back sooner"),
    Option("h", "Hard hands", words=("hard",)),
    Option("s", "Soft hands", "with an ace that can count 11", ("soft",)),
    Option("p", "Pairs"),
]
COUNTING = [
    Option("c", "The count", "six cards at a time"),
    Option("s", "A shoe", "cards at a pace, the decks left, the true count and the bet"),
    Option("i", "Index plays", "when the count changes the chart's move"),
    Option("t", "At the table", "play, and be asked the count now and then"),
    Option("l", "The indices", "the list of index plays"),
    Option("b", "Bankroll", "how to find the money that you would need"),
]
YARDSTICKS = [
    Option("c", "Chart", "the chart's move is always right"),
    Option("n", "Count", "the chart, with the indices of your counting system"),
    Option("e", "Exact", "the best move, with every card that was seen"),
    Option("s", "System", "how you count"),
]


class Pupil(TypedDict):
    """Who is learning what, during one visit to the coach."""

    name: str
    is_known: bool  # The saved data has had this name, so it must not be made anew.
    ruleset: RuleSet
    yardstick: Yardstick
    read: set[str]  # The steps of the path that were read on this visit.


def learner_of(visit: Visit, pupil: Pupil) -> Learner:
    """Return a pupil with the place for their answers, unless they were renamed or removed."""
    store = open_store() if visit.save else None
    if store and pupil["is_known"]:
        accounts.check_still_known(store, pupil["name"])
        return Learner(pupil["name"], store)
    pupil["is_known"] = True
    return quiz.enrolled(pupil["name"], store)


def saved_data(visit: Visit) -> Store | None:
    """Return the store for reading, with the latest rounds marked, if the menu uses one."""
    if not visit.save:
        return None
    progress.catch_up(store := open_store(create=False), visit.catalog, visit.front.progress)
    return store


def pupil_called(visit: Visit, name: str, ruleset: RuleSet) -> Pupil:
    """Return a learner, with the yardstick and any rules that they chose before."""
    yardstick, is_known = Yardstick(), False
    if visit.save:
        store = open_store(create=False)
        yardstick = choices.read_yardstick(store, name)
        rules = choices.read_choice(store, name, RULES_CHOICE)
        is_known = accounts.is_known(store, name)
        with suppress(Refusal):
            ruleset = load_rules(visit.catalog, "blackjack", rules) if rules else ruleset
    return Pupil(name=name, is_known=is_known, ruleset=ruleset, yardstick=yardstick, read=set())


def latest_learner(visit: Visit) -> str:
    """Return the first player of the last game, unless somebody has set up the coach since."""
    if not visit.save:
        return first_person(visit.last)
    store = open_store(create=False)
    last = games.newest_game(store, visit.catalog, [])
    name = choices.last_to_choose(store, RULES_CHOICE, last.played_at if last else 0)
    return name or first_person(visit.last)


def remembered(visit: Visit, pupil: Pupil) -> Pupil:
    """Return a pupil, once they and their rules are stored for the next visit."""
    if store := learner_of(visit, pupil).store:
        choices.save_choice(store, pupil["name"], RULES_CHOICE, label(pupil["ruleset"]))
    return pupil


def casino(visit: Visit) -> RuleSet:
    """Return the rules of a usual casino."""
    return load_rules(visit.catalog, "blackjack", "casino")


def run_daily(visit: Visit) -> None:
    """Play today's deals."""
    if name := choose_player(visit, "Who plays the daily?"):
        learner = quiz.enrolled(name, open_store() if visit.save else None)
        play_daily(visit.front, casino(visit), learner, datetime.date.today())


def choose_player(visit: Visit, title: str) -> str:
    """Return a known player or a new name, or "" if nobody is chosen."""
    known: list[str] = []
    if visit.save:
        store = open_store(create=False)
        known = accounts.known_names(store)
    seats = seating.choose(visit.front, title, casino(visit).game, known, [], may_empty=False)
    return seats[0].name if seats else ""


def run_coach(visit: Visit) -> None:
    """Offer the path and the rest, for the rules that a learner chose, or the last game's."""
    last = visit.last["ruleset"] if visit.last else None
    ruleset = last if last and last.base in BASES else casino(visit)
    pupil = pupil_called(visit, latest_learner(visit), ruleset)
    while True:
        steps = path.steps(saved_data(visit), pupil["name"], pupil["read"])
        offered = steps + [each for each in OTHERS if visit.save or each.key not in "pv"]
        about = wrap(f"For {pupil['name']}. {in_words(pupil['ruleset'])}")
        if not (key := pick_key(visit.front, "Learn Blackjack", about, offered)):
            return
        title = next(each.title for each in [*path.STEPS.values(), *OTHERS] if each.key == key)
        try:
            pupil = take_step(visit, pupil, key, title) or pupil
        except Refusal as refusal:
            visit.front.show("That cannot be done", wrap(str(refusal)))


def take_step(visit: Visit, pupil: Pupil, key: str, title: str) -> Pupil | None:
    """Do what a line of the coach's menu stands for. Return the pupil, if it is another now."""
    front, name, ruleset = visit.front, pupil["name"], pupil["ruleset"]
    if key == "3":
        if kind := pick_key(front, "Drills", [], KINDS):
            only = {"a": "", "h": "hard", "s": "soft", "p": "pairs"}[kind]
            drill_moves(front, ruleset, learner_of(visit, pupil), None, random.Random(), only)
    elif key == "4":
        play(visit, pupil, ruleset, asks_count=False)
    elif key == "5":
        count(visit, pupil)
    elif key == "r":
        question = f"Which rules: {', '.join(BASES)}, a rule file, or such as 6D H17 DAS LS?"
        read = partial(load_rules, visit.catalog, "blackjack")
        if chosen := front.ask(title, [], question, "", read):
            pupil["ruleset"] = chosen
            return remembered(visit, pupil)
    elif key == "y":
        choose_yardstick(visit, pupil)
    elif key == "w":
        if name := choose_player(visit, "Who is learning?"):
            return remembered(visit, pupil_called(visit, name, ruleset))
    elif lines := lookup.page(visit, name, ruleset, key):
        front.show(title, lines)
        if key in path.TO_READ and key not in pupil["read"]:
            pupil["read"].add(key)
            quiz.keep_mark(learner_of(visit, pupil), path.TO_READ[key], True)
    return None


def play(visit: Visit, pupil: Pupil, ruleset: RuleSet, asks_count: bool) -> None:
    """Play a game with the tutor."""
    table = new_table(ruleset, [pupil["name"]], [])
    session = new_session(table, learner_of(visit, pupil).store)
    count_quiz = count_drills.table_quiz(visit.front, ruleset) if asks_count else None
    tuition = new_tuition(True, pupil["yardstick"]._asdict(), count_quiz)
    session["notices"].append("The tutor is on: it questions a costly move once.")
    if asks_count and pupil["yardstick"].against == "chart":
        session["notices"].append(
            "It goes by the chart. For the index plays, set the coach's Yardstick to Count."
        )
    sit_down(visit, session, tuition)


def count(visit: Visit, pupil: Pupil) -> None:
    """Offer the ways to practise counting. Rules with no shoe give way to a casino's."""
    front, system, rng = visit.front, stored_system(pupil["yardstick"].system), random.Random()
    ruleset = pupil["ruleset"] if rules_of(pupil["ruleset"])["penetration"] else casino(visit)
    about, rules = wrap(f"With {system.name}. {in_words(ruleset)}"), rules_of(ruleset)
    while key := pick_key(front, "Counting", about, COUNTING):
        learner = learner_of(visit, pupil)
        if key == "c":
            count_drills.drill_count(front, rules, learner, None, rng, system)
        elif key == "s":
            question, usual = "How many seconds for each two cards?", count_drills.USUAL_PACE
            ask = partial(front.ask, "The pace", [], question, str(usual), count_drills.read_pace)
            if pace := ask() if front.flash else usual:
                count_drills.drill_shoe(front, rules, learner, None, rng, system, pace)
        elif key == "i":
            drill_moves(front, ruleset, learner, None, rng, "index", system)
        elif key == "t":
            play(visit, pupil, ruleset, asks_count=True)
        elif key == "b":
            front.show("Bankroll", lookup.bankroll(ruleset, system))
        else:
            front.show("The indices", lookup.indices(front, ruleset, system))


def choose_yardstick(visit: Visit, pupil: Pupil) -> None:
    """Ask what the pupil's moves are measured against, and remember it."""
    against, system = pupil["yardstick"]
    now = wrap(f"The tutor, your grades and your review use: {against}. You count by {system}.")
    key = pick_key(visit.front, "Yardstick", now, YARDSTICKS)
    if key == "s":
        question = "Which system: hi-lo, ko, zen, or another by its name or its ten tags?"
        chosen = visit.front.ask("System", [], question, system, read_system)
        system = chosen.name if chosen else system
    elif key:
        against = next(each.title.lower() for each in YARDSTICKS if each.key == key)
    pupil["yardstick"] = Yardstick(against, system)
    if key and (store := learner_of(visit, pupil).store):
        choices.save_yardstick(store, pupil["name"], pupil["yardstick"])
