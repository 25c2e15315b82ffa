"""The picture of the Rack-O table, drawn at many sizes over seeded games."""

import itertools
import random
import re

import pytest

from drawing import NAMES, SIZES, draw, make, start, view_of, words
from upcard.core.display import Canvas
from upcard.core.page import Paragraph
from upcard.engine import table as tables
from upcard.racko.round.gaps import can_stay, needs
from upcard.text import paint


def clicks(picture):
    """Return the text that each answer can be clicked on."""
    found = {}
    for style, text in itertools.chain(*picture.lines):
        if "click:" in style:
            found.setdefault(style.partition("click:")[2], []).append(text)
    return found


@pytest.mark.parametrize("seed", range(8))
def test_a_racko_table_fits_and_shows_the_whole_rack(seed):
    rng = random.Random(seed)
    base, rules = [
        ("official", ["target=1"]),
        ("simple", ["cards=200", "rack=20"]),
        ("simple", []),
        ("simple", [f"cards={rng.randint(90, 130)}", f"rack={rng.randint(2, 19)}"]),
    ][seed % 4]
    table = start(base, rules, [NAMES[seed % 3]], ["medium"] * (3 - seed // 3), seed)
    for step in itertools.count():
        view = view_of(table)
        if view["seat"] is None:
            break
        for size in [(40, 10), (rng.randint(40, 130), rng.randint(10, 40))] * (step < 20):
            picture = draw(table, *size, typed=rng.choice(["", str(rng.choice(view["rack"]))]))
            screen, count = words(picture), can_stay(view["rack"], view["cards"])
            assert f"{count} of {len(view['rack'])} can stay" in screen
            for low, high in needs(view["rack"], view["cards"]).values():
                assert low == high or f"{low}-{high}" in screen
            targets = clicks(picture)
            if view["phase"] == "choose":
                assert set(targets) == {"y", "n"}
                assert str(view["discard"][-1]) in "".join(targets["y"])
            else:
                assert set(targets) == set(map(str, view["rack"]))
                assert all(card in "".join(texts) for card, texts in targets.items())
            hidden = tables.game_of(table).display.picture(
                tables.view(table, None), Canvas(size[1], "symbols", 0, "", size[0])
            )
            assert len(hidden.lines) <= size[1] and max(map(paint.length, hidden.lines)) < size[0]
            assert "hidden" in words(hidden) and not clicks(hidden)
        make(table, rng.choice(view["legal_moves"]))
    for size in SIZES:
        screen = words(draw(table, *size))
        assert "Rack-O!" in screen and ("wins the match!" in screen) == (base == "official")
        assert len(re.findall(r"\d points?|won \d", screen)) == len(view["scores"])
        if size == (80, 17):
            shown = re.findall(r"\d+", screen)
            assert all(str(card) in shown for event in view["events"] for card in event.rack)


def test_what_the_slots_need_is_just_what_finished_racks_hold():
    rng, finished = random.Random(1), list(itertools.combinations(range(1, 12), 5))
    for _ in range(100):
        rack = rng.sample(range(1, 12), 5)
        needed = needs(rack, 11)
        kept = [slot for slot in range(5) if slot not in needed]
        assert len(kept) == max(sum(map(int.__eq__, rack, each)) for each in finished)
        ends = [each for each in finished if all(each[slot] == rack[slot] for slot in kept)]
        for slot, (low, high) in needed.items():
            assert {each[slot] for each in ends} == set(range(low, high + 1))


def test_a_rack_one_card_from_a_win_reads_9_of_10():
    table = start("simple", [], ["Ann"], ["easy"])
    table["state"]["racks"][0] = [5, 22, 3, 32, 35, 40, 44, 50, 55, 58]
    for size in SIZES:
        screen = words(draw(table, *size))
        assert "9 of 10 can stay" in screen and re.findall(r"\d+-\d+", screen) == ["23-31"]
    display = tables.game_of(table).display
    assert "(9 can stay; " in display.question(view_of(table), False, "words").situation[-1]
    told = display.reminder(view_of(table), "words")
    assert Paragraph("9 of 10 can stay. Replace the 3 with 23 to 31.") in told
    assert len(clicks(draw(make(table, "take"), 40, 10))["22"]) == 3
