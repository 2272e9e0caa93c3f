"""A sparse pixel canvas, and the character grids that sprites are written in."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path

from PIL import Image

from palette import CLEAR, Color, Paint, color

Point = tuple[int, int]
SIDES: tuple[Point, ...] = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Canvas:
    """Drawing past an edge is clipped, or wraps around where the image must tile."""

    def __init__(self, width: int, height: int, wrap: str = "") -> None:
        self.width, self.height, self.wrap = width, height, wrap
        self.pixels: dict[Point, Color] = {}

    def _at(self, x: int, y: int) -> Point:
        return (
            x % self.width if "x" in self.wrap else x,
            y % self.height if "y" in self.wrap else y,
        )

    def points(self) -> Iterator[Point]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def has(self, x: int, y: int) -> bool:
        return self._at(x, y) in self.pixels

    def put(self, x: int, y: int, paint: Paint) -> None:
        x, y = self._at(x, y)
        if 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[x, y] = color(paint)

    def column(self, x: int, top: int, paint: Paint) -> None:
        """Fill from `top` down to the bottom edge."""
        for y in range(top, self.height):
            self.put(x, y, paint)

    def stamp(self, other: Canvas, left: int = 0, top: int = 0) -> Canvas:
        for (x, y), paint in other.pixels.items():
            self.put(left + x, top + y, paint)
        return self

    def recolored(self, old: str, new: Sequence[Paint]) -> Canvas:
        swap = {color(a): color(b) for a, b in zip(old, new, strict=True)}
        out = Canvas(self.width, self.height, self.wrap)
        out.pixels = {at: swap.get(paint, paint) for at, paint in self.pixels.items()}
        return out

    def mirrored(self) -> Canvas:
        out = Canvas(self.width, self.height, self.wrap)
        out.pixels = {(self.width - 1 - x, y): c for (x, y), c in self.pixels.items()}
        return out

    def outlined(self, paint: Paint = "K") -> Canvas:
        """Diagonal neighbours are left out, which keeps corners round."""
        out = Canvas(self.width, self.height, self.wrap)
        for x, y in self.pixels:
            for dx, dy in SIDES:
                out.put(x + dx, y + dy, paint)
        return out.stamp(self)

    def save(self, path: Path) -> None:
        image = Image.new("RGBA", (self.width, self.height))
        image.putdata([self.pixels.get(at, CLEAR) for at in self.points()])
        path.parent.mkdir(parents=True, exist_ok=True)
        save_compactly(image, path)


def save_compactly(image: Image.Image, path: Path) -> None:
    """Write an RGBA picture with indexed colour, where that loses nothing and is smaller."""
    forms = [image]
    pixels = list(zip(*[iter(image.tobytes())] * 4))
    indices = {pixel: index for index, pixel in enumerate(sorted(set(pixels)))}
    if len(indices) <= 256:
        indexed = Image.frombytes("P", image.size, bytes(indices[pixel] for pixel in pixels))
        indexed.putpalette([channel for pixel in indices for channel in pixel], "RGBA")
        forms.append(indexed)
    files = [BytesIO() for _ in forms]
    for form, file in zip(forms, files, strict=True):
        form.save(file, "PNG", optimize=True)
    path.write_bytes(min((file.getvalue() for file in files), key=len))


def grid(text: str) -> Canvas:
    """Parse whitespace-separated rows of palette characters; '.' is transparent."""
    rows = text.split()
    out = Canvas(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, key in enumerate(row):
            if key != ".":
                out.put(x, y, key)
    return out


def grids(text: str) -> list[Canvas]:
    """Parse several grids written side by side, so that frames can be compared."""
    lines = [line.split() for line in text.strip().splitlines()]
    return [grid(" ".join(rows)) for rows in zip(*lines, strict=True)]


def standing(sprite: Canvas, width: int = 16, height: int = 16) -> Canvas:
    """Centre a sprite on the bottom edge of a frame."""
    return Canvas(width, height).stamp(sprite, (width - sprite.width) // 2, height - sprite.height)


def centred(sprite: Canvas, width: int = 16, height: int = 16) -> Canvas:
    left, top = (width - sprite.width) // 2, (height - sprite.height) // 2
    return Canvas(width, height).stamp(sprite, left, top)


def strip(frames: Sequence[Canvas]) -> Canvas:
    out = Canvas(frames[0].width * len(frames), frames[0].height)
    for index, frame in enumerate(frames):
        out.stamp(frame, index * frame.width)
    return out


def sheet(tiles: Sequence[Canvas], columns: int) -> Canvas:
    """Lay tiles out in rows, so that a tile's index is its id in a Tiled tileset."""
    width, height = tiles[0].width, tiles[0].height
    out = Canvas(width * columns, height * math.ceil(len(tiles) / columns))
    for index, tile in enumerate(tiles):
        out.stamp(tile, index % columns * width, index // columns * height)
    return out


def ellipse(cx: float, cy: float, rx: float, ry: float) -> Iterator[tuple[int, int, float, float]]:
    """Yield each pixel inside, with its position scaled to the unit disc for shading."""
    for y in range(math.floor(cy - ry), math.ceil(cy + ry) + 1):
        for x in range(math.floor(cx - rx), math.ceil(cx + rx) + 1):
            u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
            if u * u + v * v <= 1:
                yield x, y, u, v


def shade(ramp: Sequence[Paint], light: float) -> Paint:
    """Pick from a dark-to-light ramp by a light level from 0 to 1."""
    return ramp[max(0, min(len(ramp) - 1, int(light * len(ramp))))]
