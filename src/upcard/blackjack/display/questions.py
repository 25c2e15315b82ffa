"""What Blackjack asks a seat: its bet, whether it wants insurance, and its move."""

from functools import partial

from upcard.blackjack.display.wording import show_card, show_hand
from upcard.blackjack.round.cards import is_black_jack
from upcard.blackjack.round.casino import insurance_cost
from upcard.blackjack.round.rules import CLASSIC
from upcard.blackjack.round.view import View
from upcard.core.errors import Refusal
from upcard.core.money import bare_amount, dollars, parse_money
from upcard.core.page import Page
from upcard.core.questions import NO, YES, Choice, Field, Question, yes_or_no

MOVES = [
    Choice(move, key, move, does, (move, key, *other_words))
    for move, key, does, *other_words in [
        ["hit", "h", "take another card"],
        ["stand", "s", "keep what you have", "stick", "stay"],
        ["stand low", "l", "stand with your ace as 1", "stick low", "stay low"],
        ["double", "d", "double the stake for just one more card", "dd", "double down"],
        ["split", "p", "make two hands, each with the same stake"],
        ["surrender", "r", "give up the hand and lose half the bet"],
    ]
]
MOVE_WORDS = [word for choice in MOVES for word in choice.words]
MONEY_ANSWERS = r"leave|(bet|borrow|repay)\b.*|all|half|\$?[0-9][0-9,.]*k?"
SHARES = {"all": 1, "all in": 1, "all-in": 1, "half": 2}  # The cash is divided by these.
BET_HELP = [
    "Type your bet in dollars, such as 10 or 1k.",
    "all or half bets that much of your cash. Enter alone repeats your last bet.",
]
BANK_HELP = ["The bank lends what you lack. You may also borrow 100, repay 100 or repay all."]


def answers(view: View) -> str:
    """Return a regular expression for the answers that mean something at this table."""
    return "|".join(
        MOVE_WORDS
        + ["even money"] * view["rules"]["insurance"]
        + [MONEY_ANSWERS] * view["rules"]["betting"]
    )


def question(view: View, _halfway: bool, style: str) -> Question:
    """Return the question for the seat whose view this is."""
    seat = view["seat"]
    assert seat is not None
    if view["phase"] == "bets":
        return ask_bet(view, seat)
    if view["phase"] == "play":
        return ask_move(view, seat, style)
    return ask_insurance(view, seat)


def reminder(view: View, style: str) -> Page:
    """Return a seat's hands and the dealer's, for a player who asks to hear them again."""
    if not view["dealer_cards"]:
        return ["No cards are dealt yet."]
    seats = range(len(view["seats"])) if view["seat"] is None else [view["seat"]]
    lines = [
        f"{view['scores'][seat]['name']} has {show_hand(hand['cards'], style, hand['from_split'])}"
        + (", in play." if view["in_play"] == (seat, place) and hand["from_split"] else ".")
        for seat in seats
        for place, hand in enumerate(view["seats"][seat]["hands"])
    ]
    if view["hole_hidden"]:
        return [*lines, f"The dealer shows {show_card(view['dealer_cards'][0], style)}."]
    return [*lines, f"The dealer has {show_hand(view['dealer_cards'], style)}."]


def ask_insurance(view: View, seat: int) -> Question:
    """Return the offer of insurance. On a Black Jack it may come to a sure win of the bet."""
    rules, bet = view["rules"], view["seats"][seat]["hands"][0]["stake_cents"]
    prompt = f"insurance for {dollars(insurance_cost(bet))}?"
    yes = Choice(
        "insure",
        "y",
        "insure",
        "stake half your bet on a dealer's Black Jack, at 2 to 1",
        (*YES, "insure", "insurance"),
    )
    no = Choice("decline", "n", "no insurance", "play on without it", (*NO, "decline"))
    if is_black_jack(view["hand"]) and (rules["blackjack_pays"], rules["tie"]) == ("3:2", "push"):
        prompt = f"take even money, a sure {dollars(bet)}?"
        does = "insure your Black Jack, and so win your bet whatever the dealer has"
        yes = Choice("insure", "y", "even money", does, (*yes.words, "even money", "even"))
        no = no._replace(label="no, play on")
    return Question(prompt, [yes, no])


