"""Things found underground, and the cracks that mining leaves."""

from canvas import Canvas, grid, grids, standing, strip
from palette import translucent

TORCH = grid("""
    .KdcbaK.
    ..mqom..
    ..mrpm..
    ..mqom..
    ..mqom..
    ..mpnm..
    ...mm...
""")

FLAMES = grids("""
    ........ ....N... .....M.. ..M.....
    ...M.... ........ ........ ....M...
    ...MM... ....M... ..M..... ....M...
    ..MNM... ...MNM.. ..MM.... ...MNM..
    ..MONM.. ..MNOM.. ..MNM.M. .M.NOM..
    .MNOONM. .MNOONM. .MNONNM. .MNOONM.
    .MOPPOM. .MOPWOM. .MOPOOM. .MOOPOM.
    .MOWPNM. .MNPPOM. .MOWPOM. .MOPWOM.
    ..NPPN.. ..NPPN.. ..NPPN.. ..NPPN..
""")

CHEST = grid("""
    ..KKKKKKKKKKKK..
    .KPOrrrsrrrrONK.
    KPONqqqqqppqONMK
    KONMqppqqqqpNNMK
    KONMppppopppNMLK
    KNNMooKKKKooNMLK
    KOOOOKPOONKNNNMK
    KKKKKKOKKMKKKKKK
    KNMLnKONKMKnMMLK
    KONMqKNMMLKpNMLK
    KONMppKKKKooNMLK
    KONMooooonnnNMLK
    KPONNNNNNMMMNMLK
    KKKKKKKKKKKKKKKK
""")

HEARTSTONE = grid("""
    ..............U.
    ...RRR....RRRUWU
    ..RUWUR..RUUTRU.
    .RUWWUURRUUTTSR.
    .RUWUUUUTTTTSSR.
    .RUUUTUPPUTSSSR.
    .RTTTUPWWPUSRSR.
    .RTTTTUPPUTSSSR.
    ..RTTSTUUTSSSR..
    .U.RTSTTTSSTR...
    UWU.RSTTSSTR....
    .U.N.RSTSTR.M...
    ...ON.RTSR.NM...
    ...KONNRRNNMK...
    ..KdeddddcccbK..
    ..KcbbbbbaaaaK..
""")

# Each digit is the first stage at which that pixel is cracked.
CRACKS = """
    ...4.......4....
    ...4......4.....
    ....3.....3...4.
    4...33...3...4..
    .44..2...233.4..
    ...3.22.2...3...
    ......1.1.......
    .......1......44
    ...222.111.233..
    .33...1...2...4.
    4..3..1...2.....
    ...4..2....3....
    ..4..2.33..33...
    .....3...4...4..
    ....3....4....4.
    ....4.....4.....
"""


def _cracks(stage: int) -> Canvas:
    out = Canvas(16, 16)
    open_pixels = [
        (x, y)
        for y, row in enumerate(CRACKS.split())
        for x, key in enumerate(row)
        if key != "." and int(key) <= stage
    ]
    # A faint lit lip keeps the cracks visible on deepstone.
    for x, y in open_pixels:
        out.put(x, y + 1, translucent("P", 50))
    for x, y in open_pixels:
        out.put(x, y, translucent("K", 225))
    return out


def draw() -> dict[str, Canvas]:
    return {
        "torch": strip([standing(TORCH).stamp(flame, 4, 0) for flame in FLAMES]),
        "chest": standing(CHEST),
        "heartstone": HEARTSTONE,
        "cracks": strip([_cracks(stage) for stage in range(1, 5)]),
    }
