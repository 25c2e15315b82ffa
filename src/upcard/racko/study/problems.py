"""A puzzle as a learner meets it: the position, the question, and a verdict that counts turns."""

from collections.abc import Sequence

from upcard.core.errors import Refusal
from upcard.core.game import RuleSet
from upcard.core.page import Page, Paragraph
from upcard.core.questions import Question
from upcard.core.study import Mark, Problem, Setting
from upcard.core.words import listed, quoted
from upcard.racko.display.questions import KEEP, question
from upcard.racko.display.wording import show_rack
from upcard.racko.players.expert import swapped
from upcard.racko.players.guide import guide
from upcard.racko.players.turns import finishing_cards, plain_plans, say_turns
from upcard.racko.round.rules import rules_of
from upcard.racko.round.view import View
from upcard.racko.study.puzzles import SPOTS, Kind, Puzzle, best_to_kick, find_puzzle, new_card


def ask(view: View, style: str) -> Question:
    """Return the table's question, in words that can stand alone."""
    card = new_card(view)
    prompts = {
        "choose": f"The discard is the {card}. Take it, or draw from the deck?",
        "drawn": f"You drew the {card}. Keep it, or discard it?",
        "taken": f"You took the {card}. Which card do you kick out?",
    }
    return question(view, False, style)._replace(prompt=prompts[view["phase"]], situation=())


def where_it_fits(view: View, old: int) -> str:
    """Return a sentence on the nearest settled cards round the new one, or "" if there are none."""
    card = new_card(view)
    rack = swapped(view["rack"], old, card)
    fits = guide(rack, view["cards"]).fits
    slot = rack.index(card)
    before = [rack[each] for each in range(slot) if not fits[each] and rack[each] < card]
    after = [rack[each] for each in range(slot, len(rack)) if not fits[each] and rack[each] > card]
    if before and after:
        return f"There it fits between your {before[-1]} and your {after[0]}."
    if before:
        return f"There it fits after your {before[-1]}."
    return f"There it fits before your {after[0]}." if after else ""


def what_goes_out(view: View) -> str:
    """Return a sentence on the cards that would finish a rack, or "" if no one card would."""
    ranges = finishing_cards(view["rack"], view["cards"]).values()
    cards = [f"{each[0]} to {each[-1]}" if len(each) > 1 else each[0] for each in ranges]
    return f"You go out with {listed(cards)}." if cards else ""


def why_kick(puzzle: Puzzle, move: str) -> list[str]:
    """Return why one card goes, and not the learner's or, if they were right, the next best."""
    _, view, best, turns = puzzle
    old = int(best.split()[1])
    others = [each for each in turns if each != best]
    other = min(others, key=lambda each: turns[each]) if move == best else move
    said = [f"kick out the {old} for the {new_card(view)}.", where_it_fits(view, old)]
    if not turns[best]:
        said.append("That puts your rack in order: Rack-O!")
    else:
        said.append(f"That leaves {say_turns(turns[best])} to go.")
    whose = "any other card leaves at least" if move == best else f"the {other.split()[1]} leaves"
    return [*said, f"Kicking out {whose} {turns[other]:g}."]


def why_want(puzzle: Puzzle) -> list[str]:
    """Return why a card is worth having."""
    _, view, best, turns = puzzle
    card = new_card(view)
    old = best_to_kick(plain_plans(view["rack"], view["cards"]), card)
    said = [f"{best} the {card}, and kick out the {old}.", where_it_fits(view, old)]
    if not turns[best]:
        said.append("That puts your rack in order: Rack-O!")
        return [*said, f"An average draw leaves {say_turns(turns['draw'])} to go."]
    said.append(f"That leaves {say_turns(turns[best])} to go.")
    if best == KEEP:
        return [*said, f"Without it you have {turns['discard']:g}."]
    return [*said, f"An average draw leaves {turns['draw']:g}."]


def why_pass(puzzle: Puzzle) -> list[str]:
    """Return why a card is not worth having."""
    _, view, best, turns = puzzle
    card = new_card(view)
    old = best_to_kick(plain_plans(view["rack"], view["cards"]), card)
    having = say_turns(turns["take" if best == "draw" else KEEP])
    at_best = f"Its best place is that of your {old}, and even there it leaves {having} to go."
    if best == "draw":
        instead = f"An average draw leaves {turns[best]:g}."
        return [f"leave the {card}, and draw.", at_best, instead, what_goes_out(view)]
    return [f"discard the {card}.", at_best, f"Without it you have {turns[best]:g}."]


def verdict(puzzle: Puzzle, move: str, style: str) -> Page:
    """Return whether an answer was right, and why the best one is."""
    if puzzle.kind.phase == "taken":
        sentences = why_kick(puzzle, move)
    elif puzzle.best in ("take", KEEP):
        sentences = why_want(puzzle)
    else:
        sentences = why_pass(puzzle)
    why = " ".join(sentence for sentence in sentences if sentence)
    if move == puzzle.best:
        return [Paragraph(f"Right: {why}")]
    return [Paragraph(f"No. With {show_rack(puzzle.view['rack'], style)}, {why}")]


def problem_of(setting: Setting[RuleSet], puzzle: Puzzle) -> Problem:
    """Return a puzzle, ready to be put."""
    view = puzzle.view
    [spot] = [name for name, kinds in SPOTS.items() if puzzle.kind in kinds]

    def mark(move: str) -> Mark:
        if move not in puzzle.turns:
            raise Refusal(f"{quoted(move.removeprefix('swap '))} is not in your rack.")
        return Mark(move == puzzle.best, verdict(puzzle, move, setting.style), spot)

    position = [f"Your rack: {show_rack(view['rack'], setting.style)}"]
    return Problem(position, ask(view, setting.style), mark)


def pose(setting: Setting[RuleSet], kinds: Sequence[Kind]) -> Problem:
    """Return a fresh puzzle of one of some kinds or, if the rules have none such, of any kind."""
    rng = setting.rng
    fallbacks = [kind for spot in SPOTS.values() for kind in spot]
    wanted = list(dict.fromkeys([*rng.sample(kinds, len(kinds)), *fallbacks]))
    return problem_of(setting, find_puzzle(rules_of(setting.ruleset), wanted, str(rng.random())))
