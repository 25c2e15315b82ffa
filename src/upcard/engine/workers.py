"""Sharing chunks out among workers, adding up what they send back, and stopping them.

A worker is a thread for the compiled loop, and a process for anything else. Either talks through a
pipe of its own: it sends None to ask for a chunk, tallies as it plays, and the error that ends it.
"""

import contextlib
import functools
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from upcard.core.errors import Failure, Refusal, printable
from upcard.core.interrupts import holding_ctrl_c
from upcard.engine.work import Done, Play, Prepare, Tally, Work, chunks

BEAT = 0.1  # Seconds between a worker's tallies, and between looks for Ctrl-C.
MOST_ON_WINDOWS = 60  # It cannot wait for many more pipes at once.

Worker = threading.Thread | BaseProcess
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
    jobs = min(jobs, MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    start = start_thread if work.compiled else start_process
    prepare = just_once(work.prepare) if work.compiled else work.prepare
    workers: dict[Connection, Worker] = {}
    try:
        while len(workers) < jobs and not stopped():
            ours, theirs = multiprocessing.Pipe()
            workers[ours] = start(prepare, theirs)
        await_start(workers, stopped)
        began = time.perf_counter()
        tally = share_out(workers, chunks(rounds, work.chunk), stopped, progress)
        return Done(tally, time.perf_counter() - began, jobs)
    finally:
        stop(workers)


def just_once(prepare: Prepare) -> Prepare:
    """Return a slow start that threads can share: the first makes it, and the others wait."""
    lock, remembered = threading.Lock(), functools.cache(prepare)

    def shared() -> Play:
        """Return what plays a chunk."""
        with lock:
            return remembered()

    return shared


def start_thread(prepare: Prepare, pipe: Connection) -> Worker:
    """Start a worker in this process."""
    thread = threading.Thread(target=serve, args=(prepare, pipe), daemon=True)
    thread.start()
    return thread


def start_process(prepare: Prepare, pipe: Connection) -> Worker:
    """Start a worker in a new process, in the one way that every system has."""
    process = multiprocessing.get_context("spawn").Process(target=live, args=(prepare, pipe))
    # A terminal sends Ctrl-C to the workers too, and not even a starting one may be upset by it.
    # Our copy of their end is closed, so that a death shows as the pipe's end.
    with holding_ctrl_c(), pipe:
        process.start()
    return process


def with_news(pipes: list[Connection]) -> list[Connection]:
    """Wait up to a beat, and return the pipes that have something to read."""
    try:
        ready = wait(pipes, BEAT)
    except InterruptedError:  # Windows ends the wait so on Ctrl-C, whatever handles that.
        return []
    return [pipe for pipe in pipes if pipe in ready]


def await_start(workers: dict[Connection, Worker], stopped: Stopped) -> None:
    """Wait until every worker has asked for its first chunk."""
    for pipe, worker in workers.items():
        while not stopped():
            if with_news([pipe]):
                receive(pipe, worker)
                break


def share_out(
    workers: dict[Connection, Worker], left: Iterator[range], stopped: Stopped, progress: Progress
) -> Tally:
    """Keep every worker busy until no chunk is left, and return the sum of their tallies."""
    total, due = Tally(), time.perf_counter() + BEAT
    busy = [pipe for pipe in workers if not stopped() and hand_over(pipe, left)]
    while busy and not stopped():
        for pipe in with_news(busy):
            if (tally := receive(pipe, workers[pipe])) is not None:
                total.update(tally)
            elif not hand_over(pipe, left):
                busy.remove(pipe)
        if time.perf_counter() > due:
            progress(total["rounds"])
            due = time.perf_counter() + BEAT
    return total


def hand_over(pipe: Connection, left: Iterator[range]) -> bool:
    """Send a worker the next chunk, and return whether there was one."""
    chunk = next(left, None)
    if chunk:
        with contextlib.suppress(OSError):  # If it has died, receive will say so.
            pipe.send(chunk)
    return bool(chunk)


def receive(pipe: Connection, worker: Worker) -> Tally | None:
    """Return a worker's next message, or raise what went wrong with it."""
    try:
        message: Tally | Exception | None = pipe.recv()
    except (EOFError, OSError):
        worker.join(1)
        code = getattr(worker, "exitcode", None) or 0
        how = f"was killed by signal {-code}" if code < 0 else f"ended with status {code}"
        raise Failure(f"A worker {how} before its rounds were played.") from None
    if isinstance(message, Exception):
        raise message
    return message


def stop(workers: dict[Connection, Worker]) -> None:
    """End every worker. A thread ends when it finds its pipe closed, within one chunk."""
    for pipe, worker in workers.items():
        if isinstance(worker, BaseProcess):
            worker.kill()
        pipe.close()
    processes = [worker for worker in workers.values() if isinstance(worker, BaseProcess)]
    for process in processes:
        process.join()
    if processes:
        dismiss_tracker()


def dismiss_tracker() -> None:
    """End the process that multiprocessing starts for itself, which would outlive this one."""
    # Newer Pythons do this on the way out. It would wait for ever on a bot's own children.
    dismiss = getattr(vars(resource_tracker).get("_resource_tracker"), "_stop", None)
    thread = threading.Thread(target=dismiss, daemon=True)
    thread.start()
    thread.join(1)


def leave(status: int) -> None:
    """End the program now if a thread is still busy, since nothing else can stop the compiler."""
    if threading.active_count() > 1:
        sys.stdout.flush()
        os._exit(status)


def live(prepare: Prepare, pipe: Connection) -> None:
    """Be a worker process, from start to end."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows could not hold it.
    threading.Thread(target=follow_parent, daemon=True).start()
    with printing_aside():
        serve(prepare, pipe)


def follow_parent() -> None:
    """End this process as soon as its parent is killed, even while a bot is stuck in a loop."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def serve(prepare: Prepare, pipe: Connection) -> None:
    """Ask for chunks and play them, until the pipe is closed or something goes wrong."""
    with pipe, contextlib.suppress(OSError):
        try:
            play = prepare()
            while True:
                pipe.send(None)
                for tally in gathered(play(pipe.recv())):
                    pipe.send(tally)
        except (Failure, Refusal) as error:
            pipe.send(error)
        except BaseException as error:  # If it is only that the pipe is closed, nobody hears.
            cause = printable(f"{type(error).__name__}: {error}", 300)
            pipe.send(Failure(f"A worker was stopped by {cause}"))


def gathered(tallies: Iterator[Tally]) -> Iterator[Tally]:
    """Add tallies up into one for each beat, so that even a slow chunk shows progress."""
    total, due = Tally(), time.perf_counter() + BEAT
    for tally in tallies:
        total.update(tally)
        if time.perf_counter() > due:
            yield total
            total, due = Tally(), time.perf_counter() + BEAT
    yield total
