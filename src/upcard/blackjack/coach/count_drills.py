"""Practice at counting: a few cards at a time, a whole shoe as at a casino, and during a game."""

import math
import random
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import NamedTuple, cast

from upcard.blackjack.coach import quiz
from upcard.blackjack.coach.quiz import Learner
from upcard.blackjack.counting import systems
from upcard.blackjack.counting.systems import DECK, HI_LO, System, signed
from upcard.blackjack.display.wording import show_cards
from upcard.blackjack.round import shoe
from upcard.blackjack.round.cards import draw_card
from upcard.blackjack.round.rules import Rules, rules_of
from upcard.blackjack.round.view import View, shown_cards
from upcard.core.display import Yardstick
from upcard.core.errors import Refusal
from upcard.core.front import Front
from upcard.core.game import RuleSet
from upcard.core.page import Page
from upcard.core.words import plural, quoted
from upcard.engine import table as tables
from upcard.store.session import Session
from upcard.text.widths import wrap

TITLE = "Counting drill"
CARDS_AT_A_TIME, TRUE_COUNT_EVERY = 6, 4
USUAL_PACE = 1.5  # Seconds for two cards.
STRETCH = range(8, 17)  # Pairs of cards between the questions of the shoe drill, with six decks.
TRAY_WIDTH, HALF_A_DECK = 30, 0.5
ASKED_EVERY = 4  # Rounds, on average, at a real table.


class Sum(NamedTuple):
    """A question whose answer is a number."""

    above: Page
    question: str
    answer: float
    working: str
    slack: float = 0.0  # How far off an answer may be.


def read_count(text: str) -> float:
    """Return the number that was typed."""
    number = text.replace(" ", "").replace("−", "-").replace(",", ".").replace("½", ".5")
    is_two = re.search("[0-9] +[0-9]", text)
    if is_two or not re.fullmatch(r"[-+]?([0-9]{1,4}|[0-9]{0,4}\.[0-9]{1,2})", number):
        raise Refusal(f"{quoted(text)} is not a count. Type a number, such as 2 or -1.")
    return float(number)


def read_pace(text: str) -> float:
    """Return the seconds that were typed."""
    with suppress(Refusal):
        if 0.1 <= (seconds := read_count(text.strip().lower().removesuffix("s"))) <= 60:
            return seconds
    raise Refusal(f"{quoted(text)} is not a pace. Give seconds from 0.1 to 60, such as 1.5.")


def run_drill(front: Front, learner: Learner, title: str, sums: Iterator[Sum | Page]) -> None:
    """Put some questions, and mark each at once, until they end or the player stops.

    Any lines that come between them are shown as a page.
    """
    marks: list[bool] = []
    verdict: list[str] = []
    for each in sums:
        heading = quiz.tally(title, marks)
        if not isinstance(each, Sum):
            front.show(heading, [*verdict, *each])
            verdict = []
            continue
        given = front.ask(heading, [*verdict, *each.above], each.question, "", read_count)
        if given is None:
            verdict = []
            break
        marks.append(abs(given - each.answer) <= each.slack)
        quiz.keep_mark(learner, "count", marks[-1])
        answer = signed(each.answer) if "count" in each.question else f"{each.answer:g}"
        verdict = wrap(f"Right: {answer}." if marks[-1] else f"No, it is {answer}. {each.working}")
    if marks or title == TITLE:
        front.show(quiz.tally(title, marks), verdict or ["The drill is over."])


def true_count(running: float, left: float, above: Page) -> Sum:
    """Return the question of the true count, from figures that the player has been told."""
    working = f"Divide {signed(running)} by {left:g} to get {running / left:+.2f}, and round down."
    decks = "1 deck" if left == 1 else f"{left:g} decks"
    told = wrap(f"The running count is {signed(running)}, with {decks} unseen.")
    answer = math.floor(round(running / left, 9))
    return Sum([*above, *told], "The true count, rounded down?", answer, working)


def shuffled(system: System, decks: int) -> str:
    """Return the sentence for a new shoe."""
    start = signed(systems.running_count(system, decks, []))
    return f"The cards are shuffled, so the count starts at {start}."


def few_at_a_time(front: Front, rules: Rules, system: System, rng: random.Random) -> Iterator[Sum]:
    """Yield the questions of a drill that deals a few cards and asks the count, without end."""
    decks = rules["decks"]
    deck: list[str] = []
    seen: list[str] = []
    lines = wrap(f"Count {systems.tags_in_words(system)}")
    for asked in quiz.turns(None):
        if asked % TRUE_COUNT_EVERY == TRUE_COUNT_EVERY - 1 and not systems.imbalance(system):
            left = round(systems.decks_unseen(decks, seen), 1)
            yield true_count(systems.running_count(system, decks, seen), left, [])
            continue
        if len(deck) < DECK * decks // 4 + CARDS_AT_A_TIME:
            deck, seen, lines = shoe.full_shoe(rules), [], [*lines, shuffled(system, decks)]
        running = systems.running_count(system, decks, seen)
        cards = [draw_card(deck, rng) for _ in range(CARDS_AT_A_TIME)]
        seen += cards
        tags = " ".join(signed(systems.tag_of(system, card)) for card in cards)
        shown: Page = quiz.card_pictures(front, {"": cards}) or wrap(show_cards(cards, front.style))
        working = f"The count was {signed(running)}, and these cards add {tags}."
        answer = systems.running_count(system, decks, seen)
        yield Sum([*lines, "", *shown], "The running count?", answer, working)
        lines = []


