"""The structs and enums of qek.h. A test holds them to it."""

from ctypes import (
    Structure,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_float,
    c_int32,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
)
from typing import Literal, get_args

Name = c_char * 72
Text = c_char * 488

# Each is in the order of its numbers, or of its bits.
BUTTONS = (
    "forward",
    "back",
    "left",
    "right",
    "jump",
    "fire",
    "editing",
    "crouch",
    "sprint",
    "restart",
)
ZoneKind = Literal["start", "checkpoint", "finish", "reset", "teleport", "pad", "sign"]
ZONES: tuple[ZoneKind, ...] = get_args(ZoneKind)
Life = Literal["waiting", "alive", "dead"]
LIVES: tuple[Life, ...] = get_args(Life)
RunPhase = Literal["unstarted", "running", "finished"]
RUN_PHASES: tuple[RunPhase, ...] = get_args(RunPhase)
EventKind = Literal[
    "fired",
    "exploded",
    "pushed",
    "damaged",
    "killed",
    "spawned",
    "displaced",
    "jumped",
    "landed",
    "round_ended",
    "round_started",
    "teleported",
    "launched",
    "run_marked",
]
EVENTS: tuple[EventKind, ...] = get_args(EventKind)
Mark = Literal["start", "checkpoint", "finish", "early_finish"]
MARKS: tuple[Mark | None, ...] = (None, *get_args(Mark))
HitKind = Literal["geometry", "floor", "edge", "player"]
HITS: tuple[HitKind | None, ...] = (None, *get_args(HitKind))
Operation = Literal["carve", "build", "paint"]
OPERATIONS: tuple[Operation, ...] = get_args(Operation)
Face = Literal["-x", "+x", "-y", "+y", "-z", "+z"]
FACES: tuple[Face, ...] = get_args(Face)
Skill = Literal["easy", "normal", "hard"]
SKILLS: tuple[Skill, ...] = get_args(Skill)
NoticeKind = Literal["answer", "error", "news", "chat"]
NOTICES: tuple[NoticeKind | None, ...] = (None, *get_args(NoticeKind))
Task = Literal["course", "duel", "self_play"]
TASKS: tuple[Task, ...] = get_args(Task)


class Vec3(Structure):
    _fields_ = (("x", c_float), ("y", c_float), ("z", c_float))


class MapInfo(Structure):
    _fields_ = (("world_hash", c_uint64), ("name", Name), ("title", Text))


class SpawnPoint(Structure):
    _fields_ = (("position", Vec3), ("yaw", c_float))


class Zone(Structure):
    _fields_ = (("kind", c_uint32), ("min", Vec3), ("max", Vec3), ("target", Vec3), ("text", Text))


class Match(Structure):
    _fields_ = (
        ("tick", c_uint32),
        ("round_ticks", c_uint32),
        ("winner", c_uint32),
        ("is_round_over", c_bool),
    )


class Player(Structure):
    _fields_ = (
        ("id", c_uint32),
        ("life", c_uint32),
        ("position", Vec3),
        ("velocity", Vec3),
        ("eye", Vec3),
        ("yaw", c_float),
        ("pitch", c_float),
        ("buttons", c_uint32),
        ("health", c_uint32),
        ("frags", c_uint32),
        ("deaths", c_uint32),
        ("reload_ticks", c_uint32),
        ("run_phase", c_uint32),
        ("run_milliseconds", c_uint32),
        ("checkpoints", c_uint32),
        ("on_ground", c_bool),
        ("is_bot", c_bool),
        ("is_immune", c_bool),
        ("name", Name),
    )


class Rocket(Structure):
    _fields_ = (("owner", c_uint32), ("number", c_uint32), ("position", Vec3), ("velocity", Vec3))


class Event(Structure):
    _fields_ = (
        ("kind", c_uint32),
        ("player", c_uint32),
        ("other", c_uint32),
        ("position", Vec3),
        ("amount", c_float),
        ("mark", c_uint32),
        ("milliseconds", c_uint32),
    )


class Ray(Structure):
    _fields_ = (("origin", Vec3), ("direction", Vec3), ("length", c_float), ("shooter", c_uint32))


class Hit(Structure):
    _fields_ = (
        ("kind", c_uint32),
        ("player", c_uint32),
        ("distance", c_float),
        ("position", Vec3),
        ("normal", Vec3),
    )


class SimOptions(Structure):
    _fields_ = (("record", c_bool), ("seed", c_uint64))


class Command(Structure):
    _fields_ = (("player", c_uint32), ("yaw", c_float), ("pitch", c_float), ("buttons", c_uint32))


class Edit(Structure):
    _fields_ = (
        ("operation", c_uint32),
        ("min", c_int32 * 3),
        ("max", c_int32 * 3),
        ("material", c_uint32),
        ("face", c_uint32),
    )


class ReplayInfo(Structure):
    _fields_ = (
        ("first_tick", c_uint32),
        ("last_tick", c_uint32),
        ("first_bad_tick", c_uint32),
        ("is_complete", c_bool),
        ("build_name", Text),
        ("damage", Text),
    )


class Verdict(Structure):
    _fields_ = (
        ("final_hash", c_uint64),
        ("ticks", c_uint32),
        ("first_bad_tick", c_uint32),
        ("is_complete", c_bool),
    )


class ClientOptions(Structure):
    _fields_ = (("name", c_char_p), ("token", c_char_p))


class ClientStatus(Structure):
    _fields_ = (
        ("player", c_uint32),
        ("ping_milliseconds", c_uint32),
        ("commands", c_uint64),
        ("acknowledged_commands", c_uint64),
        ("corrections", c_uint64),
        ("unexplained_corrections", c_uint64),
        ("seconds_until_tick", c_double),
        ("is_ready", c_bool),
        ("may_edit", c_bool),
        ("is_admin", c_bool),
    )


class Notice(Structure):
    _fields_ = (("kind", c_uint32), ("speaker", c_uint32), ("text", c_char_p))


class BatchOptions(Structure):
    _fields_ = (
        ("task", c_uint32),
        ("rows", c_uint32),
        ("rays", c_uint32),
        ("ticks_per_step", c_uint32),
        ("max_ticks", c_uint32),
        ("opponent", c_uint32),
    )


class BatchInfo(Structure):
    _fields_ = (
        ("rows", c_uint32),
        ("action_size", c_uint32),
        ("observation_size", c_uint32),
        ("observation_limit", c_float),
    )


class BatchArrays(Structure):
    _fields_ = (
        ("rows", c_size_t),
        ("action_size", c_size_t),
        ("observation_size", c_size_t),
        ("actions", c_void_p),
        ("observations", c_void_p),
        ("rewards", c_void_p),
        ("terminated", c_void_p),
        ("truncated", c_void_p),
    )
