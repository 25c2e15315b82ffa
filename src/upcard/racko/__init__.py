"""Rack-O. Start with piles.py, and then round.py."""
