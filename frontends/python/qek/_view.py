"""Reading a match, whether it is simulated, replayed or live."""

import math
from collections.abc import Iterable
from ctypes import c_uint64
from typing import NoReturn

from qek import _structs
from qek._geometry import c_vector
from qek._handles import Handle, sized, unsigned
from qek._library import BadArgumentError
from qek._maps import Map
from qek._values import (
    Event,
    Hit,
    Player,
    Rocket,
    Round,
    read_event,
    read_hit,
    read_player,
    read_rocket,
)


class View:
    """What Sim, Replay and Connection have in common. It always shows the match as it is now."""

    def __init__(self, view: Handle) -> None:
        self._view = view

    def __repr__(self) -> str:
        return f"<qek.{type(self).__name__} on {self.map.name}, at tick {self.tick}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled; see Sim.snapshot")

    @property
    def tick(self) -> int:
        return int(self._view.get_struct("match", _structs.Match).tick)

    @property
    def round(self) -> Round:
        match = self._view.get_struct("match", _structs.Match)
        return Round(match.round_ticks, match.is_round_over, match.winner or None)

    @property
    def hash(self) -> int:
        """Of the whole state, and the same on every machine. A Connection has none."""
        return int(self._view.get_number("hash", kind=c_uint64))

    @property
    def map(self) -> Map:
        return Map._of(self._view.make("map"))

    def player(self, player: int) -> Player:
        number = unsigned(player, "the player")
        return read_player(self._view.get_struct("player", _structs.Player, number))

    @property
    def players(self) -> list[Player]:
        return [read_player(each) for each in self._view.get_list("players", _structs.Player)]

    @property
    def rockets(self) -> list[Rocket]:
        return [read_rocket(each) for each in self._view.get_list("rockets", _structs.Rocket)]

    @property
    def events(self) -> list[Event]:
        """Those of the latest step."""
        return [read_event(each) for each in self._view.get_list("events", _structs.Event)]

    def cast_ray(
        self,
        origin: Iterable[float],
        direction: Iterable[float],
        length: float = math.inf,
        *,
        shooter: int | None = None,
    ) -> Hit | None:
        """The first thing on a ray. With a shooter, that may be whoever their rocket would hit."""
        if length == 0:
            raise BadArgumentError("the ray has no length")
        shooter_id = unsigned(shooter or 0, "the shooter")
        ray = _structs.Ray(c_vector(origin), c_vector(direction), length, shooter_id)
        return read_hit(self._view.get_struct("cast_ray", _structs.Hit, *sized(ray)))
