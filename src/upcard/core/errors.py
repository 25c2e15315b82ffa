"""The two ways in which things go wrong."""


class Refusal(Exception):
    """What was typed or given cannot be taken, and nothing has changed.

    The message is a sentence for the player. A prompt shows it and asks again; anywhere else it
    ends the program with status 2.
    """


class Failure(Exception):
    """Something other than the input went wrong, such as a full disk. The status is 1."""
