"""What holds of every frame of a round, over seeded games and window sizes."""

import random
import re

import pytest

from drawing import make, start, words
from upcard.blackjack.display.pacing import frames, pause
from upcard.blackjack.display.picture import picture
from upcard.blackjack.display.wording import tell
from upcard.blackjack.round.cards import best_total, rank_of
from upcard.core.display import Canvas
from upcard.core.money import dollars, signed_dollars
from upcard.engine import table as tables
from upcard.text.paint import CLICK, length

PEOPLE = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
SIZES = [(40, 10), (80, 17), (130, 36)]  # The tables of windows of 40x16, 80x24 and 130x45.
MATCH = ["chips=500", "match_rounds=3"]
SPLITS = "8 10 8 A 8 3 8 5 3 10 8 2 9 10 2 4 3 9 10 10 2 3"


def watch(table, *moves):
    """Make some moves, and return every frame that shows them."""
    views = []
    for move in moves:
        tables.advance(table, move, watch=lambda now: views.append(tables.view(now, None)))
    return [frame for view in views for frame in frames(view)]


def seeded_rounds(seed):
    """Yield the frames of each round of a game that is full of splits."""
    rng = random.Random(seed)
    people = PEOPLE[: rng.choice([1, 1, 2, 3, 5, 7])]
    computers = ["basic"] * rng.randint(0, 7 - len(people))
    rules = ["seats=7", "decks=8", rng.choice(["surrender=true", "peek=false"])]
    deck = " ".join(rng.choices(["8", "8", "8", "A", "2", "10"], k=30))
    table = start("casino", rules + MATCH * (seed % 2), people, computers, seed, deck)
    for _ in range(2):
        views = [tables.view(table, None)]
        while views[-1]["phase"] != "over":
            legal = tables.view(table, tables.actor(table))["legal_moves"]
            move = rng.choices(legal, [30 if each == "split" else 1 for each in legal])[0]
            views += watch(table, f"bet {rng.choice([10, 25, 40])}" if "bet" in move else move)
        yield views
        make(table, "again")


def drawn(view, size, turn=None):
    columns, rows = size
    table = picture(view, Canvas(rows, "symbols", turn, "", columns))
    assert len(table.lines) <= rows and max(map(length, table.lines)) < columns
    return table


def seat_areas(view, screen):
    """Return each seat's row and column, and its text as far as the next seats."""
    rows = screen.split("\n")
    names = "|".join([*PEOPLE, "Comp"])
    spots = [(y, at.start()) for y, row in enumerate(rows) for at in re.finditer(names, row)]
    assert len(spots) == len(view["seats"])
    areas = []
    for y, x in spots:
        bottom = min([row for row, _ in spots if row > y], default=len(rows))
        right = min([column - 2 for row, column in spots if row == y and column > x], default=999)
        areas.append("\n".join(row[x - 2 : right] for row in rows[y:bottom]))
    return spots, areas


def card_rows(area):
    """Return how many rows the cards in a seat's text have."""
    rows = area.split("\n")
    tops = [y for y, row in enumerate(rows) if "┌" in row]
    return next(y for y, row in enumerate(rows) if "└" in row) - tops[0] + 1 if tops else 1


@pytest.mark.parametrize("seed", range(12))
def test_seats_stay_put_and_people_come_first(seed):
    rng = random.Random(seed)
    sizes = [*SIZES, (rng.randint(40, 140), rng.randint(10, 40))]
    for views in seeded_rounds(seed):
        for size in sizes:
            places = set()
            for view in rng.sample(views, 5) + views[:1] + views[-2:]:
                spots, areas = seat_areas(view, words(drawn(view, size)))
                places.add(tuple(spots))
                cards = {False: [], True: []}
                for player, seat, area in zip(view["scores"], view["seats"], areas, strict=True):
                    if seat["hands"] and seat["hands"][0]["cards"]:
                        cards[player.get("computer", False)].append(card_rows(area))
                    if player.get("computer"):
                        continue
                    assert dollars(player["account"]["cash_cents"]) in area
                    if view["phase"] == "over":
                        net = seat["net_cents"]
                        totals = [signed_dollars(net) if net else "Even"]
                        if len(seat["hands"]) == 1 and not seat["insurance_cents"]:
                            word = "Won" if net > 0 else "Lost"
                            totals.append(f"{word} {dollars(abs(net))}" if net else "Push")
                        assert any(total in area for total in totals)
                assert max(cards[True], default=1) <= min(cards[False], default=7)
            assert len(places) == 1


