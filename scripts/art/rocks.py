"""The seamless ground of the underground regions, and the fringes that grow on it."""

from collections.abc import Sequence

from canvas import Canvas, Point, grid, grids
from palette import BASALT, LIMESTONE, MUD, Paint, color, mix, tones

# Drawn in the stone ramp (a darkest, c the ground colour) and recoloured per material.
BEDS, CLODS, ASHLAR = grids("""
    ccccddddcccccbbc cccbbccccddcccbc ddeeddddcbaddddc
    cddccccccbccbaab cddccbbcdeddccbc dcccccccbbadcccc
    bccccbcccdcbddda deddccabcddccbac cccccbcccbadccdc
    abbbcdcccccdcccd cddccbaccccbbacc ccdccdcccbaccccc
    ddaabbbccccccccc bcccbacccbbaaccc cccccccccbadcbcc
    cceddaabbbccbccc abbaacddccccccdd cbcccccbbbbcbbcc
    cccccdeddabbbbbc ccccbdeddcccbcdc bbbbbbbbaaabbbbb
    ccbccccccddeddab dcccbcddccbccbcc aaabaaaaaddaaaba
    ccdccccccccccddd ccccabcccbaccbbc dcbaddeedddddcdd
    ccccccdddcccbccc cbbbcabbaacddcab ccbadccccccccccc
    bbcccccccccbacbb baccccccccdeddca ccbadcccbcccdccc
    aabbbccccccdcbaa cccddcccbccddccc bcbacccccccccccb
    dedaabbbbbbbbadd ccdeddccbbcccbcc ccbbcdcccccbcccd
    cccdddeddaabddcc bccddccbacbbbacc ccbadcccccccccbc
    cccccccccdddcccc abccccbaccccaccb bbbabbbcbbbbbbbb
    cbcccccbcccccccc caabbaaccccccccb aaaaaabbaaaabaaa
""")

BRICKS = grid("""
    deeddddadeedddca
    dccccdbadccccbba
    dcbcccbadccdccba
    cbbbbbbacbbbbbba
    aaaaaaaaaaaaaaaa
    ddcadeedddcaddde
    ccbadccccbbadccc
    cbbadcdcccbadcbc
    bbbacbbbbbbacbbb
    aaaaaaaaaaaaaaaa
    deddddddddddcade
    ccccccbcccccbadc
    ccdccccccdccbadc
    cbcccbcccccbbadc
    bbbbbbbbbbbbbacb
    aaaaaaaaaaaaaaaa
""")

# The spring is laid over limestone, and the cracks over brick.
SPRING, CRACKS = grids("""
    hijjihhijjjihiji ......K9........
    ghiihgghiihhghih ......KK9.....K.
    .ghg...ghhg..ghg .K.....K9...KK9.
    ..g.....gg....g. .9KK..KK9..K99..
    ........g....... ..99KKKKKKK9....
    .....eeeeee..... ....9KKK999.....
    ...eefffffdd.... .....KK9K.......
    ..efff11ffffd... ....KK9.KK......
    .hdf1KKKKK1ffh.. ...KK9..9KKK....
    hif1KKKKKKK1fih. KKK99....9KKKK..
    ghf1KKKKKKKK1hg. 99K9......K999KK
    .gf1KKKKKKKK1fg. ..K9.....KK9..99
    ..f1KAKKKKAK1f.. ..KK9....K9.....
    .gfABBAABABBAfh. ...K9...KK9.....
    .hfBCDCBCCDCBfg. ...K9...K9......
    .gfCDFDCDDFDCf.. ..K9....K9......
""")

MOSS, FUNGUS, EMBERS = grids("""
    jjijjjiijjkjjiij ZZWZZZYZZZWZZYZZ NOONMMNOPONMNNMN
    iihiiihhiijiihhi YZZYYZYYZYZZYYZY MNMLLLMNNMLLMMLL
    hhghhihghhihhghh YYYXYYXYYXYYYXYY LMLRRRLMLLRRLLRR
    ghfgghgfghhgfghg XYXAXYXXXAXYXAXX RLR..RRLR..RRLR.
    fg..fgf..ghf.fgf AXA.AXA.A.AYA.AX .R.....R.....R..
    .f...f....g...f. .Y...A.....X...A ................
""")

PEBBLES = [(1, 1), (6, 0), (11, 2), (4, 5), (9, 6), (14, 6), (1, 10), (7, 11), (12, 11), (3, 14)]
COLUMNS = [(2, 2), (7, 7), (12, 3), (14, 12)]
PLATES = [(3, 3), (11, 5), (5, 11), (14, 13)]
FACETS = [(2, 2), (9, 1), (13, 7), (6, 7), (1, 11), (9, 13)]

