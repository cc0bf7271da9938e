"""A match that the caller steps."""

from collections.abc import Iterable, Mapping
from ctypes import byref, sizeof
from pathlib import Path

from qek import _structs
from qek._geometry import c_vector
from qek._handles import Handle, c_text, choice, sized, unsigned
from qek._maps import FilePath, Map, map_handle
from qek._structs import Skill
from qek._values import Command, Edit, c_command, c_edit
from qek._view import View


class Snapshot:
    """All that decides what comes next. It can be restored any number of times, into any Sim."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle


class Sim(View):
    """A match with nobody in it yet. Whatever is not a step takes effect at once.

    With `record`, it keeps every input, so that it can be saved.
    """

    def __init__(self, map: Map | FilePath = "default", seed: int = 0, *, record: bool = False):
        options = _structs.SimOptions(record, unsigned(seed, "the seed", 64))
        loaded = map_handle(map)
        self._sim = Handle.create("sim", "create", loaded.pointer, *sized(options))
        super().__init__(self._sim.make("view"))

    def join(self, name: str) -> int:
        """Puts a new player in the arena, and gives their id."""
        return int(self._sim.get_number("join", c_text(name)))

    def add_bot(self, skill: Skill = "normal") -> int:
        return int(self._sim.get_number("add_bot", choice(skill, _structs.SKILLS, "the skill")))

    def leave(self, player: int) -> None:
        self._sim.call("leave", unsigned(player, "the player"))

    def respawn(self, player: int) -> None:
        self._sim.call("respawn", unsigned(player, "the player"))

    def teleport(self, player: int, position: Iterable[float]) -> None:
        """To the free position that is nearest."""
        self._sim.call("teleport", unsigned(player, "the player"), byref(c_vector(position)))

    def edit(self, edit: Edit | str) -> None:
        """Makes one edit, or runs lines of a map script, such as "rule gravity 300"."""
        if isinstance(edit, str):
            self._sim.call("run_script", c_text(edit))
        else:
            self._sim.call("edit", *sized(c_edit(edit)))

    def step(self, commands: Mapping[int, Command] | None = None) -> None:
        """One tick. Bots make their own commands, and anyone else who has none holds no button."""
        if isinstance(commands, Command):  # as Connection.step takes it
            raise TypeError("say whose command it is: step({player: command})")
        given = [c_command(player, command, self) for player, command in (commands or {}).items()]
        array = (_structs.Command * len(given))(*given)
        self._sim.call("step", array, sizeof(_structs.Command), len(given))

    def snapshot(self) -> Snapshot:
        return Snapshot(self._sim.make("snapshot"))

    def restore(self, snapshot: Snapshot) -> None:
        self._sim.call("restore", snapshot._handle.pointer)

    def recording(self) -> bytes:
        """A .qekr up to the latest step, without the steps that a restore took back."""
        return self._sim.get_bytes("recording")

    def save_recording(self, path: FilePath) -> None:
        Path(path).write_bytes(self.recording())
