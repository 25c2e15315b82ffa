"""The words of line mode's questions, and of the help for each."""

from upcard.blackjack.display.wording import show_card, show_hand
from upcard.blackjack.round.casino import insurance_cost
from upcard.core.errors import listed
from upcard.core.money import dollars
from upcard.racko.display.wording import show_rack
from upcard.racko.round.piles import in_order
from upcard.ui.questions import LETTERS, Question, last_bet

MOVE_HELP = {
    "hit": "take another card",
    "stand": "keep what you have",
    "stand low": "stand with your ace as 1",
    "double": "double the stake for just one more card",
    "split": "make two hands, each with the same stake",
    "surrender": "give up the hand and lose half the bet",
}
HELP = {
    "bet": [
        "An amount, such as 10 or $1,000, bets it. The bank lends what you lack.",
        "An empty line repeats your last bet.",
        "borrow 100 takes a loan; repay 100 or repay all pays back.",
        "leave gives up your seat, and the others play on.",
    ],
    "insurance": ["yes stakes half your bet on a dealer's Black Jack, at 2 to 1; no plays on."],
    "take": ["yes takes the discard, which must then go in your rack; no draws from the deck."],
    "keep": ["yes puts the card in your rack in place of another; no discards it."],
    "kick": ["Type the number on the card that you give up. The new card takes its slot."],
    "call": ["yes ends the round and scores; no plays on, for a longer run."],
    "again": ["yes deals another round; no ends the game."],
}
ALWAYS = "At any prompt: help or ?, rules, score, hint, quit or q."


def help_lines(asked: Question) -> list[str]:
    """Return the answers that a question takes."""
    if asked.kind != "move":
        return HELP[asked.kind] + [ALWAYS]
    moves = asked.view["legal_moves"]
    return [f"{move} or {LETTERS[move]}: {MOVE_HELP[move]}." for move in moves] + [ALWAYS]


def mark_letter(move: str) -> str:
    """Return a move with its letter in brackets: s[p]lit."""
    return move.replace(LETTERS[move], f"[{LETTERS[move]}]", 1)


def situation(asked: Question, style: str) -> list[str]:
    """Return what a player must have in front of them to answer. Only they are shown their rack."""
    view = asked.view
    if asked.kind == "move":
        last = next(event for event in reversed(view["events"]) if event.kind != "peek")
        if last.seat == view["seat"] and list(last.cards) == view["hand"]:
            return []  # This very hand has just been told.
        hands = view["seats"][view["seat"]]["hands"]
        which = f" {view['in_play'][1] + 1} of {len(hands)}" if len(hands) > 1 else ""
        hand = show_hand(view["hand"], style, from_split=len(hands) > 1)
        return [
            f"{asked.name}'s hand{which} is {hand}, against {show_card(view['dealer'], style)}."
        ]
    if asked.kind in ("take", "call"):
        rack = view["rack"]
        order = f"({in_order(rack)} in order; {view['deck_size']} in the deck)"
        return ["", f"{asked.name}'s rack: {show_rack(rack, style)} {order}"]
    return []


def prompt(asked: Question, style: str) -> str:
    """Return a question in one line, which begins with whose turn it is."""
    return f"{asked.name}, {wording(asked, style)} "


def wording(asked: Question, style: str) -> str:
    """Return a question without the name."""
    view, kind = asked.view, asked.kind
    either = "Yes or no?" if style == "words" else "[y/n]"
    if kind == "move":
        moves = view["legal_moves"]
        return listed(moves if style == "words" else map(mark_letter, moves)) + "?"
    if kind == "bet":
        account = view["scores"][view["seat"]]["account"]
        money = f"cash {dollars(account['cash_cents'])}, debt {dollars(account['debt_cents'])}"
        repeat = f"; Enter bets {dollars(last_bet(asked))}" if last_bet(asked) else ""
        return f"your bet ({money}{repeat})?"
    if kind == "insurance":
        cost = insurance_cost(view["seats"][view["seat"]]["hands"][0]["stake_cents"])
        return f"insurance for {dollars(cost)}? {either}"
    if kind == "take":
        return f"take the discard, the {view['discard'][-1]}? {either}"
    if kind == "keep":
        return f"you drew the {view['drawn']}. Keep it? {either}"
    if kind == "kick":
        return f"which card do you kick out for the {view['drawn']}?"
    if kind == "call":
        return f"your rack is in order. Call Rack-O? {either}"
    return f"another round? {either}"
