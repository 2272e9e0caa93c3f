"""Seamless 16x16 ground textures. They repeat often, so contrast stays low."""

from collections.abc import Sequence

from canvas import Canvas, Point, grid, grids
from palette import Paint, mix

# Drawn in the stone ramp (a darkest, c the ground colour) and recoloured per material.
SOIL, SAND, SANDSTONE, SNOW = grids("""
    ccccccbccccccccc cccccccccccddccc ccddddcccccccddc cccccccccccccccc
    cddccccccccdcccc cdddcccccccccccc cccccccccccccccc ccccccccccdddccc
    cdbbcccccccbbccc ccccbbcccccccbcc ccccccccbbcccccc ccdccccccddddccc
    ccbaccccdccccccc cccccccccecccccc bbcccccbaabbcccb ccccccccccccbbcc
    cccccccccccccedc cccccccccccccccc aabbbbbbddddbbba ccccbccccccccccc
    cccccbbccccccddb ccbcccddddcccccc ddddddccccccdddd cccccccccccccccc
    bccccccccdccccba cccccccccbbbcccc cccccccccccccccc cddddccccceccccc
    cccdccccddbccccc dccccccccccccccd cccbbcccccddcccc dddcccbccccccccd
    cccccccccbaccccc cbccecccccccdccc cccccccccccccccc cccbbbcccccccccc
    cbcccccccccccdcc cccccccbcccccccc cccccccccccccbbc ccccccccccccbccc
    cccccedccccccccc cccccccccccddccc cbbbbbccccbbbddb cccccccccccccccc
    ccccdddbcccbbccc ccdddcccccccbbcc bddddabbbbddcccd cccccccdddcccccc
    cccccbbaccccbccc cccccbbccccccccc dccccdddddcccccc ccecccddddcccccc
    dccccccccccccccd cccccccccdcccccc cccccccccccccccc ccccccccccbbcccc
    bbccccccddcccccc cbcccccccccccecc ccbccccccccbbccc ccccccccccccccdc
    ccccbccccbcccccc ccccccdcccbccccc cccccccbcccccccc cccbbccccccccccc
""")

STONE, DEEPSTONE = grids("""
    cccccbbadddcccbc cccbbaddddddcbcc
    ccccbbadddccccbd bbbbaddccccccbbb
    bbbbaaddcccccccd aaaabdcccccbbbaa
    aabddbbcccccccba ddddcbbbbbbbaadd
    ddccccbbccccbbad cccccccbaaabdddc
    dccccccabbbbaadd ccbccccbdddccccc
    ccccccbadddbbddc ccccccbadccccccc
    cccdcbbddcccbccc bbccbbbaccccdccb
    bcccbbadccccbbcc aabbbaadbcccccba
    abbbaabccccccbbb ddaaadddcbbbbbad
    dbbdddbbcccbbadd ccbdddccccbaabdd
    ccbdcccbbbbaaddc ccbdccccccbddccc
    cbbcccbaddddbdcc cbacccdcccbdcccc
    bbabbbaddccccbcc bbabccccbbacccbb
    addddbbdcccccbbb addbbbbbbaabbbaa
    ddcccccbbccbbaab ddcccbaabddcbbdd
""")

ICE, PLANKS, BRICK = grids("""
    ccccccdccccbbccc dddddddddddddddd dddddccadijjiida
    cccccdccccbbcccc cccbbbbbcccccccc dccccccadcihihba
    cceddccccbbccccc ccccccccccbbbccc dcccbccadccchcba
    ccdecccccbcccdcc cbbbcccccccccccc dccccbbadcccccba
    cdccccccbcccdccc aaaaaaaaaaaaaaaa cbbbbbbacbbbbbba
    dccccbccccccccdd ddddddddddbadddd aaaaaaaaaaaaaaaa
    ccccbbcccccccddc ccccbbbbcmbadmcc ddcaddddddcadddd
    cccbbcccccccddcc bbccccccccbadccb ccbadcccbcbadccc
    ccbbccccdccedccc ccccccbbbcbadccc cbbacbbbbbbacbbb
    ccbccccdcccccccc cccbbcccccbadccc aaaaaaaaaaaaaaaa
    cccccddccccccccb aaaaaaaaaaaaaaaa ijiiddaddddddcah
    ccccddccccccccbb ddbadddddddddddd hihccbadcccbcbad
    cccedccccbcccbbc cmbadmcccbbbbbcc chcccbadccbccbad
    ccdcccccbbcccbcc ccbadccbbccccccc cccccbadcccccbad
    cccccccbbccccccc ccbadcccccccbbbc bbbbbbacbbbbbbac
    cccccccccccccbcc aaaaaaaaaaaaaaaa aaaaaaaaaahhaaaa
""")

