"""A plot in each style, and the keys at the foot of the screen in windows of each width."""

from upcard.core.money import dollars
from upcard.core.page import Plot
from upcard.text.frame import footer
from upcard.text.layout import lay_out

KEYS = [("h", "hit"), ("s", "stand"), ("t", "hint"), ("?", "help"), ("q", "quit")]


def plain(lines):
    return ["".join(words for _, words in line).rstrip() for line in lines]


def plotted(style):
    return plain(lay_out([Plot([1000, 3000, 500], dollars)], style, 78, 78))


def test_a_screen_reader_hears_the_range_of_a_plot():
    assert plotted("words") == ["It ranged from $5 to $30."]


def test_a_plot_in_ascii_is_the_same_plot():
    drawn = plotted("letters")
    assert drawn == [row.replace("│", "|").replace("•", "*") for row in plotted("symbols")]
    assert drawn[0].startswith("$30 |") and drawn[-1].startswith(" $5 |")
    dots = sorted((row.index("*"), at) for at, row in enumerate(drawn) if "*" in row)
    first, highest, lowest = (at for _, at in dots)
    assert 0 == highest < first < lowest == len(drawn) - 1


def test_keys_close_up_before_they_take_a_second_row():
    spaced = " h hit   s stand   t hint   ? help   q quit"
    close = " h hit  s stand  t hint  ? help  q quit"
    assert plain(footer(KEYS, len(spaced) + 1)) == [spaced]
    assert plain(footer(KEYS, len(spaced))) == [close]
    assert plain(footer(KEYS, len(close))) == [" h hit  s stand  t hint  ? help", " q quit"]


def test_to_keep_to_two_rows_only_as_many_keys_go_as_must():
    assert plain(footer(KEYS, 19)) == [" h hit  s stand", " ? help  q quit"]
