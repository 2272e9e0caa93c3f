"""Creatures of the fungus forest."""

from beasts_rig import Pose, edged, layers, leg, posed
from canvas import Canvas, grid, grids, strip

CAP, CAP_SWOLLEN = grids("""
    ....IJJJII.... ...JJWWWJJI...
    ..IJJWWJIIII.. .IJWWZZWJJZZI.
    .IJJIWWIIZZIH. IJJJWZZJJJZZII
    .IIIIIIIIZZIH. IZZJJJJJJIIIII
    IZZIIIIIIIIHHH IZZIIIWWIIIIZH
    HZYIIHZYHHHHYH HIIIIIZZIIIHHH
    .GHHHHHHHHHGG. .HHHIIIIHHHHH.
    ...XYXYXYXX... ..GZYZYZYZYG..
""")
STEM, STEM_STRAINED = grids("""
    .qrrrrrr. ..qrrrrrr..
    .stKKtKK. .stKKttKKt.
    rstWKtWKt rstttKKttts
    rstKKtKKt rsUUttttUUs
    rsUttttts qrUUtKKtUUr
    qrsttKKs. .qrssssssr.
    .qrsssr.. ...........
""")
PUFFS = grids("""
    ....Z.....J... .Z....J.....Z.
    .J.....Z...... ....Z....Z....
    .....Z...Z..Z. ..J....Z...J..
""")

# The moth is seen from the front: at this size, one in profile looks like a snail.
MOTH_BODY = grid("""
    .O...O
    ..N.N.
    .PPPPP
    .PPHPH
    PWWWWP
    .tPPt.
    .NNNM.
    .tPts.
    .NNM..
    .ts...
""")
MOTH_WINGS = grids("""
    ..ZZ..... ......... ......... .........
    .ZWkZ.... ZZZ...... ......... .........
    .ZkkkZ... ZWkZZ.... ......... .........
    .ZkHIkZ.. ZkkkkZZ.. ..ZZZZ... .........
    .ZkIWkjZ. ZkHIkkjZ. ZZWkkkZZ. .....ZZZ.
    ..ZkkjjiY .ZIWkjjiY ZkHIkkjiY ...ZZkjiY
    ...YjjjiY .ZkkjjiiY ZkIWkjjiY ..ZkkkjiY
    ....YYYYY ..YYYYYYY .ZkkjjYYY .ZkHIkjYY
    ...ZkkjiY ...ZkkjiY ..YYYYjiY .ZkIWjYiY
    ...ZkIjY. ..ZkIjjY. ...ZkIjY. .ZkkYYjY.
    ....ZkY.. ..ZkkjY.. ...ZkjY.. .ZZY.ZIY.
    ....ZY... ...ZYY... ...ZYY... .....ZY..
    ....Z.... ..ZZ..... ...Z..... .....Z...
""")


def _sporeling(pose: Pose) -> Canvas:
    out = Canvas(16, 20)
    leg(out, (8, 16), pose.far._replace(lift=pose.far.lift // 2), "pq", grid("pqq"))
    leg(out, (5, 16), pose.near._replace(lift=pose.near.lift // 2), "rs", grid("rst"))
    if pose.clip == "windup":
        out.stamp(STEM_STRAINED, 2 + pose.beat, 12).stamp(CAP_SWOLLEN, 1, 4 + pose.beat)
        return out.outlined().stamp(PUFFS[pose.beat], 1, 0)
    out.stamp(STEM, 4, 9 + pose.bob)
    return out.stamp(CAP, 1, 1 + pose.bob + (pose.clip == "jump")).outlined()


def _moth(beat: int) -> Canvas:
    wing = MOTH_WINGS[(0, 1, 2, 3, 2, 1)[beat]]
    bob = (1, 1, 0, 0, 0, 1)[beat]
    out = layers(22, 16, (wing, 1, 1 + bob), (wing.mirrored(), 12, 1 + bob))
    out = out.stamp(*edged(MOTH_BODY, 8, 2 + bob, "f")).outlined()
    out.put(beat % 3, 13 + beat // 2, "Z")
    return out


def draw() -> dict[str, Canvas]:
    return {
        "creatures/sporeling": posed(_sporeling, attacks=True),
        "creatures/moth": strip([_moth(beat) for beat in range(6)]),
    }
