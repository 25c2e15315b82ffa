"""How a question is put on the full screen, and which move a key makes."""

from typing import TypedDict

from upcard.core.display import Line
from upcard.core.errors import Refusal
from upcard.core.questions import Choice, Field, Question, offered
from upcard.draw.paint import BOLD, COLUMNS, Keys, text
from upcard.draw.text import clip
from upcard.ui.asking import Asked, read_move
from upcard.ui.screen.dialogs import STEPS, edit, entry

LONGEST_TYPED = 14
WITHOUT_HINT = [("c", "score"), ("?", "help"), ("q", "quit")]
ALWAYS = [("t", "hint"), *WITHOUT_HINT]


class Draft(TypedDict):
    """An answer that takes more than one key, as far as it has got."""

    inner: Question | None  # The further question that a choice has led to.
    typed: str
    picked: bool  # The arrows put that text there, so typing starts afresh.


def new_draft() -> Draft:
    """Return an answer that is not begun."""
    return Draft(inner=None, typed="", picked=False)


def prompt(asked: Asked, draft: Draft) -> Line:
    """Return the line that asks, with what has been typed so far."""
    question = draft["inner"] or asked.question
    name = clip(asked.name, COLUMNS - len(question.prompt) - 8)
    return text(f"{name}, {question.prompt} ", BOLD) + entry(draft["typed"]) * bool(question.field)


def live_choices(question: Question, draft: Draft) -> list[Choice]:
    """Return the choices whose keys work now. They rest while an amount is being typed."""
    typing = question.field and not question.field.picks and draft["typed"]
    return [] if typing else list(question.choices)


def keys(asked: Asked, draft: Draft) -> Keys:
    """Return the keys that work now, for the footer."""
    question = draft["inner"] or asked.question
    shown = [(each.key, each.label) for each in live_choices(question, draft) if each.offered]
    typing = field_keys(question.field, draft["typed"]) if question.field else []
    return typing + shown + ([("Esc", "back")] if draft["inner"] else ALWAYS)


def field_keys(field: Field, typed: str) -> list[tuple[str, str]]:
    """Return the keys for typing an answer."""
    if field.picks:
        return [("←→ 0-9", "choose")] + [("Enter", field.label)] * (typed in field.picks)
    if typed:
        return [("Enter", field.label), ("Backspace", "delete")]
    return [("Enter", field.default) if field.default else ("0-9", field.label)]


def read_key(asked: Asked, draft: Draft, key: str) -> str:
    """Return the move that a key makes, or "" if it only adds to the draft or means nothing."""
    question = draft["inner"] or asked.question
    choice = next((each for each in live_choices(question, draft) if each.key == key), None)
    if choice and choice.move and not choice.then:
        return choice.move
    if choice or key == "escape":
        draft.update(Draft(inner=choice.then if choice else None, typed="", picked=False))
    elif question.field and key == "enter":
        if question.field.picks and not draft["typed"]:
            raise Refusal("Choose a card first, with the arrows or by its number.")
        return read_move(asked._replace(question=question), draft["typed"])
    elif question.field:
        type_key(question.field, draft, key)
    return ""


def type_key(field: Field, draft: Draft, key: str) -> None:
    """Change what has been typed by one more key."""
    if key in STEPS and (picks := field.picks):
        place = picks.index(draft["typed"]) if draft["typed"] in picks else -(STEPS[key] > 0)
        draft["typed"], draft["picked"] = picks[(place + STEPS[key]) % len(picks)], True
        return
    # A minus sign is let in so that -5 is refused, and not taken for 5.
    start = "" if draft["picked"] else draft["typed"]
    if (typed := edit(start, key, lambda char: char in "0123456789$,.-")) != start:
        draft["typed"], draft["picked"] = typed[:LONGEST_TYPED], False


def help_lines(question: Question) -> list[str]:
    """Return what the footer has no room to say about the keys."""
    lines = ["One key answers, with no Enter, unless it is part of a number."]
    lines += question.field.help if question.field else []
    lines += [f"{choice.key}: {choice.help}." for choice in offered(question)]
    return lines + [
        "t gives a hint, c shows the score and the round so far, and q saves and leaves."
    ]
