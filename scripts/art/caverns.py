"""The things that cave backdrops are composed of."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np

from painting import HEIGHT, WIDTH, Field, Mask, Painting, X, Y, across, below, blob, noise, shifted


class Plane:
    """One depth of rock: a winding vault that is also the floor of the cavern above it.

    Both of its faces bristle with spires, so that no part of it looks like a ledge.
    """

    def __init__(self, rng: Random, seam: Field, thickness: float, ripple: float = 1) -> None:
        self.rng, self.ripple = rng, ripple
        self.roof = seam + thickness + 7 * noise(rng, 7, 1) + 2 * noise(rng, 40, 1)
        self.floor = seam - thickness + 7 * noise(rng, 6, 1) + 2 * noise(rng, 40, 1)
        depth = below(seam) + seam
        self.mask: Mask = (depth > self.floor) & (depth < self.roof)
        self.relief: Field = np.zeros_like(X)

    def add(self, offset: Field, half: Field, where: Mask, lit: Mask) -> None:
        """Join a round body to the plane, shaded from the left wherever it is `lit`."""
        body = where & (np.abs(offset) < half)
        side = offset / np.maximum(half, 0.1)
        self.relief = np.where(body & lit, np.where(side < -0.25, 1, 0), self.relief)
        self.mask |= body

    def spire(self, x: int, length: float, half: float, taper: float = 1.5) -> None:
        """A positive length hangs from the roof, and a negative one rises from the floor."""
        root = (self.roof if length > 0 else self.floor)[0, x % WIDTH] - math.copysign(9, length)
        along = below(root + length / 2) / length + 0.5
        width = half * np.clip(1 - along, 0, 1) ** taper + 0.6
        width *= 1 + 0.16 * self.ripple * noise(self.rng, 1, 48)
        offset = across(x)
        self.add(
            offset, width, (along > 0) & (along < 1), along > 0.3 - 0.25 * np.abs(offset / half)
        )

    def spires(self, count: int, length: float, half: float, taper: float = 1.5) -> None:
        """Many short ones, and a few up to the full `length`."""
        for index in self.rng.sample(range(count), count):
            size = 0.3 + 0.7 * self.rng.random() ** 2.5
            x = int((index + self.rng.random()) * WIDTH / count)
            self.spire(
                x, length * size + math.copysign(7, length), half * (0.3 + 0.7 * size), taper
            )

    def columns(self, places: Sequence[int], waist: float, flare: float = 3) -> None:
        for x in places:
            top, bottom = self.roof[0, x] - 12, self.floor[0, x] + HEIGHT + 12
            along = 2 * below((top + bottom) / 2) / (bottom - top)
            half = waist * (1 + flare * np.abs(along) ** 2.6)
            half += self.ripple * (noise(self.rng, 1, 44) + waist * 0.2 * noise(self.rng, 1, 12))
            offset = across(x + 0.5 * waist * noise(self.rng, 1, 4))
            drips = 0.14 * noise(self.rng, 90, 1)
            self.add(offset, half, np.abs(along) < 1, np.abs(along) < 0.72 + drips)
            flutes = noise(self.rng, 110, 7) > 0.45
            self.relief[(np.abs(offset) < half - 2) & (np.abs(along) < 0.8) & flutes] -= 0.7

    def paint(self, out: Painting, nearness: float) -> None:
        folds = (noise(self.rng, 64, 7) > 0.45) * (self.relief == 0) * (nearness > 0.3)
        rim = ~shifted(self.mask, 1, 0) * (nearness > 0.6)
        out.fill(self.mask, np.rint(out.hazy(nearness)) + self.relief + folds + rim)


def winding(level: float, swing: float, phase: float) -> Field:
    """The line that the vaults follow. Its swing keeps the repeats from forming stripes."""
    angle = math.tau * X / WIDTH + phase
    return level + swing * np.sin(angle) + swing * 0.25 * np.sin(2 * angle + 1)


def shafts(out: Painting, top: float, beams: Sequence[tuple[int, int]], tint: float = 0) -> None:
    """Slanting light; each beam is its place and its width."""
    drop = (Y - top) % HEIGHT
    for x, width in beams:
        inside = np.abs(across(x + drop * 0.42)) < width * (0.5 + drop / 260)
        out.glow(inside * np.clip(np.minimum(drop / 25, 1.3 - drop / 140), 0, 1), 2, tint)


def fall(out: Painting, plane: Plane, x: int, half: int, level: float) -> None:
    """A stream in the accent colour. Paint `plane` afterwards, to hide both of its ends."""
    top = plane.roof[0, x] - 8
    length = plane.floor[0, x] + HEIGHT + 8 - top
    drop = (Y - top) % HEIGHT
    out.glow(blob(x, top + length * 0.6, half * 2 + 12, length * 0.45), 1.2, 0.35)
    width = half * (0.7 + 0.5 * drop / length) + 0.6 * noise(plane.rng, 1, 20)
    side = np.abs(across(x)) / width
    streaks = np.rint(1.6 * noise(plane.rng, 192, 7)) - 1.5 * (side > 0.7)
    out.fill(
        (side < 1) & (drop < length), level + streaks - np.rint(3 * (1 - drop / 70).clip(0)), 1
    )
    spray = blob(x, top + length - 12, half * 2.4 + 12, half + 13)
    spray = np.clip(1.4 * spray * (1 + 0.2 * noise(plane.rng, 48, 40)), 0, 1)
    out.level += (level - out.level) * spray
    out.tint = np.maximum(out.tint, spray)


def motes(out: Painting, rng: Random, count: int, levels: float, tint: float) -> None:
    for _ in range(count):
        size = rng.choice((0.5, 0.5, 1.4))
        spot = blob(rng.randrange(WIDTH), rng.randrange(HEIGHT), size, size)
        out.glow(np.rint(spot), levels, tint)


def strands(plane: Plane, count: int, length: int) -> None:
    """Leafy ropes, which hang if `length` is positive and float upward if not."""
    for _ in range(count):
        x, reach = plane.rng.randrange(WIDTH), length * plane.rng.uniform(0.4, 1)
        root = (plane.roof if length > 0 else plane.floor)[0, x]
        down = below(root + reach / 2)
        sway = (0.8 if length > 0 else 2.6) * np.sin(down / 11 + x)
        leaves = np.maximum(
            0.8, 3.8 - 0.8 * ((-down * np.sign(length) + 4 * (across(x + sway) > 0)) % 9)
        )
        plane.mask |= (np.abs(down) < abs(reach) / 2 + 3) & (np.abs(across(x + sway)) < leaves)


def prisms(out: Painting, rng: Random, x: int, y: int, size: float, level: Field) -> None:
    """A fan of crystals, which points down if `size` is negative."""
    for lean in (-0.8, 0.7, -0.35, 0.3, 0):
        angle = lean + rng.uniform(-0.12, 0.12) + (size < 0) * math.pi
        length, half = abs(size) * (1 - 0.55 * abs(lean)), abs(size) * 0.1
        side = across(x) * math.cos(angle) + below(y) * math.sin(angle)
        along = across(x) * math.sin(angle) - below(y) * math.cos(angle)
        tip = length - 1.6 * np.abs(side)
        faces = np.where(side < -0.3 * half, 2, np.where(side < 0.4 * half, 0.8, -1))
        body = (np.abs(side) < half) & (along > 0) & (along < tip)
        out.fill(body, level + faces + (along > length - 3 * half + 0.8 * np.abs(side)), 0.6)


def toadstool(
    out: Painting, plane: Plane, at: tuple[int, int], size: float, nearness: float, tint: float
) -> None:
    """A giant mushroom whose cap is centred on `at`, and whose foot is hidden by `plane`."""
    x, y = at
    lean = math.sin(x * 1.7) * 0.16
    out.glow(blob(x, y, size * 1.5, size * 1.1), 2, tint * 0.6)
    dx = across(x)
    dy = below(y) - lean * dx
    drop = (Y - y) % HEIGHT
    stem = across(x - lean * size * 1.5 * np.sin(drop / size * 0.9))
    half = size * (0.14 + 0.012 * (drop / size) ** 2)
    half += size * 0.4 * np.where(np.abs(drop / size - 0.55) < 0.12, drop / size - 0.43, 0)
    shine = (stem < -0.3 * half) * (1 + 5 * nearness * np.exp(-drop / size / 2))
    shine -= np.abs(drop / size - 0.72) < 0.05
    foot = plane.floor[0, x] + HEIGHT + 8 - y
    out.fill(
        (np.abs(stem) < half) & (drop < foot),
        np.rint(out.hazy(0.2 + nearness * 0.5)) + shine,
        tint * 0.3,
    )
    u, bright = dx / size, 10 + 5 * nearness
    gills = u * u + (dy / (size * 0.2)) ** 2
    ribs = np.floor(np.arctan2(dy * 3 + size * 0.2, dx) * 7) % 2
    out.fill(gills < 0.94, bright - 3 + 1.5 * ribs, tint)
    lip = -size * 0.09 * np.sqrt(np.clip(1 - u * u, 0, 1))
    dome = (u * u + (dy / (size * 0.6)) ** 2 < 1) & (dy < lip + 1)
    lit = np.hypot(u + 0.25, dy / size * 1.6 + 0.85)
    out.fill(dome, bright - 2 + (lit < 0.95) + (lit < 0.6) + 3 * (dy > lip - 1), tint)
    for su, sv, radius in (
        (-0.55, 0.28, 0.11),
        (-0.1, 0.44, 0.13),
        (0.3, 0.26, 0.09),
        (0.62, 0.3, 0.08),
    ):
        out.fill(dome & (np.hypot(u - su, (dy / size + sv) * 1.6) < radius), bright + 2, tint)


def arcade(out: Painting, x: int, top: int, span: int, height: int, nearness: float) -> None:
    """Fluted columns under round arches, which dissolve into the haze at both ends."""
    drop = (Y - top) % HEIGHT
    side = (X - x + span / 2) % span - span / 2
    half = span * 0.085
    radius = span / 2 - half
    spring = radius + span * 0.3
    ring = np.hypot(span / 2 - np.abs(side), drop - spring) - radius
    arches = (drop < spring) & (ring > 0)
    capital = (drop >= spring) & (drop < spring + half * 1.2)
    width = half + capital * (half * 0.6 - (drop - spring) * 0.4)
    shaft = (drop >= spring) & (drop < height) & (np.abs(side) < width)
    joints = np.floor(np.arctan2(spring - drop, span / 2 - np.abs(side)) * 5.1) % 2
    course = np.floor(drop / (half * 0.9))
    bond = (course * 3 + np.floor(X / (span / 8) + course / 2) % 8 * 2) % 7 < 2
    stones = np.where(ring < half * 1.1, 1 + joints, 0.9 * bond)
    flutes = 1.6 * (side < -half * 0.2) - 0.9 * ((np.floor(side) % 4 == 0) & ~capital) + capital
    solid = np.clip(np.minimum(drop / (span * 0.2), (height - drop) / 30), 0, 1)
    stone = out.hazy(nearness) + np.where(arches, stones, flutes) * (0.5 + nearness)
    out.fill(arches | shaft, out.level + (stone - out.level) * solid)
