"""Marks that skip a test where something that it needs is missing, and say what."""

import sys
from importlib.util import find_spec

import pytest

WINDOWS = sys.platform == "win32"


def needs_posix(what):
    return pytest.mark.skipif(WINDOWS, reason=f"needs {what}")


def needs_package(name):
    return pytest.mark.skipif(not find_spec(name), reason=f"needs {name}")


needs_numba = needs_package("numba")
needs_signals = needs_posix("POSIX signals")
