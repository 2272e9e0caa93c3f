"""The Spore Mother: a toad under a crowned mushroom cap, in 72x64 frames."""

import math
from dataclasses import dataclass

from beasts_rig import ball, edged, line, taper
from canvas import Canvas, Point, ellipse, grid, grids, shade, strip
from palette import Color, tones

SKIN = tones("1b4a72 1c7590 2399ab 2cb9c6 63dcd8")
BELLY = tones("8a68b8 c3a3e6 e6d2f0 fff4f2")
CAP = tones("5a1f6e 822887 a8309f cc46b4 ea5cc6 f78fdc")

CROWN = grid("""
    ..........W..........
    .........ZWZ.........
    ...WZ....YZY....WZ...
    ...ZY.....O.....ZY...
    P...O....POO....O...N
    PO..PO...PON...ON..NN
    .PO.POO.POOON.OON.NN.
    .PPOOOOPOJIOOOOONNNM.
    ..POZYOOOIHOONZYNNM..
    ..ONYXNNNNNNNNYXMMM..
    ..NOOPPPOOOOONNNNML..
""")
EYE, EYE_ANGRY = grids("""
    KKHHIIIH. KKK......
    .KKKKHHHK .KKKK....
    KOPPKKKKK KJWKKKK..
    KOPWOKKOK KJWWJKKKK
    KNOOOKKNK KIJWWKWJK
    .KMNNKKK. .KIJJKJK.
    ..KKKKK.. ..KKKKK..
""")
FAR_EYE = grid("""
    ..HIIKK
    KHHKKK.
    KKKKPOK
    KOPKKOK
    KNOKKNK
    .KMKKK.
    ..KKK..
""")
TUSK = grid("W. WF FE")
WART = grid("JI IH")
SPROUT = grid(".JJI. JWIIH ..F.. ..E..")
CAP_SPOTS = ((15, -4, 4), (26, -8, 3.4), (36, -3, 4.4), (49, -7, 3.6), (58, -2, 2.8), (8, 1, 2))


@dataclass(frozen=True)
class Stance:
    """`sink` lowers the head, `throat` swells the sac, and `reach` swings the feet forward."""

    sink: int = 0
    throat: int = 0
    reach: int = 0
    gape: int = 0
    leap: int = 0
    angry: bool = False


def _blank() -> Canvas:
    return Canvas(72, 64)


def _rim(x: int) -> int:
    """The cap's lower edge, which is pushed up over the face."""
    return round(2.5 - 4.5 * math.exp(-(((x - 48) / 20) ** 2)) + 0.6 * math.sin(x * 0.8))


def _cap(base: int, angry: bool) -> Canvas:
    out = _blank()
    for x, y, u, v in ellipse(35, base + 2, 32, 16):
        depth = y - base - _rim(x)
        if depth > 0:
            continue
        light = 1.05 - math.hypot(u + 0.25, v + 0.7) * 0.72 + 0.03 * ((x + y) % 2)
        out.put(x, y, "J" if depth == -1 else "H" if depth == 0 else shade(CAP, light))
    for cx, cy, radius in CAP_SPOTS:
        for x, y, u, v in ellipse(cx, base + cy - 1, radius, radius * 0.6):
            if out.has(x, y):
                out.put(x, y, shade("WWWZ" if angry else "WZZY", 0.45 + 0.25 * u + 0.4 * v))
    return out.outlined()


def _gills(base: int) -> Canvas:
    out = _blank()
    for x, y, u, v in ellipse(35, base + 1, 30, 6):
        out.put(x, y, "Y" if round(math.atan2(v + 1.6, u) * 26) % 2 else "G")
    return out.outlined()


def _foot(out: Canvas, heel: Point, ramp: list[Color]) -> None:
    x, y = heel
    for dx, dy in ((7, -2), (8, 0), (3, 0), (-3, 0)):
        taper(out, [(x, y - 1), (x + dx, y + dy)], [2, 1.4], ramp)
        out.put(x + dx, y + dy, "J")


