"""Ctrl-C at the instants when it is easily missed. Each test plants one exactly there."""

import subprocess
import sys

import pytest

from needs import needs_signals

pytestmark = needs_signals

PROGRAM = """
import os, signal, sys, threading, time, weakref
{}
from upcard.__main__ import main
main()
"""

# In another thread, it does what one just before the read does: it is noted, and wakes nobody.
BEFORE_THE_READ = """
def press():
    main = threading.main_thread().ident
    while sys._current_frames()[main].f_code.co_name != "read_typed_line":
        time.sleep(0.01)
    time.sleep(0.1)
    signal.raise_signal(signal.SIGINT)
threading.Thread(target=press, daemon=True).start()
"""

IN_A_CLEAN_UP = """
def press(event, arguments):
    if event == "import" and arguments[0] == "click":
        garbage = set()
        watch = weakref.ref(garbage, lambda _: signal.raise_signal(signal.SIGINT))
        del garbage
sys.addaudithook(press)
"""

# The repeat of that Ctrl-C comes before the thread that sends it is even known to have started.
ON_A_BUSY_MACHINE = """
delays = [0.2]
def start(timer, start=threading.Timer.start):
    start(timer)
    if delays:
        time.sleep(delays.pop())
threading.Timer.start = start
"""

AS_A_WORKER_STARTS = """
import subprocess
def start(*arguments, start=subprocess.Popen.__init__, **options):
    start(*arguments, **options)
    for _ in range(30):
        time.sleep(0.005)
        os.killpg(0, signal.SIGINT)
subprocess.Popen.__init__ = start
"""

# As on Windows, the signal goes to another thread and does not end the main one's wait.
IN_ANOTHER_THREAD = """
def press():
    while threading.active_count() < 3:
        time.sleep(0.01)
    signal.raise_signal(signal.SIGINT)
threading.Thread(target=press, daemon=True).start()
"""

ENDLESS_MATCH = "simulate racko --bots=easy,easy --rounds=9999999"


@pytest.mark.parametrize(
    ("moment", "command"),
    [
        pytest.param(BEFORE_THE_READ, "blackjack --rules=table", id="read"),
        pytest.param(IN_A_CLEAN_UP, "blackjack --rules=table", id="clean-up"),
        pytest.param(IN_A_CLEAN_UP + ON_A_BUSY_MACHINE, "blackjack --rules=table", id="busy"),
        pytest.param(AS_A_WORKER_STARTS, ENDLESS_MATCH, id="worker"),
        pytest.param(IN_ANOTHER_THREAD, ENDLESS_MATCH, id="wait"),
    ],
)
def test_ctrl_c_is_heard(moment, command):
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM.format(moment), *command.split()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        try:
            assert (process.wait(timeout=30), process.stderr.read()) == (130, b"")
        finally:
            process.kill()
