"""Learn Blackjack from rewards alone, and print the exact gap to best play along the way.

    python examples/learner.py [EPISODES] [RULES]

It is Monte Carlo control: each action's value is the mean reward of the rounds that tried it.
"""

import random
import sys
from collections import Counter, defaultdict

import gymnasium

from upcard import api

ACTIONS = ["stand", "hit", "double", "split", "surrender"]
REPORTS = 5

values = defaultdict(float)  # By observation, legal actions and action.
tries = Counter()


def best_action(observation, legal):
    """Return the legal action that has gained most so far."""
    return max(legal, key=lambda action: values[observation, legal, action])


def policy(hand, up, legal_moves):
    """Return the move that has been learned, as api.edge asks for it."""
    observation = api.best_total(hand), api.POINTS[up], api.is_soft(hand)
    legal = tuple(action for action, move in enumerate(ACTIONS) if move in legal_moves)
    return ACTIONS[best_action(observation, legal)]


def learn_from_a_round(env, rng, exploring):
    """Play one episode, with this chance of a random action, and learn from its reward."""
    (observation, info), made, over = env.reset(), [], False
    while not over:
        legal = tuple(info["action_mask"].nonzero()[0].tolist())
        action = rng.choice(legal) if rng.random() < exploring else best_action(observation, legal)
        made.append((observation, legal, action))
        observation, reward, over, _, info = env.step(action)
    for choice in made:
        tries[choice] += 1
        values[choice] += (reward - values[choice]) / tries[choice]


def main(episodes="200000", rules="classic"):
    """Learn for so many episodes, and report a few times."""
    env, rng = gymnasium.make("upcard.envs:Upcard/Blackjack-v0", rules=rules), random.Random(1)
    env.reset(seed=1)
    best, played = api.edge(rules), 0
    print(f"Best play gains {best:+.2%} of a bet.")
    for report in range(REPORTS + 1):
        while played < int(episodes) * report // REPORTS:
            learn_from_a_round(env, rng, exploring=0.5 * (1 - played / int(episodes)))
            played += 1
        gain = api.edge(rules, policy=policy)
        print(f"After {played:>9,} episodes: {gain:+.2%}, a gap of {best - gain:.2%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
