"""Creatures of the forest, the stone caves and the desert."""

from beasts_rig import Pose, edged, layers, leg, line, looped, posed
from canvas import Canvas, ellipse, grid, grids, shade

SHAMBLER_HEAD, SHAMBLER_BODY = grids("""
    r.......r. .TUT.....
    qr.....rq. STWTS....
    .qq.jj.q.. ..sjj....
    ..jkkjjj.. .ijkjji..
    .ijjjijjji hijjiiih.
    hiijiihiih hiijihhpo
    hihKKKhKKh hhiihpqpo
    hhqKOPKOPK ghihgpqpo
    ghrKNOKNOK ghhgopqno
    .hqrKKrKKq .ghgoqpon
    .gpqrrrrrq .g.hopqo.
    ..pqKtKtK. ..ghhihh.
    ..opKKKKq. ..ghihhg.
    ...opqpp.. ..g..g...
""")
SHAMBLER_ARM, SHAMBLER_ARM_UP = grids("""
    ijj...... ......r.r
    hiqrrrrr. ijj..rrr.
    .hpphpqqr hiqrrqp..
    ....h.p.r .hpph....
    ....g.... ....g....
""")

BEETLE_SHELL, BEETLE_HEAD = grids("""
    ...MNNNNM... ......t
    .MNOPPONNML. .....ts
    .NOONNNNMMLL .vv..s.
    MNNNRMMMRMLL vwwvrs.
    MMRMMMRMLLLR vvWKvv.
    LMMLLLLLLRRR VvWKvV.
    .RLLLRRRRRR. .VVVV..
""")

SCARAB_SHELL, SCARAB_OPEN = grids("""
    ....YYZZYY... .YZZZY.......
    ..YZZWWZZYYN. OYZWWZZY.....
    .YZZZZZYYYYO. NYYZZZZYY....
    .YZYYYYYYYXO. .OXYYYYYYY...
    YYYYXXXXXXXN. .NOXXXYYYYY..
    XXXXYYYYYXXN. ..NOOXXXXYYN.
    XYYYXXXXXAAM. ....NOOXXXXO.
    NXXXXAAAAANM. ......NNONNM.
    .NOOOONNNNM.. .............
""")
SCARAB_HEAD, SCARAB_HEAD_LOW = grids("""
    ......P.P ..........
    ......OON ..........
    .......ON ..........
    .YZ....ON ..........
    YZWY..OON .YZ.......
    YYZYXOON. YZWY.....P
    XYYXYYNM. YYZYX...PO
    XXXAYWKX. XYYKKYOOON
    AXXAXWKX. XXAUTKNNM.
    .AA.AXXA. AXATTXA...
    ......... .A.AAA....
""")
SCARAB_BELLY = grid("..MNONMNONM. .LMNMLMNMLML LMLMLLLMLLLL .LLLLLLLLLL.")
DUST = grids("""
    t... ..t.
    ..st ts..
    .ts. s..t
""")

CACTUS_ARM = grid(".t.. ji.. ji.. jiii .hhh")
BLOOM, BLOOM_OPEN = grids("""
    ........ J..JJ..J
    ..J..J.. IJ.OP.JI
    .IJOOJI. .IJOOJI.
    ..HIIH.. ..HIIH..
""")
CACTUS_FACE, CACTUS_FACE_FULL = grids("""
    KK...KK KK...KK..
    WKK.KKW WKK.KKW..
    WWK.WK. WTK.WTK..
    ....... .........
    ...KKK. UU..KKK..
    ...KRK. TT.KRPPPW
    ....K.. ....KKK..
""")


def _shambler(pose: Pose) -> Canvas:
    out = Canvas(16, 30)
    arm = SHAMBLER_ARM_UP if pose.clip in ("jump", "fall") else SHAMBLER_ARM
    sway = pose.beat // 2
    leg(out, (7, 21), pose.far, "no", grid("noo. nooo"))
    leg(out, (5, 21), pose.near, "pq", grid("hij. pqqr"))
    out.stamp(SHAMBLER_BODY, 1, 8 + pose.bob).stamp(SHAMBLER_HEAD, 5, 1 + pose.bob)
    return out.stamp(*edged(arm, 5 + sway, 16 + pose.bob, "m")).outlined()


def _six_legs(out: Canvas, pose: Pose, hips: tuple[int, ...], top: int, paint: str) -> None:
    """Neighbouring legs step in turn, and all splay out in the air."""
    ground = out.height - 2
    for index, x in enumerate(hips):
        step = pose.far if index % 2 else pose.near
        reach, lift = round(step.foot / 2), step.lift // 2
        if pose.clip in ("jump", "fall"):
            reach, lift = (-2, 0) if pose.clip == "jump" else (2 * index - 2, 1)
        line(out, [(x, top), (x + reach, ground - lift), (x + reach + 1, ground - lift)], paint)


def _beetle(pose: Pose) -> Canvas:
    out = Canvas(20, 12)
    _six_legs(out, pose, (4, 8, 12), 7, "w")
    return out.stamp(BEETLE_HEAD, 12, 1 + pose.bob).stamp(BEETLE_SHELL, 1, 1).outlined()


def _scarab(pose: Pose) -> Canvas:
    out = Canvas(24, 16)
    _six_legs(out, pose, (5, 10, 15), 11, "N")
    out.stamp(SCARAB_BELLY, 3, 8)
    if pose.clip == "windup":
        out.stamp(SCARAB_OPEN, 2 - pose.beat, 1 + pose.beat)
        out.stamp(SCARAB_HEAD_LOW, 13 - pose.beat, 3)
        return out.outlined().stamp(DUST[pose.beat], 0, 12)
    return out.stamp(SCARAB_SHELL, 2, 3).stamp(SCARAB_HEAD, 14, 2 + pose.bob).outlined()


def _spitter(beat: int, windup: bool) -> Canvas:
    """It swells and its flower opens before it spits."""
    sink = (0, 0, 1, 1)[beat] + 2 * windup
    radius = 5.8 + 0.7 * beat if windup else 4.4
    body = Canvas(16, 22)
    for centre in range(9 + sink, 17 if windup else 20):
        for x, y, u, _ in ellipse(8, centre, radius, 5):
            if y < 21:
                body.put(x, y, shade("ghijk", 0.6 - 0.3 * u - 0.2 * (x % 3 == 0)))
    for x, y in ((5, 8), (5, 17), (8, 19), (11, 18)):
        body.put(x, min(20, y + sink), "t")
    out = layers(
        16,
        22,
        (CACTUS_ARM, 1, 9 + (0, 1, 1, 0)[beat] - 4 * windup),
        (CACTUS_ARM.mirrored(), 11, 12 + sink // 2 - 7 * windup),
        (body, 0, 0),
        (BLOOM_OPEN if windup else BLOOM, 4, 1 + sink),
        (CACTUS_FACE_FULL if windup else CACTUS_FACE, 5 + windup, 8 + sink),
    )
    out = out.outlined()
    if windup:
        for x, y in ((0, 12), (1, 19), (14, 19), (1, 3), (14, 3)):
            out.put(x, y - beat, "P")
    return out


def draw() -> dict[str, Canvas]:
    return {
        "creatures/shambler": posed(_shambler),
        "creatures/beetle": posed(_beetle),
        "creatures/scarab": posed(_scarab, attacks=True),
        "creatures/spitter": looped(_spitter),
    }
