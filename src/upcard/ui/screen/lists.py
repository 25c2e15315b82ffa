"""A list to pick from, of any length and in a window of any size."""

from itertools import chain
from typing import TypedDict

from upcard.core.front import Entry, Menu
from upcard.core.page import Line, Page, Picture
from upcard.text.frame import footer, frame, title_bar
from upcard.text.paint import BOLD, MARKED, clickable, text
from upcard.text.widths import clip, pad, width, wrap
from upcard.ui.screen.dialogs import STEPS, indented
from upcard.ui.screen.keyboard import no_such_key
from upcard.ui.screen.listening import read_key, skip_word, spend_key
from upcard.ui.screen.mouse import CLICKED, WHEEL
from upcard.ui.screen.terminal import Terminal

TOP_MENU = "Upcard"  # Its first line is the likeliest, so it always opens there.
BACK = ("q", "escape")
LEAST_BESIDE = 18  # Columns that make it worth saying what an option is beside its title.
KEPT_UNDER = 3  # Rows kept for saying it underneath, so that the list seldom jumps.


class Place(TypedDict):
    """Where in a list the player is."""

    chosen: int
    top: int  # The first row in view. The lines above the options scroll with them.
    above: int  # Rows that were scrolled up past the first option, to read those lines.
    room: int


def shortened(words: str, columns: int) -> str:
    """Return as many whole words as fit, and a ~ if there were more."""
    if width(words) <= columns:
        return words
    return clip(wrap(words, columns=columns - 2)[0] + " ~", columns)


def option_rows(
    options: dict[str, Entry[object]], chosen: int, columns: int
) -> tuple[list[Line], list[list[str]]]:
    """Return a row for each option, and for each the lines that its row had no room for."""
    keys = max(width(option.key) for option in options.values())
    groups = max(len(option.group) + bool(option.group) for option in options.values())
    room = columns - groups - keys - 7
    titles = min(max(width(option.title) for option in options.values()), room)
    beside = room - titles - 1
    rows, unsaid = [], []
    for place, (answer, option) in enumerate(options.items()):
        title = shortened(option.title, titles)
        about = shortened(option.about, beside) if beside >= LEAST_BESIDE else ""
        row = text(f" {option.group}".ljust(groups)[:groups])
        row += text(f" {'►' if place == chosen else ' '} {pad(option.key, keys)} ", BOLD)
        row += text(f" {pad(title, titles)} ", MARKED if place == chosen else "")
        rows.append(clickable(row + text(f" {about}"), answer))
        whole = [option.title] * (title != option.title) + [option.about] * (about != option.about)
        unsaid.append([part for words in whole for part in wrap(words, columns=columns - 2)])
    return rows, unsaid


def shows_cards(lines: Page) -> bool:
    """Return whether a list has a picture above it, as a question of a drill does."""
    return any(isinstance(line, list | Picture) for line in lines)


def tightened(
    lines: Page, listed: list[Line], room: int, columns: int
) -> tuple[list[Line], list[Line]] | None:
    """Return a question about some cards and its answers, made to fit in a few rows, if it can be.

    First the blank rows go, then the answers go two to a row, and last the pictures go.
    """
    filled = [line for line in lines if line]
    words = [line for line in filled if isinstance(line, str)]
    is_narrow = all(2 * sum(width(part[1]) for part in row) <= columns for row in listed)
    pairs = [list(chain(*listed[at : at + 2])) for at in range(0, len(listed), 2)]
    packed = pairs if is_narrow else listed
    for page, answers in ((filled, listed), (filled, packed), (words, packed)):
        if len(head := indented(page, columns)) + len(answers) <= room:
            return head, answers
    return None


