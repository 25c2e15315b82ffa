"""Upcard: Blackjack and Rack-O in the terminal."""

__version__ = "1.0.0"
