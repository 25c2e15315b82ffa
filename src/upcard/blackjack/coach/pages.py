"""The pages for a hand's odds, a game's edge and the strategy chart. They load NumPy."""

import os
import sys
from itertools import groupby

from upcard.blackjack.display.wording import show_cards
from upcard.blackjack.odds.chart import UP_CARDS, Cell, Chart
from upcard.blackjack.odds.spot import Odds
from upcard.blackjack.round import casino
from upcard.blackjack.round.cards import POINTS, best_total, is_black_jack, is_soft
from upcard.blackjack.round.rules import peeks_under, rules_of
from upcard.core.errors import listed
from upcard.core.game import RuleSet
from upcard.core.money import dollars
from upcard.draw.text import columns, plural, wrap
from upcard.ui.pages import title

LETTERS = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}
COLOURS = {"hit": 32, "stand": 31, "double": 36, "split": 33, "surrender": 35}
HEADINGS = {"hard": "Hard", "soft": "Soft", "pairs": "Pair"}
NAME_WIDTH, CELL_WIDTH = 8, 5

HOW_CHOSEN = (
    "Each cell is the move that gains most over the two-card hands of that total, each counted "
    "as often as it is dealt from a full shoe."
)
MIXED = "* Some hand of that total does better with another move; upcard odds tells which."


def heading(ruleset: RuleSet) -> list[str]:
    """Return the name of the rules, and a warning if what they teach would be wrong in a casino."""
    warning = (
        "This is not a casino's game: ties go to the dealer, and the best play differs. For a "
        "casino's, add --rules casino, or choose Rules in the coach's menu."
    )
    return wrap(title(ruleset), "  ") + wrap(warning) * (rules_of(ruleset)["tie"] == "dealer")


def odds_page(
    ruleset: RuleSet, hand: list[str], up: list[str], seen: list[str], odds: Odds, style: str
) -> list[str]:
    """Return the odds of a hand in words and tables."""
    rules = rules_of(ruleset)
    soft = "soft " if is_soft(hand) else ""
    total = "Black Jack" if is_black_jack(hand) else f"{soft}{best_total(hand)}"
    others = f", with {plural(len(seen), 'other card')} seen" if seen else ""
    lines = heading(ruleset)
    lines += wrap(f"{show_cards(hand, style)} ({total}) against {show_cards(up, style)}{others}.")
    lines += ["", *moves_table(odds, style), ""]
    unit = "your bet" if rules["betting"] else "a bet of 1, had there been one"
    lines.append(f"A gain is what a move wins on average, as a share of {unit}.")
    if peeks_under(rules, up[0]) and POINTS[up[0]] in (1, 10):
        lines.append("The dealer has checked, and has no Black Jack.")
    bust = f" A hit busts {odds.bust_chance:.1%} of the time." if "hit" in odds.moves else ""
    lines.append(f"Standing wins {odds.win_chance:.1%} of the time.{bust}")
    finishes = [
        ["Dealer ends on", *(name.title() for name in odds.dealer)],
        ["Chance", *(f"{chance:.1%}" for chance in odds.dealer.values())],
    ]
    return [*lines, "", *columns(finishes, "<" + ">" * len(odds.dealer), style)]


def moves_table(odds: Odds, style: str) -> list[str]:
    """Return each move's gain and what it costs beside the best one, which comes first."""
    top = odds.moves[odds.best]
    ranked = sorted(odds.moves, key=lambda move: (move != odds.best, -odds.moves[move]))
    rows = [
        [move, f"{odds.moves[move]:+z.2%}"]
        + (["", "best"] if move == odds.best else [f"{top - odds.moves[move]:z.2%}", ""])
        for move in ranked
    ]
    return columns([["Move", "Expected gain", "Cost", ""], *rows], "<>><", style)


def edge_page(ruleset: RuleSet, gain: float) -> list[str]:
    """Return the worth of a round in words."""
    rules = rules_of(ruleset)
    verb, side = ("gain", "You have") if gain > 0 else ("lose", "The dealer has")
    if rules["betting"]:
        meaning = f"you {verb} {dollars(round(abs(gain) * 100_000))} for each $1,000 that you bet"
    else:
        meaning = f"you {verb} {abs(gain) * 100:.1f} hands, on balance, in every 100"
    said = f"{side} the edge: on average {meaning}."
    if rules["penetration"]:
        said = (
            f"{side} the edge: in the first round after a shuffle, on average {meaning}. Dealing "
            "on to the cut card is a little worse for you, and upcard simulate measures that."
        )
    expected = f"Expected gain: {gain:+.4%} a round, from a full shoe with best play."
    return [*heading(ruleset), expected, *wrap(said)]


