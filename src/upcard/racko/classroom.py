"""The public name of classroom/racko.py. It is the same module, so numCards can be set here."""

import runpy
import sys

if __name__ == "__main__":
    runpy.run_module("upcard.classroom.racko", run_name="__main__")
else:
    from upcard.classroom import racko

    sys.modules[__name__] = racko
