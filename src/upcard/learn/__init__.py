"""Learning any game: the tutor, the review, progress, drills, the course and the daily."""
