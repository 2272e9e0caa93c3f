"""The catacombs' walls, back walls, ladders and water."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from canvas import Canvas, Point, grid
from palette import Paint, mix, translucent
from props import LADDER_HALF, PLATFORM

NORTH, EAST, SOUTH, WEST = (0, -1), (1, 0), (0, 1), (-1, 0)
CORE = mix("K", "1", 0.35)
WEAR = (0, 0, 1, 1, 1, 0, 0, 0, 1, 2, 2, 1, 1, 0, 0, 0)
DRIP = (1, 2, 2, 0, 1, 3, 4, 2, 1, 0, 0, 2, 3, 1, 0, 1)


class Material(NamedTuple):
    # From the joints to the lit edges.
    ramp: Sequence[Paint]
    # The rows of a surface that is walked on.
    cap: Sequence[Paint]
    is_built: bool


STONE = Material(
    ["2", mix("a", "n", 0.3), mix("b", "p", 0.25), mix("c", "q", 0.25), mix("d", "r", 0.3)],
    [mix("e", "t", 0.5), mix("d", "s", 0.35), mix("d", "r", 0.2), mix("c", "q", 0.2), "2"],
    is_built=True,
)
DIRT = Material(
    [mix("m", "1"), "m", mix("n", "3", 0.3), mix("o", "3", 0.35), mix("p", "4", 0.35)],
    [mix("i", "Y", 0.3), mix("h", "X", 0.25), "g", "f"],
    is_built=False,
)
ROCK = Material(
    ["1", "3", "4", mix("4", "v", 0.5), mix("v", "w", 0.25)],
    [mix("Z", "Y", 0.5), mix("Y", "X", 0.6), mix("X", "A", 0.5), "2"],
    is_built=False,
)


def _bricks(seed: int) -> dict[Point, int]:
    """A tone for each pixel. Bricks that cross the tile's edge are alike for all seeds."""
    rng = Random(seed)
    tones = {}
    faces = [rng.choice((2, 3)), 2]
    for x, y in Canvas(16, 16).points():
        row, down = divmod(y, 8)
        along = (x + row * 8) % 16
        tone = faces[row]
        if down == 7 or along == 15:
            tone = 0
        elif down == 6 or along == 14:
            tone -= 1
        elif down == 0 or along == 0:
            tone += 1
        elif rng.random() < 0.07:
            tone -= 1
        tones[x, y] = tone
    return tones


def _boulders(seed: int) -> dict[Point, int]:
    """Only the middle stone moves with the seed, so that tiles meet."""
    rng = Random(seed)
    middles = [(1, 2), (10, 0), (15, 10), (4, 13), (rng.randint(6, 9), rng.randint(6, 8))]
    copies = [(x + i, y + j) for x, y in middles for i in (-16, 0, 16) for j in (-16, 0, 16)]
    tones = {}
    for at in Canvas(16, 16).points():
        near, second = sorted((math.dist(at, middle), middle) for middle in copies)[:2]
        light = (near[1][0] - at[0]) * 0.5 + near[1][1] - at[1]
        is_joint = second[0] - near[0] < 0.9
        tones[at] = 0 if is_joint else 1 + (light > -2.5) + (light > 0.5) + (light > 3)
    return tones


def _depth(material: Material, offset: Point, x: int, y: int) -> float:
    """How far a pixel is from the open cell at `offset`."""
    gaps = [(at, 0, 15 - at)[side + 1] for at, side in zip((x, y), offset, strict=True)]
    is_rough = not material.is_built and offset in (EAST, SOUTH, WEST)
    return math.hypot(*gaps) - is_rough * WEAR[y if offset[0] else x]


def wall(material: Material, openings: Sequence[Point], seed: int = 0) -> Canvas:
    """A wall that is lit beside its open neighbours, and fades into the dark."""
    out = Canvas(16, 16)
    tones = _bricks(seed) if material.is_built else _boulders(seed)
    for (x, y), tone in tones.items():
        depths = sorted(_depth(material, offset, x, y) for offset in openings) + [99, 99]
        if depths[0] < 0 or depths[0] + depths[1] < 2:
            continue
        gloom = (
            0.0 if depths[0] < 7 else 0.3 if depths[0] < 11 else 0.58 if depths[0] < 15 else 0.82
        )
        paint: Paint = mix(material.ramp[tone], CORE, gloom)
        row = y if material.is_built or y < 2 else max(1, y - DRIP[(x + seed * 5) % 16])
        if NORTH in openings and row < len(material.cap):
            paint = material.cap[row - (material.is_built and x == 15 and 0 < y < 4) * (y + 1)]
        elif depths[0] < 1:
            paint = "K"
        out.put(x, y, paint)
    return out


def back_wall(seed: int, share: float) -> Canvas:
    """Translucent, so that each level's colour tints it. Bricks are there by `share`."""
    rng = Random(seed)
    out = Canvas(16, 16)
    for left, top, width in ((0, 0, 10), (10, 0, 6), (0, 5, 5), (5, 5, 11), (0, 11, 8), (8, 11, 8)):
        if rng.random() > share:
            continue
        height = 6 if top == 5 else 5
        face = rng.choice((translucent("d", 12), translucent("d", 22), translucent("K", 25)))
        for x, y in Canvas(width, height).points():
            is_joint = x == width - 1 or y == height - 1
            paint = translucent("K", 75) if is_joint else translucent("d", 30) if y == 0 else face
            out.put(left + x, top + y, paint)
    return out


def back_rock(seed: int) -> Canvas:
    rng = Random(seed)
    out = Canvas(16, 16)
    for _ in range(3):
        left, top, width = rng.randint(0, 7), rng.randint(0, 11), rng.randint(5, 9)
        for x, y in Canvas(width, 4).points():
            if y in (1, 2) or 0 < x < width - 1:
                out.put(left + x, top + y, translucent("K", 70) if y == 3 else translucent("v", 26))
    return out


def sealed(tile: Canvas, paint: Paint) -> Canvas:
    """Lay a translucent tile on a colour, to shut out the sky."""
    out = Canvas(16, 16)
    for x, y in out.points():
        red, green, blue, alpha = tile.pixels.get((x, y), (0, 0, 0, 0))
        out.put(x, y, mix(paint, (red, green, blue, 255), alpha / 255))
    return out


def ladder() -> Canvas:
    return grid(LADDER_HALF * 2)


def platform() -> Canvas:
    return Canvas(16, 16).stamp(PLATFORM)


def water(is_surface: bool) -> Canvas:
    out = Canvas(16, 16)
    for x in range(16):
        crest = 3 + (x % 16 in range(5, 11)) if is_surface else 0
        out.column(x, crest, translucent(mix("X", "Y", 0.35), 130))
        if is_surface:
            out.put(x, crest, translucent("Z", 230))
            out.put(x, crest + 1, translucent("Y", 190))
    return out


def waterfall(seed: int) -> Canvas:
    rng = Random(seed)
    out = Canvas(16, 16, wrap="y")
    for x in range(3, 13):
        out.column(x, 0, translucent("Y" if x in (3, 12) else mix("X", "Y"), 170))
        start = rng.randrange(16)
        for y in range(rng.randint(2, 7)):
            out.put(x, start + y, translucent("Z", 200 if x % 2 else 120))
    return out
