"""The full screen with typed words, pasted text, unruly bots and names of any width."""

import os
import sqlite3
import time
from contextlib import closing

import pytest

from helpers import run
from screens import finish, paste, press, pump, see, shown, terminal
from upcard.blackjack.display.questions import MOVES
from upcard.core.page import Grid
from upcard.core.questions import Question
from upcard.text.layout import aligned
from upcard.text.widths import clip, width
from upcard.ui.screen.answers import slow_keys

EIGHTS = ["blackjack", "--rules=casino", "--set=surrender=true", "--players=Ann,Bo"]
RACKO = ["racko", "--set=cards=9", "--set=rack=3", "--deck=8 9 6 4 3 5 2 7 1", "--seed=1"]
NAMES = ["अनुष्का", "👩‍🔬Zoë", "Ann👍🏽", "🇫🇷❤️น้ำمحمد"]


def deal_eights(window):
    see(window, "Ann, your bet?")
    press(window, "10\r", "Bo, your bet?")
    press(window, "20\r", "Ann, your move?")


@pytest.mark.parametrize(
    ("legal", "slow"),
    [
        ("hit,stand,double", set()),
        ("hit,stand,split", {"s"}),
        ("hit,stand,surrender", {"s"}),
        ("hit,stand,stand low", {"s"}),
    ],
)
def test_only_a_letter_that_two_legal_moves_begin_with_is_slow(legal, slow):
    choices = [each._replace(offered=each.move in legal.split(",")) for each in MOVES]
    assert slow_keys(Question("", choices)) == slow


def test_an_unknown_sequence_is_no_move_and_a_strange_letter_says_so():
    with terminal(*EIGHTS, "--deck=8 10 6 8 6 10") as window:
        deal_eights(window)
        press(window, "\x1bd\x1b[1;10D\x1b[1;3S\x1b[1;3Q\x1b\r")
        time.sleep(1)  # A key right behind a sequence would be taken for more of it.
        press(window, "ы", 'The key "ы" does nothing here', "Ann, your move?", "16  bet $10")


def test_the_bet_box_reads_what_line_mode_reads():
    with terminal(*EIGHTS) as window:
        see(window, "Ann, your bet?")
        press(window, "1e3", "your bet? 1e3\n")
        press(window, "\r", '"1e3"', "Ann, your bet?\n")
        paste(window, "10\n20", "your bet? 10¶20")
        press(window, "\r", "more than one line", "Ann, your bet?\n")
        paste(window, "10" + " " * 300 + "20")
        press(window, "\r", "200 characters at most", "Ann, your bet?\n")
        press(window, "5tcqbrx?", "your bet? 5tcqbrx?", "Esc clear")
        press(window, "\x1b", "Ann, your bet?\n")
        press(window, "borrow 50\r", "Debt $50")
        press(window, "repay all\r", "Ann repays $50")
        press(window, "rules\r", "Help")
        press(window, "\x1b", "Ann, your bet?\n")
        press(window, "bet 10\r", "Ann bets $10", "Bo, your bet?")
        press(window, "leave\r", "Bo leaves the table", "  left")


def test_the_card_box_and_the_name_box_drop_nothing():
    with terminal() as window:
        see(window, "Solo Blackjack")
        press(window, "2", "Who plays?")
        paste(window, "Ann\nBo", "Ann¶Bo")
        press(window, "\r", "more than one line")
    with terminal(*RACKO) as window:
        see(window, "take the discard")
        press(window, "yes\r", "which card")
        press(window, "9n\r", '"9n"', "which card")
        paste(window, "9\n", "? 9¶")
        press(window, "\r", "Player wins")


def write_bot(folder, body):
    head = "import os, sys\nprint('NOISE'); os.write(2, b'NOISE')\ndef play(view):\n"
    (folder / "bot.py").write_text(head + "".join(f"    {line}\n" for line in body))
    return f"--opponents={folder / 'bot.py'}:play"


@pytest.mark.parametrize(
    ("forever", "key", "status"), [("while True: pass", "q", 0), ("9 ** 9 ** 99", "\x03", 130)]
)
def test_a_bot_that_never_answers_can_be_left(forever, key, status, tmp_path):
    note = f"open({str(tmp_path / 'pid')!r}, 'w').write(str(os.getpid()))"
    with terminal(*RACKO, "--save", write_bot(tmp_path, [note, forever])) as window:
        see(window, "take the discard")
        press(window, "n", "you drew the 7")
        press(window, "n", "The bot bot.py:play is thinking", "q quit")
        press(window, key)
        assert finish(window) == status and b"upcard resume 1" in window["raw"]
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)
    assert "you drew the 7" in run("resume").stdout


