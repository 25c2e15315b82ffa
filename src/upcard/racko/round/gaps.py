"""How near a rack is to finished: the cards that can stay."""

from math import comb


def staying(rack: list[int], cards: int) -> list[int]:
    """Return the slots, from 0, of the most cards that could stay put in a finished rack.

    Of several such choices, it is the one with the most ways to fill the other slots.
    """
    # For the front, and then each card that could stay: the best chain of cards that ends in it,
    # as its length, the ways to fill its gaps, and its slots. The back ends every chain.
    chains: dict[tuple[int, int], tuple[int, int, list[int]]] = {(-1, 0): (0, 1, [])}
    for slot, card in enumerate([*rack, cards + 1]):
        longer = [
            (length + 1, ways * comb(card - low - 1, slot - before - 1), [*slots, slot])
            for (before, low), (length, ways, slots) in chains.items()
            if card - low >= slot - before  # There are enough numbers for the slots between.
        ]
        if longer:
            chains[slot, card] = max(longer)
    _, _, best = chains[len(rack), cards + 1]
    return best[:-1]  # Without the back.


def can_stay(rack: list[int], cards: int) -> int:
    """Return how many cards of a rack could stay where they are in a finished one."""
    return len(staying(rack, cards))
