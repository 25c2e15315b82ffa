"""Learning from the exact odds: hints, the judge of moves, charts and rules of thumb."""
