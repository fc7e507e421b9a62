import numpy as np
import pytest
from conftest import VARIANTS

import generals_rs as gr

parse = gr.Observation.parse
LEFT, RIGHT = 2, 3
SIEGE = """
    aG3  a1  a1  b18  bG30
    a1   M   M   M    M
    a40  M   M   M    M
"""


def test_a_gather_brings_the_army_home() -> None:
    plan = gr.gather(parse("aG1 a5 a1 a9"), (0, 0), turns=3)
    assert (plan.army, plan.army_by_turns) == (12, [0, 4, 4, 12])
    assert plan.moves == [(0, 0, column, LEFT, 0) for column in (3, 2, 1)]


def test_the_opening_holds_the_land_that_it_promises() -> None:
    env = gr.VecEnv(opponent="passive")
    env.reset(seed=3)
    opening = gr.plan_opening(env.observation())
    for turn in range(50):
        observations = env.step([dict(opening.moves).get(turn, gr.PASS)])[0]
    assert 20 <= opening.land == observations["land"][0, 0]


def test_a_round_plan_follows_the_values() -> None:
    board = parse(". . aG3 . .")
    plans = [gr.plan_round(board, turns=2, values=[values]) for values in ([1, 1, 0, 5, 5], [5, 5, 0, 1, 1])]
    assert [(plan.action[3], plan.value) for plan in plans] == [(RIGHT, 10), (LEFT, 10)]


def test_a_threat_is_seen_and_met() -> None:
    threat, defence = gr.threats(parse(SIEGE))[0], gr.defence(parse(SIEGE))
    assert (threat.kind, threat.seat, threat.path[-1]) == ("kill", 1, (0, 0))
    assert defence is not None
    assert (defence.holds, len(defence.moves), defence.slack) == (True, 2, 1)
    assert gr.defence(parse("aG9 . bG1")) is None


def test_the_trackers_heat_is_a_distribution_that_allows_the_truth() -> None:
    env, tracker = gr.VecEnv(opponent="self"), gr.Tracker()
    env.reset(seed=7)
    tracker.observe(env.observation(seat=0))
    heat, truth = tracker.heat(1), env.observation(seat=1).general()
    assert truth is not None
    assert (heat.shape, heat.sum()) == ((19, 18), pytest.approx(1))
    assert heat[truth] > 0
    assert (tracker.likely().general(1), tracker.remembered().general(1)) == (tracker.guess(1), None)


def test_the_win_chance_favours_the_stronger_and_sees_the_scoreboard_through_fog() -> None:
    chances = gr.win_chance(parse("turn: 200\naG90 a5 . . . . . . . . b1 bG9"))
    assert chances[0] > 0.5 > chances[1]
    env = gr.VecEnv(opponent="expander")
    env.reset(seed=1)
    for _ in range(200):
        env.step([gr.PASS])
    assert gr.win_chance(env.observation())[0] < 0.5


def test_human_advises_a_kill_and_says_why() -> None:
    action, why = gr.Human().advise(parse("aG20 bG1"))
    assert (action, bool(why.plan)) == ((0, 0, 0, RIGHT, 0), True)


def test_an_opponent_that_a_text_leaves_in_the_fog_is_still_in_the_game() -> None:
    assert (parse("aG5 . ? ?").opponents, parse("aG5 . . .").opponents) == ([1], [])


def test_human_wins_game_after_game_in_an_environment() -> None:
    env, human = gr.gym_env(opponent="random"), gr.Human()
    for seed in (1, 2):
        env.reset(seed=seed)
        terminated = truncated = False
        while not (terminated or truncated):
            _, reward, terminated, truncated, _ = env.step(human.act(env.observation()))
        assert reward == 1


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_observation_survives_a_round_trip_through_arrays_and_text(variant: str) -> None:
    env = gr.gym_env(variant, opponent="expander", seat=1)
    env.reset(seed=2)
    for _ in range(60):
        arrays = env.step(gr.PASS)[0]
    seen = gr.Observation.from_arrays(arrays)
    assert str(seen) == str(gr.Observation.from_arrays(arrays, variant))
    np.testing.assert_equal(seen.arrays(arrays["army_grid"].shape), arrays)
    assert str(parse(str(seen))) == str(seen) == str(env.observation())


@pytest.mark.parametrize("rules", ["castles", "competition 0.3", "generals.io", "generals.io 5"])
def test_arrays_keep_the_rules(rules: str) -> None:
    seen = parse(f"rules: {rules}\naG1 a90 . bG1")
    assert str(gr.Observation.from_arrays(seen.arrays())) == str(seen)


def test_arrays_stored_without_rules_are_read_as_the_caller_says_unless_the_mask_disagrees() -> None:
    seen = parse("rules: castles\naG1 a90 . bG1")
    stored = {name: array for name, array in seen.arrays().items() if name not in ("rules", "team")}
    assert str(gr.Observation.from_arrays(stored, "castles")) == str(seen)
    with pytest.raises(ValueError, match="the mask allows builds"):
        gr.Observation.from_arrays(stored)
