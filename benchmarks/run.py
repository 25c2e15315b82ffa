"""Run every benchmark, or those that are named: python benchmarks/run.py line store"""

import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

from measure import one_start


def main(names: list[str]) -> None:
    """Run each named module's main(), with a data folder that is thrown away."""
    everything = sorted(
        {path.stem for path in Path(__file__).parent.glob("*.py")} - {"run", "measure"}
    )
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores")
    print(f"A start takes {one_start() * 1000:.1f} ms")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command does.
    for name in names or everything:
        print(f"\n{name}")
        with tempfile.TemporaryDirectory() as folder:
            os.environ["UPCARD_HOME"] = folder
            importlib.import_module(name).main()


if __name__ == "__main__":
    main(sys.argv[1:])
