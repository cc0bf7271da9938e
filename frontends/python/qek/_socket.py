"""The WebSocket of a live connection."""

import math
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit, urlunsplit

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import connect

from qek._library import BadArgumentError, DisconnectedError

_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
_LARGEST_PACKET = 33 << 20  # a whole map


def socket_url(url: str) -> str:
    """Of a server's address, or of a link to its page, whose room and invite carry over."""
    url = url.strip()
    try:
        parts = urlsplit(url if "://" in url else "ws://" + url)
        is_address = parts.scheme in _SCHEMES and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address:
        raise BadArgumentError(f"{url!r} is not an address such as http://localhost:8765")
    folder = parts.path.removesuffix("/ws").removesuffix("/index.html").rstrip("/")
    query = "&".join(filter(None, [parts.query, parts.fragment, "maps=packed"]))
    return urlunsplit((_SCHEMES[parts.scheme], parts.netloc, folder + "/ws", query, ""))


@contextmanager
def _failures_explained() -> Iterator[None]:
    try:
        yield
    except ConnectionClosed as closed:
        reason = closed.rcvd.reason if closed.rcvd else ""
        raise DisconnectedError(reason or "the connection has ended") from closed
    except InvalidStatus as refused:
        reason = bytes(refused.response.body).decode(errors="replace").strip()
        raise DisconnectedError(f"{refused}: {reason:.200}") from refused
    except (WebSocketException, OSError) as error:
        raise DisconnectedError(f"cannot reach the server: {error}") from error


class Socket:
    def __init__(self, url: str, timeout: float) -> None:
        address = socket_url(url)
        self._closing = ExitStack()
        weakref.finalize(self, self._closing.close)  # or its player would stand there for ever
        patience = timeout if math.isfinite(timeout) else None
        with _failures_explained():
            # With no limit on the queue it answers pings, however long the caller takes to step.
            opening = connect(
                address, open_timeout=patience, max_size=_LARGEST_PACKET, max_queue=None
            )
            self._socket = self._closing.enter_context(opening)

    def send(self, packet: bytes) -> None:
        with _failures_explained():
            self._socket.send(packet)

    def receive(self) -> bytes | None:
        """A packet that has already come."""
        with _failures_explained():
            try:
                return self._socket.recv(timeout=0, decode=False)
            except TimeoutError:
                return None

    def close(self) -> None:
        self._closing.close()
