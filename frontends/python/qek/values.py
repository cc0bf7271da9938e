"""What goes into a match, and what is read from one. None of these changes with the match."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from qek import _structs
from qek._handles import choice, unsigned
from qek.geometry import Vec3, read_vector

TICKS_PER_SECOND = 60

Skill = Literal["easy", "normal", "hard"]


@dataclass(frozen=True, slots=True)
class Command:
    """What a player does for one tick.

    Angles are radians: yaw 0 looks along -z, positive yaw turns left, and positive pitch looks up.
    """

    yaw: float = 0.0
    pitch: float = 0.0
    _: KW_ONLY
    forward: bool = False
    back: bool = False
    left: bool = False
    right: bool = False
    jump: bool = False
    fire: bool = False
    editing: bool = False  # flies through walls, out of the game
    crouch: bool = False
    sprint: bool = False  # while editing
    restart: bool = False  # on a course


def c_command(player: int, command: Command) -> _structs.Command:
    buttons = sum(1 << bit for bit, name in enumerate(_structs.BUTTONS) if getattr(command, name))
    return _structs.Command(unsigned(player, "the player"), command.yaw, command.pitch, buttons)


@dataclass(frozen=True, slots=True)
class Edit:
    """A change to a box of the world. The box is grown to whole cells of 2."""

    operation: Literal["carve", "build", "paint"]
    min: Sequence[int]
    max: Sequence[int]
    material: int = 0
    face: Literal["-x", "+x", "-y", "+y", "-z", "+z"] = "+y"  # to paint


def c_edit(edit: Edit) -> _structs.Edit:
    def corner(point: Sequence[int]) -> tuple[int, ...]:
        x, y, z = point
        return tuple(max(-(2**31), min(number, 2**31 - 1)) for number in (x, y, z))

    return _structs.Edit(
        choice(edit.operation, _structs.OPERATIONS, "the operation"),
        corner(edit.min),
        corner(edit.max),
        unsigned(edit.material, "the material"),
        choice(edit.face, _structs.FACES, "the face"),
    )


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    life: str  # "waiting", "alive" or "dead"
    position: Vec3  # the centre of the feet
    velocity: Vec3  # in units a second
    eye: Vec3
    command: Command  # the last, with the aim as it is now
    health: int
    frags: int
    deaths: int
    reload_ticks: int
    run_phase: str  # "unstarted", "running" or "finished"
    run_milliseconds: int
    checkpoints: int  # passed in this run
    on_ground: bool
    is_bot: bool
    is_immune: bool

    @property
    def is_alive(self) -> bool:
        return self.life == "alive"

    @property
    def yaw(self) -> float:
        return self.command.yaw

    @property
    def pitch(self) -> float:
        return self.command.pitch


def read_player(player: _structs.Player) -> Player:
    held = {name: True for bit, name in enumerate(_structs.BUTTONS) if player.buttons >> bit & 1}
    return Player(
        id=player.id,
        name=player.name.decode(),
        life=_structs.LIVES[player.life],
        position=read_vector(player.position),
        velocity=read_vector(player.velocity),
        eye=read_vector(player.eye),
        command=Command(player.yaw, player.pitch, **held),
        health=player.health,
        frags=player.frags,
        deaths=player.deaths,
        reload_ticks=player.reload_ticks,
        run_phase=_structs.RUN_PHASES[player.run_phase],
        run_milliseconds=player.run_milliseconds,
        checkpoints=player.checkpoints,
        on_ground=player.on_ground,
        is_bot=player.is_bot,
        is_immune=player.is_immune,
    )


@dataclass(frozen=True, slots=True)
class Rocket:
    owner: int
    number: int  # which tells it from its owner's others
    position: Vec3
    velocity: Vec3


def read_rocket(rocket: _structs.Rocket) -> Rocket:
    return Rocket(
        rocket.owner, rocket.number, read_vector(rocket.position), read_vector(rocket.velocity)
    )


@dataclass(frozen=True, slots=True)
class Event:
    """One of qek.h's events, whose kind is in lower case: "fired", "killed", "run_marked"."""

    kind: str
    player: int | None  # whom it happened to, or whose rocket it is
    other: int | None  # who pushed, hurt or killed them, was hit directly, or won the round
    position: Vec3
    amount: float  # of damage, or a landing's speed
    mark: str | None  # of a run: "start", "checkpoint", "finish" or "early_finish"
    milliseconds: int  # on the run's clock


def read_event(event: _structs.Event) -> Event:
    return Event(
        kind=_structs.EVENTS[event.kind],
        player=event.player or None,
        other=event.other or None,
        position=read_vector(event.position),
        amount=event.amount,
        mark=_structs.MARKS[event.mark],
        milliseconds=event.milliseconds,
    )


@dataclass(frozen=True, slots=True)
class Hit:
    kind: str  # "geometry", "floor", "edge" or "player"
    player: int | None
    distance: float
    point: Vec3
    normal: Vec3  # of all but a player


def read_hit(hit: _structs.Hit) -> Hit | None:
    kind = _structs.HITS[hit.kind]
    if kind == "nothing":
        return None
    point, normal = read_vector(hit.point), read_vector(hit.normal)
    return Hit(kind, hit.player or None, hit.distance, point, normal)


@dataclass(frozen=True, slots=True)
class Round:
    ticks: int  # played so far
    is_over: bool
    winner: int | None
