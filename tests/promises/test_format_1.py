"""What the first release stored still opens, whole."""

import pytest

from books import check_books
from helpers import DATA, play, run
from samples import check_reading, holds, install, parsed, readings, row_counts

SAMPLE = DATA / "format-1"


@pytest.fixture(autouse=True)
def database(home):
    return install(SAMPLE, home)


def test_the_sample_has_a_row_in_every_table(database):
    counts = row_counts(database)
    assert len(counts) == 7 and all(counts.values())


@pytest.mark.parametrize(("command", "file"), readings(SAMPLE, "bank", "stats"))
def test_it_reads_as_it_did(command, file):
    check_reading(command, SAMPLE / file)


def test_history_gives_its_rounds_checksums_so_as_to_replay_them_only_once(database):
    first = run("history", "--json").stdout
    counts = row_counts(database)
    assert counts["checksums"] == counts["rounds"]
    assert run("history", "--json").stdout == first


def test_a_merge_keeps_the_pushes_and_matches_that_it_never_counted(home):
    before = parsed(run("stats", "--json").stdout)[0]["players"]
    install(SAMPLE, other := home.parent / "other")
    elsewhere = {"UPCARD_HOME": str(other)}
    run("players", "rename", "Bo", "李", "--yes", env=elsewhere)
    after = parsed(run("stats", "--json", env=elsewhere).stdout)[0]["players"]
    for key in ("rounds", "won", "lost", "pushed", "net_cents"):
        one, two = (sum(g[key] for p in each for g in p["games"]) for each in (before, after))
        assert one == two
    check_books(other)


@pytest.mark.parametrize(
    ("game", "answers", "result"),
    [
        (5, ["s"], {"dealer": ["K", "7"], "players": [{"hands": [{"outcome": "win"}]}]}),
        (6, ["s"], {"players": [{"net_cents": 1000}, {"net_cents": 2000}]}),
        (7, ["s", "s"], {"players": [{"name": "李", "net_cents": 8000}]}),
        (8, [9], {"winner": "Bo", "players": [{"rack": [1, 4, 5]}, {"rack": [8, 6, 3]}]}),
        (9, ["no"] * 200, {"winner": "Computer (medium)"}),
    ],
)
def test_each_unfinished_game_is_played_to_its_end(game, answers, result, home):
    _, records = play("resume", game, "--rounds", 1, answers=answers)
    assert holds(records, [{"result": result}])
    assert game != 9 or records[0]["before"]["players"][0]["total"] == 475
    check_books(home)


def test_the_drills_and_the_review_still_know_the_players():
    assert "To work on" in run("train", "--player=Ann", answers=["q"]).stdout
    assert "Ann: 4 rounds with bets" in run("review", "--player=Ann").stdout
