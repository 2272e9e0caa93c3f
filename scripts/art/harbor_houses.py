"""The harbour's large pieces. Each has a square plan, so it sorts by its middle as one tile."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from canvas import Canvas, shade
from harbor_props import hull, masonry
from isometric import Glaze, Hit, Plane, Scene, Texture, block, plain
from palette import Paint, mix

SIZE = (128, 144)
ORIGIN = (64, 116)
HALF = 21
EAVE = HALF + 4
PITCH = 0.8

TILES: list[Paint] = ["R", mix("L", "R", 0.3), mix("L", "T", 0.4), mix("M", "T", 0.45), "x"]
SLATE: list[Paint] = ["2", "A", mix("A", "B", 0.6), mix("B", "C", 0.25), "C"]
THATCH: list[Paint] = ["o", "q", mix("r", "N", 0.3), mix("s", "N", 0.4), "t"]
COPPER: list[Paint] = ["f", "g", mix("g", "X", 0.6), mix("h", "Y", 0.45), mix("Z", "h", 0.35)]
WHITEWASH: list[Paint] = ["W", "P", mix("P", "e"), mix("e", "w", 0.3), mix("d", "v", 0.3)]
RED: list[Paint] = [mix("T", "U", 0.4), "T", mix("T", "S"), "S", mix("S", "R")]


class House(NamedTuple):
    roof: list[Paint]
    # The axis of the ridge: "u" turns the gable to the right, and "v" to the left.
    ridge: str
    door: str
    shutters: Paint
    storeys: int = 1
    has_boards: bool = False

    @property
    def height(self) -> int:
        return 14 + 22 * self.storeys


def _window(across: float, up: float, shutters: Paint) -> Paint | None:
    if abs(across) < 5 and -3 <= up < 0:
        return "o" if up < -1 else ("T", "h", "O", "i")[math.floor(across) % 4]
    if abs(across) >= 6 or not 0 <= up < 11:
        return None
    if abs(across) >= 4:
        return mix(shutters, "K", 0.25 * (int(up) % 2))
    if abs(across) >= 3 or up >= 10 or int(up) == 5:
        return "n"
    return "O" if up > 5 else "N"


def _door(across: float, up: float) -> Paint | None:
    arch = math.hypot(across, max(0, up - 20))
    if arch >= 7:
        return None
    if arch >= 5.8:
        return "n"
    if 3 < across < 4.5 and 10 < up < 12:
        return "O"
    return "o" if math.floor(across) % 3 == 0 or int(up) in (5, 17) else "p"


def _opening(house: House, hit: Hit) -> Paint | None:
    across = abs(hit.along) - 10
    is_gable = (hit.face == "right") == (house.ridge == "u")
    if is_gable and hit.z > house.height:
        gap = math.hypot(hit.along, hit.z - house.height - 6)
        return None if gap > 3.6 else "n" if gap > 2.4 else "D"
    if hit.z > 32:
        return _window(across, hit.z - 38, house.shutters)
    if hit.face == house.door and hit.along < 0:
        return _door(across, hit.z)
    return _window(across, hit.z - 14, house.shutters)


def _facing(house: House, hit: Hit) -> Paint:
    if hit.z < 7 or (house.storeys > 1 and hit.z < 30):
        return masonry(hit._replace(face="left", u=hit.along))
    if abs(hit.along) > HALF - 2:
        return "o"
    if house.has_boards:
        return ("p", "q", "r", "q")[int(hit.z) % 4]
    if abs(hit.along) < 1 or 30 <= hit.z < 32 or abs(hit.z - house.height + 1) < 1:
        return "o"
    return mix("P", "t", 0.6) if hit.z < 10 else "P"


def _wall(house: House) -> Texture:
    def texture(hit: Hit) -> Paint:
        paint = _opening(house, hit) or _facing(house, hit)
        slope = abs(hit.v if house.ridge == "u" else hit.u)
        below_roof = house.height + (HALF - slope) * PITCH - hit.z
        dusk = 0.3 * (hit.face == "right") + 0.25 * (below_roof < 9)
        return mix(paint, "3", dusk)

    return texture


def _shingles(house: House) -> Texture:
    def texture(hit: Hit) -> Paint:
        along, down = (hit.u, hit.v) if house.ridge == "u" else (hit.v, hit.u)
        if hit.face != "slope":
            return "q" if hit.face == "left" else "o"
        if abs(down) < 1.5 or along > EAVE - 1.5:
            return house.roof[4]
        row, drop = divmod(abs(down), 4.2)
        column, side = divmod(along + row * 2.5, 5)
        tone = 3 if house.ridge == "u" and down > 0 else 2
        if drop > 3.3:
            return house.roof[tone - 2 + (side > 1)]
        if side < 1:
            return mix(house.roof[tone], house.roof[tone - 1], 0.7)
        luck = Random(int(row * 50 + column)).choice((0, 0, 0, 0.35))
        return mix(house.roof[tone], house.roof[tone + 1], luck)

    return texture


def _slope(ridge: str, side: int, peak: float, face: str) -> Plane:
    u, v = (0, side * PITCH) if ridge == "u" else (side * PITCH, 0)
    return Plane(face, u, v, 1, peak)


def building(house: House) -> Canvas:
    scene = Scene(SIZE, ORIGIN)
    peak = house.height + HALF * PITCH
    walls = block((-HALF, HALF), (-HALF, HALF), (0, peak))
    walls += [_slope(house.ridge, side, peak, "top") for side in (1, -1)]
    scene.solid(walls, _wall(house))
    for side in (1, -1):
        half = (0, EAVE) if side > 0 else (-EAVE, 0)
        u, v = ((-EAVE, EAVE), half) if house.ridge == "u" else (half, (-EAVE, EAVE))
        top = _slope(house.ridge, side, peak + 3, "slope")
        underside = Plane("hidden", -top.u, -top.v, -1, -peak)
        scene.solid([*block(u, v, (0, 200)), top, underside], _shingles(house))
    if not house.has_boards:
        u, v = ((-14, -7), (3, 10)) if house.ridge == "u" else ((3, 10), (-14, -7))
        scene.box(u, v, (house.height, peak + 9), masonry)
        flue = (u[0] + 1.5, u[1] - 1.5), (v[0] + 1.5, v[1] - 1.5)
        scene.box(*flue, (peak + 9, peak + 12), plain("LMm"))
    scene.shadow((-HALF, HALF + 13), (-HALF - 2, HALF + 1))
    return scene.finished()


def _round(ramp: Sequence[Paint]) -> Glaze:
    """Shade a round wall from a ramp that runs from light to dark."""
    return lambda _, across: shade(ramp, abs(across + 0.45) / 1.4)


def _tower(z: float, across: float) -> Paint:
    if math.hypot((across + 0.2) * 17, max(0, z - 21)) < 5:
        return "o" if int(across * 17 + 20) % 3 else "n"
    if abs(across + 0.2) < 0.16 and (40 < z < 47 or 57 < z < 63):
        return "A"
    return _round(RED if (z - 4) // 16 % 2 else WHITEWASH)(z, across)


def lighthouse(is_bright: bool) -> Canvas:
    scene = Scene(SIZE, ORIGIN)
    scene.cone((0, 4), (23, 22), _round("dccba"))
    scene.cone((4, 4.5), (22, 21), lambda _, across: "e" if across < 0.5 else "d")
    scene.cone((4, 72), (18, 12), _tower)
    scene.cone((72, 76), (13, 17), _round("cbba3"))
    scene.cone((76, 91), (8, 8), _round("WPPO" if is_bright else "ONNM"))
    for step in range(16):
        u, v = math.cos(step * math.tau / 16), math.sin(step * math.tau / 16)
        scene.line((u * 11, v * 11, 76), (u * 11, v * 11, 81), "2")
        if step % 4 == 0:
            scene.line((u * 6, v * 6, 76), (u * 6, v * 6, 91), "3")
    for step in range(120):
        scene.dot(11 * math.cos(step / 19), 11 * math.sin(step / 19), 81, "4")
    scene.cone((91, 103), (12, 1), _round(RED))
    scene.cone((103, 107), (1, 1), _round("ON"))
    scene.round_shadow(27, 6)
    return scene.finished()


def _sail(scene: Scene, mast: float, foot: float, top: float, belly: float) -> None:
    """A triangle from the mast's head to `foot` pixels along the boat."""
    for row in range(int(top - 18) * 3):
        z = 18 + row / 3
        rise = (z - 18) / (top - 18)
        for column in range(90):
            share = column / 89
            swell = belly * math.sin(share * math.pi) * (1 - rise)
            ramp = RED if 0.2 < rise < 0.32 else WHITEWASH
            paint = shade(ramp[:4], share * 0.8 + 0.1)
            scene.dot(mast + foot * share * (1 - rise**1.5), swell, z, paint)


