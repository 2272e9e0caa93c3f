"""The climber example's mountain at night, and the climber in a parka and bobble hat."""

import math

from canvas import Canvas, grid, grids, standing, strip
from palette import Paint, mix
from wanderer import boulders

# Standing, then the four steps of a run.
STAND, *RUN = grids("""
    ............ ............ ...WF....... ............ ...WF.......
    ....WF...... ..WF........ ...FYYYY.... ..WF........ ...FYYYY....
    ....YZYY.... ..FEYZYY.... ...XYZYYY... ..FEYZYY.... ...XYZYYY...
    ...XYYYYY... ...XYYYYY... ...EFWWWW... ...XYYYYY... ...EFWWWW...
    ...EFWWWW... ...EFWWWW... ...oyKyKy... ...EFWWWW... ...oyKyKy...
    ...oyKyKy... ...oyKyKy... ...oxyyyy... ...oyKyKy... ...oxyyyy...
    ...oxyyyy... ...oxyyyy... ...MNOOO.... ...oxyyyy... ...MNOOO....
    ...MNOOON... ..MMNOOO.... ...MMOON.... ...MNOOO.... ...MNMON....
    ...MNOPON... .YMNNOONNY.. ...MYNNN.... .XMNNMMMY... ...MNMYN....
    ...YMNNNY... ...MNNNN.... ....BCCC.... ...MNNNN.... ....CCBB....
    ....CBBC.... ...BBBCCC... ..cdBCC..... ...CCCBBB... ..eeCBB.....
    ....C..C.... ..cB....Ce.. .....C...... ..eC....Bd.. .....B......
    ....ee.ee... ..c.....ee.. .....ee..... ..e.....dd.. .....dd.....
""")

JUMP, FALL, SLIDE, DASH = grids("""
    ............ .....WF..... ....WF...... ..............
    ....YZYY.... .....FE..... ....FE...... ..............
    .WFXYYYYY... ....YZYY.... ....YZYY.... ..............
    .FEEFWWWW.Y. ...XYYYYY... ...XYYYYXY.. .....WF.YZYY..
    ...oyKyKy.N. .Y.EFWWWW.Y. ...WWWWFEN.. .....FEXYYYYY.
    ...oxyyyyN.. .N.oyyyyy.N. ...yKyKyoN.. .......EFWWWW.
    ...MNOOON... ..NoyKyKyN.. ...yyyyxON.. .......oyyKyK.
    ..MNNOPO.... ...MxyyyN... ....NOOON... ...YMMNoxyyyy.
    ..YMNNNN.... ...MNOPON... ...MNOPNMY.. .....MNOOON...
    ....BBCCC... ...MMNNNM... ...YMNNN.... ...BCMNOPONNY.
    ....B...C... ....CBBC.... .....BCCCe.. .eCCCBMNN.....
    ...dB...ee.. ...C....C... ......BB.e.. .e..BBB.......
    ...d........ ...e....ee.. .......Bdd.. ..ddB.........
""")

ICE, SPRING, BELT = grids("""
    WWWWWWWWWWWWWWWF RTUUUUUUUUUUUUTR ................
    FEEEEEEEEEEEEEED TUWWUTTTTTTTTTTS ................
    FEDDDDFWDDEDDDDC TTTTTTTTTTTTTTSS ................
    FDDDDFWDDEDDDDDC SSSSSSSSSSSSSSSR ................
    FDDDFWDDEDDDDDDC RRRRRRRRRRRRRRRR KKKKKKKKKKKKKKKK
    EDDFWDDEDDDDDDDC cb1KKKKKKKKKK1ba 2222222222222222
    EDFWDDEDDDDDDDDC cb11eWeeeedc11ba 2222222222222222
    EDFDDEDDDDDDDDCC cb1111111abb11ba 2222222222222222
    EDDDEDDDDDDDDCCB cb11eWeeeedc11ba 2222222222222222
    EDDDDDDDDDDDCCCB cb11bba1111111ba 2222222222222222
    EDDDDDDDDDDCECCB cb11eWeeeedc11ba 2222222222222222
    EDDDDDDDDDCECCCB cb1111111abb11ba 2222222222222222
    EDDDDDDDDCECCCCB dddddddddddddddb dddddddddddddddb
    EDDDDDDDCCCCCCCB cbebbbbbbbbbbeba cbebbbbbbbbbbeba
    DCCCCCCCCCCCCCCB cbabbbbbbbbbbaba cbabbbbbbbbbbaba
    CBBBBBBBBBBBBBBB aaaaaaaaaaaaaaa3 aaaaaaaaaaaaaaa3
""")

