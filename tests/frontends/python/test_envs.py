import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import qek
from qek.batch import Arrays, Batch
from qek.envs import CourseEnv, CourseVectorEnv, DuelVectorEnv

LANE = qek.Map.from_script("""
    build 0 0 0 1024 16 1024 1
    build 0 16 0 256 128 1024 2
    rule pvp 0
    spawn 512 16 900 0
    start 448 16 860 576 80 940
    checkpoint 448 16 700 576 80 708
    finish 448 16 480 576 80 520
""")
FORWARD = np.float32([1, 0, 0, 0, -1, -1])


def random_actions(steps, rows):
    return np.random.default_rng(1).uniform(-1, 1, (steps, rows, 6)).astype(np.float32)


@pytest.mark.parametrize("name", ["qek/Course-v0", "qek/Duel-v0"])
@pytest.mark.parametrize("rays", [0, 16])
def test_gymnasiums_checker_passes_with_no_warning(name, rays):
    check_env(gymnasium.make(name, rays=rays).unwrapped)


def test_an_observation_is_as_the_manual_lists_it():
    env = CourseEnv(LANE, rays=4)
    observation, _ = env.reset(seed=1)
    own = [0.5, 16 / 1024, 900 / 1024, 0, 0, 0, 0, -1, 0, 1, 0]
    goal = [196 / 1024, 0, 32 / 1024, 0]
    depths = [900 / 1024, 96 / 1024, 124 / 1024, 96 / 1024]
    np.testing.assert_allclose(observation, own + goal + depths, atol=1e-4)

    for _ in range(4):  # a quarter turn to the left, to face the wall
        observation, *_ = env.step(np.float32([0, 0, 1, 0.5, -1, -1]))
    np.testing.assert_allclose(observation[6:9], [-1, 0, 0.5], atol=1e-4)
    np.testing.assert_allclose(observation[[11, 12, 15]], [0, 196 / 1024, 256 / 1024], atol=1e-4)


def test_running_the_lane_is_rewarded_ends_and_can_be_saved(run_qek):
    env = CourseEnv(LANE, ticks_per_step=4)
    env.reset(seed=1)
    rewards, terminated = [], False
    while not terminated:
        _, reward, terminated, truncated, _ = env.step(FORWARD)
        assert not truncated
        rewards.append(reward)
    assert min(rewards) > 0
    assert sum(rewards) == pytest.approx(10 + 1 + (np.hypot(196, 32) + 204) / 100, abs=1e-3)

    view, me = env.view()
    assert view.player(me).run_phase == "finished"
    assert [event.mark for event in view.events if event.kind == "run_marked"] == ["finish"]
    env.save_recording("lane.qekr")
    assert f"{view.hash:016x}" in run_qek("replay", "verify", "lane.qekr")
    with pytest.raises(qek.RefusedError, match="reset first"):
        env.step(FORWARD)


def test_an_episode_is_cut_short_and_the_next_step_starts_another():
    envs = gymnasium.make_vec(
        "qek/Course-v0", 2, map=LANE, max_episode_steps=3, render_mode=None, ticks_per_step=4
    )
    assert isinstance(envs, CourseVectorEnv)
    first, _ = envs.reset(seed=1)
    steps = [envs.step([FORWARD, FORWARD]) for _ in range(4)]
    assert [step[3].tolist() for step in steps] == [[x, x] for x in (False, False, True, False)]
    np.testing.assert_array_equal(steps[3][0], first)
    assert steps[3][1].tolist() == [0, 0]


