"""How each question is put on the full screen, and which move a key makes."""

from typing import TypedDict

from upcard.core.errors import Refusal
from upcard.core.money import dollars
from upcard.draw.paint import BOLD, COLUMNS, Keys, Line, text
from upcard.draw.text import clip
from upcard.ui import prompts, questions
from upcard.ui.questions import LETTERS, YES_AND_NO_MOVES, Question
from upcard.ui.screen.dialogs import STEPS, edit, entry

LONGEST_AMOUNT = 14
WITHOUT_HINT = [("c", "score"), ("?", "help"), ("q", "quit")]
ALWAYS = [("t", "hint"), *WITHOUT_HINT]
YES_AND_NO = {
    "insurance": ("insure", "no insurance"),
    "take": ("take it", "draw from the deck"),
    "keep": ("keep it", "discard it"),
    "call": ("call Rack-O", "play on"),
}


class Draft(TypedDict):
    """An answer that takes more than one key, as far as it has got."""

    verb: str  # At a bet: "bet", "borrow", "repay" or "leave".
    typed: str
    cursor: int | None  # At Rack-O: the slot that is picked out.


def new_draft() -> Draft:
    """Return an answer that is not begun."""
    return Draft(verb="bet", typed="", cursor=None)


def prompt(asked: Question, draft: Draft) -> Line:
    """Return the line that asks, with what has been typed so far."""
    kind, verb = asked.kind, draft["verb"]
    if kind == "bet" and verb == "leave":
        words = "leave the table?"
    elif kind == "bet":
        words = "your bet?" if verb == "bet" else f"{verb} how much?"
    elif kind == "move":
        hands = asked.view["seats"][asked.view["seat"]]["hands"]
        words = f"your move on hand {asked.view['in_play'][1] + 1}?" if hands[1:] else "your move?"
    else:
        words = prompts.wording(asked, "letters").removesuffix(" [y/n]")
    typing = kind == "kick" or (kind == "bet" and verb != "leave")
    name = clip(asked.name, COLUMNS - len(words) - 8)
    return text(f"{name}, {words} ", BOLD) + (entry(draft["typed"]) if typing else [])


def keys(asked: Question, draft: Draft) -> Keys:
    """Return the keys that work now."""
    if asked.kind == "bet":
        return [*bet_keys(asked, draft), *(ALWAYS if draft["verb"] == "bet" else [])]
    if asked.kind == "move":
        return [(LETTERS[move], move) for move in asked.view["legal_moves"]] + ALWAYS
    if asked.kind == "kick":
        undo = [("n", "discard")] * ("discard" in asked.view["legal_moves"])
        confirm = [("Enter", "swap")] * (draft["cursor"] is not None)
        return [("←→ 0-9", "choose"), *confirm, *undo, *ALWAYS]
    return list(zip("yn", YES_AND_NO[asked.kind], strict=True)) + ALWAYS


def bet_keys(asked: Question, draft: Draft) -> Keys:
    """Return the keys for a bet, or for a loan, a repayment or leaving once that is chosen."""
    if draft["verb"] == "leave":
        return [("y", "leave"), ("n", "stay")]
    if draft["verb"] != "bet":
        everything = [("a", "all that you can")] * (draft["verb"] == "repay")
        return [("0-9", "amount"), ("Enter", draft["verb"]), *everything, ("Esc", "back")]
    if draft["typed"]:
        return [("Enter", "bet"), ("Backspace", "mend")]
    last = questions.last_bet(asked)
    account = asked.view["scores"][asked.view["seat"]]["account"]
    repay = [("r", "repay")] * bool(account["cash_cents"] and account["debt_cents"])
    return [
        ("Enter", dollars(last)) if last else ("0-9", "bet"),
        ("b", "borrow"),
        *repay,
        ("x", "leave"),
    ]


def read_key(asked: Question, draft: Draft, key: str) -> str:
    """Return the move that a key makes, or "" if it only adds to the draft or means nothing."""
    if asked.kind == "bet":
        return read_bet_key(asked, draft, key)
    if asked.kind == "kick":
        return read_kick_key(asked, draft, key)
    if key in (LETTERS.values() if asked.kind == "move" else ("y", "n")):
        return questions.read_move(asked, key)
    return ""


def read_bet_key(asked: Question, draft: Draft, key: str) -> str:
    """Return the move that a key makes at a bet."""
    verb, typed = draft["verb"], draft["typed"]
    if key == "escape" or (verb == "leave" and key == "n"):
        draft.update(new_draft())
    elif verb == "leave":
        return "leave" if key == "y" else ""
    elif key == "enter":
        return questions.read_move(asked, typed if verb == "bet" else f"{verb} {typed}".strip())
    elif key == "a" and verb == "repay":
        return "repay all"
    elif key in ("b", "r", "x") and verb == "bet" and not typed:
        draft["verb"] = {"b": "borrow", "r": "repay", "x": "leave"}[key]
    else:
        # A minus sign is let in so that -5 is refused, and not taken for 5.
        draft["typed"] = edit(typed, key, lambda char: char in "0123456789$,.-")[:LONGEST_AMOUNT]
    return ""


def read_kick_key(asked: Question, draft: Draft, key: str) -> str:
    """Return the move that a key makes while a card to kick out is being chosen."""
    rack, cursor = asked.view["rack"], draft["cursor"]
    if key == "n" and "discard" in asked.view["legal_moves"]:
        return YES_AND_NO_MOVES["keep"][1]
    if key == "enter":
        if cursor is None and not draft["typed"]:
            raise Refusal("Choose a card first, with the arrows or by its number.")
        return questions.read_move(asked, draft["typed"] or str(rack[cursor]))
    if key in STEPS:
        start = -(STEPS[key] > 0) if cursor is None else cursor
        draft["cursor"], draft["typed"] = (start + STEPS[key]) % len(rack), ""
    elif (typed := edit(draft["typed"], key, lambda char: char in "0123456789")[:3]) != draft[
        "typed"
    ]:
        draft["typed"] = typed
        draft["cursor"] = rack.index(int(typed)) if typed and int(typed) in rack else None
    return ""


def help_lines(asked: Question) -> list[str]:
    """Return what the footer has no room to say about the keys."""
    lines = ["One key answers, with no Enter, unless it is part of a number."]
    if asked.kind == "move":
        moves = asked.view["legal_moves"]
        lines += [f"{LETTERS[move]}: {prompts.MOVE_HELP[move]}." for move in moves]
    if asked.view["game"] == "racko":
        lines.append("To kick out a card, use the arrows or type its number, then Enter.")
    elif asked.view["rules"]["betting"]:
        lines.append("A bet is its digits and Enter; Enter alone repeats your last one.")
        lines.append("Before you bet, b borrows, r repays and x leaves the table.")
    return lines + [
        "t gives a hint, c shows the score and the round so far, and q saves and leaves."
    ]
