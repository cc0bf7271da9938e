"""Maps, which never change. Editing a match gives it another."""

import os
from ctypes import c_float
from dataclasses import dataclass

from qek import _structs
from qek._geometry import Vec3, read_vector
from qek._handles import Handle, c_text
from qek._library import names_from

FilePath = str | os.PathLike[str]


def shipped_maps() -> list[str]:
    return names_from("shipped_map_name")


@dataclass(frozen=True, slots=True)
class SpawnPoint:
    position: Vec3
    yaw: float


@dataclass(frozen=True, slots=True)
class Zone:
    kind: _structs.ZoneKind
    min: Vec3
    max: Vec3
    target: Vec3  # where a teleport or a pad leads, or a sign stands
    text: str

    @property
    def middle(self) -> Vec3:
        return (self.min + self.max) / 2


class Map:
    """A shipped map by its name, or a .cmap, .qekmap or .edits file by its path."""

    def __init__(self, path_or_name: FilePath) -> None:
        self._handle = Handle.create("map", "load", c_text(os.fsencode(path_or_name)))

    @classmethod
    def _of(cls, handle: Handle) -> "Map":
        made = cls.__new__(cls)
        made._handle = handle
        return made

    @classmethod
    def from_bytes(cls, file: bytes, name: str = "map") -> "Map":
        """Of any of those files. A .cmap alone has no spawns, rules or zones."""
        return cls._of(Handle.create("map", "read", bytes(file), len(file), c_text(name)))

    @classmethod
    def from_script(cls, script: str, name: str = "map") -> "Map":
        return cls.from_bytes(script.encode(), name)

    def __deepcopy__(self, memo: object) -> "Map":
        return self

    def __repr__(self) -> str:
        return f"<qek.Map {self.name}>"

    def save(self, path: FilePath) -> None:
        """As a .qekmap, a script (.edits) or else a .cmap and its .cfg, by the extension."""
        self._handle.call("save", c_text(os.fsencode(path)))

    @property
    def name(self) -> str:
        return str(self._info().name.decode())

    @property
    def title(self) -> str:
        return str(self._info().title.decode())

    @property
    def world_hash(self) -> int:
        return int(self._info().world_hash)

    @property
    def rules(self) -> dict[str, float]:
        """Lengths and speeds are for a player of full size: multiply them by the rule "scale"."""
        return {
            name: self._handle.get_number("rule", c_text(name), kind=c_float)
            for name in names_from("rule_name")
        }

    @property
    def spawns(self) -> list[SpawnPoint]:
        spawns = self._handle.get_list("spawns", _structs.SpawnPoint)
        return [SpawnPoint(read_vector(spawn.position), spawn.yaw) for spawn in spawns]

    @property
    def zones(self) -> list[Zone]:
        """Checkpoints are in the order in which they must be passed."""
        return [
            Zone(
                _structs.ZONES[zone.kind],
                read_vector(zone.min),
                read_vector(zone.max),
                read_vector(zone.target),
                zone.text.decode(),
            )
            for zone in self._handle.get_list("zones", _structs.Zone)
        ]

    def _info(self) -> _structs.MapInfo:
        return self._handle.get_struct("get_info", _structs.MapInfo)


def map_handle(given: Map | FilePath) -> Handle:
    return (given if isinstance(given, Map) else Map(given))._handle
