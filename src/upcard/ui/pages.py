"""What a player can ask to see during a game, in either screen: rules, the score and hints."""

from typing import Any

from upcard.core.money import dollars
from upcard.draw.text import PAGE, clip, columns, plural, width, wrap
from upcard.engine import table as tables
from upcard.engine.rulesets import BASES, RuleSet, describe, label
from upcard.engine.table import Table
from upcard.store.session import Session
from upcard.ui.questions import Question


def title(ruleset: RuleSet) -> str:
    """Return the name of a game and of its rules."""
    return f"{BASES[ruleset.base].title} ({label(ruleset)})"


def rules_page(ruleset: RuleSet, with_keys: bool = False) -> list[str]:
    """Return a rule set in plain words, perhaps with the setting behind each sentence."""
    lines = wrap(title(ruleset), "  ") + [""] + wrap(BASES[ruleset.base].basics) + [""]
    said = describe(ruleset)
    margin = max(len(setting) for setting, _ in said) + 2
    for setting, sentence in said:
        lead = setting.ljust(margin) if with_keys else "- "
        lines += wrap(lead + sentence, " " * len(lead))
    return lines


def scoreboard(view: Any, style: str) -> list[str]:
    """Return everybody's score and, where there are bets, their money and the bank's side."""
    rules, players = view["rules"], view["scores"]
    if view["game"] == "racko":
        heads = {"Rounds won": "won"} | ({"Total": "total"} if rules["boxed"] else {})
    else:
        heads = {"Won": "won", "Lost": "lost"}
        heads |= {"Pushed": "pushed"} if rules["tie"] == "push" else {}
    money = ["Winnings", "Losses", "Cash", "Debt"] if rules.get("betting") else []
    rows = [["", *heads, *money]] + [
        [player["name"] + (" (left)" if player.get("left") else "")]
        + [str(player[key]) for key in heads.values()]
        + [dollars(player["account"][f"{head.lower()}_cents"]) for head in money]
        for player in players
    ]
    lines = fitted(rows, style)
    if money:
        lines += bank_side([player["account"] for player in players])
    if "target" in rules:
        lines.append(f"The match is to {rules['target']:,}.")
    return lines


def fitted(rows: list[list[str]], style: str) -> list[str]:
    """Return a table of names and figures, with the names cut short if the page is too narrow."""
    align = "<" + ">" * (len(rows[0]) - 1)
    lines = columns(rows, align, style)
    excess = max(map(width, lines), default=0) - PAGE
    if excess <= 0 or style == "words":
        return lines
    room = max(8, max(width(row[0]) for row in rows) - excess)
    return columns([[clip(row[0], room), *row[1:]] for row in rows], align, style)


def bank_side(accounts: list[Any]) -> list[str]:
    """Return the other side of some players' accounts."""
    taken, paid, owed = (
        dollars(sum(account[key] for account in accounts))
        for key in ("losses_cents", "winnings_cents", "debt_cents")
    )
    return wrap(f"The bank has won {taken}, has paid out {paid} and is owed {owed}.")


def hint(asked: Question) -> list[str]:
    """Return the coach's advice, which comes from the player's own view."""
    if asked.view["game"] == "blackjack":
        from upcard.blackjack.coach import (
            advice as coach,  # It needs NumPy, which no game should wait for.
        )

        return coach.hint_lines(asked.view)
    if asked.kind == "again":
        return ["The round is over, so there is no move to advise on."]
    from upcard.racko.players.hint import hint_lines

    return hint_lines(asked.view, keeping=asked.kind == "kick")


def game_summary(table: Table) -> str:
    """Return a saved game in a few words: its rules, its players and how far it has got."""
    between = tables.actor(table) < 0
    stage = f"after {plural(table['round'], 'round')}" if between else f"in round {table['round']}"
    return f"{table['base']}, {stage}: {', '.join(tables.people(table))}"


def parting(session: Session) -> list[str]:
    """Return what a player should know on leaving a game."""
    if session["game_id"] and tables.can_resume(session["table"]):
        command = f"upcard resume {session['game_id']}"
        lines = [f"Saved. To carry on, choose Resume in the menu, or run: {command}"]
        record = "Give it --record again, if later rounds should go to that file too."
        return lines + [record] * bool(session["record_path"])
    return ["Thanks for playing."]
