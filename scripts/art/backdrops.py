"""Distant caverns, one for each region. Each is painted from the farthest plane to the nearest."""

from pathlib import Path
from random import Random

import numpy as np

from caverns import Plane, arcade, fall, motes, prisms, shafts, strands, toadstool, winding
from painting import HEIGHT, Field, Painting, Y, across, below, blob, noise


def _air(rng: Random, seam: Field, brightest: float = 0.55) -> Field:
    """Haze that is brightest so far of the way down from one vault to the next."""
    drift = 0.35 * noise(rng, 5, 14) + 0.8 * noise(rng, 3, 2)
    return 9.5 + 3.2 * np.exp(-((below(seam + HEIGHT * brightest) / 62) ** 2)) + drift


def _rock(rng: Random, seam: Field, thickness: int, size: float, ripple: float = 1) -> Plane:
    plane = Plane(rng, seam, thickness, ripple)
    plane.spires(round(26 / size), 30 + 32 * size, 4 + 9 * size)
    plane.spires(round(20 / size), -20 - 30 * size, 4 + 11 * size, 1.2)
    return plane


def _cave() -> Painting:
    rng = Random(4)
    seam = winding(0, 26, 0.5)
    out = Painting(
        _air(rng, seam), "161828 262b42 3a4560 566a82 8499a6", "181a2a 2c344a 4a5c70 7c949c c0ccc0"
    )
    for thickness, size, places, waist, nearness in (
        (64, 0.6, (20, 120, 165, 250, 330), 3, 0.22),
        (36, 0.9, (70, 215), 6, 0.47),
        (8, 1.25, (300,), 11, 0.75),
    ):
        plane = _rock(rng, seam, thickness, size)
        plane.columns(places, waist)
        plane.paint(out, nearness)
        if size == 0.9:
            shafts(out, 20, ((96, 13), (122, 5), (140, 8)), 0.4)
    motes(out, rng, 24, 3, 0.4)
    return out


def _ribcage(out: Painting, x: int, y: int) -> None:
    """The bones of some huge beast, half buried."""
    dx, dy = across(x), below(y)
    back = dy + 46 - (dx / 11) ** 2
    bones = (np.abs(back) < 2 + 2 * (dx % 7 < 3)) & (dx > -72) & (dx < 96)
    for rib in range(-48, 50, 14):
        reach = np.clip(back / 70, 0, 1)
        bend = dx - rib + 15 * np.sin(reach * 3)
        bones |= (back > 0) & (back < 70) & (np.abs(bend) < 3 - 1.8 * reach)
    jaw = dy - 8
    skull = (blob(x - 78, y - 2, 15, 11) > 0.4) | (blob(x - 93, y + 6, 17, 7) > 0.4)
    bones |= skull | ((np.abs(dx + 92) < 14) & (jaw > 0) & (jaw < 8) & (dx % 4 < 2))
    bones &= blob(x - 82, y - 3, 4.5, 4) < 0.4
    out.fill(bones, out.hazy(0.2) + 2.5 - 4 * ~np.roll(bones, -1, 1), 0.7)


def _desert() -> Painting:
    rng = Random(8)
    seam = winding(0, 22, 2.4)
    out = Painting(
        _air(rng, seam) - 1,
        "2a181c 4a2b26 74452f a06c40 cc9c5e",
        "2a1c1c 4c3428 7a5a3c a88654 d8b878",
    )
    strata = np.sin((Y + 7 * noise(rng, 4, 3)) * np.pi / 8) + noise(rng, 3, 40) > 0.7
    for thickness, places, waist, nearness in (
        (66, (30, 95, 170, 262, 335), 6, 0.18),
        (42, (60, 300), 10, 0.42),
        (14, (10,), 15, 0.72),
    ):
        plane = Plane(rng, seam, thickness, 2.2)
        plane.spires(20, 22 + 30 * nearness, 22, 1)
        plane.spires(18, -20 - 40 * nearness, 14, 0.6)
        plane.columns(places, waist, 3.6)
        plane.relief += strata * 0.9
        if thickness == 42:
            fall(out, plane, 345, 2, 13)
        plane.paint(out, nearness)
        if thickness == 66:
            _ribcage(out, 200, 184)
            shafts(out, 10, ((130, 12), (158, 6)), 0.6)
    return out


