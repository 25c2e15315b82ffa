"""About how many turns a rack is from going out: promise (promise.py) in a plain unit."""

from upcard.racko.players.promise import Plans, make_gap_tables, make_plans, promise
from upcard.racko.round.piles import is_racko


def plain_plans(rack: list[int], cards: int) -> Plans:
    """Return a rack's plans when every card is as likely to turn up as any other."""
    return make_plans(rack, make_gap_tables([0.0] + [1.0] * cards, len(rack)))


def finishing_cards(rack: list[int], cards: int) -> dict[int, range]:
    """Return, by slot from 0, the cards that would put a rack in order there."""
    ends = [0, *rack, cards + 1]
    between = {slot: range(ends[slot] + 1, ends[slot + 2]) for slot in range(len(rack))}
    return {
        slot: fitting
        for slot, fitting in between.items()
        if fitting and is_racko(rack[:slot] + rack[slot + 1 :])
    }


def turns_to_go(rack: list[int], cards: int) -> float:
    """Return about how many turns a rack needs, to one decimal. It is 0 for a rack in order."""
    if is_racko(rack):
        return 0.0
    p = max(promise(plain_plans(rack, cards)), -22)
    return round(max(1.0, 2.53 - 0.783 * p - 0.0177 * p * p), 1)


def say_turns(turns: float) -> str:
    """Return a figure of turns in words, such as "about 8 turns" or "about 9.5 turns"."""
    return f"about {turns:g} {'turn' if turns == 1 else 'turns'}"
