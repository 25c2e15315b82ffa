"""How the counting drill draws its cards."""

from upcard.blackjack.study.count_drills import row_of_cards


def test_cards_to_be_counted_lie_whole_and_side_by_side():
    [lines] = row_of_cards(["KS", "10H"], "symbols").blocks
    assert ["".join(words for _, words in line) for line in lines] == [
        "┌───┐┌───┐",
        "│ K♠││10♥│",
        "└───┘└───┘",
    ]