def wants_colour() -> bool:
    """Return whether the output is a terminal that may be sent colours."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") in ("dumb", "unknown")
    # The old Windows console prints colour codes as text; Windows Terminal sets WT_SESSION.
    able = os.name != "nt" or "WT_SESSION" in os.environ
    return sys.stdout.isatty() and able and not plain


def chart_page(ruleset: RuleSet, chart: Chart, style: str, colour: bool = False) -> list[str]:
    """Return the chart. The letters say everything, and colour only repeats it."""
    splitting = casino.is_offered(rules_of(ruleset), "split")
    shown = {part: rows for part, rows in chart.items() if splitting or part != "pairs"}
    lines = heading(ruleset)
    if style == "words":
        for part, rows in shown.items():
            lines += [spoken_row(f"{HEADINGS[part]} {name}", row) for name, row in rows.items()]
        return lines + [HOW_CHOSEN]
    lines.append("Your hand is on the left, and the dealer's up card along the top.")
    for part, rows in shown.items():
        lines += ["", grid_line(HEADINGS[part], [up.ljust(CELL_WIDTH) for up in UP_CARDS])]
        for name, row in named_rows(part, rows):
            lines.append(grid_line(name, [show_cell(cell, colour) for cell in row.values()]))
    cells = [cell for rows in shown.values() for row in rows.values() for cell in row.values()]
    mixed = wrap(MIXED, "  ") if any(cell.mixed for cell in cells) else []
    return [*lines, "", *legend(cells), *wrap(HOW_CHOSEN), *mixed]


def named_rows(part: str, rows: dict[str, dict[str, Cell]]) -> list[tuple[str, dict[str, Cell]]]:
    """Return each row with its name. Totals in a run that are played alike share one row."""
    if part == "pairs":
        return [(f"{card},{card}", row) for card, row in rows.items()]
    runs = [list(names) for _, names in groupby(rows, key=rows.get)]
    return [(run[0] + (f"-{run[-1]}" if len(run) > 1 else ""), rows[run[0]]) for run in runs]


def grid_line(name: str, cells: list[str]) -> str:
    """Return one line of the chart."""
    return (name.ljust(NAME_WIDTH) + "".join(cells)).rstrip()


def letters(cell: Cell) -> str:
    """Return the letters for a cell's move, and for what to do where that is not allowed."""
    fallback = LETTERS[cell.otherwise].lower() if cell.move in ("double", "surrender") else ""
    return LETTERS[cell.move] + fallback


def show_cell(cell: Cell, colour: bool) -> str:
    """Return a cell, filled out to its column."""
    text = letters(cell) + "*" * cell.mixed
    painted = f"\x1b[{COLOURS[cell.move]}m{text}\x1b[0m" if colour else text
    return painted + " " * (CELL_WIDTH - len(text))


def meaning_of(cell: Cell) -> str:
    """Return a cell in words."""
    return cell.move + (f" if allowed, else {cell.otherwise}" if len(letters(cell)) > 1 else "")


def legend(cells: list[Cell]) -> list[str]:
    """Return what the letters mean, but only those in use: a simple game names no casino move."""
    ordered = sorted(cells, key=lambda cell: (list(LETTERS).index(cell.move), letters(cell)))
    meanings = {letters(cell): meaning_of(cell) for cell in ordered}
    return wrap("; ".join(f"{key} {meaning}" for key, meaning in meanings.items()) + ".")


def spoken_row(name: str, row: dict[str, Cell]) -> str:
    """Return a row of the chart as a sentence, for a screen reader."""
    against: dict[str, list[str]] = {}
    for up, cell in row.items():
        against.setdefault(meaning_of(cell), []).append("ace" if up == "A" else up)
    if len(against) == 1:
        return f"{name}: {next(iter(against))}."
    return f"{name}: " + "; ".join(f"against {listed(u)}, {m}" for m, u in against.items()) + "."
