"""The dialogue example's gilded picture font, in AngelCode's BMFont format, and its frame."""

from pathlib import Path

from canvas import Canvas, grid, sheet
from glyphs import SHEET
from palette import Paint, mix

SIZE = 8
CELL = 12
COLUMNS = 16
BASE = 8  # The outline, then the seven rows of a capital.
SPACE = 4

# One shade for each row of a letter, down to the descenders.
GOLD: list[Paint] = ["P", mix("P", "O"), "O", mix("O", "N"), "N", mix("N", "M"), "M", "M", "M"]

KERNINGS = ("Ta", "Te", "To", "Tr", "Tu", "Ty", "Ya", "Ye", "Yo", "LT", "LY", "P.", "F.")

# Letters whose strokes are too close to thicken are set wider.
WIDENED = {
    "w": "....... ....... #.....# #..#..# #..#..# #..#..# .##.##.",
    '"': "#..# #..#",
}

# The studded block at each corner of the frame.
CORNER = grid("""
    KKKKKKKK
    KssrrrqK
    KsnnnnpK
    KrnONnpK
    KrnNMnpK
    KrnnnnpK
    KqppppoK
    KKKKKKKK
""")


def _letters() -> dict[str, list[str]]:
    letters: dict[str, list[str]] = {}
    for block in SHEET.strip().split("\n\n"):
        for char, *rows in zip(*(line.split() for line in block.splitlines()), strict=True):
            letters[char] = rows
    return letters | {char: rows.split() for char, rows in WIDENED.items()}


def _gilded(rows: list[str]) -> Canvas:
    """Strokes thicken to the right, except where that would close a gap."""
    out = Canvas(len(rows[0]) + 3, len(GOLD) + 2)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark == "#":
                out.put(1 + x, 1 + y, GOLD[y])
                if row[x + 1 : x + 3] != ".#":
                    out.put(2 + x, 1 + y, GOLD[y])
    return out.outlined()


def _frame() -> Canvas:
    """The edges change only across their length and the middle is flat, so both can stretch."""
    out = Canvas(24, 24)
    parchment = mix(mix("K", "m", 0.4), "q", 0.24)
    lit: list[Paint] = ["K", "r", "q", "n", "q", "o", "K", mix(parchment, "K", 0.4)]
    dim: list[Paint] = ["K", "o", "q", "n", "p", "r", "K", mix(parchment, "K", 0.15)]
    for x, y in out.points():
        depth, shades = min((y, lit), (x, lit), (23 - y, dim), (23 - x, dim), key=lambda s: s[0])
        out.put(x, y, shades[depth] if depth < 8 else parchment)
    for left in (0, 16):
        for top in (0, 16):
            out.stamp(CORNER, left, top)
    for tip in ((0, 0), (23, 0), (0, 23), (23, 23)):
        del out.pixels[tip]
    return out


def write(folder: Path) -> None:
    letters = _letters()
    glyphs = {code: _gilded(letters[chr(code)]) for code in range(ord("!"), ord("~") + 1)}
    page = sheet([Canvas(CELL, CELL).stamp(glyph) for glyph in glyphs.values()], COLUMNS)
    lines = [
        f'info face="Tilestone Sign" size={SIZE} bold=1 italic=0 unicode=1 smooth=0 outline=1',
        f"common lineHeight={CELL} base={BASE} scaleW={page.width} scaleH={page.height} pages=1",
        'page id=0 file="sign.png"',
        f"chars count={len(glyphs) + 1}",
        f"char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance={SPACE} page=0 chnl=15",
    ]
    for index, (code, glyph) in enumerate(glyphs.items()):
        # Neighbours share the column of outline between them.
        lines.append(
            f"char id={code} x={index % COLUMNS * CELL} y={index // COLUMNS * CELL} "
            f"width={glyph.width} height={glyph.height} xoffset=0 yoffset=0 "
            f"xadvance={glyph.width - 1} page=0 chnl=15"
        )
    lines.append(f"kernings count={len(KERNINGS)}")
    lines += [f"kerning first={ord(pair[0])} second={ord(pair[1])} amount=-1" for pair in KERNINGS]
    page.save(folder / "sign.png")
    (folder / "sign.fnt").write_text("\n".join(lines) + "\n", newline="\n")
    _frame().save(folder / "frame.png")
