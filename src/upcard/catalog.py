"""The games, as the table, the records and the screens know them: the same few functions each."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

from upcard.blackjack.display import wording as blackjack_wording
from upcard.blackjack.round import between as blackjack_between
from upcard.blackjack.round import flow as blackjack_round
from upcard.blackjack.round import view as blackjack_view
from upcard.blackjack.round.cards import parse_cards
from upcard.racko.display import wording as racko_wording
from upcard.racko.round import between as racko_between
from upcard.racko.round import flow as racko_round
from upcard.racko.round import view as racko_view


class Game(NamedTuple):
    """What a game offers. Its rules, "before", state and view are its own plain data.

    Every state has "events", the list of what the whole table has seen in the round.
    """

    opening: Callable[[Any, list[str], list[str]], Any]  # rules, people, computers -> before
    parse_deck: Callable[[str, Any, int], list[str]]  # text, rules, seats -> stacked cards
    start: Callable[[Any, Any], Any]  # rules, before -> state
    actor: Callable[[Any], int]
    legal_moves: Callable[[Any], list[str]]
    apply: Callable[[Any, str], None]
    play_chance: Callable[[Any, random.Random, list[str]], str]
    view: Callable[[Any, int | None], Any]
    result: Callable[[Any], dict[str, Any] | None]
    following: Callable[[Any], Any]  # state -> the next round's before, or None
    tell: Callable[[Any, list[str], str], str]  # event, names, style -> sentence


GAMES = {
    "blackjack": Game(
        blackjack_between.opening,
        lambda text, _rules, _seats: parse_cards(text),
        blackjack_round.start,
        blackjack_round.actor,
        blackjack_round.legal_moves,
        blackjack_round.apply,
        blackjack_round.play_chance,
        blackjack_view.view,
        blackjack_between.result,
        blackjack_between.following,
        blackjack_wording.tell,
    ),
    "racko": Game(
        racko_between.opening,
        racko_between.parse_deck,
        racko_round.start,
        racko_round.actor,
        racko_round.legal_moves,
        racko_round.apply,
        racko_round.play_chance,
        racko_view.view,
        racko_between.result,
        racko_between.following,
        racko_wording.tell,
    ),
}
