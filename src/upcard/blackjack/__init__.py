"""Blackjack. The simple game is cards.py, state.py, round.py and scoring.py, in that order."""