Cell = tuple[int, int, int]


def _cell(seeds: Sequence[Point], x: int, y: int, tall: float, skew: float) -> Cell:
    """The nearest seed, and which tile's copy of it, so that a cell can border on itself."""

    def distance(cell: Cell) -> float:
        index, across, down = cell
        dx, dy = x - seeds[index][0] - 16 * across, y - seeds[index][1] - 16 * down
        return (dx + skew * dy + 0.2) ** 2 + (dy / tall + 0.1) ** 2

    around = (-1, 0, 1)
    return min(((i, a, d) for i in range(len(seeds)) for a in around for d in around), key=distance)


def cobbles(seeds: Sequence[Point], tall: float = 1, skew: float = 0) -> Canvas:
    """Stones in the stone ramp, lit from the upper left, with 'a' in the joints."""
    cells = {(x, y): _cell(seeds, x, y, tall, skew) for x in range(17) for y in range(17)}
    out = Canvas(16, 16, wrap="xy")
    joints = {
        (x, y) for x, y in out.points() if not cells[x, y] == cells[x + 1, y] == cells[x, y + 1]
    }
    for x, y in out.points():
        up, left, down, right = (
            ((x + dx) % 16, (y + dy) % 16) in joints
            for dx, dy in ((0, -1), (-1, 0), (0, 1), (1, 0))
        )
        light = 2 + (up or left) + (up and left and cells[x, y][0] % 2 == 0) - (down or right)
        out.put(x, y, "a" if (x, y) in joints else "abcde"[light])
    return out


def _glassy(ramp: Sequence[Paint], skew: float) -> Canvas:
    """Flat facets, some of which catch the light along one edge."""
    out = Canvas(16, 16)
    for x, y in out.points():
        here, left, right = (_cell(FACETS, x + dx, y, 1.7, skew) for dx in (0, -1, 1))
        tone = (2, 1, 2, 1, 2, 1)[here[0]]
        if here != left:
            tone += 1 + (tone == 2 and abs(y - FACETS[here[0]][1]) < 2)
        elif here != right:
            tone -= 1
        out.put(x, y, ramp[tone])
    return out


def _magma() -> Canvas:
    crust: list[Paint] = ["M", mix(BASALT[1], "S", 0.4), BASALT[1], BASALT[2], BASALT[3]]
    out = cobbles(PLATES)
    joints = {at for at, paint in out.pixels.items() if paint == color("a")}
    out = out.recolored("abcde", crust)
    for x, y in joints:
        # A crack is hottest where it meets others.
        heat = sum(((x + i) % 16, (y + j) % 16) in joints for i in (-1, 0, 1) for j in (-1, 0, 1))
        out.put(x, y, "O" if heat > 4 else "M" if heat > 3 else mix("L", "T", 0.4))
    return out


def draw() -> dict[str, Canvas]:
    brick = BRICKS.recolored("abcde", [mix("5", "6", 0.6), "7", mix("7", "8", 0.6), "8", "9"])
    worn = tones("7c5c3c 98764a a88754 b99960 d2b478")
    limestone = BEDS.recolored("abcde", LIMESTONE)
    mouth = SPRING.recolored("de", LIMESTONE[3:])
    return {
        "gravel": cobbles(PEBBLES, 0.85).recolored(
            "abcde", tones("57505c 756d74 8c8486 a59d98 c4bcb0")
        ),
        "mud": CLODS.recolored("abcde", MUD),
        "limestone": limestone,
        "ruin_stone": ASHLAR.recolored("abcde", worn),
        "ruin_brick": brick,
        "basalt": cobbles(COLUMNS, 1.5).recolored("abcde", BASALT),
        "magma_rock": _magma(),
        "obsidian": _glassy(tones("150f24 241a3d 352658 58418c a98fdc"), 0.6),
        "packed_ice": _glassy(tones("3c78c4 4888d2 5498dd 7ab8ee c4e6fa"), -0.5),
        "moss_fringe": MOSS.recolored("hij", [mix(key, "X", 0.15) for key in "hij"]),
        "fungus_fringe": FUNGUS,
        "ember_fringe": EMBERS,
        "spring": Canvas(16, 16).stamp(limestone).stamp(mouth),
        "cracked_brick": Canvas(16, 16).stamp(brick).stamp(CRACKS.recolored("K", [mix("K", "5")])),
    }
