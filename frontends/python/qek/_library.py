"""Loads libqek, and turns its errors into exceptions."""

import ctypes
import sys
from ctypes import c_bool, c_char_p, c_double, c_float, c_size_t, c_uint32, c_uint64, c_void_p
from importlib import resources
from typing import Any


class Error(Exception):
    """The base of Qek's own errors."""


class BadArgumentError(Error, ValueError):
    """A value is out of range, or names something that is not there."""


class BadDataError(Error, ValueError):
    """A file, a script or a packet cannot be read."""


class RefusedError(Error):
    """It is not possible in this match, or not now."""


class DisconnectedError(Error, ConnectionError):
    """A server cannot be reached, or has ended the connection."""


_ERRORS = {1: BadArgumentError, 2: BadDataError, 3: RefusedError, 4: MemoryError}

_POINTER = c_void_p
_SIZED = (_POINTER, c_size_t)  # a struct or some bytes
_LIST = (*_SIZED, c_size_t, _POINTER)

# The arguments of each function that returns an error, less its prefix. A test holds them to qek.h.
CALLS: dict[str, tuple[type, ...]] = {
    "direction": (c_float, c_float, _POINTER),
    "aim_along": (_POINTER, _POINTER, _POINTER),
    "map_load": (_POINTER, _POINTER),
    "map_read": (*_SIZED, _POINTER, _POINTER),
    "map_save": (_POINTER, _POINTER),
    "map_get_info": (_POINTER, *_SIZED),
    "map_rule": (_POINTER, _POINTER, _POINTER),
    "map_spawns": (_POINTER, *_LIST),
    "map_zones": (_POINTER, *_LIST),
    "view_match": (_POINTER, *_SIZED),
    "view_hash": (_POINTER, _POINTER),
    "view_map": (_POINTER, _POINTER),
    "view_player": (_POINTER, c_uint32, *_SIZED),
    "view_players": (_POINTER, *_LIST),
    "view_rockets": (_POINTER, *_LIST),
    "view_events": (_POINTER, *_LIST),
    "view_cast_ray": (_POINTER, *_SIZED, *_SIZED),
    "sim_create": (_POINTER, *_SIZED, _POINTER),
    "sim_view": (_POINTER, _POINTER),
    "sim_join": (_POINTER, _POINTER, _POINTER),
    "sim_add_bot": (_POINTER, c_uint32, _POINTER),
    "sim_leave": (_POINTER, c_uint32),
    "sim_respawn": (_POINTER, c_uint32),
    "sim_teleport": (_POINTER, c_uint32, _POINTER),
    "sim_edit": (_POINTER, *_SIZED),
    "sim_run_script": (_POINTER, _POINTER),
    "sim_step": (_POINTER, *_SIZED, c_size_t),
    "sim_snapshot": (_POINTER, _POINTER),
    "sim_restore": (_POINTER, _POINTER),
    "sim_recording": (_POINTER, _POINTER, _POINTER),
    "replay_read": (*_SIZED, _POINTER),
    "replay_view": (_POINTER, _POINTER),
    "replay_get_info": (_POINTER, *_SIZED),
    "replay_step": (_POINTER, _POINTER),
    "replay_seek": (_POINTER, c_uint32),
    "verify": (*_SIZED, *_SIZED),
    "client_create": (*_SIZED, _POINTER),
    "client_view": (_POINTER, _POINTER),
    "client_get_status": (_POINTER, *_SIZED),
    "client_receive": (_POINTER, *_SIZED),
    "client_take_packet": (_POINTER, _POINTER, _POINTER),
    "client_advance": (_POINTER, c_double, *_SIZED),
    "client_set_playing": (_POINTER, c_bool),
    "client_console": (_POINTER, _POINTER),
    "client_edit": (_POINTER, *_SIZED),
    "client_take_notice": (_POINTER, *_SIZED),
    "batch_create": (_POINTER, *_SIZED, _POINTER),
    "batch_get_info": (_POINTER, *_SIZED),
    "batch_reset": (_POINTER, c_uint64, *_SIZED),
    "batch_step": (_POINTER, *_SIZED),
    "batch_view": (_POINTER, c_uint32, _POINTER, _POINTER),
    "batch_recording": (_POINTER, c_uint32, _POINTER, _POINTER),
}

# ctypes lets go of the interpreter's lock during each call, so threads run side by side.
_FILE_NAME = "libqek.dylib" if sys.platform == "darwin" else "libqek.so"
_library = ctypes.CDLL(str(resources.files("qek") / _FILE_NAME))


def function(name: str, result: type | None, *arguments: type) -> Any:
    found = _library["qek_" + name]
    found.restype = result
    found.argtypes = arguments
    return found


_calls = {name: function(name, _POINTER, *arguments) for name, arguments in CALLS.items()}
_error_kind = function("error_kind", c_uint32, _POINTER)
_error_message = function("error_message", c_char_p, _POINTER)
_error_destroy = function("error_destroy", None, _POINTER)


def call(name: str, *arguments: object) -> None:
    error = _calls[name](*arguments)
    if error:
        kind, message = _error_kind(error), _error_message(error)
        _error_destroy(error)
        raise _ERRORS[kind](message.decode(errors="replace"))


def names_from(name: str) -> list[str]:
    """All that a function gives for the indexes from 0."""
    name_at = function(name, c_char_p, c_size_t)
    names: list[str] = []
    while found := name_at(len(names)):
        names.append(found.decode())
    return names


def build_name() -> str:
    """The library's version, compiler, target and commit."""
    return str(function("build_name", c_char_p)().decode())