def draw(
    title: str,
    lines: Page,
    options: dict[str, Entry[object]],
    place: Place,
    rows: int,
    columns: int,
    remark: str = "",
) -> list[Line]:
    """Return the screen of a list, scrolled so that the chosen line is in view."""
    back = ("q", "leave") if title == TOP_MENU else ("Esc", "back")
    foot = footer([("↑↓", "move"), ("Enter", "choose"), back], columns)
    foot = (indented([remark], columns) if remark else []) + foot
    listed, unsaid = option_rows(options, place["chosen"], columns)
    under = indented(unsaid[place["chosen"]], columns)
    kept = min(max(len(under), min(KEPT_UNDER, max(map(len, unsaid)))), rows - len(foot) - 3)
    under = [text("─" * columns * bool(under)), *under, *[text("")] * kept][: kept + bool(kept)]
    room = place["room"] = rows - 1 - len(foot) - len(under)
    head = indented([*lines, ""] if lines else [], columns)
    head = [text("")] * (len(head + listed) < room) + head
    if len(head + listed) > room and shows_cards(lines):
        head, listed = tightened(lines, listed, room, columns) or (head, listed)
    at = max(0, len(head) + place["chosen"] - place["above"])
    top = min(max(place["top"] if place["chosen"] else 0, at - room + 1), at)
    top = place["top"] = max(0, min(top, len(head + listed) - room))
    more = "↑" * (top > 0) + "↓" * (top + room < len(head + listed))
    note = f"{more} {place['chosen'] + 1} of {len(listed)}" if more else ""
    body = (head + listed)[top : top + room] + under
    return frame(title_bar(title, [note], columns), body, foot, rows)


def move(place: Place, key: str, count: int) -> None:
    """Move the highlight as a key asks. Only the arrows go round from one end to the other."""
    jumps = {"home": -count, "end": count, "pageup": -place["room"], "pagedown": place["room"]}
    step = (STEPS | WHEEL | jumps).get(key, 0)
    if step < 0 and place["top"] and not place["chosen"]:
        place["above"] += place["room"]
    elif step and place["above"]:
        place["above"] = 0 if step > 0 else place["above"]
    elif key in STEPS:
        place["chosen"] = (place["chosen"] + step) % count
    else:
        place["chosen"] = max(0, min(place["chosen"] + step, count - 1))


def pick(terminal: Terminal, menu: Menu[object]) -> int | None:
    """Return the place of the entry that is chosen, or None for going back."""
    terminal["farewell"] = []  # Whatever an earlier game left to say is stale now.
    title, lines = menu.title, menu.above
    places = {each.key or f"#{at}": at for at, each in enumerate(menu.entries) if each.offered}
    offered = {answer: menu.entries[at] for answer, at in places.items()}
    answers = list(offered)
    words = [w for each in offered.values() for w in (each.key, each.title.lower(), *each.words)]
    # Enter alone must never agree to something because the same question was agreed to before.
    is_menu = title != TOP_MENU and answers[2:] and not shows_cards(lines)
    last = terminal["highlights"].get(title) if is_menu else None
    place = Place(chosen=answers.index(last) if last in offered else 0, top=0, above=0, room=1)
    # Keys may follow each other quickly through menus. A drill's answer is guarded as a move is.
    wanted, remark = [] if shows_cards(lines) else answers, ""

    def picture(rows: int, columns: int) -> list[Line]:
        return draw(title, lines, offered, place, rows, columns, remark)

    while True:
        key = read_key(terminal, picture, wheel=True, wanted=wanted).lower()
        remark = no_such_key(key)
        if len(key) == 1 and key not in BACK:
            skip_word(terminal, key, words, is_key=key in words)
        key = key.removeprefix(CLICKED)
        key = answers[place["chosen"]] if key == "enter" else key
        if key == "escape" and title == TOP_MENU:
            continue  # One Esc too many, on the way back to it, must not close the program.
        if key in BACK or key in offered:
            spend_key(terminal)
            terminal["highlights"][title] = key if key in offered else ""
            return None if key in BACK else places[key]
        move(place, key, len(answers))
