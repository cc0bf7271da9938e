"""Playing on a server, with prediction."""

import time
from dataclasses import dataclass, fields

from qek import _structs
from qek._handles import Handle, c_text, sized
from qek._library import DisconnectedError
from qek._values import Command, Edit, Player, c_command, c_edit
from qek._view import View


@dataclass(frozen=True, slots=True)
class Notice:
    kind: _structs.NoticeKind
    speaker: int | None  # of chat
    text: str


@dataclass(frozen=True, slots=True)
class Status:
    ping_milliseconds: int
    commands: int
    acknowledged_commands: int
    corrections: int
    unexplained_corrections: int  # any is a bug
    may_edit: bool
    is_admin: bool


class Connection(View):
    """A live match, as of the latest step. `connect` makes one.

    Its own player is predicted. The others are shown a moment in the past, with no reload, run or
    footing, and no buttons but crouch and editing.
    """

    def __init__(self, url: str, name: str, token: str, timeout: float) -> None:
        from qek._socket import Socket  # only this needs websockets

        options = _structs.ClientOptions(c_text(name), c_text(token))
        self._client = Handle.create("client", "create", *sized(options))
        super().__init__(self._client.make("view"))
        self._socket = Socket(url, timeout)
        self._stepped_at = time.monotonic()

    def __enter__(self) -> "Connection":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._socket.close()

    @property
    def status(self) -> Status:
        status = self._status()
        return Status(*(getattr(status, field.name) for field in fields(Status)))

    @property
    def me(self) -> Player:
        return self.player(self._status().player)

    def step(self, command: Command | None = None) -> None:
        """Waits for the next tick, and plays it.

        A late call holds the command for the ticks that it missed, up to a quarter of a second.
        Other players' events from before that are not shown, though the scores stay right.
        """
        status = self._status()
        held = c_command(status.player, command, self) if command else None
        time.sleep(max(0, self._stepped_at + status.seconds_until_tick - time.monotonic()))
        while (packet := self._socket.receive()) is not None:
            self._client.call("receive", packet, len(packet))
        now = time.monotonic()
        self._client.call("advance", now - self._stepped_at, *(sized(held) if held else (None, 0)))
        self._stepped_at = now
        self._send_packets()

    def set_playing(self, is_playing: bool) -> None:
        """Enters the arena, or leaves it to watch."""
        self._client.call("set_playing", is_playing)
        self._send_packets()

    def console(self, line: str) -> None:
        """Runs one of the host's commands, such as "say hello". A notice answers it."""
        self._client.call("console", c_text(line))
        self._send_packets()

    def edit(self, edit: Edit) -> None:
        """It shows at the next step. A refusal takes it back, with a notice that says why."""
        self._client.call("edit", *sized(c_edit(edit)))
        self._send_packets()

    def take_notices(self) -> list[Notice]:
        """Chat, news and answers that have come since the last call."""
        notices: list[Notice] = []
        with self._client.lock:
            while True:
                notice = self._client.get_struct("take_notice", _structs.Notice)
                if (kind := _structs.NOTICES[notice.kind]) is None:
                    return notices
                text = notice.text.decode(errors="replace")
                notices.append(Notice(kind, notice.speaker or None, text))

    def _status(self) -> _structs.ClientStatus:
        return self._client.get_struct("get_status", _structs.ClientStatus)

    def _has_arrived(self, play: bool) -> bool:
        if not self._status().is_ready:
            return False
        return bool(self.me.name) and not (play and self.me.life == "waiting")

    def _send_packets(self) -> None:
        while packet := self._client.get_bytes("take_packet"):
            self._socket.send(packet)


def connect(
    url: str, name: str = "python", *, token: str = "", play: bool = True, timeout: float = 30
) -> Connection:
    """Joins a server by its address, or by a link to its page.

    It returns once the map has arrived, and with `play` once the player is in the arena. `token` is
    a secret that keeps one identity across connections.
    """
    deadline = time.monotonic() + timeout
    game = Connection(url, name, token, timeout)
    try:
        game.set_playing(play)
        while not game._has_arrived(play):
            if time.monotonic() > deadline:
                reasons = [notice.text for notice in game.take_notices() if notice.kind == "error"]
                raise DisconnectedError("; ".join([f"not in the game after {timeout} s", *reasons]))
            game.step()
    except BaseException:
        game.close()
        raise
    return game
