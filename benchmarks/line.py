"""Line mode: how soon the first prompt comes, and whether a long game slows down or swells."""

import os
import subprocess
import tempfile
import time

from measure import UPCARD, report, report_by_turns, run_once, wait_for

ROUNDS = 10_000


def await_prompt(process: subprocess.Popen[bytes]) -> bytes:
    """Read up to the next prompt, the only output that ends in a space, and give what came."""
    text = b""
    while not text.endswith(b" "):
        text += (more := os.read(process.stdout.fileno(), 65536))
        if not more:
            raise EOFError(text)
    return text


def launch(arguments: list[str], home: str | None = None) -> subprocess.Popen[bytes]:
    """Start a game that we can talk to."""
    env = os.environ | ({"UPCARD_HOME": home} if home else {})
    pipe = subprocess.PIPE
    return subprocess.Popen([UPCARD, *arguments], stdin=pipe, stdout=pipe, env=env, bufsize=0)


def first_prompt(arguments: list[str], home: str | None = None) -> float:
    """Give the seconds from the command to its first question."""
    began = time.perf_counter()
    with launch(arguments, home) as process:
        await_prompt(process)
        seconds = time.perf_counter() - began
        process.communicate()
    return seconds


def long_game(rounds: int) -> tuple[list[float], float]:
    """Pipe a saved game its answers. Give when each round began, and the peak memory."""
    with tempfile.TemporaryFile() as answers:
        answers.write(b"10\nstand\n" * rounds)
        answers.seek(0)
        command = [UPCARD, "blackjack", "--rules=table", f"--rounds={rounds}"]
        process = subprocess.Popen(command, stdin=answers, stdout=subprocess.PIPE)
        times = [time.perf_counter() for line in process.stdout if line.startswith(b"Round")]
        return times, wait_for(process)


def main() -> None:
    """Print the figures."""
    for arguments in ([], ["blackjack"], ["blackjack", "--players=Ann,Bo"], ["racko"]):
        name = " ".join(["upcard", *arguments])
        report_by_turns(f"first prompt, {name}", lambda a=arguments: first_prompt(a), 10)
    report("first prompt, memory", run_once([UPCARD, "blackjack"])[1], "MB", 40)
    _, short = long_game(ROUNDS // 10)
    times, long = long_game(ROUNDS)
    tenth = ROUNDS // 10
    report("a saved round, in the first 1,000", (times[tenth] - times[0]) / tenth * 1000, "ms")
    report(
        "a saved round, in the last 1,000 of 10,000",
        (times[-1] - times[-1 - tenth]) / tenth * 1000,
        "ms",
    )
    report("memory after 1,000 rounds", short, "MB")
    report("memory after 10,000 rounds", long, "MB")
