"""The poses that creatures share, and the shapes that they are put together from.

A strip holds its poses in the order given here, which the files in assets/animations/ rely on.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from canvas import Canvas, Point, ellipse, shade, strip
from palette import Paint

Part = tuple[Canvas, int, int]
Spot = tuple[float, float]


class Leg(NamedTuple):
    """How far the knee and the foot are ahead of the hip, and the foot above the ground."""

    knee: int
    foot: int
    lift: int


@dataclass(frozen=True)
class Pose:
    """`bob` lowers the body, and `beat` (0 to 3) drives whatever sways or flickers."""

    clip: str
    near: Leg
    far: Leg
    bob: int = 0
    beat: int = 0


_STRIDE = (Leg(2, 2, 0), Leg(0, 0, 0), Leg(-1, -3, 0), Leg(2, 0, 2))
_BACK, _FRONT = Leg(0, -1, 0), Leg(1, 1, 0)

ON_FOOT = (
    Pose("stand", _BACK, _FRONT),
    Pose("stand", _BACK, _FRONT, 1, 1),
    *(Pose("walk", _STRIDE[i], _STRIDE[i - 2], 1 - i % 2, i) for i in range(4)),
    Pose("jump", Leg(-1, -3, 0), Leg(3, 1, 3), 0, 2),
    Pose("fall", Leg(2, 2, 1), Leg(-1, -3, 2), 0, 3),
)
WINDUP = tuple(Pose("windup", Leg(-1, -2, 0), Leg(2, 2, 0), 1, beat) for beat in range(2))


def posed(creature: Callable[[Pose], Canvas], attacks: bool = False) -> Canvas:
    return strip([creature(pose) for pose in ON_FOOT + (WINDUP if attacks else ())])


def looped(creature: Callable[[int, bool], Canvas]) -> Canvas:
    """Four beats of a loop, then two of the warning."""
    return strip([creature(index % 4, index > 3) for index in range(6)])


def layers(width: int, height: int, *parts: Part) -> Canvas:
    out = Canvas(width, height)
    for part in parts:
        out.stamp(*part)
    return out


def edged(part: Canvas, left: int, top: int, paint: Paint = "K") -> Part:
    """Give a part its own outline, which sets it off from the body behind it."""
    return layers(part.width + 2, part.height + 2, (part, 1, 1)).outlined(paint), left - 1, top - 1


def line(out: Canvas, joints: Sequence[Point], paints: Sequence[Paint]) -> None:
    """A stroke as many pixels wide as there are paints, which run left to right."""
    for (x0, y0), (x1, y1) in pairwise(joints):
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(steps + 1):
            x, y = (int(a + (b - a) * step / steps + 0.5) for a, b in ((x0, x1), (y0, y1)))
            for offset, paint in enumerate(paints):
                out.put(x + offset, y, paint)


def leg(out: Canvas, hip: Point, pose: Leg, paints: str, foot: Canvas) -> None:
    """The sole rests one pixel above the frame's edge, which leaves room for the outline."""
    x, y = hip
    ankle = out.height - 1 - foot.height - pose.lift
    line(out, [hip, (x + pose.knee, (y + ankle) // 2), (x + pose.foot, ankle)], paints)
    out.stamp(foot, x + pose.foot, ankle)


def ball(out: Canvas, centre: Spot, rx: float, ry: float, ramp: Sequence[Paint]) -> Canvas:
    """An ellipse lit from the upper left."""
    for x, y, u, v in ellipse(*centre, rx, ry):
        out.put(x, y, shade(ramp, 1.08 - math.hypot(u + 0.25, v + 0.45) * 0.68))
    return out


def taper(
    out: Canvas, joints: Sequence[Spot], radii: Sequence[float], ramp: Sequence[Paint]
) -> Canvas:
    """A rounded limb or horn, with a radius for each joint."""
    nearest: dict[Point, tuple[float, float]] = {}
    for ((x0, y0), r0), ((x1, y1), r1) in pairwise(zip(joints, radii, strict=True)):
        for step in range(25):
            t = step / 24
            radius = r0 + (r1 - r0) * t
            for x, y, u, v in ellipse(x0 + (x1 - x0) * t, y0 + (y1 - y0) * t, radius, radius):
                found = (math.hypot(u, v), 0.58 - 0.3 * u - 0.42 * v)
                nearest[x, y] = min(found, nearest.get((x, y), found))
    for (x, y), (_, light) in nearest.items():
        out.put(x, y, shade(ramp, light))
    return out
