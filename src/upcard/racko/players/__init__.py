"""The computer players, each a function from a view to a move, and the expert's hints."""
