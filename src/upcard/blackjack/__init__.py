"""Blackjack. game.py joins its parts into one Game, and round/ has the rules."""
