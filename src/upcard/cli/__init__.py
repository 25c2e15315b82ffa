"""The commands. Only the one that is run is loaded, so a game starts at once."""
