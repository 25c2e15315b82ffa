"""Blackjack as one Game. core/game.py says what each part is for."""

from upcard.blackjack.display import picture, questions, scores, wording
from upcard.blackjack.round import bets, between, flow
from upcard.blackjack.round.keys import BASES
from upcard.blackjack.round.rules import Rules
from upcard.blackjack.round.shorthand import read_shorthand
from upcard.blackjack.round.state import Before, Event, State
from upcard.blackjack.round.typed_cards import parse_cards
from upcard.blackjack.round.view import View, view
from upcard.core.display import Display
from upcard.core.game import Game, Money


def hint(seen: View, _halfway: bool = False) -> list[str]:
    """Return the coach's advice. It needs NumPy, which a game must not wait for at its start."""
    from upcard.blackjack.coach.advice import hint_lines

    return hint_lines(seen)


GAME: Game[Rules, Before, State, View, Event] = Game(
    name="blackjack",
    bases=BASES,
    display=Display(
        question=questions.question,
        tell=wording.tell,
        scoreboard=scores.scoreboard,
        picture=picture.picture,
        hint=hint,
        pause=picture.pause,
        answers=questions.answers,
        outlook=hint,
    ),
    seats=lambda rules: range(1, rules["seats"] + 1),
    opening=between.opening,
    parse_deck=lambda text, _rules, _seats: parse_cards(text),
    start=flow.start,
    result=between.result,
    standing=between.standing,
    following=between.following,
    actor=flow.actor,
    legal_moves=flow.legal_moves,
    apply=flow.apply,
    play_chance=flow.play_chance,
    view=view,
    events=lambda state: state["events"],
    read_shorthand=read_shorthand,
    money=Money(
        uses_bank=lambda rules: rules["betting"],
        ledger=lambda state: state["ledger"],
        bring_accounts=between.bring_accounts,
        note_accounts=bets.note_accounts,
        keep_bets=between.keep_bets,
    ),
    unlisted_move=bets.bots_bet,
)
