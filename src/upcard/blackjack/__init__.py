"""Blackjack. Start with cards.py, then round.py and scoring.py: they are the whole simple game."""
