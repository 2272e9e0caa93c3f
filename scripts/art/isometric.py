"""Draws solids as an isometric map sees them.

A cell is 16 units along `u`, which runs down to the right, and along `v`, which runs down to the
left. `z` is the height in pixels. Light comes from the left.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from canvas import Canvas, Point, ellipse
from palette import Paint, translucent

Span = tuple[float, float]
SHADOW = translucent("2", 70)


class Plane(NamedTuple):
    """A face of a solid. The inside is where the weighted sum is at most `limit`."""

    face: str
    u: float
    v: float
    z: float
    limit: float


class Hit(NamedTuple):
    face: str
    u: float
    v: float
    z: float

    @property
    def along(self) -> float:
        """The distance along an upright face, from left to right."""
        return self.u if self.face == "left" else -self.v


Texture = Callable[[Hit], Paint]
# Takes the height, and the place across the shape from -1 to 1.
Glaze = Callable[[float, float], Paint]


def block(u: Span, v: Span, z: Span) -> list[Plane]:
    return [
        Plane("right", 1, 0, 0, u[1]),
        Plane("left", 0, 1, 0, v[1]),
        Plane("top", 0, 0, 1, z[1]),
        Plane("hidden", -1, 0, 0, -u[0]),
        Plane("hidden", 0, -1, 0, -v[0]),
        Plane("hidden", 0, 0, -1, -z[0]),
    ]


def plain(ramp: Sequence[Paint]) -> Texture:
    """One paint each for the right, the left and the top."""
    return lambda hit: ramp[{"right": 0, "left": 1}.get(hit.face, 2)]


def _nearest(planes: Sequence[Plane], x: float, y: float) -> Hit | None:
    """Follow the line of sight through a pixel, on which a higher point is a nearer one."""
    u, v = y + x / 2, y - x / 2
    low, high, face = -math.inf, math.inf, ""
    for plane in planes:
        rate = plane.u + plane.v + plane.z
        z = (plane.limit - plane.u * u - plane.v * v) / rate
        if rate < 0:
            low = max(low, z)
        elif z < high:
            high, face = z, plane.face
    return Hit(face, u + high, v + high, high) if low <= high else None


class Scene:
    """A picture with a depth buffer. `origin` is the pixel of the middle of its cell."""

    def __init__(self, size: Point, origin: Point) -> None:
        self.canvas = Canvas(*size)
        self.origin = origin
        self._ground = Canvas(*size)
        self._heights: dict[Point, float] = {}

    def _put(self, x: int, y: int, z: float, paint: Paint) -> None:
        if z >= self._heights.get((x, y), -math.inf):
            self._heights[x, y] = z
            self.canvas.put(x, y, paint)

    def _project(self, u: float, v: float, z: float) -> tuple[float, float]:
        return self.origin[0] + u - v, self.origin[1] + (u + v) / 2 - z

    def _hits(self, planes: Sequence[Plane]) -> Iterable[tuple[int, int, Hit]]:
        for x, y in self.canvas.points():
            hit = _nearest(planes, x + 0.5 - self.origin[0], y + 0.5 - self.origin[1])
            if hit:
                yield x, y, hit

    def dot(self, u: float, v: float, z: float, paint: Paint) -> None:
        x, y = self._project(u, v, z)
        self._put(math.floor(x), math.floor(y), z, paint)

    def line(self, start: Sequence[float], end: Sequence[float], paint: Paint) -> None:
        for step in range(201):
            u, v, z = (a + (b - a) * step / 200 for a, b in zip(start, end, strict=True))
            self.dot(u, v, z, paint)

    def solid(self, planes: Sequence[Plane], texture: Texture) -> None:
        for x, y, hit in self._hits(planes):
            self._put(x, y, hit.z, texture(hit))

    def box(self, u: Span, v: Span, z: Span, texture: Texture) -> None:
        self.solid(block(u, v, z), texture)

    def cone(self, z: Span, radius: Span, glaze: Glaze, at: Span = (0, 0)) -> None:
        """A round shape whose radius, in pixels, changes evenly from its foot to its top."""
        steps = round((z[1] - z[0]) * 4)
        for step in range(steps + 1):
            height = z[0] + (z[1] - z[0]) * step / steps
            reach = radius[0] + (radius[1] - radius[0]) * step / steps
            cx, cy = self._project(*at, height)
            for x, y, across, _ in ellipse(cx, cy, reach, reach / 2):
                self._put(x, y, height, glaze(height, across))

    def shadow(self, u: Span, v: Span) -> None:
        for x, y, _ in self._hits(block(u, v, (-0.01, 0))):
            self._ground.put(x, y, SHADOW)

    def round_shadow(self, radius: float, shift: float = 2) -> None:
        cx, cy = self._project(shift, 0, 0)
        for x, y, _, _ in ellipse(cx, cy, radius, radius / 2):
            self._ground.put(x, y, SHADOW)

    def finished(self, outline: Paint = "m") -> Canvas:
        return self._ground.stamp(self.canvas.outlined(outline))
