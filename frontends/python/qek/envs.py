"""Gymnasium environments. Importing this registers qek/Course-v0 and qek/Duel-v0."""

from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from qek._library import BadArgumentError, RefusedError
from qek._maps import FilePath, Map
from qek._structs import Skill
from qek._view import View
from qek.batch import Arrays, Batch

__all__ = ["CourseEnv", "CourseVectorEnv", "DuelEnv", "DuelVectorEnv"]

Floats = NDArray[np.float32]
Info = dict[str, Any]


def _spaces(batch: Batch) -> tuple[Box, Box]:
    limit = batch.observation_limit
    return (
        Box(-1, 1, (batch.action_size,), np.float32),
        Box(-limit, limit, (batch.observation_size,), np.float32),
    )


def _draw_seed(random: np.random.Generator) -> int:
    return int(random.integers(2**63))


class _Env(gymnasium.Env[Floats, Floats]):
    def __init__(self, batch: Batch, render_mode: None) -> None:
        self._batch = batch
        self._out = batch.new_arrays()
        self.action_space, self.observation_space = _spaces(batch)
        self.render_mode = render_mode

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._batch.reset(_draw_seed(self.np_random), self._out)
        return self._out.observations[0].copy(), {}

    def step(self, action: Floats) -> tuple[Floats, float, bool, bool, Info]:
        observations, rewards, terminated, truncated = self._out
        if terminated[0] or truncated[0]:
            raise RefusedError("the episode has ended; reset first")
        self._batch.step(np.asarray(action)[np.newaxis], self._out)
        return (
            observations[0].copy(),
            float(rewards[0]),
            bool(terminated[0]),
            bool(truncated[0]),
            {},
        )

    def view(self) -> tuple[View, int]:
        """The match, and the learner's player in it."""
        return self._batch.view(0)

    def save_recording(self, path: FilePath) -> None:
        """Writes the episode so far as a .qekr."""
        self._batch.save_recording(path, 0)


class CourseEnv(_Env):
    """Reach the finish. The options are those of Batch: rays, ticks_per_step and max_ticks."""

    def __init__(self, map: Map | FilePath = "lesson", render_mode: None = None, **options: Any):
        super().__init__(Batch("course", map, 1, **options), render_mode)


class DuelEnv(_Env):
    """Kill a built-in bot before it kills you."""

    def __init__(
        self,
        map: Map | FilePath = "duel",
        opponent: Skill = "easy",
        render_mode: None = None,
        **options: Any,
    ) -> None:
        super().__init__(Batch("duel", map, 1, opponent=opponent, **options), render_mode)


class _VectorEnv(VectorEnv[Floats, Floats, NDArray[Any]]):
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = batch.rows
        self.single_action_space, self.single_observation_space = _spaces(batch)
        self.action_space = batch_space(self.single_action_space, batch.rows)
        self.observation_space = batch_space(self.single_observation_space, batch.rows)

    def new_arrays(self) -> Arrays:
        """Arrays of the right shapes for `out`. Any others of those shapes do as well."""
        return self._batch.new_arrays()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None, out: Arrays | None = None
    ) -> tuple[Floats, Info]:
        if options and "reset_mask" in options:
            raise BadArgumentError("reset_mask is not supported: each episode restarts by itself")
        super().reset(seed=seed)
        out = Arrays(*out) if out else self.new_arrays()
        self._batch.reset(_draw_seed(self.np_random), out)
        return out.observations, {}

    def step(
        self, actions: Floats, out: Arrays | None = None
    ) -> tuple[Floats, Floats, NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Writes into `out`, or else into new arrays, and gives them."""
        out = Arrays(*out) if out else self.new_arrays()
        self._batch.step(actions, out)
        return *out, {}

    def view(self, index: int) -> tuple[View, int]:
        """One environment's match, and its player there."""
        return self._batch.view(index)

    def save_recording(self, path: FilePath, index: int) -> None:
        """Writes one environment's episode so far as a .qekr. The step after its end loses it."""
        self._batch.save_recording(path, index)


def _batch_options(
    render_mode: None = None, max_episode_steps: int | None = None, **options: Any
) -> dict[str, Any]:
    """Takes in the two that gymnasium.make_vec may pass to any environment."""
    if max_episode_steps is not None:
        options["max_ticks"] = max_episode_steps * options.get("ticks_per_step", 1)
    return options


class CourseVectorEnv(_VectorEnv):
    def __init__(self, num_envs: int = 1, map: Map | FilePath = "lesson", **options: Any) -> None:
        super().__init__(Batch("course", map, num_envs, **_batch_options(**options)))


class DuelVectorEnv(_VectorEnv):
    """With the opponent "self", environments 0 and 1 face each other, as do 2 and 3, and so on."""

    def __init__(
        self,
        num_envs: int = 1,
        map: Map | FilePath = "duel",
        opponent: Skill | Literal["self"] = "easy",
        **options: Any,
    ) -> None:
        options = _batch_options(**options)
        if opponent == "self":
            super().__init__(Batch("self_play", map, num_envs, **options))
        else:
            super().__init__(Batch("duel", map, num_envs, opponent=opponent, **options))


for _task in ("Course", "Duel"):
    gymnasium.register(
        f"qek/{_task}-v0",
        entry_point=f"{__name__}:{_task}Env",
        vector_entry_point=f"{__name__}:{_task}VectorEnv",
    )
