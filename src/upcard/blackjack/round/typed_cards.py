"""Cards as people type them: "A 10 k", "AS,TH,10♥", "A7", "a-7" or "ace of spades, king"."""

import re
from collections.abc import Iterable

from upcard.blackjack.round.cards import POINTS, RANKS, SUITS
from upcard.core.errors import Refusal
from upcard.core.words import quoted

RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
RANK_OF_NAME = dict(zip(RANK_NAMES.split(), RANKS, strict=True))
SUIT_OF_NAME = dict(zip(["club", "diamond", "heart", "spade"], SUITS, strict=True))
SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")  # Phones add those two marks.

CARD = "(?:10|[2-9ATJQK])[CDHS]?"
TOTAL = "HARD|SOFT|PAIR|1[1-9]$|2[01]$"


def parse_cards(text: str) -> list[str]:
    """Return the cards in a typed list, as the game writes them."""
    words = [word for word in re.split(r"[\s,;/+–-]+", text.translate(SYMBOLS)) if word]
    cards: list[str] = []
    for word in words:
        suit = SUIT_OF_NAME.get(word.lower().removesuffix("s"))
        if suit and cards and cards[-1] in RANKS:
            cards[-1] += suit
        elif word.lower() not in ("of", "and"):
            cards += cards_in_word(word)
    return cards


def cards_in_word(word: str) -> list[str]:
    """Return the one or more cards that a word spells."""
    letters = RANK_OF_NAME.get(word.lower(), word.upper())
    found = re.findall(CARD, letters)
    if "".join(found) == letters:
        return [card.replace("T", "10") for card in found]
    if re.match(TOTAL, letters):
        raise Refusal(
            f"{quoted(word)} is not a card. Type the cards themselves, and not their total: "
            '"A 7" for a soft 18, or "10 6" for a hard 16.'
        )
    raise Refusal(
        f'{quoted(word)} is not a card. Type each as A, 2 to 10, J, Q or K, such as "A 7". '
        "For a suit, put C, D, H or S after it."
    )


def read_cards(cards: object) -> list[str]:
    """Return the cards in typed text, or in a script's list of cards or numbers."""
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        return parse_cards(str(cards))
    given = [str(card) for card in cards]
    return given if all(card in POINTS for card in given) else parse_cards(" ".join(given))
