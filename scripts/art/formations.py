"""Dripstones, icicles, crystals and loose stones."""

import math
from collections.abc import Sequence

from canvas import Canvas, grid, grids, shade, standing
from palette import BASALT, LIMESTONE, Paint, mix, tones

ICICLE = grid("""
    BEWFDCBEFDCDFECB
    BEWEDCBEFDBBFDB.
    .BWEDB.BFDB.BFB.
    .BWEDB.BFCB.BEB.
    .BFECB.BEB...D..
    .BFDCB.BEB...C..
    ..BFDB..D.......
    ..BFDB..D.......
    ..BFCB..C.......
    ..BEB...........
    ..BEB...........
    ..BEB...F.......
    ...E............
    ...D............
    ...C............
""")

# Drawn in the stone ramp and recoloured.
CRYSTALS, BLADES = grids("""
    .......a........ ..........a.....
    ......aea....... .........aea....
    .....aeeca...... .........aea....
    .....aWdba...... ...a....aeeba...
    .....aedba...a.. ..aea...aWdba...
    .....aedba..aea. ..aeda..aedba...
    .aa..aedba.aeeba ..aWdba.aedba...
    aeea.aedbaaWdba. ...aedbaeddba...
    aWdcaaedbaedcba. ...aedbaedcba..a
    .aedbaddbaedba.. ...aedbaedba..ae
    .aedbaddbadcba.. aa..addadcba.aea
    ..adcbacbadba... aeaaadcadcbaaeba
    ..adcbacaccbaaa. .aebacbadcbadba.
    .aaacbacacbaaeba .adcbabaccacbba.
    aedbabbabbbadcba ..acbbabbbabba..
    aaaaaaaaaaaaaaaa ..aaaaaaaaaaaa..
""")

PEBBLES = grid("""
    ....aaaa........
    ...aeedca.......
    ..aeddccba..aa..
    .aadccbbaaaaeda.
    aedacbbaedadcbba
    acbaaaaacbaaaaaa
""")

# Centre, half width and length of each cone, back to front.
HANGING = ((12.5, 2.6, 12), (2.5, 1.8, 7), (7.5, 4.2, 23))
RISING = ((3.5, 2.6, 11), (13, 2, 7), (8.5, 4.6, 22))

STONES = {
    "stone": tones("4d5069 646980 7c8295 9aa1ae b4bac2"),
    "sandstone": tones("96603a b57c48 cd9b5c deb573 eecf90"),
    "limestone": LIMESTONE,
    "basalt": [*BASALT[1:], mix(BASALT[4], "M", 0.4)],
}


def _dripstone(ramp: Sequence[Paint], hanging: bool) -> Canvas:
    out = Canvas(16, 24)
    for centre, half, length in HANGING if hanging else RISING:
        cone = Canvas(16, 24)
        for row in range(length):
            swell = math.sin(row * 1.15 + centre)
            width = half * (1 - row / length) ** (1.1 if hanging else 0.8) * (1 + 0.1 * swell) + 0.4
            for x in range(16):
                u = (x + 0.5 - centre) / width
                if abs(u) <= 1.3 and abs(x + 0.5 - centre) <= max(width, 0.5):
                    light = 0.56 - 0.42 * u + 0.1 * swell
                    cone.put(x, row if hanging else 23 - row, shade(ramp, light))
        out.stamp(cone.outlined(mix(ramp[0], "K", 0.55)))
    return out


def draw() -> dict[str, Canvas]:
    out = {
        "icicle": Canvas(16, 16).stamp(ICICLE),
        "pebbles": standing(PEBBLES.recolored("a", [mix("a", "K", 0.4)])),
        "ice_crystal": BLADES.mirrored().recolored("abcde", "BCDEF"),
        "cave_crystal": CRYSTALS.recolored("abcde", tones("35206e 6c3fc0 9560e6 bd92fa ead8ff")),
        "fire_crystal": BLADES.recolored("abcdeW", "RSMNOP"),
    }
    for name, ramp in STONES.items():
        out[f"stalactite_{name}"] = _dripstone(ramp, hanging=True)
        out[f"stalagmite_{name}"] = _dripstone(ramp, hanging=False)
    return out
