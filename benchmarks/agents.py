"""What an agent waits for: episodes beside Gymnasium's Blackjack, and a policy's exact value."""

import random
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import gymnasium

from measure import median_of, report, report_starts, run_once
from upcard import api

OURS = "upcard.envs:Upcard/Blackjack-v0"
BATCHES = 25

# It splits every pair and draws as long as it can, so it is asked the most questions.
RECKLESS = "lambda hand, up, legal: next(m for m in ('split', 'hit', 'stand') if m in legal)"
LIKE_THE_DEALER = "lambda hand, up, legal: 'hit' if api.best_total(hand) < 17 else 'stand'"


def per_second(work: Callable[[], object], times: int) -> float:
    """Return how often some work is done in a second of processor time."""
    began = time.process_time()
    for _ in range(times):
        work()
    return times / (time.process_time() - began)


def player(
    name: str, act: Callable[[Any, dict[str, Any]], int], **options: Any
) -> Callable[[], None]:
    """Return what plays one episode of an environment."""
    env = gymnasium.make(name, **options)
    env.reset(seed=1)

    def episode() -> None:
        """Play an episode to its end."""
        (observation, info), terminated, truncated = env.reset(), False, False
        while not (terminated or truncated):
            observation, _, terminated, truncated, info = env.step(act(observation, info))

    return episode


def hit_under_17(observation: tuple[int, ...], _info: dict[str, Any]) -> int:
    """Return the action to hit, or to stand."""
    return int(observation[0] < 17)


def blackjack() -> None:
    """Time the environments in short batches, turn about, so that all meet the same machine."""
    players = {
        "Blackjack-v1": player("Blackjack-v1", hit_under_17),
        "classic": player(OURS, hit_under_17),
        "casino": player(OURS, hit_under_17, rules="casino"),
        "casino, counting": player(OURS, hit_under_17, rules="casino", counting=True),
    }
    batches = [{name: per_second(players[name], 500) for name in players} for _ in range(BATCHES)]
    for name in players:
        report(name, statistics.median(batch[name] for batch in batches), "episodes a second")
    ratio = statistics.median(batch["Blackjack-v1"] / batch["classic"] for batch in batches)
    report(
        f"a classic episode [{1 / ratio:.2f} times the rate]", ratio, "of Blackjack-v1's time", 1
    )


def main() -> None:
    """Print every figure."""
    blackjack()
    rng = random.Random(1)
    racko = player("Upcard/RackO-v0", lambda _, info: rng.choice(info["action_mask"].nonzero()[0]))
    report("Rack-O, at random against medium", per_second(racko, 200), "episodes a second")
    for rules, moves in (("casino", ["bet 1"]), ("simple", [])):
        game = api.start(rules, seed=1)
        for move in moves:
            api.step(game, move)
        report(
            f"redeal, {rules}", per_second(lambda g=game: api.redeal(g, 0, rng), 2000), "a second"
        )
    for name, policy in (("hit under 17", LIKE_THE_DEALER), ("always split or hit", RECKLESS)):
        script = f"from upcard import api; api.edge('casino', policy={policy})"
        seconds = median_of(5, lambda s=script: run_once([sys.executable, "-c", s])[0])
        report_starts(f"a whole script of edge(policy), {name}", seconds, 50)


if __name__ == "__main__":
    main()