def _hind_leg(stance: Stance) -> Canvas:
    out = _blank()
    if stance.leap > 0:
        taper(out, [(21, 45), (16, 53), (7, 54), (5, 60)], [8, 5, 3, 2], SKIN)
        _foot(out, (5, 61), SKIN)
        return out.outlined()
    y = 50 + stance.sink // 3 + 3 * stance.leap
    ball(out, (16 - stance.reach / 2, y), 12 + stance.sink / 4, 10 - stance.sink / 4, SKIN)
    for x, dy in ((10, -4), (16, -6), (14, 0), (21, -2), (8, 2)):
        out.stamp(WART, x - stance.reach // 2, y + dy)
    foot = _blank()
    _foot(foot, (15 - stance.reach, 61 + 2 * stance.leap), SKIN)
    return out.stamp(foot.outlined(SKIN[0])).outlined()


def _arm(x: int, stance: Stance, near: bool) -> Canvas:
    ramp = SKIN if near else SKIN[:3]
    reach = stance.reach if near else -stance.reach
    wrist = (x + 1 + reach, 61 - (5 if stance.leap > 0 else 2 * (reach == 1)))
    shoulder = (x, 49 + stance.sink * 0.6)
    elbow = (x - 3 - max(0, stance.sink) / 2, (shoulder[1] + wrist[1]) / 2)
    out = taper(_blank(), [shoulder, elbow, (wrist[0], wrist[1] - 1)], [4.4, 3.4, 2.4], ramp)
    _foot(out, wrist, ramp)
    return out.outlined(SKIN[0] if near else "K")


def _lip(x: int, stance: Stance) -> int:
    return 41 + stance.sink + round(((x - 53) / 10) ** 2)


def _throat(out: Canvas, stance: Stance) -> None:
    """The sac hangs from the lip, and glows when she is about to strike."""
    centre = (49, min(47 + stance.sink + stance.gape // 2, 53))
    ramp = "HIJW" if stance.angry else BELLY
    sac = ball(_blank(), centre, 15 + stance.throat * 0.8, 8 + min(stance.throat, 2) / 2, ramp)
    for (x, y), paint in sac.pixels.items():
        if y > _lip(x, stance):
            out.put(x, y, paint)


def _face(out: Canvas, stance: Stance) -> None:
    y = 34 + stance.sink
    for x in range(35, 65):
        lip = _lip(x, stance)
        gape = round(stance.gape * math.sin((x - 35) / 33 * math.pi))
        out.put(x, lip - 1, SKIN[4])
        for row in range(gape + 1):
            out.put(x, lip + row, "K" if row < 2 else "G" if row < 4 else "I")
        out.put(x, lip + gape + 1, "I")
        out.put(x, lip + gape + 2, "H")
        if x in (43, 50, 57, 62):
            out.stamp(TUSK, x - 1, lip + gape - 2)
    out.stamp(EYE_ANGRY if stance.angry else EYE, 39, y - 4)
    out.stamp(FAR_EYE.recolored("OPNM", "JWII") if stance.angry else FAR_EYE, 55, y - 4)
    out.stamp(grid("K..K"), 51, y + 4)


def _mother(stance: Stance, beat: int) -> Canvas:
    sink = stance.sink
    base = 26 + sink
    floor = 56 if stance.leap else 61
    top = base + 1
    body = ball(_blank(), (34, (top + floor) / 2), 25 + sink / 3, (floor - top) / 2, SKIN)
    head = ball(_blank(), (48, 38 + sink), 17, 8, SKIN[1:])
    ball(head, (50, 33 + sink), 8, 5.5, SKIN[2:4])
    ball(head, (43, 33 + sink), 6.5, 5.5, SKIN[2:])
    ball(head, (58, 33 + sink), 5.5, 5.5, SKIN[1:])
    body.stamp(head)
    _throat(body, stance)
    for x, y in ((24, 36), (30, 39), (32, 34), (18, 38)):
        body.stamp(WART, x, y + sink)
    _face(body, stance)

    out = _gills(base).stamp(_arm(57, stance, near=False)).stamp(body.outlined())
    out.stamp(_hind_leg(stance)).stamp(_arm(33, stance, near=True))
    out.stamp(_cap(base, stance.angry)).stamp(*edged(CROWN, 26, base - 22))
    out.stamp(*edged(SPROUT, 12, base - 13)).stamp(*edged(SPROUT, 56, base - 12))
    for index, x in enumerate((5, 9, 14, 66)):
        end = (x + (beat + index) % 3 - 1, base + 9 + (index * 2) % 5 + 3 * stance.leap)
        line(out, [(x, base + _rim(x) + 2), end], "Y")
        out.stamp(grid(".Z. ZWZ .Z."), end[0] - 1, end[1])
    for index in range(14 if stance.angry else 4):
        x, y = 3 + (index * 19 + beat * 3) % 66, (index * 7 - beat * 3) % (base - 8)
        if not out.has(x, y):
            out.stamp(grid("WZ ZY" if index % 2 else "J"), x, y)
    return out


def draw() -> dict[str, Canvas]:
    stances = (
        Stance(),
        Stance(sink=1, throat=2),
        Stance(sink=1, reach=3),
        Stance(throat=1, reach=-1),
        Stance(sink=1, reach=-3),
        Stance(throat=1, reach=1),
        Stance(sink=-3, reach=2, leap=1, gape=2),
        Stance(sink=-2, reach=3, leap=-1, gape=6, angry=True),
        Stance(sink=6, throat=4, gape=4, angry=True),
        Stance(sink=7, throat=6, gape=5, angry=True),
    )
    frames = [_mother(stance, beat) for beat, stance in enumerate(stances)]
    return {"creatures/spore_mother": strip(frames)}
