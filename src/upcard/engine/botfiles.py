"""Running the Python files in which people write their bots."""

import functools
import os.path
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from upcard.core.errors import Refusal
from upcard.core.words import printable

# By a bot's file and by name, the modules that it has imported from beside that file.
NEIGHBOURS: dict[str, dict[str, ModuleType]] = defaultdict(dict)


@functools.cache
def run_file(path: str) -> ModuleType:
    """Run a bot's file as a module of its own."""
    if not os.path.isfile(path):
        raise Refusal(f"The bot file {printable(path, 200)} is missing.")
    module = ModuleType(f"upcard_bot_{len(sys.modules)}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    try:
        with open(path, "rb") as file, beside(path):
            exec(compile(file.read(), path, "exec"), vars(module))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        cause = describe_error(error, path)
        raise Refusal(f"The bot file {printable(path, 200)} did not load: {cause}") from None
    return module


@contextmanager
def beside(path: str) -> Iterator[None]:
    """Let a bot import the files beside its own, for as long as it runs and no longer.

    Python keeps one module of each name, so two students' strategy.py would otherwise be one.
    """
    folder = os.path.dirname(path)
    own = NEIGHBOURS[path]
    sys.path.insert(0, folder)
    sys.modules.update(own)
    known = len(sys.modules)
    try:
        yield
    finally:
        imported = list(sys.modules)[known:] if len(sys.modules) > known else []  # Seldom any.
        for name in imported:
            if place_of(sys.modules[name]).startswith(os.path.join(folder, name.split(".")[0])):
                own[name] = sys.modules[name]
        for name in own:
            sys.modules.pop(name, None)
        if folder in sys.path:
            sys.path.remove(folder)


def place_of(module: ModuleType) -> str:
    """Return a module's file, or the folder of a package that has none."""
    spec = getattr(module, "__spec__", None)
    if not spec:
        return ""
    folders = spec.submodule_search_locations or []
    return str(spec.origin or next(iter(folders), ""))


def describe_error(error: BaseException, path: str) -> str:
    """Return an exception in one line, with the line of the bot's file that it came from."""
    import traceback

    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
    place = f" (line {lines[-1]})" if lines else ""
    # UTF-16 has a zero byte in every Latin letter. Python tells of those, and of no encoding.
    if isinstance(error, SyntaxError | ValueError) and "contain null bytes" in str(error):
        file = f"the file that line {lines[-1]} imports" if lines else "it"
        return f"{type(error).__name__}: {file} looks like UTF-16 text. Save it again as UTF-8."
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return f"EOFError: a bot has nobody to answer its input(){place}"
    said = f"{type(error).__name__}: {error}".removesuffix(": ")
    return printable(said, 300) + place
