"""The menu's pages for players, unfinished games and the history."""

from saving import LOSE, WIN, hand, report, sit, worths
from upcard.catalog import GAMES
from upcard.core.errors import Refusal
from upcard.core.front import Front
from upcard.menus import manage
from upcard.menus.visit import Visit
from upcard.store import session as sessions
from upcard.ui.front import answer_for, read_typed


def visit(part, *answers):
    """Give what a part of the menu returns and shows. An option is chosen by how it begins."""
    left, shown = list(answers), []

    def pick(title, lines, options):
        shown.extend([title, *lines])
        if (answer := left.pop(0)) is None:
            return None
        return next(answer_for(o, at) for at, o in enumerate(options) if o.title.startswith(answer))

    def ask(_lines, _question, default, read):
        while (answer := left.pop(0)) is not None:
            try:
                return read_typed(answer, default, read)
            except Refusal as refusal:
                shown.append(str(refusal))
        return None

    front = Front("symbols", pick, ask, lambda title, lines: shown.extend(lines), None, None)
    result = part(Visit(front, GAMES, True, None))
    assert not left and "upcard " not in " ".join(shown)
    return result, " ".join(shown)


def test_each_says_when_it_has_nothing_to_show(home):
    assert "Nobody" in visit(manage.manage_players)[1]
    assert "no unfinished game" in visit(manage.unfinished_games)[1]
    assert "No round" in visit(manage.browse_history)[1]
    assert not home.exists()


def test_players_are_renamed_merged_and_removed_and_esc_goes_back_one_step():
    for name in ("Ann", "Tomy", "Tommy"):
        hand(name, WIN)
    back_out = ["Tomy", "Rename", "", "Tommy", "No", "Tommy", None, None, "Remove", "No", None]
    assert "cannot be empty" in visit(manage.manage_players, *back_out, None)[1]
    assert list(report("players")) == ["Tommy", "Tomy", "Ann"]
    answers = ["Tomy", "Rename", "Tommy", "Yes", "Tommy", "Rename", "Tom", "Ann", "Remove", "Yes"]
    visit(manage.manage_players, *answers, None)
    assert worths() == {"Tom": 2000}


def test_a_seated_player_cannot_be_removed():
    sit("Ann", WIN, "bet 10")
    assert "or abandon it" in visit(manage.manage_players, "Ann", "Remove", None, None)[1]


def test_a_game_is_abandoned_or_carried_on():
    sit("Ann", WIN, "bet 10")
    sit("Bo", LOSE, "bet 10")
    assert visit(manage.unfinished_games, "Game 2", "Abandon", "No", None, None)[0] is None
    session, shown = visit(manage.unfinished_games, "Game 2", "Abandon", "Yes", "Game 1", "Carry")
    assert "Bo loses $10" in shown
    sessions.advance(session, "stand")
    assert worths() == {"Ann": 1000, "Bo": -1000}


def test_a_long_history_has_pages_and_a_round_opens():
    for bet in range(1, 23):
        hand("Ann", WIN, bet)
    answers = ["Older", "Round 1,", "Round 2,", None, "Round 22,", None]
    shown = visit(manage.browse_history, *answers)[1]
    assert [bet for bet in range(23) if f"Ann bets ${bet}." in shown] == [1, 2, 22]
