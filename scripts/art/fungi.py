"""Glowing mushrooms. A giant cap's bottom centre continues the stalk tile."""

import math
from collections.abc import Sequence

from canvas import Canvas, ellipse, grids, shade, standing
from palette import Paint, mix, tones

GLOWCAP, PINKCAP = grids("""
    ....AAAAA....... .........GG.....
    ..AAZZZYYAA..... ........GJIG....
    .AZWWZYYZYXA.... .......GJWIHG...
    AYZWZYYYYYXXA... .......GJIIHG...
    AYYYYYZYYXZXA... ...GG.GJIIJHHG..
    AZZZZZZZZYYYA... ..GJIGGIJIIIHG..
    .AAXXEDXXAAA.... .GJWIHGJJJJIIG..
    ....AFDA..AAAA.. .GIIIHGGGwvGG...
    ....AFDA.AZWYXA. GJJJJIIGGwvG.GG.
    ...AFEDAAZZZZYYA .GGwvGG.GwvGGJIG
    ...AFDCA.AAEDAA. ..GwvG.GwvG.JJII
    ...AFDCA..AEDA.. ...GwvGGwvG.GwG.
    ..AEEDCCA.AECA.. ...GwvGGwvVGGvG.
""")

STALK, STALK_BASE, BOUNCE_CAP = grids("""
    ....AEFEDDCA.... ....AEFEDDCA.... ...ffffffffff...
    ....AEFEDCCA.... ....AEFEDCCA.... .ffkkPPkkjjjjff.
    ....AEFEDCCA.... ....AEFEDCCA.... fkkPPkjjjjPPjiif
    ....AEEDDCCA.... ....AEEDDCCA.... fkjjjjjPPjjjiiif
    ....AEFDEDCA.... ....AEFDEDCA.... fjPPjjjjjjiiikhf
    ....AEFDEDCA.... ....AEFDEDCA.... fijjiiiiiiiiihhf
    ....AZFDEDCA.... ....AEFDEDCA.... fkkkkkkkkjjjjjif
    ....AEFEDDCA.... ....AEFEDDCA.... .fgghghgghghggf.
    ....AEFEDDCA.... ...AEEFEDDCCA... ..fffftPsrffff..
    ....AEFEDZCA.... ...AEFEEDZDCA... ....ftPPtsrf....
    ....ADFEDDCA.... ...AEFEDDDDCA... .....fqqppf.....
    ....ADFEDCCA.... ..AEFFEDEDDCCA.. ....ftPPtsrf....
    ....AEEEDCCA.... ..AEFEDCEEDCCA.. .....fqqppf.....
    ....AEFEDCCA.... .AEFEDCCDEDCCBA. ....ftPPtsrf....
    ....AEFEDDCA.... AEEDDCBCDDCBCCBA ...ftPttssrqf...
    ....AEFEDDCA.... ADDCBBACDCBABBBA ...ffffffffff...
""")

FLESH = tones("2c2a68 555aa4 7880c2 99a4d8 b7c4e8 d6e2f6")

# Place and radius of each spot, on a cap scaled to the unit disc.
SPOTS = (
    (-0.62, -0.36, 0.1),
    (-0.25, -0.7, 0.13),
    (0.05, -0.34, 0.1),
    (0.4, -0.62, 0.09),
    (0.7, -0.3, 0.08),
    (-0.3, -0.28, 0.05),
)


def _fleshy(sprite: Canvas) -> Canvas:
    return sprite.recolored("ABCDEF", FLESH)


def _cap(width: int, height: int, ramp: Sequence[Paint]) -> Canvas:
    """`ramp` is the outline, four steps of the dome, and the glow."""
    middle, radius, brim = width / 2, width / 2 - 1, height * 0.66
    gills = Canvas(width, height)
    for x, y, u, v in ellipse(middle, brim, radius - 2, height * 0.19):
        rib = math.floor(math.atan2(v + 0.6, u * 1.4) * width / 7) % 2
        gills.put(x, y, ramp[1 + rib + (u * u + v * v < 0.4)])
    out = gills.outlined(ramp[0]).stamp(_fleshy(STALK), width // 2 - 8, round(brim) + 2)
    dome = Canvas(width, height)
    for x, y, u, v in ellipse(middle, brim + 1, radius, brim):
        lip = brim + 1 - 2.6 * (1 - u * u) + 0.7 * math.sin(x * 0.8)
        if y > lip:
            continue
        light = 1.05 - 0.72 * math.hypot(u + 0.3, v + 0.8) + 0.025 * ((x + y) % 2)
        paint = ramp[5 if u < 0.4 else 4] if y > lip - 1.6 else shade(ramp[1:5], light)
        for su, sv, size in SPOTS:
            if (spot := math.hypot(u - su, v - sv) / size) < 1.15:
                paint = ramp[5 if spot < 0.8 else 4]
        dome.put(x, y, paint)
    for u in (-0.82, -0.55, 0.48, 0.78):
        x, length = round(middle + u * radius), round(height * (0.3 - 0.14 * abs(u)))
        for y in range(length):
            out.put(x, round(brim) + 2 + y, ramp[5 if y == length - 1 else 3])
    return out.stamp(dome.outlined(ramp[0]))


def draw() -> dict[str, Canvas]:
    return {
        "glowcap": standing(GLOWCAP),
        "pinkcap": standing(PINKCAP),
        "stalk": _fleshy(STALK),
        "stalk_base": _fleshy(STALK_BASE),
        "bounce_cap": BOUNCE_CAP,
        "giant_cap": _cap(
            64, 40, [FLESH[0], "X", mix("X", "Y"), "Y", mix("Y", "Z", 0.6), mix("Z", "W")]
        ),
        "giant_cap_pink": _cap(
            48, 32, ["G", "H", mix("H", "I"), "I", mix("I", "J"), mix("J", "W", 0.4)]
        ),
    }
