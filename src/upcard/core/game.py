"""Who can be next to act in a round, besides a seat. Seats are numbered from 0."""

CHANCE = -1  # A card must be dealt, or a pile shuffled.
NOBODY = -2  # The round is over.