@pytest.mark.parametrize("seed", range(12))
def test_the_smallest_window_shows_what_a_question_needs(seed):
    for views in seeded_rounds(seed):
        for view in views:
            is_betting = view["phase"] == "bets"
            if not is_betting and not view["in_play"]:
                continue
            waiting = [n for n, each in enumerate(view["seats"]) if not each["hands"]]
            seat, index = (waiting[0], 0) if is_betting else view["in_play"]
            player = view["scores"][seat]
            if player.get("computer"):
                continue
            table = drawn(view, SIZES[0], seat)
            area = seat_areas(view, words(table))[1][seat]
            assert area.startswith("► ") and dollars(player["account"]["cash_cents"]) in area
            if view["rules"]["chips"]:
                assert table.progress == f"round {view['played'] + 1} of 3"
            elif is_betting:
                assert f"Debt {dollars(player['account']['debt_cents'])}" in area
            if not is_betting:
                cards = view["seats"][seat]["hands"][index]["cards"]
                assert re.search(r"\W*".join(map(rank_of, cards)), area.replace("│", ""))
                assert len(cards) < 2 or str(best_total(cards)) in area
                assert rank_of(view["dealer"]) in words(table).partition("═")[0]


@pytest.mark.parametrize("seed", range(12))
def test_the_dealers_last_card_comes_before_any_result(seed):
    for views in seeded_rounds(seed):
        *_, earlier, last_card, results = views
        assert last_card["dealer_cards"] == results["dealer_cards"] and pause(last_card)
        for size in SIZES:
            table = drawn(last_card, size)
            assert not re.search(r"Won \$|Lost|Push|this round|wins the", words(table))
            assert not {"win", "lose", "push", "total"} & {event.kind for event in table.untold}
            assert table.progress == drawn(results, size).progress
        if earlier["phase"] == "dealer":  # Only a card has come between them.
            assert last_card["scores"] == earlier["scores"]
            assert last_card["seats"] == earlier["seats"]
        places = [re.findall(r"\d(?:st|nd|rd|th)", words(drawn(v, SIZES[2]))) for v in views[:-1]]
        assert all(each == places[0] for each in places)


def test_a_round_ends_on_its_peoples_results_and_total():
    table = start("casino", MATCH, ["Ann"], ["novice", "basic"], deck=SPLITS)
    moves = ["bet 50", "insure", "split", "double", "split", "double"]
    assert re.search(
        r"Chips \$225.*\n +1st place", words(drawn(watch(table, *moves)[-1], SIZES[1]))
    )
    results = watch(table, "stand")[-1]
    assert "Ann  Chips $675  1st place  +$175" in words(drawn(results, SIZES[0]))
    table = drawn(results, SIZES[1])
    assert "+$175 this round" in words(table) and table.progress == "round 1 of 3"
    assert [tell(event, ["Ann"], "symbols") for event in table.untold[-4:]] == [
        "Ann's hand 1 wins $100. 21 beats the dealer's 18.",
        "Ann's hand 2 wins $100. 19 beats the dealer's 18.",
        "Ann's hand 3 neither wins nor loses. 18 against 18: a tie is a push.",
        "In all, Ann wins $175 this round.",
    ]


@pytest.mark.parametrize(
    "rules, bets",
    [
        ([], [5, 10, 25, 50, 100]),
        (["min_bet=10", "max_bet=150"], [10, 20, 50, 100, 150]),
        (["max_bet=3"], [1, 2, 3]),
        (["chips=30", "min_bet=10"], [10, 20, 30]),
    ],
)
def test_the_table_takes_every_bet_that_can_be_clicked(rules, bets):
    def clicks(size):
        view = tables.view(start("casino", rules, ["Ann"]), 0)
        styles = [style for line in drawn(view, size, 0).lines for style, _ in line]
        return [int(style.partition(CLICK)[2]) for style in styles if CLICK in style]

    assert clicks(SIZES[1]) == bets and clicks(SIZES[0])[:3] == bets[:3]
    for bet in bets:
        events = tables.events(make(start("casino", rules, ["Ann"]), f"bet {bet}"))
        assert [event.cents for event in events if event.kind == "bet"] == [100 * bet]
