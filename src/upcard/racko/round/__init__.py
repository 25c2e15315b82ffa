"""The rules. Start with piles.py, and then state.py and flow.py."""