def _ice() -> Painting:
    rng = Random(15)
    seam = winding(0, 26, 4)
    out = Painting(
        _air(rng, seam) - 1,
        "141e44 203a70 30609c 508cbc 90c4e0",
        "18284c 24507c 3880a8 68b4d0 b8ecf4",
    )
    for thickness, places, waist, nearness, crystals in (
        (66, (40, 140, 205, 290), 3, 0.22, ((90, 44), (250, 52), (340, 40))),
        (36, (110, 330), 5, 0.42, ((190, 104), (20, -60))),
        (12, (), 9, 0.72, ((70, 84), (270, -76))),
    ):
        plane = Plane(rng, seam, thickness, 0.2)
        plane.spires(56, 46 + 60 * nearness, 4 + 7 * nearness, 1)
        plane.spires(26, -24 - 30 * nearness, 13, 1)
        plane.columns(places, waist)
        for x, size in crystals:
            root = plane.floor[0, x] + 10 if size > 0 else plane.roof[0, x] - 10
            prisms(out, rng, x, round(root), size, out.hazy(nearness * 0.5) + 1)
        plane.paint(out, nearness)
    motes(out, rng, 46, 4, 0.6)
    return out


def _flooded() -> Painting:
    rng = Random(23)
    seam = winding(0, 22, 1.2)
    out = Painting(
        _air(rng, seam, 0.62) - 1,
        "0a1e2a 12383f 1e5a5c 38867e 72b8a4",
        "0e2434 184458 2a6c80 509ca8 a0dcd8",
    )
    for thickness, size, places, waist, nearness, falls in (
        (64, 0.6, (15, 130, 200, 320), 4, 0.2, ((172, 2), (345, 3))),
        (36, 0.85, (140,), 7, 0.45, ((250, 10), (95, 4))),
        (8, 1.1, (40,), 11, 0.76, ()),
    ):
        plane = _rock(rng, seam, thickness, size)
        plane.columns(places, waist)
        strands(plane, round(14 * nearness), 70)
        strands(plane, round(14 * nearness), -56)
        for x, half in falls:
            fall(out, plane, x, half, 13)
        plane.paint(out, nearness)
    motes(out, rng, 26, 4, 0.6)
    return out


def _fungus() -> Painting:
    rng = Random(31)
    seam = winding(0, 20, 3.3)
    out = Painting(
        _air(rng, seam) - 3.5,
        "120e2e 241e56 303c84 2c7ca8 60dcdc",
        "160c2a 2e1650 54227a 94389c e078cc",
    )
    for thickness, size, nearness, caps in (
        (62, 0.55, 0.25, ((14, 140, 14, 0), (140, 120, 19, 1), (330, 160, 12, 0))),
        (34, 0.75, 0.5, ((195, 92, 30, 0), (352, 112, 24, 1), (200, 160, 16, 1))),
        (8, 1, 0.85, ((70, 86, 50, 0), (276, 140, 38, 1))),
    ):
        plane = _rock(rng, seam, thickness, size)
        strands(plane, 5, 60)
        for x, y, radius, tint in caps:
            toadstool(out, plane, (x, y), radius, nearness * 0.8, tint)
        plane.paint(out, nearness)
    motes(out, rng, 34, 8, 0)
    motes(out, rng, 20, 7, 1)
    return out


