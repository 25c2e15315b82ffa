"""The path from the rules to counting, and how far along it a player is."""

from upcard.store.database import Store
from upcard.store.learning import read_marks
from upcard.ui.front import Option

STEPS = {  # By the kind of mark that shows a step to be done.
    "rules": Option("1", "The rules", "in plain words", ("rules", "explain")),
    "chart": Option("2", "The chart", "the best move for each total", ("chart",)),
    "drill": Option("3", "Drills", "until 18 of your last 20 are right", ("drills", "train")),
    "play": Option("4", "Tutored play", "until 45 of your last 50 are right", ("tutor", "play")),
    "count": Option("5", "Counting", "until 18 of your last 20 are right", ("counting",)),
}
NEEDED = {"drill": (18, 20), "play": (45, 50), "count": (18, 20)}
TO_READ = {step.key: kind for kind, step in STEPS.items() if kind not in NEEDED}


def is_done(store: Store | None, name: str, kind: str) -> bool:
    """Return whether a player's latest marks of some kind are good enough."""
    if store is None:
        return False
    right, among = NEEDED.get(kind, (1, 1))
    return sum(mark for _, mark in read_marks(store, name, "blackjack", kind)[-among:]) >= right


def steps(store: Store | None, name: str, read: set[str]) -> list[Option]:
    """Return the steps as lines of a menu, with those that are done and the next one marked."""
    done = [step.key in read or is_done(store, name, kind) for kind, step in STEPS.items()]
    notes = [" (done)" if each else " (next)" * all(done[:at]) for at, each in enumerate(done)]
    return [
        step._replace(title=step.title + note, words=(*step.words, step.title.lower()))
        for step, note in zip(STEPS.values(), notes, strict=True)
    ]
