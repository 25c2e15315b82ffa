"""A command with typed answers, without starting a process."""

import io
from unittest.mock import patch

from helpers import lines
from saving import upcard


def typed(*arguments, answers=()):
    """Give what a command prints for some answers, one a line. A refusal is raised."""
    with patch("sys.stdin", io.StringIO(lines(list(answers)).decode())):
        return upcard(*arguments)