def _ziggurat(out: Painting, x: int, top: int) -> None:
    dx, drop = across(x), below(top + 60) + 60
    half = 9 + 8 * np.floor(drop / 11)
    stairs = np.abs(dx) < 3 + drop * 0.1
    faces = np.where(stairs, 1 + (drop % 3 < 1), 1.0 * (dx < 0) - (drop % 11 > 8))
    stone = out.hazy(0.4) + faces * 1.4
    body = (drop > 0) & (drop < 110) & (np.abs(dx) < half)
    out.fill(body, stone + (out.level - stone) * np.clip(drop / 60 - 0.9, 0, 1))
    out.fill((np.abs(dx) < 3) & (drop > 3) & (drop < 11), 16, 1)


def _ruins() -> Painting:
    rng = Random(42)
    seam = winding(0, 0, 0)
    air = _air(rng, seam, 0.52) - 2 + 2.4 * blob(192, 115, 66, 56)
    out = Painting(air, "1c1622 382a2c 5e4630 94743c ccac5c", "241818 48301e 785424 b08834 ecc860")
    # The colonnades part in the middle to show the temple.
    sky = out.level
    arcade(out, 16, 104, 32, 110, 0.16)
    out.level = out.level + (sky - out.level) * np.clip(1.8 * blob(192, 128, 62, 400), 0, 1)
    _ziggurat(out, 192, 116)
    sky = out.level
    arcade(out, 32, 44, 64, 200, 0.4)
    out.fill(np.abs(across(192)) < 86 + 7 * np.rint(noise(rng, 1, 40)) * (Y < 90), sky)
    shafts(out, 14, ((116, 11), (140, 5), (330, 8)), 0.35)
    rock = Plane(rng, winding(-6, 7, 1), 20, 2)
    rock.spires(22, -38, 15, 0.9)
    rock.spires(20, 30, 12)
    strands(rock, 10, 70)
    rock.paint(out, 0.5)
    arcade(out, 96, -40, 192, 276, 0.74)
    rubble = Plane(rng, winding(-8, 6, 3), 4, 2)
    rubble.spires(18, -34, 18, 0.9)
    for x in (96, 288):
        for dx, height in ((-20, 52), (19, 46), (-2, 62)):
            rubble.spire(x + dx, -height, 24, 0.7)
    rubble.paint(out, 0.74)
    motes(out, rng, 26, 4, 1)
    return out


def _lava() -> Painting:
    rng = Random(57)
    seam = winding(0, 24, 5.2)
    out = Painting(
        _air(rng, seam, 0.62) - 3,
        "140810 2e0e18 58161c 8c2a1e c0502a",
        "1c0a10 4a1416 8c2818 d0561c f8a038",
    )
    for thickness, size, places, waist, nearness, falls in (
        (66, 0.7, (25, 150, 235, 310), 4, 0.26, ((62, 3), (272, 2))),
        (36, 0.95, (110,), 8, 0.52, ((195, 7),)),
        (8, 1.2, (320,), 12, 0.8, ()),
    ):
        plane = Plane(rng, seam, thickness, 0.5)
        plane.spires(26, 46 * size, 13 * size, 1)
        plane.spires(24, -54 * size, 15 * size, 1)
        plane.columns(places, waist, 2.4)
        for x, half in falls:
            fall(out, plane, x, half, 10.5 + 3 * nearness)
        # Unseen lakes light the haze behind each ridge.
        rise = -below(plane.floor) / 26
        out.glow(np.exp(-rise * rise) * (0.75 + 0.4 * noise(rng, 4, 1)), 2.4, 0.4)
        plane.paint(out, nearness)
    motes(out, rng, 44, 8, 1)
    return out


def write(folder: Path) -> None:
    for name, paint in (
        ("cave", _cave),
        ("desert", _desert),
        ("ice", _ice),
        ("flooded", _flooded),
        ("fungus", _fungus),
        ("ruins", _ruins),
        ("lava", _lava),
    ):
        paint().save(folder / f"backdrop_{name}.png")
