"""Vectors and aims. The world is a cube of 1024, with y up."""

import math
from collections.abc import Iterable
from ctypes import byref, c_float
from typing import NamedTuple

from qek import _structs
from qek._library import call


class Vec3(NamedTuple):
    """A tuple that adds, subtracts and scales as a vector does."""

    x: float
    y: float
    z: float

    def __add__(self, other: Iterable[float]) -> "Vec3":  # type: ignore[override]
        x, y, z = other
        return Vec3(self.x + x, self.y + y, self.z + z)

    def __sub__(self, other: Iterable[float]) -> "Vec3":
        x, y, z = other
        return Vec3(self.x - x, self.y - y, self.z - z)

    def __radd__(self, other: Iterable[float]) -> "Vec3":
        return self + other

    def __rsub__(self, other: Iterable[float]) -> "Vec3":
        return -self + other

    def __neg__(self) -> "Vec3":
        return self * -1

    def __truediv__(self, divisor: float) -> "Vec3":
        return Vec3(self.x / divisor, self.y / divisor, self.z / divisor)

    def __mul__(self, factor: float) -> "Vec3":  # type: ignore[override]
        return Vec3(self.x * factor, self.y * factor, self.z * factor)

    def __rmul__(self, factor: float) -> "Vec3":  # type: ignore[override]
        return self * factor

    @property
    def length(self) -> float:
        return math.hypot(*self)


def read_vector(vector: _structs.Vec3) -> Vec3:
    return Vec3(vector.x, vector.y, vector.z)


def c_vector(vector: Iterable[float]) -> _structs.Vec3:
    x, y, z = vector
    return _structs.Vec3(x, y, z)


def direction(yaw: float, pitch: float = 0.0) -> Vec3:
    """The unit vector that a player with this aim looks and fires along."""
    vector = _structs.Vec3()
    call("direction", float(yaw), float(pitch), byref(vector))
    return read_vector(vector)


def aim_along(direction: Iterable[float]) -> tuple[float, float]:
    """The yaw and pitch that are nearest to a direction of any length."""
    yaw, pitch = c_float(), c_float()
    call("aim_along", byref(c_vector(direction)), byref(yaw), byref(pitch))
    return yaw.value, pitch.value
