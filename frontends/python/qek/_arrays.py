"""A recording as NumPy's structured arrays, for plots and heat maps."""

from collections.abc import Sequence
from ctypes import Structure
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qek import _structs
from qek._library import BadDataError
from qek._replay import RecordingArrays, Replay


class _Table:
    """Gathers one of a view's lists, tick by tick."""

    def __init__(self, name: str, struct: type[Structure], **enums: Sequence[str | None]) -> None:
        self.name = name
        self.struct = struct
        self.enums = enums
        self.content = bytearray()
        self.counts: list[int] = []

    def add_tick(self, replay: Replay) -> None:
        items = replay._view.get_list(self.name, self.struct)
        self.content += memoryview(items).cast("B") if items else b""
        self.counts.append(len(items))

    def rows(self) -> NDArray[np.void]:
        return np.frombuffer(self.content, np.dtype(self.struct))

    def column(self, field: str) -> NDArray[Any]:
        values: NDArray[Any] = self.rows()[field]
        if field == "name":
            spellings = np.ascontiguousarray(values).view(f"S{values.shape[1]}").ravel()
            names, rows = np.unique(spellings, return_inverse=True)
            return np.take(np.array([name.decode() for name in names], np.str_), rows)
        if field in self.enums:
            return np.take([name or "" for name in self.enums[field]], values)
        return np.stack([values[axis] for axis in "xyz"], axis=1) if values.dtype.names else values

    def array(self, first_tick: int) -> NDArray[np.void]:
        ticks = np.arange(first_tick, first_tick + len(self.counts), dtype=np.uint32)
        columns: dict[str, NDArray[Any]] = {"tick": np.repeat(ticks, self.counts)}
        fields = (field[0] for field in self.struct._fields_)
        columns |= {field: self.column(field) for field in fields}
        layout = [(field, values.dtype, values.shape[1:]) for field, values in columns.items()]
        array = np.empty(len(columns["tick"]), layout)
        for field, values in columns.items():
            array[field] = values
        return array


def arrays_of(replay: Replay) -> RecordingArrays:
    players = _Table("players", _structs.Player, life=_structs.LIVES, run_phase=_structs.RUN_PHASES)
    rockets = _Table("rockets", _structs.Rocket)
    events = _Table("events", _structs.Event, kind=_structs.EVENTS, mark=_structs.MARKS)
    tables = (players, rockets, events)
    replay.seek(replay.first_tick)
    has_tick = True
    while has_tick:
        for table in tables:
            table.add_tick(replay)
        has_tick = replay.step()
    if replay.first_bad_tick is not None:
        raise BadDataError(f"this build differs from the recording at tick {replay.first_bad_tick}")
    return RecordingArrays(
        players.array(replay.first_tick),
        rockets.array(replay.first_tick),
        events.array(replay.first_tick),
    )
