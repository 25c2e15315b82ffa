"""The rules. The simple game is cards.py, state.py, flow.py and scoring.py, in that order."""
