"""Qek's simulation, recordings and live client. The Gymnasium environments are in `qek.envs`."""

from qek._geometry import Vec3, aim_along, direction
from qek._library import (
    BadArgumentError,
    BadDataError,
    DisconnectedError,
    Error,
    RefusedError,
    build_name,
)
from qek._live import Connection, Notice, Status, connect
from qek._maps import Map, SpawnPoint, Zone, shipped_maps
from qek._replay import RecordingArrays, Replay, Verdict, verify
from qek._sim import Sim, Snapshot
from qek._structs import (
    EventKind,
    Face,
    HitKind,
    Life,
    Mark,
    NoticeKind,
    Operation,
    RunPhase,
    Skill,
    Task,
    ZoneKind,
)
from qek._values import TICKS_PER_SECOND, Command, Edit, Event, Hit, Player, Rocket, Round
from qek._view import View

__all__ = [
    "TICKS_PER_SECOND",
    "BadArgumentError",
    "BadDataError",
    "Command",
    "Connection",
    "DisconnectedError",
    "Edit",
    "Error",
    "Event",
    "EventKind",
    "Face",
    "Hit",
    "HitKind",
    "Life",
    "Map",
    "Mark",
    "Notice",
    "NoticeKind",
    "Operation",
    "Player",
    "RecordingArrays",
    "RefusedError",
    "Replay",
    "Rocket",
    "Round",
    "RunPhase",
    "Sim",
    "Skill",
    "Snapshot",
    "SpawnPoint",
    "Status",
    "Task",
    "Vec3",
    "Verdict",
    "View",
    "Zone",
    "ZoneKind",
    "aim_along",
    "build_name",
    "connect",
    "direction",
    "shipped_maps",
    "verify",
]

__version__ = build_name().removeprefix("qek ").partition(",")[0]
