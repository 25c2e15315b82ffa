"""The two drills, for either screen: the best move for a hand, and the Hi-Lo count."""

import itertools
import math
import random
import re
from collections.abc import Iterable

from upcard.blackjack.coach import drills
from upcard.blackjack.coach.pages import heading
from upcard.blackjack.counting import systems
from upcard.blackjack.counting.systems import HI_LO, System, signed
from upcard.blackjack.display.questions import MOVES
from upcard.blackjack.display.wording import show_card, show_cards, show_hand
from upcard.blackjack.odds import reasons
from upcard.blackjack.odds.questions import spot_of
from upcard.blackjack.odds.spot import weigh
from upcard.blackjack.round import shoe
from upcard.blackjack.round.cards import draw_card
from upcard.blackjack.round.rules import rules_of
from upcard.core.errors import Refusal, listed, quoted
from upcard.core.game import RuleSet
from upcard.draw.text import wrap
from upcard.engine.rulesets import label
from upcard.store.database import Store, reading, writing
from upcard.store.drills import Progress, read_progress, save_progress
from upcard.ui.front import Front, Option

CLOSE_ENOUGH = 0.002  # Of a bet. Nobody could be expected to tell such moves apart.
CARDS_AT_A_TIME = 6
TRUE_COUNT_EVERY = 4


def turns(rounds: int | None) -> Iterable[int]:
    """Return how many questions have been asked before each: of so many, or without end."""
    return range(rounds) if rounds else itertools.count()


def tally(name: str, marks: list[bool]) -> str:
    """Return a drill's title, with the score so far."""
    return name + (f": {sum(marks)} of {len(marks)} right" if marks else "")


def drill_moves(
    front: Front,
    ruleset: RuleSet,
    name: str,
    store: Store | None,
    rounds: int | None,
    rng: random.Random,
) -> None:
    """Ask for the best move on hand after hand, and mark each answer at once."""
    rules, spots = rules_of(ruleset), drills.all_spots(rules_of(ruleset))
    progress: dict[str, Progress] = {}
    if store:
        with reading(store):
            progress = read_progress(store, name, label(ruleset))
    title, spot = f"Drill for {name}, {ruleset.base} rules", ""
    marks: list[bool] = []
    verdict = [*heading(ruleset), ""]
    for _ in turns(rounds):
        spot = drills.next_spot(spots, progress, spot, rng)
        hand, up = drills.deal_spot(rules, spot, rng)
        place = spot_of(rules, hand, up)
        odds = weigh(place)
        values, reason = odds.moves, reasons.why_best(place, odds)
        cards = f"{show_hand(hand, front.style)} against {show_card(up, front.style)}"
        options = [Option(c.key, c.move, "", c.words, c.move in values) for c in MOVES]
        key = front.pick(
            tally(title, marks), [*verdict, *wrap(f"What is best with {cards}?")], options
        )
        if key is None:
            verdict = []  # It has been read already.
            break
        right, sentence = mark(
            values, next(c.move for c in MOVES if c.key == key), cards, rules["betting"]
        )
        marks.append(right)
        verdict = [*wrap(sentence), reason, ""]
        progress[spot] = drills.after_answer(progress.get(spot, Progress()), right)
        if store:
            with writing(store):
                save_progress(store, name, label(ruleset), spot, progress[spot])
    due = sorted((spot for spot in progress if progress[spot].due), key=lambda s: -progress[s].due)
    advice = (
        f"To work on: {listed(due[:8], 'and')}."
        if due
        else "No missed hand is waiting to be asked again."
    )
    front.show(tally(title, marks), verdict + wrap(advice))


def mark(values: dict[str, float], move: str, cards: str, betting: bool) -> tuple[bool, str]:
    """Return whether a move counts as right, and the sentence that says so."""
    best = max(values, key=values.__getitem__)
    cost = values[best] - values[move]
    if move == best:
        return True, f"Right: with {cards}, the best move is to {best}."
    if cost < CLOSE_ENOUGH:
        return True, f"Close enough: with {cards}, {best} is better than {move} by a hair."
    return False, (
        f"Wrong: with {cards}, the best move is to {best}. You chose to {move}, which does "
        + (
            f"worse by {cost:.1%} of your bet."
            if betting
            else f"worse by {cost * 100:.1f} hands in 100."
        )
    )


def drill_count(
    front: Front, ruleset: RuleSet, rounds: int | None, rng: random.Random, system: System = HI_LO
) -> None:
    """Deal through a shoe a few cards at a time, asking for the count after each few."""
    rules, decks = rules_of(ruleset), rules_of(ruleset)["decks"]
    deck: list[str] = []
    seen: list[str] = []
    marks: list[bool] = []
    lines = wrap(f"Count {systems.tags_in_words(system)}")
    for asked in turns(rounds):
        running = systems.running_count(system, decks, seen)
        if asked % TRUE_COUNT_EVERY == TRUE_COUNT_EVERY - 1 and not systems.imbalance(system):
            left = round(systems.decks_unseen(decks, seen), 1)  # The answer follows from this.
            lines += [f"The running count is {signed(running)}, with {left} decks unseen."]
            question = "The true count, rounded down?"
            answer: float = math.floor(round(running / left, 9))
            working = (
                f"Divide {signed(running)} by {left} to get {running / left:+.2f}, and round down"
            )
        else:
            if len(deck) < len(shoe.full_shoe(rules)) // 4 + CARDS_AT_A_TIME:
                deck, seen, running = (
                    shoe.full_shoe(rules),
                    [],
                    systems.running_count(system, decks, []),
                )
                lines += [f"The cards are shuffled, so the count starts at {signed(running)}."]
            cards = [draw_card(deck, rng) for _ in range(CARDS_AT_A_TIME)]
            seen += cards
            lines += ["", *wrap(show_cards(cards, front.style))]
            question, answer = "The running count?", systems.running_count(system, decks, seen)
            tags = " ".join(signed(systems.tag_of(system, card)) for card in cards)
            working = f"The count was {signed(running)}, and these cards add {tags}"
        given = front.ask([tally("Counting drill", marks), *lines], question, "", read_count)
        if given is None:
            lines = []
            break
        marks.append(given == answer)
        lines = wrap(
            f"Right: {signed(answer)}." if marks[-1] else f"No, it is {signed(answer)}. {working}."
        )
    front.show(tally("Counting drill", marks), lines)


def read_count(text: str) -> float:
    """Return the count that was typed."""
    number = text.replace(" ", "").replace("−", "-").replace(",", ".")
    if not re.fullmatch(r"[-+]?([0-9]{1,4}|[0-9]{0,4}\.[0-9]{1,2})", number):
        raise Refusal(f"{quoted(text)} is not a count. Type a number, such as 2 or -1.")
    return float(number)
