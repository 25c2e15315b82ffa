"""What was stored in format 2 still opens, whole."""

import pytest

from books import check_books
from helpers import DATA, run
from samples import check_reading, install, parsed, readings, row_counts

SAMPLE = DATA / "format-2"


@pytest.fixture(autouse=True)
def database(home):
    return install(SAMPLE, home)


def test_the_sample_has_a_row_in_every_table(database):
    counts = row_counts(database)
    assert len(counts) == 18 and all(counts.values())


@pytest.mark.parametrize(("command", "file"), readings(SAMPLE, "bank", "stats", "players"))
def test_it_reads_as_it_did(command, file):
    check_reading(command, SAMPLE / file)


def test_rounds_still_belong_to_renamed_merged_and_new_players():
    for name, count in (("Bob", 4), ("Tommy", 5), ("Cy", 1)):
        assert len(parsed(run("history", "--json", "--player", name).stdout)) == count


def test_the_unfinished_match_is_won_and_the_abandoned_game_stays_finished(home):
    run("resume", 17, answers=["s"])
    assert "Matches: won 2 of 2" in run("stats", "--player=Tommy").stdout
    assert "finished" in run("resume", 16, status=2).stderr
    check_books(home)
