"""Blackjack as people meet it: its questions, sentences, scoreboard and picture."""
