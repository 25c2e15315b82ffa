"""What everything else is built on: the contract of a game, questions, money and names."""
