"""Playing and checking recordings."""

from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_bool
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from qek import _structs
from qek._handles import Handle, sized, unsigned
from qek._library import BadDataError, call
from qek._maps import FilePath
from qek._view import View

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class RecordingArrays:
    """Each array has a row for each thing at each tick, and the fields of its struct in qek.h.

    `tick` is added, a vector is three floats, and a kind, life, phase or mark is its name.
    """

    players: "NDArray[np.void]"
    rockets: "NDArray[np.void]"
    events: "NDArray[np.void]"


@contextmanager
def _content_of(file: FilePath | bytes) -> Iterator[bytes]:
    """An error in the content then names the file."""
    if isinstance(file, bytes | bytearray | memoryview):
        yield bytes(file)
        return
    try:
        yield Path(file).read_bytes()
    except BadDataError as error:
        raise BadDataError(f"{file}: {error}") from None


class Replay(View):
    """A .qekr or an edit log, from a path or from bytes. It starts at its first tick."""

    def __init__(self, file: FilePath | bytes) -> None:
        with _content_of(file) as content:
            self._replay = Handle.create("replay", "open", content, len(content))
        super().__init__(self._replay.make("view"))
        info = self._info()
        self.first_tick: int = info.first_tick
        self.last_tick: int = info.last_tick
        self.is_complete: bool = info.is_complete
        self.build_name: str = info.build_name.decode()  # of the build that recorded it
        self.damage: str | None = info.damage.decode() or None  # why it ends early

    @property
    def first_bad_tick(self) -> int | None:
        """The earliest tick yet played at which this build differs from the recording."""
        return self._info().first_bad_tick or None

    def step(self) -> bool:
        """False at the end."""
        return bool(self._replay.get_number("step", kind=c_bool))

    def seek(self, tick: int) -> None:
        self._replay.call("seek", unsigned(tick, "the tick"))

    def arrays(self) -> RecordingArrays:
        """The whole recording as NumPy arrays. It is left at its last tick."""
        from qek._arrays import arrays_of  # only this needs NumPy

        return arrays_of(self)

    def _info(self) -> _structs.ReplayInfo:
        return self._replay.get_struct("get_info", _structs.ReplayInfo)


@dataclass(frozen=True, slots=True)
class Verdict:
    """True if this build agrees with the recording throughout."""

    ticks: int
    final_hash: int
    first_bad_tick: int | None
    is_complete: bool

    def __bool__(self) -> bool:
        return self.first_bad_tick is None


def verify(file: FilePath | bytes) -> Verdict:
    """Simulates a whole .qekr. A damaged one raises BadDataError."""
    found = _structs.Verdict()
    with _content_of(file) as content:
        call("verify", content, len(content), *sized(found))
    return Verdict(found.ticks, found.final_hash, found.first_bad_tick or None, found.is_complete)
