"""The exact odds of Blackjack. Start at questions.py or strategy.py; both load NumPy."""
