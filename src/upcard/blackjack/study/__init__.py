"""What Blackjack offers a learner. course.py gathers it, and core/study.py is the contract."""
