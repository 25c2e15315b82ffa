"""Amounts of money as people type and read them. Inside the program, money is whole cents."""

import re

from upcard.core.errors import Refusal
from upcard.core.words import quoted

# Dollars, with or without commas between the thousands; then perhaps cents, and perhaps k or m.
AMOUNT = r"([0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.([0-9]{0,2}))? ?([km]?)"
TIMES = {"": 1, "k": 1000, "m": 1_000_000}
MOST_DIGITS = 15


def dollars(cents: int) -> str:
    """Return an amount to read: $1,000 or -$7.50."""
    whole, part = divmod(abs(cents), 100)
    sign = "-" if cents < 0 else ""
    return f"{sign}${whole:,}.{part:02}" if part else f"{sign}${whole:,}"


def signed_dollars(cents: int) -> str:
    """Return a gain or a loss to read: +$10, -$10 or $0."""
    return ("+" if cents > 0 else "") + dollars(cents)


def bare_amount(cents: int) -> str:
    """Return an amount as a move or a spreadsheet holds it: 1000 or -7.50."""
    return dollars(cents).replace("$", "").replace(",", "")


def parse_money(text: str) -> int:
    """Return the cents in a typed amount, such as 10, $10, 1,000, 1k or 10.00."""
    number = re.sub(r"^\$|(?<=[0-9 ])(\$|dollars?)$", "", text.strip().lower()).strip()
    match = re.fullmatch(AMOUNT, number)
    if not match:
        raise Refusal(why_no_amount(number))
    whole, part, multiple = match.groups(default="")
    whole = whole.replace(",", "")
    if len(whole) > MOST_DIGITS:
        raise Refusal("That amount has far too many digits.")
    return (int(whole) * 100 + int(part.ljust(2, "0"))) * TIMES[multiple]


def why_no_amount(number: str) -> str:
    """Return the reason that some text is not an amount of money."""
    if re.fullmatch(r"-\s*\$?[0-9][0-9.,]*", number):
        return "An amount cannot be below zero."
    if re.fullmatch(r"[0-9., ']*[0-9][., ']*", number):
        return (
            f"{quoted(number)} is ambiguous. Type a thousand as 1000 or 1,000, and cents as 10.50."
        )
    if any(char.isnumeric() and not char.isascii() for char in number):
        return "Write an amount with the digits 0 to 9."
    return f"{quoted(number)} is not an amount in dollars, such as 10 or 1k."
