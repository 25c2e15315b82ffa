"""The simulator: its rates on one core and on two, its memory, and a Rack-O match."""

import json
import subprocess

from measure import UPCARD, median_of, report, run_once

CASINO = ["blackjack", "--rules=casino"]


def command(arguments: list[str], rounds: int, jobs: int) -> list[str]:
    """Give the command line of a seeded simulation."""
    return [UPCARD, "simulate", *arguments, f"--rounds={rounds}", f"--jobs={jobs}", "--seed=1"]


def rate(arguments: list[str], rounds: int, jobs: int, engine: str) -> float:
    """Give the rounds a second that a simulation reports, once it is sure which engine ran."""
    line = [*command(arguments, rounds, jobs), "--json"]
    figures = json.loads(subprocess.run(line, capture_output=True, check=True).stdout)
    if figures["engine"] != engine:
        raise SystemExit(figures["note"])
    return figures["rounds_per_second"]


def report_compiled(what: str, arguments: list[str], jobs: int) -> None:
    """Print the compiled loop's rate."""
    median = median_of(3, lambda: rate(arguments, 50_000_000 * jobs, jobs, "compiled"))
    report(what, median / 1e6, "million rounds/s")


def main() -> None:
    """Print the figures."""
    report_compiled("casino, compiled, one core", CASINO, 1)
    report_compiled("casino, compiled, two cores", CASINO, 2)
    report_compiled("casino with a spread, compiled, one core", [*CASINO, "--spread=1,2,4,8"], 1)
    counting = [*CASINO, "--spread=1,4,8,12", "--indices"]
    ratios = median_of(
        5,
        lambda: rate(CASINO, 30_000_000, 1, "compiled") / rate(counting, 30_000_000, 1, "compiled"),
    )
    report("a round with a spread and indices, beside a flat bet", ratios, "times", 1.6)
    real = rate([*CASINO, "--real-engine"], 20_000, 1, "real")
    report("casino, real engine, one core", real, "rounds/s")
    seconds, megabytes = run_once(command(CASINO, 2_000_000, 2))
    report("2 million rounds, the whole command", seconds, "s")
    report("memory after 2 million rounds", megabytes, "MB")
    report("memory after 500 million rounds", run_once(command(CASINO, 500_000_000, 2))[1], "MB")
    match = command(["racko", "--bots=expert,medium"], 4000, 2)
    report("4,000 rounds of expert against medium, two cores", run_once(match)[0], "s", 120)
