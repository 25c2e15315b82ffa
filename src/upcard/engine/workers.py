"""Sharing chunks out among jobs, adding up their tallies, and stopping them.

Each job is a thread. It plays the compiled loop itself, and has a worker process play anything
else. A job sends None when it is ready, then tallies, then None again; or the error that ends it.
"""

import contextlib
import os
import pickle
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from queue import Empty, SimpleQueue
from subprocess import Popen
from threading import Event, Lock, Thread, active_count
from typing import Any, TypeVar

from upcard.core.errors import Failure, Refusal
from upcard.core.interrupts import start_without_ctrl_c
from upcard.core.words import printable
from upcard.engine.work import Done, Prepare, Tally, Work, chunks

BEAT = 0.1  # Seconds between a job's tallies, and between looks for Ctrl-C.
WORKER = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import run_worker; run_worker()"
READY = b"\0"  # A worker's messages follow this, and not what Python may print as it starts.

T = TypeVar("T")
Message = Tally | Exception | None
Send = Callable[[Message], None]
Stopped = Callable[[], bool]
Progress = Callable[[int], None]  # Is told the rounds so far.


def count_cores() -> int:
    """Return how many cores this program may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


@contextlib.contextmanager
def printing_aside() -> Iterator[None]:
    """Send whatever a bot prints to standard error, so that it is not mixed with the figures."""
    sys.stdout.flush()
    output = os.dup(1)
    os.dup2(2, 1)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(output, 1)
        os.close(output)


def run_work(work: Work, rounds: int, jobs: int, stopped: Stopped, progress: Progress) -> Done:
    """Play some rounds, or as many as there is time for until Ctrl-C."""
    jobs = min(jobs, len(range(0, rounds, work.chunk)))
    news: SimpleQueue[Message] = SimpleQueue()
    go, over, left = Event(), Event(), chunks(rounds, work.chunk)
    next_chunk = partial(in_turn, Lock(), lambda: None if over.is_set() else next(left, None))
    prepare = partial(in_turn, Lock(), cache(work.prepare)) if work.compiled else work.prepare

    def share() -> Iterator[range]:
        """Return one job's chunks, once every job is ready."""
        news.put(None)
        go.wait()
        yield from iter(next_chunk, None)
        news.put(None)

    with contextlib.ExitStack() as at_end:
        at_end.callback(go.set)  # These run last first, so a job that still waits gets no chunk.
        at_end.callback(over.set)
        for _ in range(jobs):
            if stopped():
                break
            job = play_chunks
            if not work.compiled:
                worker = start_without_ctrl_c([sys.executable, "-P", "-c", WORKER, *sys.path])
                at_end.callback(worker.wait)
                at_end.callback(worker.kill)
                job = partial(relay, worker)
            Thread(target=job, args=(prepare, share(), news.put), daemon=True).start()
        add_up(news, jobs, stopped, lambda _rounds: None)  # The slow start is not timed.
        began = time.perf_counter()
        go.set()
        return Done(add_up(news, jobs, stopped, progress), time.perf_counter() - began, jobs)


def in_turn(lock: Lock, function: Callable[[], T]) -> T:
    """Return what a function returns, called by only one thread at a time."""
    with lock:
        return function()


def add_up(news: SimpleQueue[Message], jobs: int, stopped: Stopped, progress: Progress) -> Tally:
    """Return the sum of the tallies that come until every job has sent None, or until Ctrl-C."""
    total, due = Tally(), time.perf_counter() + BEAT
    while jobs and not stopped():
        with contextlib.suppress(Empty):
            if isinstance(message := news.get(timeout=BEAT), Exception):
                raise message
            total.update(message)
            jobs -= message is None
        if time.perf_counter() > due:
            progress(total["rounds"])
            due = time.perf_counter() + BEAT
    return total


def play_chunks(prepare: Prepare, share: Iterator[range], send: Send) -> None:
    """Play chunks, sending a tally at least every beat so that even a slow chunk shows progress."""
    try:
        play = prepare()
        for chunk in share:
            total, due = Tally(), time.perf_counter() + BEAT
            for tally in play(chunk):
                total.update(tally)
                if time.perf_counter() > due:
                    send(total)
                    total, due = Tally(), time.perf_counter() + BEAT
            send(total)
    except (Failure, Refusal) as error:
        send(error)
    except BaseException as error:
        cause = printable(f"{type(error).__name__}: {error}", 300)
        send(Failure(f"A worker was stopped by {cause}"))


def relay(worker: Popen[bytes], prepare: Prepare, share: Iterator[range], send: Send) -> None:
    """Give a worker a chunk whenever it asks with None, and pass on whatever else it sends."""
    assert worker.stdout
    with contextlib.suppress(Exception), worker:  # If it dies, its pipe ends, even in mid-message.
        while worker.stdout.read(1) not in (READY, b""):
            pass
        write(worker.stdin, prepare)
        while True:
            if (message := pickle.load(worker.stdout)) is not None:
                send(message)
            elif chunk := next(share, None):
                write(worker.stdin, chunk)
            else:
                return
    code = worker.wait()
    how = f"was killed by signal {-code}" if code < 0 else f"ended with status {code}"
    send(Failure(f"A worker {how} before its rounds were played."))


def write(pipe: Any, message: object) -> None:
    """Send a message down a pipe. If the other side has died, the next read will show it."""
    with contextlib.suppress(OSError):
        pipe.write(pickle.dumps(message))
        pipe.flush()


def run_worker() -> None:
    """Be a worker process. Its pipes move off standard input and output, which a bot may use."""
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.write(1, READY)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    inbox: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        """Take orders, and end the process when the parent is gone, even if a bot is stuck."""
        try:
            while True:
                inbox.put(pickle.load(orders))
        finally:
            os._exit(1)

    def share() -> Iterator[range]:
        """Return chunks, asking the parent for each."""
        while True:
            write(answers, None)
            yield inbox.get()

    Thread(target=listen, daemon=True).start()
    play_chunks(inbox.get(), share(), partial(write, answers))


def leave(status: int) -> None:
    """End the program now if a thread is still busy, since nothing else can stop the compiler."""
    if active_count() > 1:
        sys.stdout.flush()
        os._exit(status)
