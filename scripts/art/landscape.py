"""Parallax strips. Each is mixed with the horizon's colour by its distance."""

import math
from collections.abc import Callable, Sequence
from random import Random

from canvas import Canvas, ellipse, shade
from palette import Color, Paint, mix

WIDTH = 640
HAZE = mix("D", "E", 0.7)

Curve = Callable[[float], float]


def hazy(paint: Paint, distance: float) -> Color:
    return mix(paint, HAZE, distance)


def _rolling(rng: Random, level: float, waves: dict[int, float]) -> Curve:
    """A sum of sines, given as cycles: height. Whole cycles make the strip tile."""
    phases = {cycles: rng.uniform(0, math.tau) for cycles in waves}
    return lambda x: (
        level
        + sum(size * math.sin(math.tau * n * x / WIDTH + phases[n]) for n, size in waves.items())
    )


def _jagged(rng: Random, step: int) -> Curve:
    """Straight segments between random heights in -1..1, which read as rock."""
    knots = [rng.uniform(-1, 1) for _ in range(WIDTH // step)]

    def at(x: float) -> float:
        index, part = divmod(x / step, 1)
        a, b = knots[int(index) % len(knots)], knots[int(index + 1) % len(knots)]
        return a + (b - a) * part

    return at


def _sink(out: Canvas, paint: Paint, top: int) -> Canvas:
    """Fade in flat bands into one colour, which the engine continues downward."""
    wobble = _rolling(Random(top), 0, {5: 1.5, 13: 1})
    for (x, y), old in out.pixels.items():
        depth = (y + wobble(x) - top) / (out.height - 4 - top)
        out.pixels[x, y] = mix(old, paint, max(0, min(1, math.floor(depth * 5) / 5)))
    for x in range(WIDTH):
        out.column(x, out.height - 1, paint)
    return out


def _peak(out: Canvas, rng: Random, cx: int, top: int, distance: float, snowline: int) -> None:
    coarse, fine, spine, gully = (_jagged(rng, step) for step in (16, 5, 8, 4))
    slopes = rng.uniform(0.72, 0.95), rng.uniform(0.72, 0.95)
    rock = [hazy(c, distance) for c in (mix("B", "4"), mix("B", "c"), mix("d", "C", 0.25))]
    snow = [hazy(c, distance * 0.7) for c in (mix("D", "d", 0.3), "E", mix("W", "P", 0.4))]
    for dx in range(-190, 190):
        rough = min(1, abs(dx) / 14)
        start = top + abs(dx) * slopes[dx > 0] + (5 * coarse(dx) + 1.5 * fine(dx)) * rough
        for y in range(round(start), out.height):
            drop = y - top
            ridge = spine(y) * min(7, drop * 0.4) + drop * 0.15
            # Spurs fan out from the summit, so sample them by angle.
            spur = coarse(300 + 75 * (dx + 2.5 * spine(y + 90)) / (drop + 6))
            face = (1 if spur > 0.35 else 2) if dx < ridge else (1 if spur > 0.45 else 0)
            snowy = y < snowline + 6 * gully(dx + drop * 0.4 * (1 if dx < 0 else -1)) + 9 * spur
            out.put(cx + dx, y, (snow if snowy else rock)[face])


def _mountains() -> Canvas:
    rng = Random(11)
    out = Canvas(WIDTH, 150, wrap="x")
    for cx, top in ((20, 44), (175, 36), (265, 52), (420, 40), (570, 48)):
        _peak(out, rng, cx, top, 0.74, 64)
    for cx, top in ((100, 4), (340, 22), (500, 12), (215, 62), (610, 66), (410, 74)):
        _peak(out, rng, cx, top, 0.42, 52)
    return _sink(out, hazy(mix("B", "d"), 0.62), 85)


def _ground(out: Canvas, curve: Curve, body: Paint, rim: Paint) -> None:
    for x in range(WIDTH):
        top = round(curve(x))
        out.column(x, top, rim)
        # The lit rim widens on slopes that face the sun.
        out.column(x, top + max(1, round(3 + 2.2 * (curve(x - 4) - curve(x + 4)))), body)


def fir(out: Canvas, x: int, base: int, height: int, ramp: Sequence[Paint]) -> None:
    """`ramp` is shadow, lit side, and the top of each tier."""
    tier = max(3, height // 6)
    for row in range(height):
        half = round(row * 0.2 + (row % tier) * 0.5 * min(1, 0.4 + row / height))
        for dx in range(-half, half + 1):
            edge = row % tier < tier - 1 - (dx % 3 == 0) and dx < half * 0.3
            out.put(x + dx, base - height + row, ramp[2 if edge else 1 if dx < 0 else 0])


def _broadleaf(
    out: Canvas, rng: Random, x: int, base: int, size: int, ramp: Sequence[Paint]
) -> None:
    for dx in (-1, 0):
        for y in range(base - size, base + 2):
            out.put(x + dx, y, ramp[0])
    for ox, oy in ((0, -1.9), (0.6, -1.45), (-0.6, -1.5), (0.7, -0.95), (-0.7, -1), (0, -1.1)):
        radius = size * rng.uniform(0.5, 0.65)
        tufts = [
            (0.42 - 0.25 * u - 0.45 * v + rng.uniform(-0.06, 0.06), px, py)
            for px, py, u, v in ellipse(x + ox * size, base + oy * size, radius, radius * 0.8)
            if py % 2 == 0 and (px + py) % 3 == 0
        ]
        for light, px, py in sorted(tufts):
            for qx, qy, _, _ in ellipse(px, py, 2.4, 1.8):
                out.put(qx, qy, shade(ramp, light))


def _hills() -> Canvas:
    rng = Random(5)
    out = Canvas(WIDTH, 110, wrap="x")
    for level, distance in ((30, 0.68), (54, 0.57)):
        curve = _rolling(rng, level, {2: 9, 3: 7, 7: 3})
        body, rim = hazy(mix("h", "X", 0.45), distance), hazy(mix("i", "h", 0.4), distance)
        _ground(out, curve, body, rim)
        dark = hazy(mix("g", "X"), distance)
        for grove in range(0, WIDTH, 64):
            centre = grove + rng.randrange(44)
            for _ in range(rng.randint(2, 8)):
                x = centre + rng.randint(-14, 14)
                fir(
                    out,
                    x,
                    round(curve(x)) + rng.randint(2, 9),
                    rng.randint(7, 12),
                    [dark, dark, body],
                )
    return _sink(out, hazy(mix("h", "X", 0.6), 0.57), 70)


def _forest() -> Canvas:
    rng = Random(9)
    out = Canvas(WIDTH, 90, wrap="x")
    for level, distance in ((48, 0.42), (68, 0.24)):
        curve = _rolling(rng, level, {2: 4, 5: 3})
        tones = (mix("g", "X", 0.4), mix("h", "X", 0.45), mix("i", "X", 0.45))
        ramp = [hazy(tone, distance) for tone in tones]
        for x in range(WIDTH):
            out.column(x, round(curve(x)) - 6, ramp[0])
        for slot in rng.sample(range(0, WIDTH, 16), 37):
            x = slot + rng.randrange(9)
            if rng.random() < 0.45:
                fir(out, x, round(curve(x)), rng.randint(26, 42), [ramp[0], ramp[0], ramp[1]])
            else:
                _broadleaf(out, rng, x, round(curve(x)), rng.randint(8, 13), ramp)
    return _sink(out, hazy(mix("g", "X", 0.45), 0.27), 66)


def _dune(out: Canvas, cx: int, top: int, lit: Paint, shadow: Paint) -> None:
    """A sharp crest that snakes toward the viewer, with the lee side in shade."""
    for dx in range(-190, 170):
        fall = 26 * (1 - math.exp(-((abs(dx) / (64 if dx < 0 else 46)) ** 1.5)))
        for y in range(round(top + fall + (dx / 30) ** 2), out.height):
            drop = y - top
            crest = drop * 0.3 + 9 * math.sin(drop * 0.2) + (drop / 6) ** 2
            ripple = (y + round(2 * math.sin(dx * 0.09))) % 6 == 0 and (dx + y * 7) % 31 < 13
            out.put(cx + dx, y, shadow if dx > crest else mix(lit, shadow, 0.3 * ripple))


def _dunes() -> Canvas:
    rng = Random(2)
    out = Canvas(WIDTH, 90, wrap="x")
    for level, count, distance in ((4, 5, 0.4), (24, 4, 0.25), (44, 4, 0.12)):
        lit = hazy(mix("t", "x", 0.38 - distance * 0.4), distance * 0.7)
        shadow = hazy(mix("x", "q", 0.3), distance + 0.1)
        for index in rng.sample(range(count), count):
            cx = index * WIDTH // count + level * 3 + rng.randrange(40)
            _dune(out, cx, level + rng.randrange(10), lit, shadow)
    return _sink(out, hazy(mix("x", "q", 0.3), 0.24), 64)


def _snowfield() -> Canvas:
    rng = Random(6)
    out = Canvas(WIDTH, 90, wrap="x")
    for level, distance, size in ((28, 0.68, 14), (48, 0.54, 20), (66, 0.38, 28)):
        curve = _rolling(rng, level, {2: 4, 5: 3.5})
        _ground(out, curve, hazy(mix("D", "d", 0.35), distance), mix("E", "F", 0.7))
        ramp = [hazy(mix("X", "a"), distance), hazy(mix("X", "c"), distance), mix("E", "F", 0.6)]
        for grove in range(0, WIDTH, 80):
            x = grove + rng.randrange(40)
            for _ in range(rng.randint(2, 5)):
                x += rng.randint(size // 3, size // 2 + 3)
                fir(out, x, round(curve(x)) + rng.randint(2, 5), size + rng.randint(-4, 6), ramp)
    return _sink(out, hazy(mix("D", "d", 0.45), 0.25), 68)


def draw() -> dict[str, Canvas]:
    return {
        "sky/mountains": _mountains(),
        "sky/hills": _hills(),
        "sky/forest": _forest(),
        "sky/dunes": _dunes(),
        "sky/snowfield": _snowfield(),
    }
