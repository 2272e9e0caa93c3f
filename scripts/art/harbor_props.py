"""The harbour's trees, and the things that stand on one cell."""

import math
from collections.abc import Sequence
from random import Random

from canvas import Canvas, ellipse, grids, shade
from isometric import Hit, Scene, Span, plain
from palette import Paint, mix, translucent
from trees import LEAVES

SIZE = (64, 80)
ORIGIN = (32, 60)

GREEN: list[Paint] = [mix("f", "g"), "g", "h", mix("h", "i", 0.6), mix("i", "j", 0.4), "j", "k"]
DARK: list[Paint] = ["f", mix("f", "g"), "g", mix("g", "h"), "h", mix("h", "i")]
BLOSSOM: list[Paint] = [mix("R", "v", 0.4), mix("S", "v"), mix("T", "w"), "U", mix("U", "P"), "P"]

# The middle, from the foot, and the radii of each bough, back to front.
Bough = tuple[int, int, int, int]
BROAD: list[Bough] = [(0, -44, 12, 9), (11, -33, 10, 8), (-11, -34, 10, 8), (0, -28, 12, 8)]
SLIM: list[Bough] = [(0, -14, 7, 8), (0, -24, 7, 9), (0, -35, 5, 9), (0, -45, 2, 7)]

LANTERN, GULL = grids("""
    ...3... ..WW.....
    ..343.. NWKW.....
    .34443. ..WWeedd3
    3333333 ..WWWedd.
    .OPPON. ...WWWe..
    .OPWON. ....N....
    .NOONM. ....N....
    ..333.. .........
""")


def _scene() -> Scene:
    return Scene(SIZE, ORIGIN)


def masonry(hit: Hit) -> Paint:
    if hit.face == "top":
        return mix("e", "t", 0.3)
    row, up = divmod(hit.z, 4)
    column, side = divmod(hit.along + row * 4, 8)
    paint = Random(int(row * 9 + column)).choice(("d", mix("d", "e"), mix("d", "s", 0.3)))
    return mix("c" if up < 1 or side < 1 else paint, "3", 0.35 * (hit.face == "right"))


