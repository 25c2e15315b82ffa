"""How a question is put on the full screen, and which move a key makes."""

from typing import TypedDict

from upcard.core.errors import Refusal
from upcard.core.questions import COMMANDS, Field, Question, offered, tidy
from upcard.text.frame import PRESSES, Keys, Prompt
from upcard.ui.asking import Asked, read_move
from upcard.ui.screen.dialogs import STEPS, edit, one_line

WITHOUT_HINT = [("c", "score"), ("?", "help"), ("q", "quit")]
TUTOR = "u"
ALWAYS = [("t", "hint"), (TUTOR, "tutor"), *WITHOUT_HINT]
GUIDE = "g"
PICKING = "←→ 0-9"
WITH_GUIDE = [(GUIDE, "guide"), *ALWAYS]
COMMAND_OF = dict(WITH_GUIDE)  # The keys that are understood at every question.
# The key for each command of line mode. The help page begins with the rules.
COMMAND_KEYS = {"rules": "?"} | {command: key for key, command in WITH_GUIDE}


class Draft(TypedDict):
    """An answer that takes more than one key, as far as it has got."""

    inner: Question | None  # The further question that a choice has led to.
    opener: str  # That choice's key, until another key comes. It may yet begin a word.
    typed: str
    picked: bool  # The arrows put that text there, so typing starts afresh.


def new_draft() -> Draft:
    """Return an answer that is not begun."""
    return Draft(inner=None, opener="", typed="", picked=False)


def prompt(asked: Asked, draft: Draft) -> Prompt:
    """Return what is asked, with what has been typed so far."""
    question = draft["inner"] or asked.question
    return Prompt(question.prompt, asked.name, draft["typed"] if question.field else None)


def take_shortcut(asked: Asked, draft: Draft, key: str) -> None:
    """Go on to a question's shortcut, if a key or a click begins to answer that."""
    if asked.question.shortcut and (key in STEPS or key.removeprefix("paste ").strip().isdecimal()):
        draft["inner"] = asked.question.shortcut


def read_click(asked: Asked, draft: Draft, gives: str) -> str:
    """Return the key that a click comes to. One on an answer puts it in the box, for an Enter."""
    question = draft["inner"] or asked.question
    if gives in [each.key for each in question.choices] + list(COMMAND_OF):
        if not draft["picked"]:
            draft["typed"] = ""
    elif gives not in PRESSES.values():
        if not question.field:
            return ""
        draft["typed"], draft["picked"] = gives, False
        return "enter"
    return gives


def is_typing(draft: Draft) -> bool:
    """Return whether the box has text in it, so that every letter is more text."""
    return bool(draft["typed"]) and not draft["picked"]


def is_text(asked: Asked, draft: Draft, key: str) -> bool:
    """Return whether a key goes to the box, and is neither a choice nor a command."""
    question = draft["inner"] or asked.question
    keys = [each.key for each in question.choices] + list(COMMAND_OF)
    in_word = is_typing(draft) or (bool(draft["opener"]) and key in COMMAND_OF and key.isalpha())
    return bool(question.field) and (in_word or key not in keys)


def meanings(question: Question) -> dict[str, str]:
    """Return the key that each of a question's words in line mode stands for, and each key."""
    return {word: each.key for each in question.choices for word in (*each.words, each.key)}


def slow_keys(question: Question) -> set[str]:
    """Return the letters that begin the words of more than one offered choice."""
    starts: list[str] = []
    for choice in offered(question):
        starts += {word[0] for word in choice.words}
    return {start for start in starts if starts.count(start) > 1}


def typed_command(draft: Draft) -> str:
    """Return the key of the command whose name is in the box, or "" if there is none."""
    try:
        command = COMMANDS.get(tidy(one_line(draft["typed"])), "")
    except Refusal:  # It is left to be refused as an answer.
        return ""
    return COMMAND_KEYS.get(command, "")


def keys(asked: Asked, draft: Draft) -> Keys:
    """Return the keys that work now, for the footer."""
    question = draft["inner"] or asked.question
    shown = [(each.key, each.label) for each in offered(question)]
    typing = field_keys(question.field, draft["typed"]) if question.field else []
    if is_typing(draft):
        return [*typing, ("Esc", "back" if draft["inner"] else "clear"), ("Ctrl-C", "quit")]
    if draft["inner"]:
        return [*typing, *shown, ("Esc", "back")]
    if question.shortcut and question.shortcut.field:
        shown.append((PICKING, question.shortcut.field.label))
    return typing + shown + (WITH_GUIDE if asked.has_guide else ALWAYS)


def field_keys(field: Field, typed: str) -> list[tuple[str, str]]:
    """Return the keys for typing an answer."""
    if field.picks:
        choose = (PICKING, "choose")
        return [choose, ("Enter", field.label)] if typed in field.picks else [choose]
    if typed:
        return [("Enter", field.label), ("Backspace", "delete")]
    return [("Enter", field.default) if field.default else ("0-9", field.label)]


def read_key(asked: Asked, draft: Draft, key: str) -> str:
    """Return the move that a key makes, or "" if it only adds to the draft or means nothing."""
    question = draft["inner"] or asked.question
    choices = [] if is_typing(draft) else question.choices
    choice = next((each for each in choices if each.key == key), None)
    opener = draft["opener"]
    draft["opener"] = ""
    if choice and choice.move and not choice.then:
        return choice.move
    if choice or key == "escape":
        draft.update(new_draft())
        if choice and choice.then:
            draft["inner"], draft["opener"] = choice.then, key
    elif opener and question.field and asked.question.field and len(key) == 1 and key.isalpha():
        draft["inner"], draft["typed"] = None, opener + key  # It was a word for the first box.
    elif question.field and key == "enter":
        if question.field.picks and not draft["typed"]:
            raise Refusal("Choose a card first, with the arrows or by its number.")
        return read_move(asked._replace(question=question), one_line(draft["typed"]))
    elif question.field:
        type_key(question.field, draft, key)
    return ""


def type_key(field: Field, draft: Draft, key: str) -> None:
    """Change what has been typed by one more key."""
    if key in STEPS and (picks := field.picks):
        if draft["typed"] in picks:
            place = (picks.index(draft["typed"]) + STEPS[key]) % len(picks)
        else:
            place = 0 if STEPS[key] > 0 else -1
        draft["typed"], draft["picked"] = picks[place], True
        return
    start = "" if draft["picked"] else draft["typed"]
    if (typed := edit(start, key)) != start:
        draft["typed"], draft["picked"] = typed.lstrip(), False


def help_lines(question: Question, about_guide: str = "") -> list[str]:
    """Return what the footer has no room to say about the keys."""
    lines = ["One key makes a move. Only what you type into a box needs Enter."]
    if field := (question.shortcut or question).field:
        lines += field.help
    lines += [f"{choice.key}: {choice.help}." for choice in offered(question)]
    if about_guide:
        lines.append(f"g turns the guide off or on. {about_guide}")
    return lines + [
        "t gives a hint. u turns the tutor on or off: it questions a costly move, once.",
        "c shows the score and the round so far, and q saves and leaves.",
        "+ deals faster and - deals slower, from slow to instant. Any other key skips a pause.",
        "Space reads on in a long hint, and Esc puts it away.",
        "A click works on a key at the foot of the screen, and the wheel scrolls. To select text, "
        "turn the mouse off and on with F2, or start with UPCARD_MOUSE=0.",
    ]
