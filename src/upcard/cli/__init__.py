"""The commands. Each imports what is slow to load only when it runs, so a game starts at once."""
