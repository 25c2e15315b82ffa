"""The exact odds of Blackjack. questions.py and strategy.py are the way in; they load NumPy."""
