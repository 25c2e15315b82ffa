"""What the benchmarks share. Times are given in *starts*, so that machines can be compared.

A start is the time of a bare `python -c pass`, taken in the same run. They need Linux or macOS.
"""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

UPCARD = str(Path(sys.executable).with_name("upcard"))


def median_of(times: int, measure: Callable[[], float]) -> float:
    """Give the median of some measurements."""
    return statistics.median(measure() for _ in range(times))


def run_once(command: Sequence[str], env: Mapping[str, str] | None = None) -> tuple[float, float]:
    """Run a whole command with no input, and give its seconds and its peak memory in MB."""
    began = time.perf_counter()
    process = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        env=os.environ | dict(env or {}),
    )
    megabytes = wait_for(process)
    return time.perf_counter() - began, megabytes


def wait_for(process: subprocess.Popen[bytes]) -> float:
    """Wait for a process, which must succeed, and give its peak memory in MB."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def one_start() -> float:
    """Give the seconds of a start. It is timed beside each figure, as a machine's speed drifts."""
    return median_of(21, lambda: run_once([sys.executable, "-c", "pass"])[0])


def report(what: str, value: float, unit: str, most: float | None = None) -> None:
    """Print one figure, and whether it is within its limit."""
    verdict = "" if most is None else f"  (limit {most:g}{'' if value <= most else ': OVER'})"
    print(f"{what:<58}{value:>12,.2f} {unit}{verdict}", flush=True)


def report_starts(what: str, seconds: float, most: float | None = None) -> None:
    """Print a time in starts."""
    report(f"{what} [{seconds * 1000:,.1f} ms]", seconds / one_start(), "starts", most)


def report_by_turns(what: str, measure: Callable[[], float], most: float) -> None:
    """Print a short time in starts, with a start timed after each run, so that drift cancels."""
    pairs = [(measure(), run_once([sys.executable, "-c", "pass"])[0]) for _ in range(31)]
    seconds, start = (statistics.median(each) for each in zip(*pairs, strict=True))
    report(f"{what} [{seconds * 1000:,.1f} ms]", seconds / start, "starts", most)
