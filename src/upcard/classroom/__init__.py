"""Each game as one small program for a first course. They import nothing else of Upcard."""
