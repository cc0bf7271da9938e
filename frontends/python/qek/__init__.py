"""Qek's simulation, recordings and live client. The Gymnasium environments are in `qek.envs`."""

from qek._library import (
    BadArgumentError,
    BadDataError,
    DisconnectedError,
    Error,
    RefusedError,
    build_name,
)
from qek._structs import EventKind, Skill
from qek.geometry import Vec3, aim_along, direction
from qek.live import Connection, Notice, Status, connect
from qek.maps import Map, SpawnPoint, Zone, shipped_maps
from qek.replay import Replay, Verdict, verify
from qek.sim import Sim, Snapshot
from qek.values import TICKS_PER_SECOND, Command, Edit, Event, Hit, Player, Rocket, Round
from qek.view import View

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
    "Hit",
    "Map",
    "Notice",
    "Player",
    "RefusedError",
    "Replay",
    "Rocket",
    "Round",
    "Sim",
    "Skill",
    "Snapshot",
    "SpawnPoint",
    "Status",
    "Vec3",
    "Verdict",
    "View",
    "Zone",
    "aim_along",
    "build_name",
    "connect",
    "direction",
    "shipped_maps",
    "verify",
]
