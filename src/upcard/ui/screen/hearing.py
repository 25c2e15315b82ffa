"""What a key means as an answer to a question, in a game or on a board."""

from upcard.core.page import Page, Paragraph
from upcard.core.questions import Question
from upcard.ui.asking import Asked
from upcard.ui.screen import answers
from upcard.ui.screen.answers import Draft
from upcard.ui.screen.keyboard import no_such_key
from upcard.ui.screen.listening import read_word, skip_word
from upcard.ui.screen.mouse import CLICKED
from upcard.ui.screen.terminal import Terminal

SETTLE = 0.25  # After a wait, no key counts for this many seconds.


def key_meant(terminal: Terminal, question: Question, key: str) -> str:
    """Return the key that answers a question as the player means to, who may be typing a word."""
    if len(key) > 1 or key == " ":
        return key.removeprefix(CLICKED)
    meanings = answers.meanings(question)
    if key in answers.slow_keys(question):
        return read_word(terminal, meanings)
    skip_word(terminal, key, meanings, is_key=key in meanings or key in answers.COMMAND_OF)
    return key


def remark_on(key: str) -> Page:
    """Return the note for a letter that means nothing here, or none for any other key."""
    remark = no_such_key(key)
    return [Paragraph(remark)] if remark else []


def hear(terminal: Terminal, asked: Asked, draft: Draft, key: str) -> tuple[str, bool, Page]:
    """Return the key that a press or a click comes to, whether it is text, and any remark on it."""
    answers.take_shortcut(asked, draft, key.removeprefix(CLICKED))
    if is_click := key.startswith(CLICKED):
        key = answers.read_click(asked, draft, key.removeprefix(CLICKED))
    if key == "enter" and (command := answers.typed_command(draft)):
        draft["typed"] = ""
        return command, False, []
    question = draft["inner"] or asked.question
    is_text = answers.is_text(asked, draft, key)
    if is_click:  # It begins no word.
        return key, is_text, []
    if not question.field:
        key = key_meant(terminal, question, key)
        if key not in answers.meanings(question) and key not in answers.COMMAND_OF:
            return key, is_text, remark_on(key)
    elif not is_text and not any(each.then and each.key == key for each in question.choices):
        labels = [each.label.split()[0] for each in question.choices if not each.then]
        skip_word(terminal, key, labels)
    return key, is_text, []
