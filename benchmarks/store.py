"""Saved data: what 10,000 and 100,000 stored rounds cost, beside none."""

import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

from line import await_prompt, first_prompt, launch
from measure import UPCARD, report, report_starts, run_once

GAME = ["blackjack", "--rules=casino", "--players=Ann"]


def fill(rounds: int) -> None:
    """Really play some rounds into the data folder, without waiting for the disk."""
    from upcard.catalog import GAMES
    from upcard.engine import table as tables
    from upcard.engine.rulesets import load_rules
    from upcard.store import session as sessions
    from upcard.store.database import open_store

    store = open_store()
    store.db.execute("PRAGMA synchronous = OFF")
    moves = {"bets": "bet 10", "insurance": "decline", "play": "stand", "over": "again"}
    for game in range(rounds // 100):
        table = tables.new_table(
            load_rules(GAMES, None, "casino"), ["Ann"], [], seed=game, rounds=100
        )
        session = sessions.new_session(table, store)
        sessions.advance(session, "again")
        while not tables.is_ended(table):
            sessions.advance(session, moves[table["state"]["phase"]])
    store.db.close()


def one_move(home: str) -> float:
    """Give the usual seconds from an answer that moves money to the next prompt."""
    times = []
    with launch(GAME, home) as process:
        await_prompt(process)
        for _ in range(20):
            began = time.perf_counter()
            process.stdin.write(b"borrow 1\n")
            await_prompt(process)
            times.append(time.perf_counter() - began)
        process.communicate(b"leave\n")
    return statistics.median(times)


def compare(what: str, homes: dict[int, str], measure: Callable[[str], float]) -> None:
    """Time something in each folder by turns, so that a busy moment slows them all alike."""
    runs = [[measure(home) for home in homes.values()] for _ in range(21)]
    none, *others = (statistics.median(times) for times in zip(*runs, strict=True))
    report_starts(f"{what}, no rounds", none)
    for rounds, seconds in zip(list(homes)[1:], others, strict=True):
        report(f"{what}, {rounds:,} rounds", seconds / none, "times that", 1.2)


def main() -> None:
    """Print the figures."""
    homes = {n: os.path.join(os.environ["UPCARD_HOME"], str(n)) for n in (0, 10_000, 100_000)}
    for rounds, home in homes.items():
        run_once([sys.executable, __file__, str(rounds)], {"UPCARD_HOME": home})
    report("size of a round", Path(homes[100_000], "upcard.db").stat().st_size / 100_000, "bytes")
    compare("first prompt", homes, lambda home: first_prompt(GAME, home))
    compare("a move", homes, one_move)
    compare("bank", homes, lambda home: run_once([UPCARD, "bank"], {"UPCARD_HOME": home})[0])
    for rounds, home in list(homes.items())[1:]:
        env = {"UPCARD_HOME": home}
        first = run_once([UPCARD, "stats"], env)[0]  # It looks through every round for records.
        report(f"first stats, {rounds:,} rounds", first, "s")
        report_starts(f"stats, {rounds:,} rounds", run_once([UPCARD, "stats"], env)[0], 50)
        for flags in ([], ["--json"], ["--csv"]):
            seconds, megabytes = run_once([UPCARD, "history", *flags], env)
            report(
                f"{' '.join(['history', *flags])}, {rounds:,} rounds [{seconds:.1f} s]",
                megabytes,
                "MB",
            )


if __name__ == "__main__":
    fill(int(sys.argv[1]))
