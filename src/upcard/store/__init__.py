"""Saved data: one SQLite file. The only SQL is here, and docs/programming.md has its format.

Each function that is called from outside makes its own transactions, and is marked @reads or
@writes if it is just one. A function with no mark that runs SQL is a step of another's transaction.
"""
