"""The strategy chart on one page. The letters say everything, and colour only repeats it."""

from collections.abc import Mapping
from itertools import groupby

from upcard.blackjack.coach.odds_pages import warning
from upcard.blackjack.odds.chart import UP_CARDS, Cell, Chart, cell_name, full_shoe_chart
from upcard.blackjack.round import casino
from upcard.blackjack.round.rules import Rules, rules_of
from upcard.core.coach import Progress
from upcard.core.game import RuleSet
from upcard.core.page import Line
from upcard.core.words import listed, plural
from upcard.engine.rule_pages import remarks, title
from upcard.engine.rulesets import base_of, in_brief
from upcard.text.paint import BOLD, beside, text
from upcard.text.widths import wrap

LETTERS = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}
COLOURS = {
    "hit": "green",
    "stand": "red",
    "double": "cyan",
    "split": "yellow",
    "surrender": "magenta",
}
HEADINGS = {"hard": "Hard", "soft": "Soft", "pairs": "Pair"}
KNOWN = {
    "+": ("known", "ansiblack bg:ansibrightgreen"),
    "~": ("shaky", "ansiblack bg:ansibrightyellow"),
    "-": ("missed lately", "ansiblack bg:ansibrightred"),
    "": ("not met", ""),
}
SHAKY = 0.2  # The share of misses above which a cell is not yet known.
NAME_WIDTH, CELL_WIDTH = 6, 3
BLOCK_WIDTH = NAME_WIDTH + 10 * CELL_WIDTH

Row = dict[str, Cell]


def chart_page(ruleset: RuleSet, chart: Chart, style: str, seen: int = 0) -> list[str | Line]:
    """Return the chart: hard totals and the legend on the left, soft totals and pairs beside."""
    if not casino.is_offered(rules_of(ruleset), "split"):
        chart = {part: rows for part, rows in chart.items() if part != "pairs"}
    brief = in_brief(ruleset)
    named = f"{base_of(ruleset).title}: {brief}" if brief else title(ruleset)
    top = wrap(named + f", with {plural(seen, 'card')} seen" * bool(seen))
    top += [*remarks(ruleset), *warning(ruleset)]
    if style == "words":
        return [*top, *(spoken_row(p, n, row) for p in chart for n, row in chart[p].items())]
    left = grid("hard", chart["hard"])
    right = [line for part in list(chart)[1:] for line in grid(part, chart[part])]
    cells = [cell for rows in chart.values() for row in rows.values() for cell in row.values()]
    left += [text("")] + [text(line) for line in legend(cells)]
    return [*top, *beside(left, right, gap=4)]


def knowledge_page(rules: Rules, progress: Mapping[str, Progress], style: str) -> list[str | Line]:
    """Return the chart with each cell marked by how well a player knows it."""
    chart = full_shoe_chart(rules)
    parts = list(chart)[: 3 if casino.is_offered(rules, "split") else 2]
    ups = "".join(up.ljust(CELL_WIDTH) for up in UP_CARDS)
    blocks: dict[str, list[Line]] = {}
    spots: dict[str, list[str]] = {mark: [] for mark in KNOWN}
    for part in parts:
        blocks[part] = [text(HEADINGS[part].ljust(NAME_WIDTH) + ups, BOLD)]
        for name, row in chart[part].items():
            line = text((f"{name},{name}" if part == "pairs" else name).ljust(NAME_WIDTH))
            for up, cell in row.items():
                spot = cell_name(part, name, up)
                mark = how_well(progress.get(spot, Progress()))
                spots[mark].append(spot)
                line += text((LETTERS[cell.moves[0]] + mark).ljust(CELL_WIDTH), KNOWN[mark][1])
            blocks[part].append(line)
    counts = [f"{mark or 'unmarked:'} {KNOWN[mark][0]} ({len(spots[mark])})" for mark in KNOWN]
    if style == "words":
        to_learn = f" To work on: {listed(spots['-'], 'and')}." if spots["-"] else ""
        return [f"Cells: {', '.join(each.partition(' ')[2] for each in counts)}.{to_learn}"]
    left = [*blocks["hard"], text(""), *map(text, wrap(", ".join(counts), columns=BLOCK_WIDTH))]
    return [*beside(left, [line for part in parts[1:] for line in blocks[part]], gap=4)]


def how_well(progress: Progress) -> str:
    """Return the mark for a cell: see KNOWN."""
    if progress.due or not progress.asked:
        return "-" if progress.due else ""
    return "~" if progress.missed > SHAKY * progress.asked else "+"


def grid(part: str, rows: dict[str, Row]) -> list[Line]:
    """Return one of the three charts, under the dealer's up cards."""
    ups = "".join(up.ljust(CELL_WIDTH) for up in UP_CARDS)
    return [text(HEADINGS[part].ljust(NAME_WIDTH) + ups, BOLD)] + [
        text(name.ljust(NAME_WIDTH)) + [painted(cell) for cell in row.values()]
        for name, row in named_rows(part, rows)
    ]


def named_rows(part: str, rows: dict[str, Row]) -> list[tuple[str, Row]]:
    """Return each row with its name. Totals in a run that are played alike share one row."""
    if part == "pairs":
        return [(f"{card},{card}", row) for card, row in rows.items()]
    runs = [
        list(names) for _, names in groupby(rows, lambda n: list(map(painted, rows[n].values())))
    ]
    return [(run[0] + (f"-{run[-1]}" if len(run) > 1 else ""), rows[run[0]]) for run in runs]


def letters(cell: Cell) -> str:
    """Return the letters for a cell's move, and for what to do where that is not allowed."""
    has_fallback = cell.moves[0] in ("double", "surrender")
    return LETTERS[cell.moves[0]] + (LETTERS[cell.moves[1]].lower() if has_fallback else "")


def painted(cell: Cell) -> tuple[str, str]:
    """Return a cell's style, and its text filled out to its column."""
    style = f"ansiblack bg:ansibright{COLOURS[cell.moves[0]]}"
    return style, (letters(cell) + "*" * cell.mixed).ljust(CELL_WIDTH)


def meaning_of(cell: Cell) -> str:
    """Return a cell in words."""
    return cell.moves[0] + (f", or else {cell.moves[1]}" if len(letters(cell)) > 1 else "")


def legend(cells: list[Cell]) -> list[str]:
    """Return what the letters mean, but only those in use: a simple game names no casino move."""
    used = [
        f"{key} {move}" for move, key in LETTERS.items() if any(c.moves[0] == move for c in cells)
    ]
    said = "The up card is along the top. " + ", ".join(used).replace(" ", "\xa0").replace(
        ",\xa0", ", "
    )
    said += ". A small letter is the next best." if any(letters(c)[1:] for c in cells) else "."
    said += " *\xa0A few hands differ." * any(cell.mixed for cell in cells)
    return [line.replace("\xa0", " ") for line in wrap(said, columns=BLOCK_WIDTH)]


def spoken_row(part: str, name: str, row: Row) -> str:
    """Return a row of the chart as a sentence, for a screen reader."""
    against: dict[str, list[str]] = {}
    for up, cell in row.items():
        against.setdefault(meaning_of(cell), []).append("ace" if up == "A" else up)
    cases = [f"against {listed(ups)}, {move}" for move, ups in against.items()]
    return f"{HEADINGS[part]} {name}: {'; '.join(cases) if cases[1:] else next(iter(against))}."
