"""The conventions of qek.h: handles, sized structs, lists and lent bytes."""

import ctypes
import operator
import threading
from collections.abc import Sequence
from ctypes import Structure, byref, c_size_t, c_uint32, c_void_p, sizeof
from typing import Any, NoReturn, TypeVar

from qek._library import BadArgumentError, call, function

S = TypeVar("S", bound=Structure)

_DESTROYERS = {
    kind: function(kind + "_destroy", None, c_void_p)
    for kind in ("map", "sim", "snapshot", "replay", "client", "batch")
}


class Handle:
    """Python's threads may share one, because it lets them call only one at a time."""

    def __init__(self, kind: str, owner: "Handle | None" = None) -> None:
        self.pointer = c_void_p()
        self._destroy = None if owner else _DESTROYERS[kind]
        self._prefix = kind + "_"
        self._owner = owner  # of a view, which must keep it alive
        self.lock: threading.RLock = owner.lock if owner else threading.RLock()

    def __del__(self) -> None:
        if self._destroy:
            self._destroy(self.pointer)

    def __reduce__(self) -> NoReturn:
        raise TypeError("Qek's objects cannot be pickled or deep-copied; see Sim.snapshot")

    @classmethod
    def create(cls, kind: str, verb: str, *arguments: object) -> "Handle":
        handle = cls(kind)
        call(f"{kind}_{verb}", *arguments, byref(handle.pointer))
        return handle

    def call(self, name: str, *arguments: object) -> None:
        with self.lock:
            call(self._prefix + name, self.pointer, *arguments)

    def make(self, kind: str) -> "Handle":
        made = Handle(kind, owner=self if kind == "view" else None)
        self.call(kind, byref(made.pointer))
        return made

    def get_number(self, name: str, *arguments: object, kind: Any = c_uint32) -> Any:
        number = kind()
        self.call(name, *arguments, byref(number))
        return number.value

    def get_struct(self, name: str, struct: type[S], *arguments: object) -> S:
        filled = struct()
        self.call(name, *arguments, *sized(filled))
        return filled

    def get_list(self, name: str, struct: type[S]) -> "ctypes.Array[S]":
        with self.lock:
            count = self.get_number(name, None, sizeof(struct), 0, kind=c_size_t)
            items = (struct * count)()
            if count:
                self.get_number(name, items, sizeof(struct), count, kind=c_size_t)
        return items  # type: ignore[no-any-return]

    def get_bytes(self, name: str, *arguments: object) -> bytes:
        start = c_void_p()
        with self.lock:
            size = self.get_number(name, *arguments, byref(start), kind=c_size_t)
            return ctypes.string_at(start, size)


def sized(struct: Structure) -> tuple[object, int]:
    return byref(struct), sizeof(struct)


# ctypes would wrap a number that is too large, and cut text at a NUL.


def unsigned(value: int, name: str, bits: int = 32) -> int:
    number = operator.index(value)
    if not 0 <= number < 1 << bits:
        raise BadArgumentError(f"{name} is {number}, which is negative or too large")
    return number


def c_text(text: str | bytes) -> bytes:
    encoded = text.encode() if isinstance(text, str) else text
    if not isinstance(encoded, bytes):
        raise TypeError(f"expected text, not {type(text).__name__}")
    if 0 in encoded:
        raise BadArgumentError("the text holds a NUL")
    return encoded


def choice(value: str, names: Sequence[str], name: str) -> int:
    if value not in names:
        raise BadArgumentError(f"{name} is {value!r}, and not one of {', '.join(names)}")
    return names.index(value)
