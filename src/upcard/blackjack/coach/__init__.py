"""Learning from the exact odds: hints, charts, drills and the review of saved rounds."""