def test_a_bot_can_neither_print_on_the_table_nor_read_its_keys(tmp_path):
    noise = "print('NOISE'); os.write(1, b'NOISE'); os.write(2, b'NOISE'); sys.stdin.read()"
    bot = write_bot(tmp_path, [noise, "return view['legal_moves'][-1]"])
    run(*RACKO, "--save", bot, answers=["n"])
    with terminal() as window:  # From the menu, even its loading is behind the screen.
        see(window, "Resume")
        press(window, "r", "you drew the 7")
        press(window, "n", "take the discard", "drew a card, threw the 1")
        assert b"NOISE" not in window["raw"]


def test_what_python_prints_as_it_starts_upsets_neither_a_bot_nor_the_screen(tmp_path):
    noise = "import os; print('HELLO', flush=True); os.write(2, b'HELLO'); print('HELLO', end='')"
    (tmp_path / "sitecustomize.py").write_text(noise)
    bot = write_bot(tmp_path, ["return view['legal_moves'][-1]"])
    with terminal(*RACKO, bot, env={"PYTHONPATH": str(tmp_path)}) as window:
        see(window, "take the discard")
        press(window, "n", "you drew the 7")
        press(window, "n", "take the discard", "drew a card, threw the 1")
        assert b"HELLO" not in window["raw"].partition(b"\x1b[?1049h")[2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("input()", b"raised EOFError"), ("os._exit(3)", b"ended its own"), ("return 7", b"move 7")],
)
def test_a_bots_fault_is_told_on_the_ordinary_screen(line, cause, tmp_path):
    with terminal(*RACKO, write_bot(tmp_path, [line])) as window:
        see(window, "take the discard")
        press(window, "n", "you drew the 7")
        press(window, "n")
        assert finish(window) == 1 and cause in window["raw"].rpartition(b"\x1b[?1049l")[2]


def columns_of(window, text):
    rows = window["screen"].buffer.values()
    cells = ["".join((row[x].data or " ")[0] for x in range(80)) for row in rows]
    return [row.index(text) for row in cells if text in row]


def test_no_name_moves_a_card_or_leaves_anything_stale():
    deck = "--deck=10 10 10 10 9 K K K K 9"
    with terminal("blackjack", "--rules=table", "--players", ",".join(NAMES), deck) as window:
        see(window, "your bet?")
        press(window, "5\r6\r7\r8\r", "your move?", "20  bet $8")
        # Two rows of two seats, whose cards line up whatever the names above them.
        assert columns_of(window, "┌─────┐┌─────┐") == [2, 2]
        for _ in NAMES:
            time.sleep(0.2)
            press(window, "s")
        screen = see(window, "Another round?")
        assert screen.count("20  Won $") == 4 and "\n Another round?\n" in screen
        pump(window, 0.8)  # Sooner, the c would be the second letter of "score".
        press(window, "c", "This round:")
        debts = [columns_of(window, f"  ${debt}")[0] for debt in (5, 6, 7, 8)]
        assert len(set(debts)) == 1
        press(window, "\r", "Another round?")
        assert shown(window) == screen


def test_widths_go_by_whole_letters():
    assert [width(name) for name in ("Ann👍🏽", "👩‍🔬Zoë", "🇫🇷", "❤️", "李")] == [5, 5, 2, 2, 2]
    assert aligned(Grid([], [["Ann👍🏽", "1"], ["Bobby", "2"]], "<>")) == ["Ann👍🏽  1", "Bobby  2"]
    assert clip("👩‍🔬" * 3, 5) == "👩‍🔬👩‍🔬~"


def test_a_locked_database_is_told_on_the_screen_and_ctrl_c_is_heard(home):
    with terminal("blackjack", "--rules=table") as window:
        see(window, "your bet?")
        with closing(sqlite3.connect(home / "upcard.db", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            press(window, "10\r", "Waiting for another program")
            press(window, "\x03")
            assert finish(window) == 130
    assert '"staked_cents": 0' in run("bank", "--json").stdout
