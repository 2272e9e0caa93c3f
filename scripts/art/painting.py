"""A picture that tiles both ways, painted in light levels and coloured at the end."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from palette import Color, mix, tones

WIDTH, HEIGHT = 384, 256
LEVELS, TINTS = 20, 4

Field = NDArray[np.float64]
Mask = NDArray[np.bool_]

X: Field = np.tile(np.arange(WIDTH, dtype=np.float64), (HEIGHT, 1))
Y: Field = np.tile(np.arange(HEIGHT, dtype=np.float64)[:, None], (1, WIDTH))


def across(x: float | Field) -> Field:
    """Each pixel's distance to the right of `x`, the short way round."""
    return (X - x + WIDTH / 2) % WIDTH - WIDTH / 2


def below(y: float | Field) -> Field:
    """Each pixel's distance under `y`, the short way round."""
    return (Y - y + HEIGHT / 2) % HEIGHT - HEIGHT / 2


def blob(x: float, y: float, rx: float, ry: float) -> Field:
    """A soft spot that is 1 at its centre."""
    return np.exp(-((across(x) / rx) ** 2) - (below(y) / ry) ** 2)


def noise(rng: Random, columns: int, rows: int) -> Field:
    """Smooth noise in -1..1, with so many cells each way."""
    knots = np.array([[rng.uniform(-1, 1) for _ in range(columns)] for _ in range(rows)])
    u, v = X * columns / WIDTH, Y * rows / HEIGHT
    i, j = u.astype(int), v.astype(int)
    s, t = (part * part * (3 - 2 * part) for part in (u - i, v - j))
    upper, lower = (
        knots[row % rows, i] * (1 - s) + knots[row % rows, (i + 1) % columns] * s
        for row in (j, j + 1)
    )
    return np.asarray(upper * (1 - t) + lower * t)


def shifted(mask: Mask, dx: int, dy: int) -> Mask:
    return np.roll(mask, (dy, dx), (0, 1))


def _stretched(codes: str) -> list[Color]:
    stops = tones(codes)
    places = (level * (len(stops) - 1) / (LEVELS - 1) for level in range(LEVELS))
    return [mix(stops[int(at)], stops[min(int(at) + 1, len(stops) - 1)], at % 1) for at in places]


class Painting:
    """`level` picks a step of the ramp, and `tint` (0 to 1) slides over to the accent's ramp."""

    def __init__(self, air: Field, ramp: str, accent: str = "") -> None:
        self.air = air
        self.level = air.copy()
        self.tint: Field = np.zeros_like(air)
        self.ramps: Sequence[list[Color]] = (_stretched(ramp), _stretched(accent or ramp))

    def fill(self, mask: Mask, level: float | Field, tint: float | Field = 0) -> None:
        self.level = np.where(mask, level, self.level)
        self.tint = np.where(mask, tint, self.tint)

    def hazy(self, nearness: float) -> Field:
        """The level of a dark thing, which takes on more of the air's light when far away."""
        return self.air + (1.5 - self.air) * nearness

    def glow(self, amount: Field, levels: float, tint: float = 0) -> None:
        self.level = self.level + amount * levels
        self.tint = self.tint + amount * tint

    def save(self, path: Path) -> None:
        """Indexed colour keeps the file a third of the size."""
        level = np.clip(np.rint(self.level), 0, LEVELS - 1)
        tint = np.clip(np.rint(self.tint * (TINTS - 1)), 0, TINTS - 1)
        used, indices = np.unique((tint * LEVELS + level).astype(int), return_inverse=True)
        colors = [
            mix(main, accent, step / (TINTS - 1))
            for step in range(TINTS)
            for main, accent in zip(*self.ramps, strict=True)
        ]
        image = Image.frombytes("P", (WIDTH, HEIGHT), indices.astype(np.uint8).tobytes())
        image.putpalette([channel for index in used for channel in colors[index][:3]])
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, optimize=True)
