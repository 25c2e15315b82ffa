"""A contest for a class: 30 simple bots at each game, with the default rounds."""

import shutil
import tempfile
from pathlib import Path

from measure import UPCARD, report, run_once

EXAMPLES = Path(__file__).parents[1] / "examples"


def main() -> None:
    """Print the figures."""
    for game, rules in (("blackjack", "casino"), ("racko", "simple")):
        with tempfile.TemporaryDirectory() as folder:
            for number in range(30):
                shutil.copy(EXAMPLES / f"{game}_bot.py", Path(folder, f"student{number}.py"))
            command = [UPCARD, "contest", game, folder, f"--rules={rules}", "--jobs=2", "--seed=1"]
            report(f"30 bots at {game}, two cores", run_once(command)[0], "s", 120)
