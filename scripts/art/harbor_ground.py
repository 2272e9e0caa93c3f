"""The harbour's flat tiles. A mask has a bit for each corner: top, right, bottom, left."""

import math
from collections.abc import Iterator
from random import Random

from canvas import Canvas, grids
from palette import Paint, mix, translucent

FRAMES = 4
FULL = 15

SEA = mix("Y", "C", 0.35)
DEEP = mix("B", "X", 0.35)
DEEP_ALPHA = 170
# What the deep overlay makes of the sea. It is the map's background, so the sea has no edge.
OPEN_SEA = mix(SEA, DEEP, DEEP_ALPHA / 255)
LAWN = mix("i", "h", 0.2)
BEACH = mix("s", "t", 0.55)
COBBLES = (mix("d", "s", 0.45), mix("e", "s", 0.45), mix("d", "r", 0.35), mix("e", "t", 0.5))

BLADES, DAISIES, POPPIES, SHELL, STARFISH = grids("""
    .j...j. .W..... ..T.... ....... ...T...
    .j.j.j. WNW..W. .TOT.U. ..PPU.. .TTUTT.
    .hjhjh. .h..WNW ..h.UOU .PUPUP. ..TTT..
    ..h.h.. .....h. .....h. ..rrr.. .TS.ST.
""")


def _cell(x: float, y: float) -> tuple[float, float]:
    """A pixel's place in its cell, from 0 to 1 along each axis of the map."""
    across, down = (x + 0.5 - 16) / 32, (y + 0.5) / 16
    return down + across, down - across


def _diamond() -> Iterator[tuple[int, int]]:
    for x, y in Canvas(32, 16).points():
        if all(0 <= share < 1 for share in _cell(x, y)):
            yield x, y


def _blend(mask: int, s: float, t: float) -> float:
    """How near a place is to the corners in `mask`, from 0 to 1."""
    s, t = min(1, max(0, s)), min(1, max(0, t))
    weights = ((1 - s) * (1 - t), s * (1 - t), s * t, (1 - s) * t)
    return sum(weight for bit, weight in enumerate(weights) if mask >> bit & 1)


def _level(mask: int, x: int, y: int, roughness: float) -> float:
    """The blend with a ripple that repeats in each cell, so that tiles meet."""
    s, t = _cell(x, y)
    ripple = math.sin(math.tau * (s + 0.1)) + math.sin(math.tau * (t + 0.3))
    ripple += 0.6 * math.sin(math.tau * (2 * s - t))
    return _blend(mask, s, t) + roughness * ripple


def _specked(base: Paint, specks: list[Paint], count: int, seed: int) -> Canvas:
    rng = Random(seed)
    out = Canvas(32, 16)
    for x, y in _diamond():
        out.put(x, y, base)
    for x, y in rng.sample(list(_diamond()), count):
        paint = rng.choice(specks)
        for dx in range(rng.randint(1, 2)):
            if out.has(x + dx, y):
                out.put(x + dx, y, paint)
    return out


def sand(seed: int) -> Canvas:
    return _specked(BEACH, ["s", "t", mix("s", "r", 0.3)], 10, seed)


def grass(seed: int) -> Canvas:
    return _specked(LAWN, [mix(LAWN, "j", 0.4), mix(LAWN, "h", 0.4)], 20, seed)


def water(seed: int, frame: int) -> Canvas:
    """Seed 0 is calm. The others have a crest that swells and fades."""
    rng = Random(seed)
    out = _specked(SEA, [mix(SEA, "Z", 0.15), mix(SEA, "X", 0.12)], 12, seed)
    if seed == 0:
        return out
    x, y = rng.randint(13, 17), rng.randint(6, 9)
    age = (frame + seed) % FRAMES
    reach = (1, 3, 4, 2)[age]
    for dx in range(-reach, reach + 1):
        out.put(x + age + dx, y + (abs(dx) > 1), mix(SEA, "W", (0.35, 0.7, 0.9, 0.4)[age]))
    return out


def shore(mask: int, frame: int) -> Canvas:
    """Sand at the corners in `mask`, and surf that runs up it."""
    out = sand(mask)
    tide = (0.46, 0.52, 0.57, 0.51)[frame]
    swell = (0.14, 0.22, 0.3, 0.38)[frame]
    for x, y in _diamond():
        level = _level(mask, x, y, 0.025)
        if level < tide - 0.09:
            is_crest = abs(level - swell) < 0.025 and (x + y) % 7 < 5
            clear = math.floor(max(0, level) * 8) * 0.17
            out.put(x, y, mix(SEA, "F", 0.7) if is_crest else mix(SEA, mix("Z", "t", 0.25), clear))
        elif level < tide:
            out.put(x, y, "W")
        elif level < 0.68:
            out.put(x, y, mix("s", "r", 0.55))
        elif level < 0.76:
            out.put(x, y, "s")
    return out


def bank(mask: int) -> Canvas:
    """Grass at the corners in `mask`, on a low lip of earth."""
    out, lawn = sand(mask), grass(mask)
    for x, y in _diamond():
        fringe = (0, 1, 0, 0, 1, 1, 0, -1)[x % 8]
        above = [_level(mask, x, y - up + fringe, 0.03) > 0.5 for up in (-1, 0, 1, 2, 3)]
        if above[1]:
            out.put(x, y, lawn.pixels[x, y] if above[0] and above[2] else mix("i", "j", 0.6))
        elif above[2]:
            out.put(x, y, "h")
        elif above[3]:
            out.put(x, y, "q")
        elif above[4]:
            out.put(x, y, mix("s", "r", 0.6))
    return out


def paving(mask: int, seed: int) -> Canvas:
    """Whole cobbles on worn earth, to lay over other ground."""
    rng = Random(seed * 16 + mask)
    stones = {(i, j): (rng.choice(COBBLES), rng.random()) for i in range(3) for j in range(3)}
    out = Canvas(32, 16)
    for x, y in _diamond():
        s, t = _cell(x, y)
        i, j = int(s * 3), int(t * 3)
        paint, luck = stones[i, j]
        if _blend(mask, (i + 0.5) / 3, (j + 0.5) / 3) > 0.42 + luck * 0.3:
            is_joint = max(s * 3 - i, t * 3 - j) > 0.8
            out.put(x, y, mix("c", "q", 0.45) if is_joint else paint)
        elif _level(mask, x, y, 0.04) > 0.4 + 0.08 * ((x + y) % 2):
            out.put(x, y, mix("r", "s", 0.3))
    return out


def depth(mask: int) -> Canvas:
    """A veil that darkens the water at the corners in `mask`."""
    out = Canvas(32, 16)
    for x, y in _diamond():
        steps = min(3, math.floor(_level(mask, x, y, 0.03) * 3.6 + 0.25 * (y % 2)))
        if steps > 0:
            out.put(x, y, translucent(DEEP, DEEP_ALPHA * steps // 3))
    return out
