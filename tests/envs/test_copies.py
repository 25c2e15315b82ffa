"""Games and environments that are copied, sent to other processes, or played against functions."""

import copy
import multiprocessing
import pickle
import random
from concurrent.futures import ProcessPoolExecutor

import gymnasium
import pytest

from upcard import api
from upcard.blackjack.round.view import glance
from upcard.envs import racko_env
from upcard.racko.players.simple import easy

BLACKJACK, RACKO = "upcard.envs:Upcard/Blackjack-v0", "upcard.envs:Upcard/RackO-v0"
SMALL = {"rack": 3, "cards": 20}


def play_env(env, steps):
    """Return what an environment shows in some more steps."""
    rng, shown = random.Random(1), []
    for _ in range(steps):
        legal = env.get_wrapper_attr("action_masks")().nonzero()[0]
        observation, reward, terminated, truncated, _ = env.step(rng.choice(legal))
        shown.append((list(observation), reward))
        if terminated or truncated:
            shown.append(list(env.reset()[0]))
    return shown


def play_table(table, steps):
    rng, shown = random.Random(1), []
    for _ in range(steps):
        seen, reward, terminated, truncated, _ = table.last()
        shown.append((seen["observation"].tolist(), reward))
        over = terminated or truncated
        table.step(None if over else rng.choice(seen["action_mask"].nonzero()[0]))
        if not table.agents:
            table.reset()
    return shown


def play_game(game, steps):
    rng, shown = random.Random(1), []
    for _ in range(steps):
        if (seat := api.whose_turn(game)) is None:
            api.next_round(game)
        else:
            api.step(game, rng.choice(api.view(game, seat)["legal_moves"]))
        shown.append((api.view(game, 0), api.rewards(game)))
    return shown


def under_way(bot):
    """Return things of every kind that are in mid-episode, each with what plays it on."""
    envs = [
        gymnasium.make(BLACKJACK),
        gymnasium.make(BLACKJACK, rules="casino", counting=True, render_mode="ansi"),
        gymnasium.make(RACKO, opponents=["easy", easy, bot], **SMALL),
    ]
    table = racko_env(3, **SMALL)
    for each in (*envs, table):
        each.reset(seed=1)
    games = [
        api.start("classic"),
        api.start("table", players=2, opponents="basic", seed=random.Random(1)),
        api.start("official", opponents=[easy, bot], seed=1),
        api.redeal(api.start("simple", opponents=easy, **SMALL), 0),
    ]
    found = [(play_env, env) for env in envs] + [(play_game, game) for game in games]
    found.append((play_table, table))
    for play, each in found:
        play(each, 3)
    return found


@pytest.fixture
def bot(tmp_path):
    (path := tmp_path / "bot.py").write_text("from upcard.racko.players.simple import easy as play")
    return str(path)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_carries_on_with_the_same_cards(clone, bot):
    for play, each in under_way(bot):
        assert play(clone(each), 80) == play(each, 80)


def test_so_does_one_in_a_spawned_process(bot):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for play, each in under_way(bot):
            assert pool.submit(play, each, 80).result() == play(each, 80)


def test_a_function_plays_as_the_level_that_it_is():
    def shown(opponents):
        env = gymnasium.make(RACKO, opponents=opponents, **SMALL)
        env.reset(seed=1)
        return play_env(env, 200)

    assert shown(lambda view: easy(view)) == shown("easy") != shown("medium")
    assert shown(["medium", easy]) == shown("medium,easy")


def test_a_function_bets_and_plays_at_blackjack():
    def bold(view):
        return "bet 7" if view["phase"] == "bets" else "stand"

    game = api.start("casino", opponents=bold, deck="10 10 9 7 10 9")
    api.step(game, "bet 1")
    api.step(game, "stand")
    assert api.rewards(game) == [-1, 7]


@pytest.mark.parametrize(
    ("rival", "error", "words"),
    [
        (lambda _: "fold", api.Refusal, r"Computer \(bot\) made the illegal move 'fold'"),
        (lambda _: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_a_functions_fault_ends_the_episode(rival, error, words):
    env = gymnasium.make(RACKO, opponents=rival)
    with pytest.raises(error, match=words):
        env.reset(seed=1)
        play_env(env, 4)
    with pytest.raises(api.Refusal, match="reset"):
        env.step(0)


@pytest.mark.filterwarnings("ignore:.*render_mode")
@pytest.mark.parametrize("name", [BLACKJACK, RACKO])
@pytest.mark.parametrize("error", [api.Refusal, TypeError])
def test_a_mode_with_pictures_is_refused_as_stable_baselines_expects(name, error):
    with pytest.raises(error, match="ansi or human"):
        gymnasium.make(name, render_mode="rgb_array")


def test_a_glance_is_part_of_the_view():
    rng, game = random.Random(1), api.start("casino", seed=1, surrender=True)
    for _ in range(2000):
        view = api.view(game, 0)
        if view["phase"] != "bets":
            assert glance(game["state"]) == (view["hand"], view["dealer"], view["legal_moves"])
        if moves := view["legal_moves"]:
            api.step(game, "split" if "split" in moves else rng.choice(moves))
        else:
            api.next_round(game)
