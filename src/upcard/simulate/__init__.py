"""The simulator: many rounds with no person at the table, and the figures that they come to."""
