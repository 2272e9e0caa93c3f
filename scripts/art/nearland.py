"""The nearest parallax plane of each surface region, and the floor that repeats under it.

Both are cut from one tall picture, whose rows of scenery repeat with the floor's height.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random

from canvas import Canvas, ellipse, shade
from landscape import fir, hazy
from palette import Paint, mix, tones
from trees import LEAVES

WIDTH, NEAR, FLOOR = 256, 96, 64

# Each ramp runs dark to light.
FOLIAGE = tones("27595f 2d6864 35786a 3f866e 4c9472")
SHRUBS = tones("27595f 27595f 2c6563 317067")
NEEDLES = tones("24535b 2b6568 3a7e78")
BARK = tones("35505a 4c6162")
SAND = tones("bf8a70 c69275 d6a67c ddb082 e6be8e")
BOULDER = tones("9c6a62 b27c68 cb9572")
CACTUS = tones("738770 849a74 9cae7e")
DRIFT = tones("82acd4 8ab3d9 9fc4e6 adcfec c6e0f4")
PINE = tones("4a7c9e 5c92b0 bcdaf0")

Skyline = Callable[[Canvas, Random, int], None]
# Two rows take turns down the picture; the last argument says which this is.
Row = Callable[[Canvas, Random, int, int], None]


def _spread(rng: Random, count: int) -> Iterator[int]:
    """Uneven places with no wide gap, in no order, so that neighbours overlap either way."""
    return (int((i + rng.random() * 0.8) * WIDTH / count) for i in rng.sample(range(count), count))


def _clump(
    out: Canvas, rng: Random, x: float, y: float, radius: float, ramp: Sequence[Paint]
) -> None:
    leaves = []
    for px, py, u, v in ellipse(x, y, radius, radius * 0.7):
        out.put(px, py, ramp[0])
        if py % 2 == 0 and (px + py // 2) % 3 == 0:
            leaves.append((0.42 - 0.16 * u - 0.45 * v + rng.uniform(-0.08, 0.08), px, py))
    for light, px, py in sorted(leaves):
        out.stamp(rng.choice(LEAVES).recolored("j", [shade(ramp, light)]), px - 2, py - 2)


def _trunk(out: Canvas, x: int, top: int, base: int, half: int) -> None:
    for y in range(top, base):
        flare = max(0, y - base + 5) // 2
        for dx in range(-half - flare, half + flare):
            out.put(x + dx, y, BARK[dx < 0 and (y + 5 * dx) % 7 > 0])


def _oak(out: Canvas, rng: Random, x: int, base: int, height: int) -> None:
    size = height * 0.2
    crown = base - height + size * 1.7
    _trunk(out, x, round(crown), base, 1 + height // 40)
    for step in range(round(size)):
        for side in (-1, 1):
            for dy in (0, 1):
                out.put(x + side * step, round(crown + size * 1.5) + side * 2 - step + dy, BARK[0])
    for ox, oy in ((0, -0.8), (0.8, -0.2), (-0.8, -0.3), (0.9, 0.35), (-0.9, 0.3), (0, 0)):
        _clump(out, rng, x + ox * size, crown + oy * size, size * rng.uniform(0.7, 0.9), FOLIAGE)


def _conifer(out: Canvas, x: int, base: int, height: int, ramp: Sequence[Paint]) -> None:
    bare = height // 9
    for dx in (-1, 0, 1):
        for y in range(base - bare, base):
            out.put(x + dx, y, ramp[0])
    fir(out, x, base - bare, height - bare, ramp)


def _undergrowth(out: Canvas, rng: Random, level: int) -> None:
    for x in range(WIDTH):
        out.column(x, level + 2, FOLIAGE[0])
    for depth in (16, 28):
        for x in _spread(rng, 16):
            _clump(out, rng, x, level + depth + rng.randint(-3, 3), rng.uniform(7, 11), SHRUBS)
    phase = rng.uniform(0, math.tau)
    places = [
        (level + rng.randint(-4, 6) + round(6 * math.sin(2 * math.tau * x / WIDTH + phase)), x)
        for x in _spread(rng, 19)
    ]
    for y, x in sorted(places):
        _clump(out, rng, x, y, rng.uniform(8, 15), FOLIAGE[: rng.choice((3, 4))])


def _forest_skyline(out: Canvas, rng: Random, level: int) -> None:
    behind = [hazy(tone, 0.08) for tone in NEEDLES]
    for x in _spread(rng, 9):
        _conifer(out, x, level + 4, rng.randint(30, 46), behind)
    _undergrowth(out, rng, level - 4)
    for x, height in ((22, 62), (104, 52), (182, 66)):
        _oak(out, rng, x, level + 14, height)
    for x, height in ((62, 66), (138, 60), (150, 46), (228, 56)):
        _conifer(out, x, level + 14, height, NEEDLES)


def _forest_row(out: Canvas, rng: Random, level: int, turn: int) -> None:
    _undergrowth(out, rng, level)
    for index in range(4):
        x = index * 64 + turn * 32 + rng.randint(-10, 10)
        if (index + turn) % 3 == 0:
            _oak(out, rng, x, level + 20, rng.randint(36, 46))
        else:
            _conifer(out, x, level + 20, rng.randint(34, 48), NEEDLES)


def _bank(out: Canvas, start: int, level: int, ramp: Sequence[Paint]) -> None:
    """Wind-blown heaps between troughs at `level`, sunny on the left and shaded on the right."""
    for windward, lee, height in ((68, 44, 19), (38, 26, 10), (48, 32, 15)):
        start += windward
        for dx in range(-windward, lee):
            x, along = (start + dx) % WIDTH, abs(dx) / (windward if dx < 0 else lee)
            first = round(level - height * (1 + math.cos(math.pi * along**0.85)) / 2)
            wave = round(2 * math.sin(math.tau * x / 64) + math.sin(math.tau * x * 11 / WIDTH))
            for y in range(first, out.height):
                drop = y - level + height
                crest = 5 * math.sin(drop * 3 / height) + lee * (drop / (height + 1)) ** 4
                ripple = (y + wave) % 5 == 0 and (x + (y + wave) * 7) % 32 < 19
                lit = 4 if y - first < 2 else 3 - (y - first > 12 + wave) - ripple
                out.put(x, y, ramp[int(ripple) if dx > crest else lit])
        start += lee


def _boulder(out: Canvas, x: int, base: int, size: float, ramp: Sequence[Paint]) -> None:
    for ox, scale in ((0, 1), (1.1, 0.55)):
        for px, py, u, v in ellipse(x + ox * size, base, size * scale, size * scale):
            if v < 0.15 and abs(u) * 0.7 - v < 1.02:
                out.put(px, py, ramp[2 if u * 0.6 + v < -0.55 else 1 if u < 0.2 else 0])


def _saguaro(out: Canvas, x: int, base: int, height: int) -> None:
    half = 1.2 + height / 28

    def limb(cx: float, top: float, bottom: float, radius: float) -> None:
        for y in range(round(top), round(bottom)):
            for px, py, u, _ in ellipse(cx, y, radius, radius):
                out.put(px, py, shade(CACTUS, 0.5 - u * 0.5))

    for side, joint in ((-1, 0.4), (1, 0.55)):
        elbow = base - height * joint
        for step in range(round(half * 2.6)):
            limb(x + side * step, elbow, elbow + 1, half * 0.65)
        limb(x + side * round(half * 2.6), elbow - height * 0.28, elbow, half * 0.75)
    limb(x, base - height, base, half)


def _hoodoo(out: Canvas, x: int, base: int, height: int, half: int) -> None:
    for row in range(height):
        width = half * (0.7 + 0.9 * (row / height) ** 2.5) + (2, 2, 1, -1, 0, 1, 0, 1)[row // 4 % 8]
        width -= max(0, 3 - row)
        for dx in range(-round(width), round(width)):
            tone = (2 if dx < -width * 0.3 else 1 if dx < width * 0.45 else 0) - (row % 8 == 7)
            out.put(x + dx, base - height + row, hazy(BOULDER[max(0, tone)], 0.08))


def _dunes_skyline(out: Canvas, rng: Random, level: int) -> None:
    for x, height, half in ((76, 64, 10), (96, 44, 6), (206, 48, 13)):
        _hoodoo(out, x, level + 12, height, half)
    _bank(out, 90, level, SAND)
    for x, height in ((18, 34), (132, 42), (152, 24), (240, 28)):
        _saguaro(out, x, level + 4, height)


def _dunes_row(out: Canvas, rng: Random, level: int, turn: int) -> None:
    _bank(out, 20 + 150 * turn, level + 4, SAND)
    _saguaro(out, 70 + 110 * turn, level + 12, 22 - 7 * turn)
    for x in _spread(rng, 3):
        _boulder(out, x, level + rng.randint(6, 12), rng.uniform(3, 8), BOULDER)


def _snow_skyline(out: Canvas, rng: Random, level: int) -> None:
    behind = [hazy(tone, 0.2) for tone in PINE]
    for x in _spread(rng, 8):
        fir(out, x, level + 4, rng.randint(26, 40), behind)
    _bank(out, 200, level, DRIFT)
    for x, height in ((20, 50), (40, 62), (112, 44), (168, 64), (188, 48), (232, 38)):
        _conifer(out, x, level + 10, height, PINE)


def _snow_row(out: Canvas, rng: Random, level: int, turn: int) -> None:
    _bank(out, 20 + 150 * turn, level + 4, DRIFT)
    for index in range(3):
        x = index * 85 + turn * 42 + rng.randint(-14, 14)
        _boulder(
            out, x + 30, level + 13, rng.uniform(3, 6), [PINE[1], mix(PINE[1], DRIFT[0]), PINE[2]]
        )
        _conifer(out, x, level + 12, rng.randint(24, 34), PINE)
        _conifer(out, x + rng.choice((-11, 12)), level + 15, rng.randint(16, 22), PINE)


def _cut(name: str, skyline: Skyline, row: Row) -> dict[str, Canvas]:
    picture = Canvas(WIDTH, NEAR + FLOOR, wrap="x")
    skyline(picture, Random(name), 56)
    rows = [Canvas(WIDTH, 112, wrap="x") for _ in range(2)]
    for index, canvas in enumerate(rows):
        row(canvas, Random(f"{name} {index}"), 40, index)
    for index in range(5):
        picture.stamp(rows[index % 2], 0, 40 + index * FLOOR // 2)
    return {
        f"{name}_near": Canvas(WIDTH, NEAR).stamp(picture),
        f"{name}_floor": Canvas(WIDTH, FLOOR).stamp(picture, 0, -NEAR),
    }


def draw() -> dict[str, Canvas]:
    return {
        **_cut("forest", _forest_skyline, _forest_row),
        **_cut("dunes", _dunes_skyline, _dunes_row),
        **_cut("snowfield", _snow_skyline, _snow_row),
    }