def ask_move(view: View, seat: int, style: str) -> Question:
    """Return the question for the hand in play."""
    hands, number = view["seats"][seat]["hands"], (view["in_play"] or (0, 0))[1] + 1
    choices = [choice._replace(offered=choice.move in view["legal_moves"]) for choice in MOVES]
    asked = Question(f"your move on hand {number}?" if hands[1:] else "your move?", choices)
    last = next(event for event in reversed(view["events"]) if event.kind != "peek")
    if last.seat == seat and list(last.cards) == view["hand"]:
        return asked  # This very hand has just been told.
    which = f"{view['scores'][seat]['name']}'s hand" + f" {number} of {len(hands)}" * bool(
        hands[1:]
    )
    hand, up = show_hand(view["hand"], style, len(hands) > 1), view["dealer_cards"][0]
    return asked._replace(situation=[f"{which} is {hand}, against {show_card(up, style)}."])


def ask_bet(view: View, seat: int) -> Question:
    """Return the question of a bet, at which a player may also leave, or deal with the bank."""
    rules, player = view["rules"], view["scores"][seat]
    last, cash, debt = (
        player["last_bet_cents"],
        player["account"]["cash_cents"],
        player["account"]["debt_cents"],
    )
    if rules["chips"]:
        last = min(last, cash - cash % 100)
        note, help_lines, choices = f"chips {dollars(cash)}", BET_HELP, []
    else:
        repay = ask_amount("repay", Choice("repay all", "a", "all that you can"))
        note, help_lines = f"cash {dollars(cash)}, debt {dollars(debt)}", BET_HELP + BANK_HELP
        choices = [
            Choice("", "b", "borrow", "take a loan", then=ask_amount("borrow")),
            Choice("", "r", "repay", "pay back a loan", offered=bool(cash and debt), then=repay),
        ]
    cost = "forfeit the match" if rules["chips"] else "give up your seat"
    sure = yes_or_no(f"leave, and {cost}?", ("leave", "leave", ""), ("", "stay", ""))
    choices.append(
        Choice("leave", "x", "leave", f"{cost}; the others play on", ("leave",), then=sure)
    )
    note += f"; Enter bets {dollars(last)}" if last else ""
    field = Field(
        partial(read_bet, last, cash), "bet", help_lines, dollars(last) * bool(last), note=note
    )
    least, most = rules["min_bet"], rules["max_bet"]
    limits = (
        f", ${least:,} to ${most:,}"
        if most < CLASSIC["max_bet"]
        else f", from ${least:,}" * (least > 1)
    )
    return Question(f"your bet{limits}?", choices, field, "type your bet, such as 10")


def ask_amount(verb: str, *choices: Choice) -> Question:
    """Return the full screen's question of how much to borrow or to repay."""
    field = Field(lambda answer: read_bet(0, 0, f"{verb} {answer}".strip()), verb)
    return Question(f"{verb} how much?", choices, field)


def read_bet(last_bet: int, cash: int, answer: str) -> str:
    """Return the move for an amount, perhaps after bet, borrow or repay, or for no answer."""
    if answer in (*MOVE_WORDS, *YES, *NO):
        return ""
    if answer.replace(" ", "") == "repayall":
        return "repay all"
    if not answer and not last_bet:
        raise Refusal("You have no last bet to repeat. Type an amount, such as 10.")
    if not answer:
        return f"bet {bare_amount(last_bet)}"
    verb = next((verb for verb in ("bet", "borrow", "repay") if answer.startswith(verb)), "")
    amount = answer.removeprefix(verb)
    if not amount:
        raise Refusal(f"Say how much, as in {verb} 10.")
    if verb in ("", "bet") and (parts := SHARES.get(amount.strip())):
        if cash < 100 * parts:
            raise Refusal(f"You have {dollars(cash)} in cash, so type an amount, such as 10.")
        return f"bet {cash // parts // 100}"
    return f"{verb or 'bet'} {bare_amount(parse_money(amount))}"
