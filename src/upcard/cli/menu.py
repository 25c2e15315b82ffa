"""The menu, with the parts of it that belong to one game."""

from upcard.catalog import GAMES
from upcard.cli import options
from upcard.cli.classroom import offer_programs
from upcard.menus.top import Entry, run_menu
from upcard.menus.visit import Visit
from upcard.ui.front import Option


def coach(visit: Visit) -> None:
    """Open the Blackjack coach, which needs NumPy and so is loaded only now."""
    from upcard.menus.coach import run_coach

    run_coach(visit)


def daily(visit: Visit) -> None:
    """Play the daily, which needs NumPy too."""
    from upcard.menus.coach import run_daily

    run_daily(visit)


EXTRAS: list[Entry] = [
    (Option("d", "Daily", "today's ten deals, the same for everybody"), daily),
    (Option("c", "Coach", "learn Blackjack, from the rules to counting", group="Learn"), coach),
    (Option("l", "Classroom", "each game as one small program to learn from"), offer_programs),
]


def open_menu(plain: bool, save: bool) -> None:
    """Run the menu, and again after anything for which it had to leave the screen."""
    while True:
        with options.open_front(plain) as (front, sit):
            afterwards = run_menu(front, sit, GAMES, save, EXTRAS)
        if afterwards is None:
            return
        afterwards()
