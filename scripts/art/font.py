"""Turn the letter shapes into a TrueType font whose outlines follow the pixel grid."""

import unicodedata
from pathlib import Path
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from canvas import Point
from glyphs import ACCENTS, SHEET

PIXEL = 128
FAMILY = "Tilestone Pixel"
TIMESTAMP = 3_786_912_000  # Any fixed date keeps the file reproducible.

# Width in pixels, and the inked pixels with y pointing up from the baseline.
Shape = tuple[int, set[Point]]


def _ink(rows: list[str], top: int = 6, left: int = 0) -> set[Point]:
    return {
        (left + x, top - y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"
    }


def _shapes() -> dict[str, Shape]:
    letters: dict[str, list[str]] = {" ": [".."], "\u00a0": [".."]}
    for block in SHEET.strip().split("\n\n"):
        for char, *rows in zip(*(line.split() for line in block.splitlines()), strict=True):
            letters[char] = rows
    shapes = {char: (len(rows[0]), _ink(rows)) for char, rows in letters.items()}
    for char in map(chr, range(0xC0, 0x100)):
        base, *marks = list(unicodedata.normalize("NFD", char))
        if not marks:
            continue
        rows = letters["ı" if base == "i" else base]
        width = len(rows[0])
        if marks[0] == "\u0327":
            shapes[char] = width, _ink(rows) | {(2, -1), (1, -2)}
        elif marks[0] in ACCENTS:
            # Capitals drop two rows so that the accent fits under the ascent.
            body = [rows[i] for i in (0, 2, 3, 4, 6)] if base.isupper() else rows[2:]
            mark = ACCENTS[marks[0]]
            if width == 4 and marks[0] in "\u0302\u0308":
                mark = [row[:2] + row[1:] for row in mark]
            shapes[char] = width, _ink(body, 4) | _ink(mark, 7, (width - len(mark[0]) + 1) // 2)
    return shapes


def _glyph(ink: set[Point]) -> Any:
    """Trace merged clockwise contours: abutting squares could show seams when scaled."""
    edges: set[tuple[Point, Point]] = set()
    for x, y in ink:
        corners = [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)]
        edges.update(zip(corners, corners[1:] + corners[:1]))
    edges = {(a, b) for a, b in edges if (b, a) not in edges}
    pen = TTGlyphPen(None)
    while edges:
        start, here = edge = min(edges)
        pen.moveTo((start[0] * PIXEL, start[1] * PIXEL))
        edges.remove(edge)
        while here != start:
            pen.lineTo((here[0] * PIXEL, here[1] * PIXEL))
            edge = min(e for e in edges if e[0] == here)
            edges.remove(edge)
            here = edge[1]
        pen.closePath()
    return pen.glyph()


def write(path: Path) -> None:
    shapes = _shapes()
    names = {ord(char): f"uni{ord(char):04X}" for char in sorted(shapes)}
    named = {".notdef": (4, _ink(["####", *["#..#"] * 5, "####"]))}
    named |= {name: shapes[chr(code)] for code, name in names.items()}
    builder = FontBuilder(8 * PIXEL, isTTF=True)
    builder.setupGlyphOrder(list(named))
    builder.setupCharacterMap(names)
    builder.setupGlyf({name: _glyph(ink) for name, (_, ink) in named.items()})
    builder.setupHorizontalMetrics(
        {
            name: ((width + 1) * PIXEL, min((x for x, _ in ink), default=0) * PIXEL)
            for name, (width, ink) in named.items()
        }
    )
    builder.setupHorizontalHeader(ascent=8 * PIXEL, descent=-2 * PIXEL)
    builder.setupNameTable(
        {
            "familyName": FAMILY,
            "styleName": "Regular",
            "fullName": FAMILY,
            "uniqueFontIdentifier": FAMILY,
            "psName": "TilestonePixel-Regular",
            "version": "Version 1.0",
        }
    )
    builder.setupOS2(
        sTypoAscender=8 * PIXEL,
        sTypoDescender=-2 * PIXEL,
        sTypoLineGap=0,
        usWinAscent=8 * PIXEL,
        usWinDescent=2 * PIXEL,
        sCapHeight=7 * PIXEL,
        sxHeight=5 * PIXEL,
        fsType=0,
        fsSelection=0x40,
    )
    builder.setupPost()
    builder.updateHead(created=TIMESTAMP, modified=TIMESTAMP)
    path.parent.mkdir(parents=True, exist_ok=True)
    builder.save(path)
