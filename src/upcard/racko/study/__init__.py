"""What Rack-O offers a learner: puzzles, a daily of them, and a short course."""