# The belt repeats every 8 pixels, so four frames of 2 pixels loop.
TREAD = grid("""
    ddeeeedd
    33OO3333
    3OO33333
    33NN3333
""")

ROLLER = grid("""
    ..ddc..
    .dcccb.
    dcbbbba
    dcbKbba
    ccbbbba
    .bbbba.
    ..aaa..
""")

SPIKE = grid("""
    ...W...
    ...W...
    ..FWd..
    ..FWd..
    .eFWdc.
    .eFedc.
    deeedcb
    cdddcbb
""")

CRYSTALS = grids("""
    ....k.... ....W.... ....k.... ....k....
    ...kki... ...WWi... ...kkj... ...kki...
    ..kjkih.. ..WWkih.. ..kjkWk.. ..kjkih..
    .kjjkiih. .WWjkiih. .kjjWWkh. .kjjkiih.
    kjjjkiihh Wkjjkiihh kjjWWkihh kjjjkiijk
    jiiijhhgg jiiijhhgg jikWkhhgg jiiijhjkg
    .iiijhgg. .iiijhgg. .kkijhgg. .iiijjkg.
    ..iijhg.. ..iijhg.. ..iijhg.. ..iikkg..
    ...ihg... ...ihg... ...ihg... ...ijg...
    ....h.... ....h.... ....h.... ....h....
""")

POLE, STAR = grids("""
    ................ ................
    ..PO............ .......PO.......
    ..ON............ .......PO.......
    ..ec............ ......PPON......
    ..ec............ ......PPON......
    ..ec............ .PPPPPPWOOOOOON.
    ..ec............ ..NOOPWWPOONNM..
    ..ec............ ...NNOPPOONMM...
    ..ec............ ....NOOOONNM....
    ..ec............ ....OOOONNNM....
    ..ec............ ....OOONMNNN....
    ..ec............ ...OOONMMMNNM...
    ..ec............ ...OONM..MMNM...
    ..ec............ ...NM......MM...
    .dedb........... ................
    .cbba........... ................
""")

CLOTH = grid("""
    UUUUUUUUUU
    TTTTTTTTTT
    TTTTTTTT..
    TTTTTTTT..
    TTTTTTTTTT
    SSSSSSSSSS
""")

ROCKS = ((2.6, 2.4), (10.4, 4.7), (5.3, 10.2), (13.6, 12.3))


def _belt(frame: int) -> Canvas:
    out = Canvas(16, 16, wrap="x").stamp(BELT)
    for left in (0, 8):
        out.stamp(TREAD, left - 2 * frame).stamp(ROLLER, left, 5)
        # Two bolts turn anticlockwise with the belt, by half a turn in each loop.
        dx, dy = ((2, 0), (1, -1), (0, -2), (-1, -1))[frame]
        out.put(left + 3 + dx, 8 + dy, "W")
        out.put(left + 3 - dx, 8 - dy, "W")
    return out


def _flag(frame: int) -> Canvas:
    out = Canvas(16, 16).stamp(POLE)
    folds = CLOTH.recolored("STU", "RST")
    for x, y in CLOTH.pixels:
        wave = (x + 0.5) * 0.6 - frame * math.pi / 2
        cloth = folds if math.cos(wave) > 0.6 else CLOTH
        sag = 1 if x > 1 and math.sin(wave) > 0 else 0
        out.put(4 + x, 3 + y + sag, cloth.pixels[x, y])
    return out.outlined()


def _climber() -> Canvas:
    poses = [STAND, *RUN, JUMP, FALL, SLIDE, DASH, STAND.recolored("K", "x")]
    return strip([standing(pose).outlined() for pose in poses])


def draw() -> dict[str, Canvas]:
    rock: list[Paint] = ["3", mix("4", "a"), mix("b", "v", 0.15), mix("c", "v", 0.2), "d"]
    gems = [Canvas(16, 16).stamp(gem, 3, top) for gem, top in zip(CRYSTALS, (3, 2, 3, 4))]
    return {
        "rock": boulders(ROCKS, rock),
        "ice": ICE,
        "spikes": Canvas(16, 16).stamp(SPIKE, 0, 8).stamp(SPIKE, 8, 8),
        "spring": SPRING,
        "belt": strip([_belt(frame) for frame in range(4)]),
        "crystal": strip([gem.outlined("f") for gem in gems]),
        "flag": strip([_flag(frame) for frame in range(4)]),
        "summit": STAR.outlined("L"),
        "climber": _climber(),
    }
