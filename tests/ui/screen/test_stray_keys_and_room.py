"""Keys that must do nothing on the full screen, and what a small window has room for."""

from screens import finish, press, pump, see, shown, terminal

CASINO = ["blackjack", "--rules=casino", "--players=Ann"]


def test_an_enter_soon_after_y_does_not_repeat_the_bet():
    with terminal(*CASINO, "--deck=10 10 9 7 10 10 9 7") as window:
        see(window, "Ann, your bet?")
        press(window, "10\r", "Ann, your move?")
        press(window, "s", "Another round?")
        pump(window, 0.5)
        window["child"].send("y")
        see(window, "Ann, your bet?")
        press(window, "\r")
        pump(window, 0.3)
        assert "Ann, your bet?" in shown(window)
        press(window, "20\r", "bet $20")
        press(window, "q")
        assert finish(window) == 0


def test_the_menu_cuts_a_description_between_words_and_a_box_hides_its_default_once_typed_in():
    with terminal(size=(24, 70)) as window:
        cut = [row for row in see(window, "Solo Blackjack").splitlines() if row.endswith("~")]
        assert cut and all(row.endswith(" ~") for row in cut)
        press(window, "2", "Enter alone means")
        assert "Enter alone means" not in press(window, "Zed", "► Zed")


def test_the_smallest_window_has_every_answer_of_a_drill():
    flags = ["--rules=casino", "--set=surrender=true", "--only=pairs", "--seed=1"]
    with terminal("train", *flags, size=(16, 40)) as window:
        text = see(window, "your move?", "Esc stop")
    for answer in ("h hit", "s stand", "d double", "p split", "r surrender"):
        assert answer in text


def test_a_tall_window_leaves_a_blank_row_between_the_table_and_the_events():
    with terminal("blackjack", "--deck=2 10 2 2", size=(30, 80)) as window:
        rows = see(window, "your move?").splitlines()
    assert rows[rows.index("─" * 80) - 1] == ""
