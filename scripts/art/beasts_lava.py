"""Creatures of the lava depths."""

import math

from beasts_rig import layers, line, looped
from canvas import Canvas, ellipse, grid, grids, shade, strip

IMP_HEAD, IMP_HEAD_LAUGHING = grids("""
    P......P. P......P.
    ts....st. ts....st.
    .sUUUUs.. .sUUUUs..
    TUUUUTTT. TUKKUTKK.
    TTKKTTKK. TTPPKTPP.
    STOPKTOP. STTTTTTT.
    .STTTTTT. .SKWKKWK.
    .SKWWWWK. .SKNOONK.
    ..SSTTS.. ..SSTTS..
""")
IMP_BODY = grid("""
    .STTT..
    STUOTTU
    STOOS.U
    .STTS..
    .ST.ST.
    s...s..
""")
IMP_WINGS = grids("""
    .w.... ...... ...... ......
    wvw... ...... ...... ......
    wNvw.. ...... ...... ......
    wNMvw. .www.. ...... ......
    vMvMw. wNvNww ...... ...ww.
    v.vMMw wMvMMw ....ww .wwvNw
    ....vw v.v.vw ..wwNv wNvMMv
    ...... ...... .wNvMv v.v.v.
    ...... ...... .wMv.. ......
    ...... ...... .v.... ......
""")

# The middles of the plates of crust, on a unit disc so that they stretch with the body.
PLATES = ((-0.92, 0.1), (-0.55, -0.55), (-0.05, -0.92), (0.6, -0.85))
SLIME_EYES, SLIME_SQUINT = grids("""
    KK.....KK .........
    KPKK.KKPK KKK...KKK
    KWWK.KWWK .KKK.KKK.
    .KK...KK. .........
""")
SLIME_MOUTH = grid("R.RRR.R .RRSRR.")


def _imp(beat: int, windup: bool) -> Canvas:
    bob = 2 if windup else (1, 0, -1, 0)[beat]
    out = layers(18, 20, (IMP_WINGS[beat], 1, 4 + bob))
    line(out, [(8, 14 + bob), (5, 16 + bob), (3, 15 + bob + beat % 2)], "T")
    out.stamp(grid("O. NN"), 2, 14 + bob + beat % 2).stamp(IMP_BODY, 7, 11 + bob)
    if not windup:
        return out.stamp(IMP_HEAD, 7, 2 + bob).outlined()
    line(out, [(12, 14), (14, 12), (14, 9)], "T")
    out.stamp(IMP_HEAD_LAUGHING, 4, 5)
    radius = 3.3 + 0.7 * beat
    for x, y, u, v in ellipse(13, 5, radius, radius):
        out.put(x, y, shade("WPOM", math.hypot(u, v)))
    return out.outlined()


def _magma_slime(width: int, height: int, beat: int, airborne: bool = False) -> Canvas:
    top = 19 - height
    radius = height * (0.5 if airborne else 0.68)
    out = Canvas(26, 20)
    for x, y, u, v in ellipse(13, top + radius, width / 2 + 0.2, radius + 0.2):
        if y > 18:
            continue
        near, second = sorted(math.dist((u, v), plate) for plate in PLATES)[:2]
        if near > 0.43:
            out.put(x, y, shade("OONNMM", math.hypot(u - 0.2, v - 0.3) * 0.95))
        elif near > 0.35 or second - near < 0.11:
            out.put(x, y, "O" if beat % 2 else "N")
        else:
            out.put(x, y, shade("3abc", math.hypot(u, v) * 1.5 - 0.7))
    row = top + height // 2 - 1
    out.stamp(SLIME_EYES if height > 12 else SLIME_SQUINT, 11, row).stamp(SLIME_MOUTH, 12, row + 5)
    out = out.outlined()
    out.put(8 + 3 * beat, top - 3, "O")
    out.put(19 - 2 * beat, top - 4, "M")
    return out


def draw() -> dict[str, Canvas]:
    shapes = ((22, 15), (24, 13), (24, 12), (20, 16), (18, 18))
    slimes = [_magma_slime(*shape, beat) for beat, shape in enumerate(shapes)]
    return {
        "creatures/imp": looped(_imp),
        "creatures/magma_slime": strip([*slimes, _magma_slime(20, 17, 1, airborne=True)]),
    }
