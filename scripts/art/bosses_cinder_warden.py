"""The Cinder Warden: slabs of basalt that float around a molten core, in 72x80 frames."""

import math
from itertools import pairwise

from beasts_rig import edged, line, looped, taper
from canvas import Canvas, Point, ellipse, grid, grids, shade
from palette import color, tones

# Cool and pale, because the warm basalt of the tiles is lost against the lava's backdrop.
ROCK = tones("2f2740 494060 686080 8d86a0 bcb5c6")
FIRE = "SMNOPW"
HEATED = dict(zip(ROCK, map(color, "LMNOP"), strict=True))

FACE, FACE_ROARING = grids("""
    KKK.........KK KKK.........KK
    KOKKK.....KKOK KWKKK.....KKWK
    KNPPOKK.KKOPNK KPWWWKK.KKWWPK
    .KMNOOK.KOONK. .KOPWPK.KPWOK.
    ..KKKK...KKK.. ..KKKK...KKK..
    .............. ..KKKKKKKKKK..
    ..K.........K. .KMeOeOOeOeMK.
    ..KKKKKKKKKKK. .KNOPPWWPPONK.
    ..KMKOKPKOKMK. .KNOPWWWWPONK.
    ...KKNKOKNKK.. .KMeNeOOeNeMK.
    ....KKKKKKK... ..KKKKKKKKKK..
""")
CRACKS: tuple[tuple[Point, ...], ...] = (
    ((31, 37), (28, 35), (27, 31)),
    ((44, 37), (47, 34), (47, 31)),
    ((30, 44), (26, 45), (24, 42)),
    ((45, 45), (48, 47)),
    ((35, 49), (33, 52), (35, 55)),
    ((40, 49), (42, 52)),
)


def _inside(corners: list[Point], x: float, y: float) -> bool:
    crossings = sum(
        (y0 > y) != (y1 > y) and x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]])
    )
    return crossings % 2 == 1


def _slab(corners: list[Point], peak: Point) -> Canvas:
    """A stone whose facets meet at `peak`, with the lava's light on its underside."""
    out = Canvas(72, 80)
    for a, b in pairwise([*corners, corners[0]]):
        dx, dy = b[0] - a[0], b[1] - a[1]
        light = 0.52 + (0.3 * dx - 0.14 * dy) / math.hypot(dx, dy)
        for x, y in out.points():
            if _inside([a, b, peak], x + 0.5, y + 0.5):
                pitted = (x * x * 7 + y * 13 + x * y * 3) % 29 == 0
                out.put(x, y, shade(ROCK, light - 0.2 * pitted))
    for x, y in list(out.pixels):
        if not out.has(x, y + 1):
            out.put(x, y, "M")
        elif not out.has(x, y - 1):
            out.put(x, y, ROCK[4])
    return out.outlined()


def _head() -> Canvas:
    horn = [(31, 18), (24, 16), (20, 11), (21, 6), (24, 3)]
    out = Canvas(72, 80)
    for joints in (horn, [(76 - x, y) for x, y in horn]):
        taper(out, joints, [3.6, 3.3, 2.6, 1.6, 0.7], "pqrst")
    brow = [(29, 15), (34, 12), (38, 9), (42, 12), (47, 15)]
    jaw = [(48, 24), (44, 32), (34, 32), (29, 25)]
    out = out.outlined().stamp(_slab(brow + jaw, (40, 21)))
    return out.stamp(grid(".N. NPN .O. .M."), 37, 13)


def _shoulder() -> Canvas:
    out = _slab([(8, 29), (6, 19), (15, 26)], (10, 26))
    out.stamp(_slab([(5, 32), (11, 25), (21, 25), (26, 31), (22, 39), (8, 40)], (15, 32)))
    line(out, [(10, 31), (13, 33), (17, 32), (19, 36)], "N")
    line(out, [(13, 33), (13, 36)], "M")
    return out


