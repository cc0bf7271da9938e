"""Many episodes of one task, stepped in one call. `qek.envs` makes Gymnasium environments of it."""

from ctypes import byref
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from qek import _structs
from qek._handles import Handle, choice, sized, unsigned
from qek._library import BadArgumentError
from qek._maps import FilePath, Map, map_handle
from qek._structs import Skill, Task
from qek._view import View

__all__ = ["Arrays", "Batch"]


class Arrays(NamedTuple):
    """What a step writes, with a row for each learner."""

    observations: NDArray[np.float32]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


def _positive(value: int, name: str) -> int:
    if value == 0:
        raise BadArgumentError(f"{name} is 0")
    return unsigned(value, name)


class Batch:
    """docs/learning.md defines the actions, observations and rewards."""

    def __init__(
        self,
        task: Task,
        map: Map | FilePath,
        rows: int,
        *,
        rays: int = 0,
        ticks_per_step: int = 1,
        max_ticks: int = 3600,
        opponent: Skill = "easy",
    ) -> None:
        options = _structs.BatchOptions(
            choice(task, _structs.TASKS, "the task"),
            _positive(rows, "rows"),
            unsigned(rays, "rays"),
            _positive(ticks_per_step, "ticks_per_step"),
            _positive(max_ticks, "max_ticks"),
            choice(opponent, _structs.SKILLS, "the opponent"),
        )
        loaded = map_handle(map)
        self._batch = Handle.create("batch", "create", loaded.pointer, *sized(options))
        info = self._batch.get_struct("get_info", _structs.BatchInfo)
        self.rows: int = info.rows
        self.action_size: int = info.action_size
        self.observation_size: int = info.observation_size
        self.observation_limit: float = info.observation_limit

    def new_arrays(self) -> Arrays:
        return Arrays(*(np.zeros(shape, kind) for shape, kind in self._layouts()))

    def reset(self, seed: int, out: Arrays) -> None:
        """Starts every episode anew. The nth match draws its episodes from `seed` + n."""
        self._batch.call("reset", unsigned(seed, "the seed", 64), *sized(self._c_arrays(0, out)))

    def step(self, actions: ArrayLike, out: Arrays) -> None:
        """A row whose episode ended in the last step ignores its action, and starts another."""
        numbers = np.ascontiguousarray(actions, np.float32)
        shape = (self.rows, self.action_size)
        if numbers.shape != shape:
            raise BadArgumentError(f"the actions have the shape {numbers.shape}, and not {shape}")
        self._batch.call("step", *sized(self._c_arrays(numbers.ctypes.data, out)))

    def view(self, row: int) -> tuple[View, int]:
        """A row's match, and its player there."""
        view = Handle("view", owner=self._batch)
        player = self._batch.get_number("view", unsigned(row, "the row"), byref(view.pointer))
        return View(view), player

    def recording(self, row: int) -> bytes:
        """A .qekr of a row's episode so far."""
        return self._batch.get_bytes("recording", unsigned(row, "the row"))

    def save_recording(self, path: FilePath, row: int) -> None:
        Path(path).write_bytes(self.recording(row))

    def _layouts(self) -> list[tuple[tuple[int, ...], Any]]:
        return [
            ((self.rows, self.observation_size), np.float32),
            ((self.rows,), np.float32),
            ((self.rows,), np.bool_),
            ((self.rows,), np.bool_),
        ]

    def _c_arrays(self, actions: int, out: Arrays) -> _structs.BatchArrays:
        for name, array, (shape, kind) in zip(Arrays._fields, out, self._layouts(), strict=True):
            is_array = isinstance(array, np.ndarray)
            if not (
                is_array and array.shape == shape and array.dtype == kind and array.flags.carray
            ):
                raise BadArgumentError(
                    f"{name} must be a writable, contiguous array of {kind.__name__}, "
                    f"with the shape {shape}"
                )
        addresses = (array.ctypes.data for array in out)
        sizes = (self.rows, self.action_size, self.observation_size)
        return _structs.BatchArrays(*sizes, actions, *addresses)