def _foliage(out: Canvas, boughs: Sequence[Bough], ramp: Sequence[Paint], seed: int) -> None:
    rng = Random(seed)
    for dx, dy, rx, ry in boughs:
        clusters = []
        for x, y, u, v in ellipse(ORIGIN[0] + dx, ORIGIN[1] + dy, rx, ry):
            out.put(x, y, ramp[1])
            if y % 2 == 0 and (x + y // 2) % 3 == 0:
                light = 0.5 - dx / 90 - 0.22 * u - 0.33 * v + rng.uniform(-0.1, 0.1)
                clusters.append((light, x, y))
        for light, x, y in sorted(clusters):
            out.stamp(rng.choice(LEAVES).recolored("j", [shade(ramp, light)]), x - 2, y - 2)


def tree(boughs: Sequence[Bough], ramp: Sequence[Paint], seed: int) -> Canvas:
    scene = _scene()
    scene.cone((0, 4), (5, 3), lambda _, across: shade("qpon", across / 2 + 0.5))
    scene.cone((4, 26), (3, 2.5), lambda _, across: shade("qpon", across / 2 + 0.5))
    _foliage(scene.canvas, boughs, ramp, seed)
    scene.round_shadow(boughs[0][2] * 1.5, 4)
    return scene.finished(mix(ramp[0], "K", 0.4))


def bush(bloom: Paint) -> Canvas:
    scene = _scene()
    _foliage(scene.canvas, [(3, -7, 6, 4), (-3, -4, 7, 4)], GREEN[:-1], 2)
    for dx, dy in ((-7, -6), (-2, -3), (0, -9), (5, -6), (6, -10)):
        scene.canvas.put(ORIGIN[0] + dx, ORIGIN[1] + dy, bloom)
        scene.canvas.put(ORIGIN[0] + dx + 1, ORIGIN[1] + dy, bloom)
    scene.round_shadow(12)
    return scene.finished("f")


def _frond(out: Canvas, top: Span, angle: float) -> None:
    for step in range(40):
        share = step / 39
        x = round(top[0] + math.cos(angle) * 20 * share)
        y = round(top[1] + (math.sin(angle) * 10 - 11) * share + 14 * share**2)
        hang = round(math.sin(share * math.pi) * (4.5 if x % 2 else 2.5))
        for dy in range(hang + 1):
            light = 0.72 - 0.15 * math.cos(angle) + 0.12 * math.sin(angle) - dy * 0.13
            out.put(x, y + dy, shade(GREEN, light))


def palm(lean: int) -> Canvas:
    scene = _scene()
    for z in range(41):
        middle = ORIGIN[0] + lean * (z / 40) ** 2
        for x, y, across, _ in ellipse(middle, ORIGIN[1] - z, 3 - z / 35, 1.4):
            scene.canvas.put(x, y, shade("rqpo", across / 3 + 0.35 + 0.3 * (z % 4 == 0)))
    for angle in (4.2, 5.2, 3.4, 6.0, 2.7, 0.4, 2.0, 1.1):
        _frond(scene.canvas, (ORIGIN[0] + lean, ORIGIN[1] - 42), angle)
    scene.round_shadow(12, 4)
    return scene.finished("f")


def rocks(is_wet: bool) -> Canvas:
    scene = _scene()
    surf = Canvas(*SIZE)
    for u, v, radius, height in ((-1, -2, 10, 11), (5, -2, 6, 5), (1, 6, 5, 4)):
        waist = height * 0.6
        scene.cone(
            (0, waist), (radius, radius * 0.85), lambda _, x: shade("dcba", x / 2 + 0.5), (u, v)
        )
        cap = (radius * 0.85, radius * 0.4)
        scene.cone((waist, height), cap, lambda _, x: shade("eedc", x / 2 + 0.5), (u, v))
        middle = ORIGIN[0] + u - v, ORIGIN[1] + (u + v) / 2 + 1
        for x, y, _, _ in ellipse(*middle, radius + 4, radius / 2 + 2):
            surf.put(x, y, translucent("F", 190))
    if is_wet:
        return surf.stamp(scene.finished("3"))
    scene.round_shadow(13)
    return scene.finished("3")


def barrels() -> Canvas:
    def staves(z: float, across: float) -> Paint:
        return shade("dcba" if int(z) in (2, 9) else "rqpo", across / 2 + 0.5)

    scene = _scene()
    for at in ((-3, 3), (4, -3)):
        scene.cone((0, 6), (5, 6.4), staves, at)
        scene.cone((6, 12), (6.4, 5), staves, at)
        scene.cone((12, 12.3), (5, 5), lambda _, __: "o", at)
        scene.cone((12.3, 12.6), (3.8, 3.8), lambda _, __: "r", at)
    scene.round_shadow(14)
    return scene.finished()


def _crate(scene: Scene, half: float, foot: float) -> None:
    def boards(hit: Hit) -> Paint:
        offsets = sorted((abs(hit.u), abs(hit.v), abs(hit.z - foot - half)))
        if offsets[1] > half - 1.5:
            return plain("prs")(hit)
        seam = hit.u if hit.face == "top" else hit.z
        return plain("nop" if seam % 3 < 1 else "oqr")(hit)

    scene.box((-half, half), (-half, half), (foot, foot + half * 2), boards)


def crates() -> Canvas:
    scene = _scene()
    _crate(scene, 6, 0)
    _crate(scene, 4, 12)
    scene.shadow((-6, 11), (-6, 7))
    return scene.finished()


def lamp() -> Canvas:
    scene = _scene()
    scene.cone((0, 4), (3, 2), lambda _, across: "b" if across < 0 else "3")
    scene.cone((4, 28), (1, 1), lambda _, across: "b" if across < 0 else "3")
    scene.canvas.stamp(LANTERN, ORIGIN[0] - 4, ORIGIN[1] - 35)
    scene.round_shadow(6)
    return scene.finished("1")


def bollard() -> Canvas:
    scene = _scene()
    scene.cone((-6, 10), (3, 3), lambda z, x: shade("ts" if 3 < z < 6 else "qpo", x / 2 + 0.5))
    scene.canvas.stamp(GULL, ORIGIN[0] - 4, ORIGIN[1] - 17)
    return scene.finished()


def wall(axis: str) -> Canvas:
    scene = _scene()
    u, v = ((-8, 8), (-3, 3)) if axis == "u" else ((-3, 3), (-8, 8))
    scene.box(u, v, (0, 14), masonry)
    scene.shadow((u[0] + 5, u[1] + 5), v)
    return scene.finished("a")


def gatepost() -> Canvas:
    scene = _scene()
    scene.box((-6, 6), (-6, 6), (0, 19), masonry)
    scene.box((-7, 7), (-7, 7), (19, 22), plain(["c", "e", mix("e", "P")]))
    scene.cone((22, 26), (3, 5), lambda _, across: "M" if across < 0.2 else "L")
    _foliage(scene.canvas, [(0, -30, 4, 3)], BLOSSOM, 1)
    scene.shadow((-6, 13), (-6, 7))
    return scene.finished("3")


def deck(axis: str) -> Canvas:
    """Boards that cover the whole cell, on piles that hang below it."""

    def boards(hit: Hit) -> Paint:
        if hit.face != "top":
            return plain("nop")(hit)
        board, across = divmod((hit.u if axis == "u" else hit.v) + 8, 4)
        return "p" if across < 1 else ("r", mix("q", "r"), mix("r", "s", 0.3), "q")[int(board) % 4]

    scene = _scene()
    scene.box((-8, 8), (-8, 8), (-3, 0), boards)
    for u, v in ((-2, 5), (5, -2)):
        scene.box((u, u + 3), (v, v + 3), (-9, -3), plain("mno"))
        scene.box((u - 1, u + 4), (v - 1, v + 4), (-9.5, -9), plain("EEE"))
    out = Canvas(*SIZE)
    for x, y in scene.canvas.pixels:
        out.put(x, min(y + 3, ORIGIN[1] + 14), translucent("A", 80))
    return out.stamp(scene.canvas)


def hull(scene: Scene, length: int, beam: int, height: int, strakes: Sequence[Paint]) -> None:
    """An open boat along `u`, with its bow at the lower right."""
    for level in range(height * 2 + 1):
        rise = level / (height * 2)
        reach = length * (0.8 + 0.2 * rise)
        for step in range(-int(reach * 2), int(reach * 2)):
            share = step / 2 / reach
            half = beam * (0.6 + 0.4 * rise**0.6) * (1 - abs(share) ** (2.2 if step > 0 else 5))
            z = level / 2 + 3 * rise * share**2
            side = mix(shade(strakes, rise), "3", 0.25 * (share > 0.45))
            for v in range(-int(half * 2), int(half * 2) + 1):
                if abs(v) / 2 > half - 1.5:
                    scene.dot(step / 2, v / 2, z, "r" if rise > 0.95 else side if v > 0 else "o")
                elif rise < 0.6:
                    scene.dot(step / 2, v / 2, z, "p" if v % 6 < 2 else "q")


def rowboat(frame: int) -> Canvas:
    scene = Scene(SIZE, (ORIGIN[0], ORIGIN[1] + frame))
    hull(scene, 16, 7, 6, ["R", "S", "T"])
    for u in (-8, 2):
        scene.box((u, u + 3), (-5, 5), (4, 5), plain("prs"))
    return scene.finished()


def cabbages() -> Canvas:
    scene = _scene()
    scene.box((-8, 8), (-8, 8), (-1, 0), lambda hit: shade("opon", hit.v % 8 / 8))
    for at in ((-4, -4), (4, -4), (-4, 4), (4, 4)):
        scene.cone((0, 2), (4, 4), lambda _, across: "h" if across < 0.2 else "g", at)
        scene.cone((2, 5), (3, 1.5), lambda _, across: "k" if across < 0 else "j", at)
    return scene.canvas
