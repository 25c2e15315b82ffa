"""Reading a TOML file of house rules, as people really save one."""

import re

from upcard.core.errors import Refusal
from upcard.core.words import printable, quoted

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
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("This is not UTF-8 text. Save it again with that encoding.") from None
    except (OSError, ValueError) as error:
        raise Refusal(f"{getattr(error, 'strerror', error)}.") from None
    lines = [" ".join(line.split()) for line in text.splitlines()]  # Web pages have odd spaces.
    for number, line in enumerate(lines, start=1):
        if len(line) > LONGEST_LINE and not line.startswith("#"):
            raise Refusal(f"Line {number} is longer than {LONGEST_LINE:,} characters.")
        if re.fullmatch(r"\[+[\w. -]+\]+ ?(#.*)?", line):
            raise faulty(number, line, "A rule file has no sections, so take this line out.")
    try:
        return tomllib.loads("\n".join(lines).lower())  # TOML itself would refuse True.
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        number = int(place[1]) if place else len(lines)
        raise faulty(number, lines[number - 1], find_fault(lines[:number])) from None
    except RecursionError:
        raise Refusal("It is nested too deeply. Each key takes one plain value.") from None


def faulty(number: int, line: str, fault: str) -> Refusal:
    """Return the refusal that quotes a line, and says what is wrong with it."""
    return Refusal(f"Line {number} says: {printable(line, 80)}\n{fault}")


def find_fault(lines: list[str]) -> str:
    """Return what is wrong with the last of some lines, which TOML does not take."""
    key, equals, value = (part.strip() for part in lines[-1].partition("#")[0].partition("="))
    if re.search("[“”„‘’«»]", key + value):
        return 'It has curly quotation marks. Type straight ones, as in tie = "push".'
    if not (equals and value):
        return 'Each line needs a key, an equals sign and a value, as in tie = "push".'
    if key.lower() in [line.partition("=")[0].strip().lower() for line in lines[:-1]]:
        return "An earlier line has the same key. Give each key once."
    if " " in key:
        return f"A key has no spaces. Type {printable(key.replace(' ', '_'))}."
    if re.fullmatch(r"\.[0-9]+", value):
        return f"A number needs a digit before its point. Type 0{printable(value)}."
    if value.endswith((",", ";")):
        return f"Take the {'comma' if value.endswith(',') else 'semicolon'} off the end."
    if re.search("[\"']", value):
        return "A value needs one quotation mark before it and one after it, and nothing more."
    return f"Only a number, true or false needs no quotes. Type {printable(key)} = {quoted(value)}."
