"""Reports on saved data: the bank, the statistics and the unfinished games."""

import time

from upcard.core import bank
from upcard.core.errors import listed
from upcard.core.game import Catalog, Json
from upcard.core.money import dollars, signed_dollars
from upcard.draw.text import columns, fitted, plural, wrap
from upcard.engine import table as tables
from upcard.store import accounts, matches, rounds
from upcard.store.abandon import Abandoned
from upcard.store.database import Store, reading
from upcard.store.games import SavedGame
from upcard.store.players import Rename
from upcard.store.tallies import tallies as tallies_of
from upcard.ui.pages import game_summary, sentences

NOBODY_YET = "Nobody has an account yet. One opens with a player's first saved game."
CHART_WIDTH, CHART_HEIGHT = 60, 5


def when(moment: float) -> str:
    """Return a stored time on the local clock."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))


def chosen_players(store: Store, typed: str | None) -> list[str]:
    """Return everybody with an account, or just the one whose name was typed."""
    names = list(accounts.all_accounts(store))
    return names if typed is None else [accounts.one_of(names, typed)]


def counted_players(
    store: Store, catalog: Catalog, typed: str | None, damaged: list[int]
) -> list[str]:
    """Return the chosen players, once their statistics are whole. It has its own transactions."""
    with reading(store):
        names = chosen_players(store, typed)
    for name in names:
        rounds.count_old_pushes(store, catalog, name, damaged)
    matches.count_old_matches(store, catalog)
    return names


def pushes_unknown(damaged: list[int]) -> str:
    """Return the sentence for old rounds whose pushes could not be counted."""
    return f"Pushes are not counted in a damaged round: {listed(sorted(set(damaged)), 'and')}."


def bank_page(store: Store, style: str) -> list[str]:
    """Return every account, and the bank's side."""
    everybody = accounts.all_accounts(store)
    if not everybody:
        return [NOBODY_YET]
    rows = [["", "Cash", "Debt", "Staked", "Winnings", "Losses", "Net"]] + [
        [name]
        + [dollars(account[balance]) for balance in bank.BALANCES]
        + [signed_dollars(bank.net_worth(account))]
        for name, account in everybody.items()
    ]
    lines = fitted(rows, style) + wrap(bank.banks_side(everybody.values()))
    if removed := accounts.removed_with_money(store):
        lines.append(f"That leaves out {plural(removed, 'removed player')}.")
    if any(account["staked_cents"] for account in everybody.values()):
        lines += wrap(
            "Staked money is in unfinished rounds. To see them, choose Resume in the menu, or "
            "run: upcard resume --list"
        )
    return lines


def unfinished(games: list[SavedGame], style: str) -> list[str]:
    """Return the games that can be resumed."""
    rows = [[str(game.id), when(game.played_at), game_summary(game.table)] for game in games]
    if not rows:
        return ["There is nothing to resume."]
    return columns([["ID", "Last played", "Game"], *rows], "><<", style)


def abandoned(game_id: int, done: Abandoned, style: str) -> list[str]:
    """Return what happened when a game was abandoned."""
    lines = [f"{name} is a bot, so a built-in computer took its seat." for name in done.bots]
    lines += sentences(done.table, [event for turn in done.turns for event in turn.events], style)
    lines += [turn.fault for turn in done.turns if turn.fault]
    ending = ""
    if done.forfeited:
        ending = ", and the match is forfeited"
    elif tables.game_of(done.table).walk_away is None:
        ending = ", with no winner"
    return [*lines, f"Game {game_id} is abandoned{ending}."]


def merge_question(old: str, new: str) -> str:
    """Return what somebody should know before two players are merged."""
    return (
        f"{new} is a player already. Merging gives {new} all of {old}'s money, debt, history and "
        "drills, and cannot be undone."
    )


def removal_question(name: str) -> str:
    """Return what somebody should know before a player is removed."""
    return (
        f"Removing {name} takes their money, debt, statistics and drills out of Upcard, and "
        "cannot be undone. Their rounds stay in the history."
    )


def renamed(change: Rename) -> str:
    """Return the sentence for a rename or a merge that has been made."""
    return f"{change.old} is {'merged into' if change.merges else 'now called'} {change.new}."


def stats_page(store: Store, names: list[str], style: str) -> list[str]:
    """Return each player's results, streaks and net worth over time."""
    lines: list[str] = []
    for name in names:
        tallies = tallies_of(store, name)
        lines += ["", name] + (tally_table(tallies, style) or ["No finished rounds yet."])
        count = matches.count_matches(store, name)
        if count["matches_played"]:
            lines.append(f"Matches: won {count['matches_won']:,} of {count['matches_played']:,}")
        worth = rounds.worth_over_time(store, name, CHART_WIDTH - 1)
        if any(worth):
            played = plural(sum(tally["rounds"] for tally in tallies), "round")
            lines += ["", f"Net worth over {played}, now {signed_dollars(worth[-1])}:"]
            lines += chart([0, *worth], style)
    if not names:
        return [NOBODY_YET]
    note = (
        "Won, Lost, Pushed and the streaks count hands, and a round may have several. A push is a "
        "tie that nobody wins. Best and Worst are the longest streaks of wins and of losses."
    )
    return lines[1:] + ["", *wrap(note)]


def tally_table(tallies: list[Json], style: str) -> list[str]:
    """Return a player's results by game and rule set. Changed rules are spelled out underneath."""
    rows = [["Game", "Rounds", "Won", "Lost", "Pushed", "Net", "Streak", "Best", "Worst"]]
    notes: list[str] = []
    for tally in tallies:
        base, _, changes = tally["rules"].partition(" ")
        if changes:
            notes.append(f"({len(notes) + 1}) {changes}")
        streak = tally["streak"]
        rows.append(
            [f"{tally['game']} {base}" + (f" ({len(notes)})" if changes else "")]
            + [f"{tally[key]:,}" for key in ("rounds", "won", "lost", "pushed")]
            + [signed_dollars(tally["net_cents"])]
            + [f"{abs(streak)} {'won' if streak > 0 else 'lost'}" if streak else "none"]
            + [str(tally["longest_won"]), str(tally["longest_lost"])]
        )
    spelled = [line for note in notes for line in wrap(note, "    ")]
    return columns(rows, "<>>>>>>>>", style) + spelled if tallies else []


def chart(values: list[int], style: str) -> list[str]:
    """Return a small chart of amounts that are not all the same, from left to right."""
    low, high = min(values), max(values)
    if style == "words":
        return [f"It ranged from {dollars(low)} to {dollars(high)}."]
    axis, dot = ("│", "•") if style == "symbols" else ("|", "*")
    levels = [round((value - low) * (CHART_HEIGHT - 1) / (high - low)) for value in values]
    labels = {0: dollars(low), CHART_HEIGHT - 1: dollars(high)}
    margin, step = max(map(len, labels.values())), min(3, CHART_WIDTH // len(values))
    return [
        f"{labels.get(row, ''):>{margin}} {axis}"
        + "".join((dot if level == row else "").ljust(step) for level in levels).rstrip()
        for row in reversed(range(CHART_HEIGHT))
    ]
