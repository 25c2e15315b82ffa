"""Reading a TOML file of house rules, as people really save one."""

from upcard.core.errors import Refusal, printable

LARGEST_FILE = 64 * 1024
LONGEST_LINE = 1000  # The TOML parser needs gigabytes for one key with thousands of dots.


def read_toml(path: str) -> dict[str, object]:
    """Return the keys of a rule file, all in lower case."""
    import tomllib  # Most games have no file, and need not wait for it to load.

    try:
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise Refusal("A rule file can be 64 KB at most.")
        text = data.decode("utf-8-sig").lower()  # TOML itself would refuse True.
    except UnicodeDecodeError:
        raise Refusal("This is not UTF-8 text. Save it again with that encoding.") from None
    except (OSError, ValueError) as error:
        raise Refusal(f"{getattr(error, 'strerror', error)}.") from None
    lines = [" ".join(line.split()) for line in text.splitlines()]  # Web pages have odd spaces.
    for number, line in enumerate(lines, start=1):
        if len(line) > LONGEST_LINE and not line.startswith("#"):
            raise Refusal(f"Line {number} is longer than {LONGEST_LINE:,} characters.")
    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        last = f"at line {len(lines)}"
        cause = printable(str(error).replace("at end of document", last), 200)
        raise Refusal(f'{cause}.\nGive each key once, and words in quotes: tie = "push".') from None
    except RecursionError:
        raise Refusal("It is nested too deeply. Each key takes one plain value.") from None