def drill_count(
    front: Front,
    rules: Rules,
    learner: Learner,
    rounds: int | None,
    rng: random.Random,
    system: System = HI_LO,
) -> None:
    """Deal through a shoe a few cards at a time, asking for the count after each few."""
    run_drill(front, learner, TITLE, up_to(rounds, few_at_a_time(front, rules, system, rng)))


def tray(decks: int, used: int, style: str) -> list[str]:
    """Return the discard tray, lying on its side, which a whole shoe would fill."""
    share, holds = used / (DECK * decks), f"The discard tray holds {plural(decks, 'deck')}"
    if style == "words":
        return [f"{holds}, and is about {5 * round(20 * share)}% full."]
    fill, edge, side = ("▒", "─", "│") if style == "symbols" else ("#", "-", "|")
    cards = (fill * round(TRAY_WIDTH * share)).ljust(TRAY_WIDTH)
    rim = f" {edge * TRAY_WIDTH}"
    return ["", f"{holds}:", rim, *[f"{side}{cards}{side}"] * 2, rim]


def bet_ramp(rules: Rules, system: System) -> tuple[dict[int, int], str]:
    """Return the units to bet at each count from the last that bets 1, and that as a sentence."""
    from upcard.blackjack.counting import indices, shoes  # They load NumPy.

    systems.check_countable(rules)
    bets = {
        n: round(indices.usual_bet(rules, system, n)) for n in shoes.counts_searched(rules, system)
    }
    steps = [f"{bet} from {signed(next(run))}" for bet, run in groupby(bets, bets.get)][1:]
    name = systems.count_name(system)
    return bets, f"Bet 1 unit, and more by the {name}: {', '.join(steps)}."


def through_the_shoe(
    front: Front, rules: Rules, system: System, rng: random.Random, pace: float
) -> Iterator[Sum | Page]:
    """Yield the questions of a drill that counts as at a casino. It ends if the player stops."""
    decks, (bets, ramp) = rules["decks"], bet_ramp(rules, system)
    deck: list[str] = []
    seen: list[str] = []
    lines = [*wrap(f"Count {systems.tags_in_words(system)}"), *wrap(ramp)]
    while True:
        pairs = max(3, rng.choice(STRETCH) * min(decks, 6) // 6)
        if len(deck) - 2 * pairs < max(DECK * decks * (1 - rules["penetration"]), DECK / 4):
            deck, seen, lines = shoe.full_shoe(rules), [], [*lines, shuffled(system, decks)]
        cards = [draw_card(deck, rng) for _ in range(2 * pairs)]
        was, seen = systems.running_count(system, decks, seen), seen + cards
        if front.flash:
            yield [*lines, "", f"The cards come in twos. The count is {signed(was)}."]
            for at in range(0, len(cards), 2):
                shown = quiz.card_pictures(front, {"": cards[at : at + 2]})
                if not front.flash(f"{TITLE}: card {len(seen) - len(cards) + at + 2}", shown, pace):
                    return
        dealt = [] if front.flash else [*lines, "", *wrap(show_cards(cards, front.style))]
        lines, running = [], systems.running_count(system, decks, seen)
        working = f"It was {signed(was)}, and these cards add {signed(round(running - was, 2))}."
        yield Sum(dealt, "The running count?", running, working)
        count = math.floor(running)
        if not systems.imbalance(system):
            step = HALF_A_DECK if decks > 2 else HALF_A_DECK / 2
            left = max(step, round(systems.decks_unseen(decks, seen) / step) * step)
            picture, working = tray(decks, len(seen), front.style), f"{len(deck)} cards are left."
            yield Sum(picture, "About how many decks are left?", left, working, step)
            yield (asked := true_count(running, left, []))
            count = int(asked.answer)
        yield Sum(
            [], "How many units do you bet?", bets[min(max(count, min(bets)), max(bets))], ramp
        )


def drill_shoe(
    front: Front,
    rules: Rules,
    learner: Learner,
    rounds: int | None,
    rng: random.Random,
    system: System = HI_LO,
    pace: float = USUAL_PACE,
) -> None:
    """Deal through a shoe at a pace, stopping for the count, the decks left and the bet."""
    sums = through_the_shoe(front, rules, system, rng, pace)
    run_drill(front, learner, TITLE, up_to(rounds, sums))


def up_to(rounds: int | None, sums: Iterator[Sum | Page]) -> Iterator[Sum | Page]:
    """Yield the start of a drill, as far as its Nth question."""
    asked = 0
    for each in sums:
        yield each
        if (asked := asked + isinstance(each, Sum)) == rounds:
            return


def table_quiz(front: Front, ruleset: RuleSet) -> Callable[[Session, Yardstick], None]:
    """Return what asks for the count during a game, or refuse a game that has none."""
    if ruleset.game.name != "blackjack":
        raise Refusal("Only Blackjack has a count to ask for.")
    systems.check_countable(rules_of(ruleset))
    return partial(ask_at_table, front)


def ask_at_table(front: Front, session: Session, yardstick: Yardstick) -> None:
    """Between the rounds of a game, now and then, ask the people for the running count."""
    table = session["table"]
    if tables.generator(table, "quiz", 0).random() * ASKED_EVERY >= 1:
        return
    decks, seen = (
        rules_of(table["ruleset"])["decks"],
        shown_cards(cast(View, tables.view(table, None))),
    )
    system = systems.stored_system(yardstick.system)
    working = f"{plural(len(seen), 'card')} have been seen since the shuffle."
    asked = Sum([], "The running count?", systems.running_count(system, decks, seen), working)
    people = tables.people(table)  # Nobody can tell which of several has answered.
    learner = Learner(people[0], None if people[1:] else session["store"])
    run_drill(front, learner, "The count", iter([asked]))