@pytest.mark.parametrize(("task", "learners"), [("course", 1), ("duel", 1), ("self_play", 2)])
def test_a_match_is_the_same_alone_as_in_a_batch_and_after_other_episodes(task, learners):
    def play(rows, seed, actions):
        batch = Batch(task, "lesson" if task == "course" else "duel", rows, rays=3, max_ticks=150)
        out = batch.new_arrays()
        for _ in range(1 if rows == learners else 2):
            batch.reset(seed, out)
            seen = []
            for action in actions:
                batch.step(action, out)
                seen.append(np.column_stack(out)[-learners:])
        view, _ = batch.view(rows - 1)
        assert qek.verify(batch.recording(rows - 1)).final_hash == view.hash
        return seen

    actions = random_actions(400, 3 * learners)
    together = play(3 * learners, 5, actions)
    np.testing.assert_array_equal(together, play(learners, 7, actions[:, -learners:]))


def test_standing_still_loses_a_duel_by_exactly_one():
    envs = DuelVectorEnv(1, opponent="hard", ticks_per_step=10)
    envs.reset(seed=1)
    total, terminated = 0, [False]
    while not terminated[0]:
        _, rewards, terminated, truncated, _ = envs.step([[0, 0, 0, 0, -1, -1]])
        assert not truncated[0]
        total += rewards[0]
    view, me = envs.view(0)
    assert view.player(me).deaths == 1
    assert total == pytest.approx(-view.player(2).health / 100)


def test_self_play_is_zero_sum_and_within_its_spaces():
    close = qek.Map.from_script("spawn 100 16 100 0\nspawn 100 16 60 180")
    envs = DuelVectorEnv(16, close, opponent="self", rays=16, ticks_per_step=4)
    envs.reset(seed=1)
    hurts = 0
    for actions in random_actions(600, 16):
        observations, rewards, terminated, _, _ = envs.step(actions * 2)
        assert observations in envs.observation_space
        np.testing.assert_array_equal(rewards[::2], -rewards[1::2])
        np.testing.assert_array_equal(terminated[::2], terminated[1::2])
        hurts += np.count_nonzero(rewards)
    assert hurts > 10


def test_it_writes_into_the_callers_arrays():
    envs = CourseVectorEnv(3, LANE)
    rollout = np.zeros((2, 3, 15), np.float32)
    _, *rest = envs.new_arrays()
    envs.reset(seed=1, out=Arrays(rollout[0], *rest))
    observations, *_ = envs.step([FORWARD] * 3, out=Arrays(rollout[1], *rest))
    assert np.shares_memory(observations, rollout)
    assert (rollout[1, :, 2] < rollout[0, :, 2]).all()


@pytest.mark.parametrize(
    "bad",
    [
        np.zeros((2, 15), np.float64),
        np.zeros((1, 15), np.float32),
        np.zeros((2, 30), np.float32)[:, ::2],
        np.broadcast_to(np.float32(0), (2, 15)),
        [[0.0] * 15] * 2,
    ],
)
def test_an_array_that_cannot_be_filled_is_refused(bad):
    envs = CourseVectorEnv(2, LANE)
    with pytest.raises(qek.BadArgumentError, match=r"observations must be .* \(2, 15\)"):
        envs.reset(out=envs.new_arrays()._replace(observations=bad))


def test_bad_actions_and_options_are_refused():
    envs = CourseVectorEnv(2, LANE)
    with pytest.raises(qek.RefusedError, match="reset first"):
        envs.step([FORWARD] * 2)
    envs.reset()
    with pytest.raises(qek.BadArgumentError, match="row 1 is not a number"):
        envs.step([FORWARD, FORWARD * np.nan])
    with pytest.raises(qek.BadArgumentError, match="shape"):
        envs.step(FORWARD)
    assert envs.view(0)[0].tick == 1
    for make, message in [
        (lambda: envs.reset(options={"reset_mask": [True, False]}), "not supported"),
        (lambda: CourseVectorEnv(0), "rows is 0"),
        (lambda: CourseVectorEnv(10**6), "at most 16384"),
        (lambda: CourseVectorEnv(1, "duel"), "not a course"),
        (lambda: DuelVectorEnv(1, "lesson"), "pvp is 0"),
        (lambda: DuelVectorEnv(3, opponent="self"), "even number"),
    ]:
        with pytest.raises(qek.Error, match=message):
            make()
