"""What goes into a match, and what is read from one. None of these changes with the match."""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from qek import _structs
from qek._geometry import Vec3, read_vector
from qek._handles import choice, unsigned
from qek._structs import EventKind, Face, HitKind, Life, Mark, Operation, RunPhase

if TYPE_CHECKING:
    from qek._view import View

TICKS_PER_SECOND = 60


@dataclass(frozen=True, slots=True)
class Command:
    """What a player does for one tick.

    Angles are radians: yaw 0 looks along -z, positive yaw turns left, and positive pitch looks up.
    One that is left out stays as it is.
    """

    yaw: float | None = None
    pitch: float | None = None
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


def c_command(player: int, command: Command, view: "View") -> _structs.Command:
    if not isinstance(command, Command):
        raise TypeError(f"expected a qek.Command, not {type(command).__name__}")
    yaw, pitch = command.yaw, command.pitch
    if yaw is None or pitch is None:
        now = view.player(player)
        yaw, pitch = (now.yaw if yaw is None else yaw), (now.pitch if pitch is None else pitch)
    buttons = sum(1 << bit for bit, name in enumerate(_structs.BUTTONS) if getattr(command, name))
    return _structs.Command(unsigned(player, "the player"), yaw, pitch, buttons)


@dataclass(frozen=True, slots=True)
class Edit:
    """A change to a box of the world. The box is grown to whole cells of 2."""

    operation: Operation
    min: Sequence[float]
    max: Sequence[float]
    material: int = 0
    face: Face = "+y"  # to paint


def c_edit(edit: Edit) -> _structs.Edit:
    def corner(point: Sequence[float], outward: Callable[[float], int]) -> tuple[int, ...]:
        x, y, z = point
        return tuple(outward(min(max(number, -(2**30)), 2**30)) for number in (x, y, z))

    return _structs.Edit(
        choice(edit.operation, _structs.OPERATIONS, "the operation"),
        corner(edit.min, math.floor),
        corner(edit.max, math.ceil),
        unsigned(edit.material, "the material"),
        choice(edit.face, _structs.FACES, "the face"),
    )


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    life: Life
    position: Vec3  # the centre of the feet
    velocity: Vec3  # in units a second
    eye: Vec3
    yaw: float
    pitch: float
    buttons: frozenset[str]  # of the last command
    health: int
    frags: int
    deaths: int
    reload_ticks: int
    run_phase: RunPhase
    run_milliseconds: int
    checkpoints: int  # passed in this run
    on_ground: bool
    is_bot: bool
    is_immune: bool

    @property
    def is_alive(self) -> bool:
        return self.life == "alive"


def read_player(player: _structs.Player) -> Player:
    held = (name for bit, name in enumerate(_structs.BUTTONS) if player.buttons >> bit & 1)
    return Player(
        id=player.id,
        name=player.name.decode(),
        life=_structs.LIVES[player.life],
        position=read_vector(player.position),
        velocity=read_vector(player.velocity),
        eye=read_vector(player.eye),
        yaw=player.yaw,
        pitch=player.pitch,
        buttons=frozenset(held),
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
    kind: EventKind
    player: int | None  # whom it happened to, or whose rocket it is
    other: int | None  # who pushed, hurt or killed them, was hit directly, or won the round
    position: Vec3
    amount: float  # of damage, or a landing's speed
    mark: Mark | None  # of a run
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
    kind: HitKind
    player: int | None
    distance: float
    position: Vec3
    normal: Vec3  # of all but a player


def read_hit(hit: _structs.Hit) -> Hit | None:
    kind = _structs.HITS[hit.kind]
    if kind is None:
        return None
    position, normal = read_vector(hit.position), read_vector(hit.normal)
    return Hit(kind, hit.player or None, hit.distance, position, normal)


@dataclass(frozen=True, slots=True)
class Round:
    ticks: int  # played so far
    is_over: bool
    winner: int | None
