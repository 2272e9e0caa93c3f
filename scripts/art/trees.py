"""Tree crowns, whose bottom centre continues the trunk tile."""

import math
from random import Random

from canvas import Canvas, ellipse, grids, shade
from palette import Paint, mix
from props import TRUNK

LEAVES = grids("""
    .jj.. ..jj. .jjj. .jj.
    jjjj. jjjjj jjjjj jjjj
    jjjjj jjjj. .jjjj .jjj
    .j.jj j.j.. ..j.. ..j.
""")

# Centre, radii and brightness of each bough, back to front.
BOUGHS = [
    (40, 35, 27, 12, -0.35),
    (39, 15, 17, 11, 0.12),
    (57, 23, 14, 10, -0.02),
    (21, 23, 14, 10, 0.12),
    (63, 38, 11, 9, -0.1),
    (17, 38, 11, 9, 0.02),
    (41, 28, 15, 10, 0.06),
    (55, 43, 11, 7, -0.1),
    (26, 43, 11, 7, -0.02),
]


def _branch(out: Canvas, tip_x: int, tip_y: int) -> None:
    for step in range(40):
        t = step / 39
        radius = 2.8 - 1.2 * t
        x, y = 40 + (tip_x - 40) * t**1.4, 60 + (tip_y - 60) * t
        for px, py, u, _ in ellipse(x, y, radius, radius):
            out.put(px, py, shade("nop", 0.45 - u * 0.5 - t * 0.25))


def _bough(rng: Random, cx: int, cy: int, rx: int, ry: int, glow: float) -> Canvas:
    """Shade whole leaf clusters, not pixels, so the light breaks along leaf shapes."""
    out = Canvas(80, 64)
    clusters = []
    for x, y, u, v in ellipse(cx, cy, rx, ry):
        out.put(x, y, "g")
        if y % 2 == 0 and (x + y // 2) % 3 == 0:
            light = 0.5 + glow - 0.17 * u - 0.33 * v + rng.uniform(-0.09, 0.09)
            clusters.append((light, x + rng.randint(-1, 1), y))
    ramp: list[Paint] = [
        mix("f", "g"),
        "g",
        "h",
        mix("h", "i", 0.6),
        mix("i", "j", 0.2),
        "j",
        mix("j", "k"),
    ]
    for light, x, y in sorted(clusters):
        out.stamp(rng.choice(LEAVES).recolored("j", [shade(ramp, light)]), x - 2, y - 2)
    return out


def _oak() -> Canvas:
    rng = Random(7)
    wood = Canvas(80, 64)
    for tip in ((24, 43), (56, 44), (41, 33)):
        _branch(wood, *tip)
    wood = wood.outlined("m").stamp(TRUNK, 32, 60)
    out = _bough(rng, *BOUGHS[0]).outlined("f").stamp(wood)
    front = Canvas(80, 64)
    for bough in BOUGHS[1:]:
        front.stamp(_bough(rng, *bough))
    for x, y in front.outlined("f").pixels:
        if not out.has(x, y) or wood.has(x, y):
            out.put(x, y, "f")
    return out.stamp(front)


def _tier(rng: Random, top: int, height: int, reach: int) -> Canvas:
    out = Canvas(48, 80)
    phase = rng.uniform(0, 6)
    for x in range(24 - reach, 24 + reach):
        u = (x + 0.5 - 24) / reach
        start = top + round((height - 3) * abs(u) ** 0.85)
        needle = (2, 1, -1, 0)[int(abs(x + 0.5 - 24) - reach + 1) % 4]
        end = top + height + needle - round(3 * u * u) + 1
        snow = top + height * (0.66 + 0.2 * u * u) + 1.5 * math.sin(x * 0.85 + phase) - u
        for y in range(start, end):
            if y < snow:
                light = 0.62 - 0.55 * u - 0.3 * (y > snow - 1)
                out.put(x, y, shade([mix("D", "E"), "E", "F", "W"], light))
            else:
                light = 0.45 - 0.35 * u + 0.14 * needle - 0.45 * (y < snow + 1)
                out.put(x, y, shade([mix("f", "g", 0.4), "g", mix("h", "X", 0.3)], light))
    return out


def _pine() -> Canvas:
    rng = Random(3)
    out = Canvas(48, 80).stamp(TRUNK, 16, 64)
    for tier in ((48, 25, 23), (35, 23, 19), (23, 20, 15), (12, 17, 11), (1, 15, 7)):
        out.stamp(_tier(rng, *tier).outlined("f"))
    return out


def draw() -> dict[str, Canvas]:
    return {"oak_crown": _oak(), "pine_crown": _pine()}