# Drawn in gold; 'a' is the shadow that seats a nugget in the rock.
NUGGETS = grids("""
    .OPO. .PO. OP.. PN
    OPONM OONM NNMa Ma
    NONMa aMMa aMa. ..
    aMMa. .aa. .... ..
    .aa.. .... .... ..
""")

# Torchlight warms every metal, so iron is told by its shape: slanted plates with a dark edge.
PLATES = grids("""
    ...KKKKK KKKKK.. ..KKK
    ..KWWEDK KWEDCK. .KEDK
    .KEDCCBK .KCCBBK KCBK.
    KDCBBKK. ..KKKKK KKK..
    KKKKK... ....... .....
""")

SHARDS = grids("""
    ...W. Z... .Z.
    ..ZZX ZZX. ZWY
    .ZZYX XZYX .Y.
    XZYYX .YYX ...
    XYYX. ..X. ...
    1XX1. .... ...
""")

GRASS = grid("""
    jkkjjjkjjkkkjjjk
    jjijjijjijjjijij
    iiihiiiihiiihiii
    hihghihhghihghih
    ghg.ghgg.ghg.ghg
    .g...g....g.....
""")


def _stone() -> Canvas:
    return STONE.recolored("abd", [mix("b", "c", 0.1), mix("b", "c", 0.6), mix("c", "d", 0.42)])


def _deepstone() -> Canvas:
    ramp = [mix("2", "3", 0.25), mix("2", "3", 0.75), mix("3", "4", 0.2), mix("3", "4", 0.75)]
    return DEEPSTONE.recolored("abcd", ramp)


def _seeded(base: Canvas, lumps: Sequence[Canvas], spots: Sequence[Point]) -> Canvas:
    for lump, (x, y) in zip(lumps, spots, strict=True):
        base.stamp(lump, x, y)
    return base


def copper(host: Canvas, shadow: Paint = "a") -> Canvas:
    ramp: list[Paint] = ["L", mix("L", "M", 0.6), "M", "y", shadow]
    lumps = [lump.recolored("MNOPa", ramp) for lump in NUGGETS]
    return _seeded(host, lumps, [(2, 2), (10, 6), (4, 11), (12, 13)])


def iron(host: Canvas) -> Canvas:
    ramp: list[Paint] = [mix("1", "A", 0.4), mix("B", "b", 0.25), mix("C", "c", 0.15), "D"]
    plates = [plate.recolored("KBCD", ramp) for plate in PLATES]
    return _seeded(host, plates, [(1, 1), (8, 8), (1, 11)])


def gold(host: Canvas, shadow: Paint = "a") -> Canvas:
    lumps = [lump.recolored("a", [shadow]) for lump in NUGGETS]
    return _seeded(host, lumps, [(3, 9), (8, 2), (11, 10), (2, 3)])


def crystal(host: Canvas) -> Canvas:
    return _seeded(host, SHARDS, [(2, 1), (9, 9), (11, 3)])


def _quiet(pattern: Canvas, dark: Paint, ground: Paint, light: Paint) -> Canvas:
    ramp = [dark, mix(ground, dark, 0.5), ground, mix(ground, light, 0.55), light]
    return pattern.recolored("abcde", ramp)


def draw() -> dict[str, Canvas]:
    planks: list[Paint] = [
        mix("o", "p", 0.2),
        mix("p", "q", 0.3),
        mix("p", "q", 0.7),
        mix("q", "r", 0.15),
        "o",
    ]
    brick = [mix("f", "a", 0.6), mix("b", "g", 0.2), mix("c", "h", 0.16), mix("d", "h", 0.18)]
    moss = [mix(key, "b", 0.5) for key in "hij"]
    return {
        "stone": _stone(),
        "deepstone": _deepstone(),
        "soil": _quiet(SOIL, mix("n", "o", 0.3), mix("o", "p", 0.3), mix("p", "q", 0.3)),
        "sand": _quiet(SAND, mix("r", "s", 0.2), "s", mix("s", "t", 0.7)),
        "sandstone": _quiet(SANDSTONE, mix("q", "L", 0.12), mix("r", "q", 0.3), mix("r", "s")),
        "snow": _quiet(SNOW, "E", mix("F", "W", 0.25), "W"),
        "ice": _quiet(ICE, mix("C", "D", 0.4), mix("D", "Z", 0.15), mix("E", "F")),
        "planks": PLANKS.recolored("abcdm", planks),
        "brick": BRICK.recolored("abcdhij", [*brick, *moss]),
        "copper_ore": copper(_stone()),
        "iron_ore": iron(_stone()),
        "gold_ore": gold(_stone()),
        "crystal_ore": crystal(_deepstone()),
        "grass_fringe": GRASS,
    }
