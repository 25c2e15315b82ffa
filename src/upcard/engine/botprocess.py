"""Running bots in a process of their own, for as long as the full screen is open.

There, a bot cannot print on the table or take its keys, and one that never answers can be stopped.
"""

import os
import pickle
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, TYPE_CHECKING, TypeVar

from upcard.core.errors import Refusal
from upcard.core.game import AnyView
from upcard.core.interrupts import start_without_ctrl_c
from upcard.engine import computers
from upcard.engine.computers import Reply

if TYPE_CHECKING:
    from subprocess import Popen

Message = TypeVar("Message")

QUIET, LOOK_EVERY = 0.5, 0.03  # Seconds before a wait is told, and between tellings.
LAST_WORDS = 0.3  # Seconds that the process gets to close its files.
SERVE = (
    "import sys; sys.path[:] = sys.argv[1:]; from upcard.engine.botprocess import serve; serve()"
)


@contextmanager
def bots_apart(waiting: Callable[[str], None]) -> Iterator[None]:
    """Run all bots in another process. While one is slow, `waiting` is given a note, often."""
    started: list[Popen[bytes]] = []
    replies: queue.SimpleQueue[Reply | None] = queue.SimpleQueue()

    def ask(spec: str, view: AnyView | None) -> Reply:
        if not started:
            started.append(start_without_ctrl_c([sys.executable, "-P", "-c", SERVE, *sys.path]))
            threading.Thread(target=relay, args=(started[0].stdout, replies), daemon=True).start()
        with suppress(OSError):  # If the process has ended, the relay says so.
            send(started[0].stdin, (spec, view))
        doing = "loading" if view is None else "thinking"
        due = time.monotonic() + QUIET
        while True:
            with suppress(queue.Empty):
                if reply := replies.get(timeout=LOOK_EVERY):
                    return reply
                stop(started.pop())
                error = "ended its own process"
                return Reply("", "", f"The bot {spec} {error}." if view is None else error)
            if time.monotonic() > due:
                waiting(f"The bot {computers.short_name(spec)} is {doing}...")

    computers.APART.append(ask)
    try:
        yield
    finally:
        computers.APART.remove(ask)
        for process in started:
            stop(process)


def stop(process: "Popen[bytes]") -> None:
    """End the bots' process, by force if it does not end when its input does."""
    import subprocess

    try:
        with suppress(OSError, subprocess.TimeoutExpired):
            assert process.stdin
            process.stdin.close()
            process.wait(LAST_WORDS)
    finally:
        process.kill()
        process.wait()


def send(pipe: IO[bytes] | None, message: object) -> None:
    """Send one message to the other process."""
    assert pipe
    pickle.dump(message, pipe)
    pipe.flush()


def relay(pipe: IO[bytes], messages: "queue.SimpleQueue[Message | None]") -> None:
    """Pass on the other process's messages, and then None."""
    with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            messages.put(pickle.load(pipe))
    messages.put(None)


def serve() -> None:
    """Be the bots' process: answer each request, with nothing to read and nowhere to print."""
    source, sink = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    requests: queue.SimpleQueue[tuple[str, AnyView | None] | None] = queue.SimpleQueue()

    def listen() -> None:
        relay(source, requests)
        time.sleep(LAST_WORDS)
        os._exit(0)  # The game has gone, so a bot that is still thinking must not live on.

    threading.Thread(target=listen, daemon=True).start()
    while request := requests.get():
        spec, view = request
        try:
            bot = computers.run_bot_file(spec)
            send(sink, Reply("", "", "") if view is None else computers.consult(bot, spec, view))
        except Refusal as refusal:
            send(sink, Reply("", "", str(refusal)))
