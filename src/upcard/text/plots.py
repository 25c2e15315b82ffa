"""Drawing plots. A Plot is dots for some amounts, and a Race is a lettered line for each player."""

from collections.abc import Sequence

from upcard.core.page import Line, Plot, Race, Runner
from upcard.core.words import listed
from upcard.text.paint import BOLD, text

PLOT_WIDTH, PLOT_HEIGHT, WIDEST_STEP = 60, 5, 3
COLOURS = ["ansicyan", "ansimagenta", "ansigreen", "ansiyellow", "ansiblue", "ansired", ""]
WIDEST_RACE, WIDEST_ROUND = 110, 36  # In columns.
LEAST_APART = 5  # Columns from one letter of a line to its next.
MOST_SPOKEN = 10  # Rounds.
BLANK = ("", " ")


def plot_lines(plot: Plot, style: str, columns: int) -> list[str]:
    """Return a plot. Where the window is narrow, neighbouring values share a column."""
    values, label = plot
    low, high = min(values), max(values)
    if style == "words":
        return [f"It ranged from {label(low)} to {label(high)}."]
    axis, dot = ("│", "•") if style == "symbols" else ("|", "*")
    labels = {0: label(low), PLOT_HEIGHT - 1: label(high)}
    margin = max(map(len, labels.values()))
    room = max(1, min(PLOT_WIDTH, columns - margin - 2))
    step = min(WIDEST_STEP, room // len(values))
    dots = [[" "] * room for _ in range(PLOT_HEIGHT)]
    for place, value in enumerate(values):
        level = round((value - low) * (PLOT_HEIGHT - 1) / (high - low))
        dots[level][place * step if step else place * room // len(values)] = dot
    return [
        f"{labels.get(level, ''):>{margin}} {axis}{''.join(dots[level])}".rstrip()
        for level in reversed(range(PLOT_HEIGHT))
    ]


def spread(last: int, most: int) -> list[int]:
    """Return at most so many rounds, evenly spaced, and ending with the last."""
    count = max(1, min(last, most))
    return [last * point // count for point in range(1, count + 1)]


def spoken_race(race: Race) -> list[str]:
    """Return a sentence for each player's line."""
    last = len(race.runners[0].values) - 1
    rounds = spread(last, MOST_SPOKEN)
    which = "each round" if len(rounds) == last else f"rounds {listed(rounds, 'and')}"
    said = [f"{race.title} after {which}:"]
    for runner in race.runners:
        said.append(f"{runner.name}: {', '.join(race.label(runner.values[n]) for n in rounds)}.")
    return said


def race_lines(race: Race, style: str, columns: int) -> list[Line]:
    """Return the plot, and under it a row with the numbers of the rounds."""
    values = [value for runner in race.runners for value in runner.values]
    low, high = min(values), max(values)
    last = len(race.runners[0].values) - 1
    labels = {race.height - 1: race.label(high), 0: race.label(low)}
    margin = max(len("Round"), *map(len, labels.values()))
    spare = max(len(race.runners), len(str(last)))  # For letters that end level with each other.
    span = max(1, min(WIDEST_RACE, last * WIDEST_ROUND, columns - margin - 2 - spare))
    axis, dot = ("│", "·") if style == "symbols" else ("|", ".")
    cells = [[BLANK] * (span + spare) for _ in range(race.height)]
    lettered = spread(last, span // max(LEAST_APART, spare + 1))

    def row_of(value: float) -> Line:
        return cells[round((value - low) * (race.height - 1) / (high - low or 1))]

    for place, runner in reversed(list(enumerate(race.runners))):  # The first is drawn on top.
        for column in range(span):
            value = between(runner.values, column * last / span)
            row_of(value)[column] = (colour(place), dot)
    for place, runner in enumerate(race.runners):
        for number in lettered:
            put_letter(row_of(runner.values[number]), number * span // last, runner, place)
    numbers = ""
    for number in lettered:
        numbers = numbers.ljust(number * span // last) + str(number)
    lines = [
        text(f"{labels.get(level, ''):>{margin}} {axis}") + trimmed(cells[level])
        for level in reversed(range(race.height))
    ]
    return [*lines, text(f"{'Round':>{margin}}  {numbers}")]


def colour(place: int) -> str:
    """Return the style of one of the lines."""
    return COLOURS[place % len(COLOURS)]


def between(values: Sequence[int], at: float) -> float:
    """Return the height of a line between two rounds."""
    before = int(at)
    return values[before] + (values[before + 1] - values[before]) * (at - before)


def put_letter(row: Line, column: int, runner: Runner, place: int) -> None:
    """Put a player's letter in a row. If others are there already, it goes beside them."""
    while row[column][1].isalnum():
        column += 1
    row[column] = (f"{BOLD} {colour(place)}".strip(), runner.letter)


def trimmed(row: Line) -> Line:
    """Return a row without the blanks at its end."""
    end = max((at + 1 for at, cell in enumerate(row) if cell != BLANK), default=0)
    return row[:end]
