"""Batched steps a second from Python, with random actions, on one thread and on two."""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from qek.envs import CourseVectorEnv, DuelVectorEnv

ROWS = 1024
SECONDS = 2
REPEATS = 5
MakeEnvs = Callable[[], CourseVectorEnv | DuelVectorEnv]

WORK: dict[str, MakeEnvs] = {
    "lesson": partial(CourseVectorEnv, ROWS),
    "lesson, 16 rays": partial(CourseVectorEnv, ROWS, rays=16),
    "ascent": partial(CourseVectorEnv, ROWS, "ascent"),
    "ascent, 16 rays": partial(CourseVectorEnv, ROWS, "ascent", rays=16),
    "duel, self-play": partial(DuelVectorEnv, ROWS, opponent="self"),
    "duel, self-play, 16 rays": partial(DuelVectorEnv, ROWS, opponent="self", rays=16),
    "duel, easy bot": partial(DuelVectorEnv, 16),  # few, so that it gets through episodes
}


def steps_a_second(make: MakeEnvs) -> float:
    envs = make()
    out = envs.new_arrays()
    envs.reset(seed=1, out=out)
    actions = np.random.default_rng(1).uniform(-1, 1, (100, envs.num_envs, 6)).astype(np.float32)
    steps = 0
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < SECONDS:
        for action in actions:
            envs.step(action, out)
        steps += len(actions) * envs.num_envs
    return steps / elapsed


def on_threads(threads: int, make: MakeEnvs) -> float:
    with ThreadPoolExecutor(threads) as pool:
        return sum(pool.map(steps_a_second, [make] * threads))


if __name__ == "__main__":
    print("Steps a second on one thread, and two threads against one")
    for name, make in WORK.items():
        rates = [(on_threads(1, make), on_threads(2, make)) for _ in range(REPEATS)]
        one, two = (statistics.median(column) for column in zip(*rates, strict=True))
        print(f"{name:26}{one:12,.0f}{two / one:6.2f}", flush=True)
