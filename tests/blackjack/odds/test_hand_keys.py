"""The keys of hands pass 32 bits, which is NumPy 1's usual integer on Windows."""

from upcard.blackjack.odds.hands import CARD_KEYS, all_hands, cards_of, row_of


def test_the_keys_are_those_of_pythons_own_integers():
    hands = all_hands()
    card_keys = CARD_KEYS.astype(object)
    assert hands.keys.tolist() == (hands.counts.astype(object) @ card_keys).tolist()
    assert min(card_keys) > 0 and hands.keys.max() > 2**31
    assert len(hands.keys) == 3083  # The partitions of 0 to 21 into parts of 10 or less.


def test_every_hand_is_found_again_from_its_cards():
    rows = list(range(len(all_hands().keys)))
    assert [row_of(cards_of(row)) for row in rows] == rows
