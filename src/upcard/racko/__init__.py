"""Rack-O. piles.py and classroom.py are the simple game; round.py is the engine for the rest."""