def ship(frame: int) -> Canvas:
    scene = Scene(SIZE, (ORIGIN[0], ORIGIN[1] + frame))
    hull(scene, 36, 12, 12, ["A", "B", "B", "P"])
    scene.box((-24, -12), (-6, 6), (9, 17), plain("oqr"))
    scene.box((3, 5), (-1, 1), (8, 86), plain("oqr"))
    _sail(scene, 2, -32, 78, 4 + frame)
    _sail(scene, 8, 30, 68, 3 + frame)
    scene.line((4, 0, 17), (-32, 0, 17), "p")
    scene.line((30, 0, 13), (42, 0, 16), "q")
    for step in range(11):
        wave = math.sin(step * 0.7 + frame * 2) - step / 2
        scene.line((5 + step, 0, 81 - wave * 0.6), (5 + step, 0, 85 - step / 3 - wave * 0.6), "N")
    return scene.finished()


def stall(stripe: Paint, wares: str) -> Canvas:
    def awning(hit: Hit) -> Paint:
        paint = stripe if hit.u // 4 % 2 else "P"
        return paint if hit.face == "slope" else mix(paint, "3", 0.25)

    scene = Scene(SIZE, ORIGIN)
    for u in (-11, 9):
        for v in (-9, 7):
            scene.box((u, u + 2), (v, v + 2), (0, 31 - v * 0.3), plain("npq"))
    scene.box(
        (-11, 11), (-3, 10), (0, 9), lambda hit: plain("nop" if hit.z % 3 < 1 else "oqr")(hit)
    )
    for index, paint in enumerate(wares):
        for v in (2, 7):
            glaze = _round([mix(paint, "P", 0.4), paint, mix(paint, "m", 0.3)])
            scene.cone((9, 12), (3.2, 1.8), glaze, (index * 6 - 6, v))
    cloth = [Plane("slope", 0, 0.3, 1, 34), Plane("hidden", 0, -0.3, -1, -31)]
    scene.solid([*block((-12, 12), (-11, 10), (0, 50)), *cloth], awning)
    scene.shadow((-11, 18), (-10, 11))
    return scene.finished()


def fountain(frame: int) -> Canvas:
    scene = Scene(SIZE, ORIGIN)
    scene.cone((0, 6), (19, 19), _round("eddcb"))
    scene.cone((6, 6.3), (19, 19), _round([mix("e", "P")]))
    scene.cone((6.3, 6.6), (15, 15), _round(["Y", "Y", mix("Y", "X")]))
    scene.cone((7, 17), (3.5, 2), _round("edcb"))
    scene.cone((17, 20), (3, 8), _round("edcb"))
    scene.cone((20, 20.3), (6.5, 6.5), _round("Z"))
    scene.cone((20, 27 + frame % 2), (1.5, 1), _round("WE"))
    for jet in range(7):
        u, v = math.cos(jet * 0.9), math.sin(jet * 0.9)
        for step in range(14):
            reach = 5.5 + math.sqrt(step) * 0.9
            scene.dot(u * reach, v * reach, 20 - step, "W" if (step - frame + jet) % 4 else "Z")
    scene.round_shadow(21)
    return scene.finished("3")
