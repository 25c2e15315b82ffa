"""Rack-O. classroom.py is the whole game on one page; round.py is the engine behind the rest."""
