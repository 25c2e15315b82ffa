"""Where `upcard` and `python -m upcard` begin."""

import gc
import sys


def main() -> None:
    """Run the command line. Ctrl-C is caught out here, so that it is tidy even while loading."""
    gc.set_threshold(50_000)  # Loading makes many objects and no garbage, so looking only slows it.
    try:
        from upcard.cli.main import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        if sys.stderr.isatty():
            print(file=sys.stderr)  # Leave the line that shows ^C.
        status = 130
    sys.exit(status)


if __name__ == "__main__":
    main()