def _fist() -> Canvas:
    out = _slab([(4, 1), (12, 1), (13, 8), (3, 8)], (7, 4))
    out.stamp(_slab([(1, 9), (4, 6), (13, 6), (16, 10), (15, 15), (2, 15)], (7, 10)))
    line(out, [(3, 6), (13, 6)], "O")
    for x, y in ((1, 12), (5, 13), (9, 13), (13, 11)):
        out.stamp(_slab([(x, y), (x + 3, y), (x + 3, y + 5), (x, y + 5)], (x + 1, y + 2)))
    return out


HEAD, SHOULDER, FIST = _head(), _shoulder(), _fist()
CHEST = _slab(
    [(20, 30), (28, 26), (46, 26), (53, 30), (51, 46), (44, 55), (30, 55), (22, 46)], (37, 42)
)
WAIST = _slab([(28, 57), (45, 57), (43, 63), (36, 66), (30, 63)], (36, 60))
PEBBLE = _slab([(1, 2), (4, 1), (6, 3), (4, 7), (2, 6)], (3, 3))


def _plume(beat: int) -> Canvas:
    """The fire that it rides on."""
    out = Canvas(72, 80)
    for y in range(50, 79):
        along = (y - 50) / 29
        wave = math.sin(y * 0.45 - beat * math.pi / 2)
        centre, half = 36.5 + 2.5 * along * wave, 11 * (1 - along**1.6) + wave * 0.9
        for x in range(round(centre - half), round(centre + half) + 1):
            out.put(x, y, shade(FIRE, 1.05 - abs(x - centre) / max(half, 1) * 0.8 - along * 0.3))
    return out.outlined("R")


def _core(out: Canvas, radius: float, windup: bool) -> None:
    for crack in CRACKS:
        line(out, crack, "PO" if windup else "NL")
    for x, y, _, _ in ellipse(37.5, 42.5, radius + 1.5, radius + 1.5):
        out.put(x, y, "M" if windup else "K")
    for x, y, u, v in ellipse(37.5, 42.5, radius, radius):
        out.put(x, y, shade(FIRE, 1.1 + 0.3 * windup - math.hypot(u, v) * 0.9))


def _arm(beat: int, windup: bool) -> Canvas:
    """The left arm; a rope of lava ties its fist to the shoulder."""
    out = Canvas(72, 80)
    if windup:
        taper(out, [(14, 31), (7, 26), (9, 18)], [3.5, 3, 3], "MOPW")
        raised = Canvas(18, 20)
        raised.pixels = {(x, 19 - y): HEATED.get(c, c) for (x, y), c in FIST.pixels.items()}
        return out.outlined().stamp(SHOULDER, 2, 2).stamp(raised, 0, 3 + beat)
    drop = (1, 0, 1, 2)[beat]
    taper(out, [(14, 37), (11, 43), (11, 48)], [3, 2.2, 2.6], "SMNO")
    return out.outlined().stamp(SHOULDER).stamp(FIST, 2, 44 + drop)


def _warden(beat: int, windup: bool) -> Canvas:
    bob = 0 if windup else (0, 1, 1, 0)[beat]
    body = Canvas(72, 80).stamp(CHEST)
    _core(body, 8 + beat if windup else 6 + 0.6 * (beat % 2), windup)
    body.stamp(_arm((beat + (not windup)) % 4, windup).mirrored()).stamp(_arm(beat, windup))
    body.stamp(HEAD, 0, -windup).stamp(FACE_ROARING if windup else FACE, 32, 19 - windup)
    out = _plume(beat).stamp(WAIST, 0, (0, 0, 1, 1)[beat]).stamp(body, 0, bob)
    out.stamp(PEBBLE, 23, 64 + (0, 1, 2, 1)[beat]).stamp(PEBBLE, 43, 67 - (0, 1, 2, 1)[beat])
    for index in range(12 if windup else 5):
        x, y = 5 + index * 23 % 62, 76 - (index * 11 + beat * 4) % (36 if windup else 16)
        if not out.has(x, y):
            out.stamp(*edged(grid("P N" if index % 2 else "O"), x, y, "R"))
    return out


def draw() -> dict[str, Canvas]:
    return {"creatures/cinder_warden": looped(_warden)}
