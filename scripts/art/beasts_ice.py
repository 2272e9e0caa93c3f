"""Creatures of the ice caves."""

from beasts_rig import Pose, ball, layers, line, looped, posed
from canvas import Canvas, Point, grid, grids

WOLF_BODY = grid("""
    .........Z..Z.....
    ......Z..ZY.ZYW...
    ...Z..ZYWWWWWWWW..
    .FWWWWWWWFWWWWWWF.
    FWWFFFFFFFEFWWWWWF
    EFFFEEEEEEDEFWWFWF
    DEFFEDDDDEEDEFEFE.
    .DEEDC..CDDDDEDE..
    ..DD......CDD.D...
""")
WOLF_HEAD, WOLF_SNARL = grids("""
    .W..E...... ...........
    .WF.ED..... WW.EE......
    .WCWWW..... .WCWWW.....
    FWWWKKW.... FWWKKWWWWFK
    WWWWNOKWWFK WWWWTTKFFEE
    EFWWWFFFFEE EFWWFSWRWRW
    .EFFEKWKWK. .EFFSR.....
    ..DEEEEED.. ..DEFSSWSW.
    ........... ....DEEEED.
""")
TAIL_LOW, TAIL_LEVEL, TAIL_HIGH = grids("""
    ...... ...... .ZZ...
    ...... ...... ZWW...
    ...... Z..... WWF...
    ...WWW ZWWWW. EWFF..
    .WWWFE .EFFWW .EFWW.
    ZWFED. ..DDEE ..DEFE
    ZED... ...... ......
    Z..... ...... ......
""")

# The knee and the paw, each as (ahead of the hip, above the ground).
Paw = tuple[Point, Point]
PLANTED: Paw = ((0, 2), (0, 0))
HOCK: Paw = ((-2, 2), (-1, 0))
REACH: Paw = ((3, 4), (5, 2))
LAND: Paw = ((1, 2), (3, 0))
PUSH: Paw = ((-2, 2), (-4, 0))
TRAIL: Paw = ((-3, 4), (-6, 3))
TUCK: Paw = ((0, 3), (-3, 1))
GATHER: Paw = ((1, 3), (3, 1))
GALLOP = ((TRAIL, REACH), (TUCK, LAND), (GATHER, TUCK), (PUSH, GATHER))

WISP_FLAMES = grids("""
    ...Z...... .....Z.... .......Z.. ....Z.....
    ...ZZ..Z.. .Z..ZZ.... ...Z..ZZ.. ....ZZ...Z
    Z.ZWZ.ZZ.. .ZZ.ZWZ.Z. ..ZZ.ZWZ.. .Z.ZWZ..ZZ
    ZZZWWZZWZ. .ZWZWWZZZ. Z.ZWZWWZ.Z .ZZZWWZZWZ
    ZWWWWWWWZ. ZZWWWWWWZ. ZZWWWWWWZZ ZZWWWWWWWZ
""")
WISP_FACE, WISP_GLARE = grids("""
    A....A KK...K
    AA..AA KIK.KI
    AB..AB .KK.KK
    ...... ..KKK.
    ...A.. ..KHK.
""")
WISP_TAIL = grid("CDEDDC .CDDC. ..CD..")
SPLINTER = grid("W Z")
STAR = grids("""
    .......W...... .Z.....W.....Z
    ..W....W....W. ..W...ZWZ...W.
    ..ZW..ZWZ..WZ. ...W..ZWZ..W..
    ...ZW.....WZ.. ...ZW.....WZ..
    .............. ..............
    .............. ..............
    ..Z.........Z. ..Z.........Z.
    WWW.........WW WWW.........WW
    ..Z.........Z. ..Z.........Z.
    .............. ..............
    ...ZW.....WZ.. ...ZW.....WZ..
    ..ZW..ZWZ..WZ. ...W..ZWZ..W..
    ..W....W....W. ..W...ZWZ...W.
    .......W...... .Z.....W.....Z
""")


def _paw(out: Canvas, hip: Point, paw: Paw, paints: str) -> None:
    knee, foot = ((hip[0] + ahead, 16 - above) for ahead, above in paw)
    line(out, [hip, knee, foot], paints)
    out.put(foot[0] + 2, foot[1], paints[1])


def _wolf(pose: Pose) -> Canvas:
    near = far = (HOCK, PLANTED)
    tail, head, sink, nod = TAIL_LOW, WOLF_HEAD, 0, pose.bob
    if pose.clip == "walk":
        near, far = GALLOP[pose.beat], GALLOP[pose.beat - 1]
        tail, sink, nod = TAIL_LEVEL, (-1, 0, 0, -1)[pose.beat], (0, 2, 2, 1)[pose.beat]
    elif pose.clip == "jump":
        near, far, head, sink = (PUSH, REACH), (TRAIL, REACH), WOLF_SNARL, -1
    elif pose.clip == "fall":
        near, far = (TRAIL, LAND), (TUCK, LAND)
        tail, head, sink, nod = TAIL_HIGH, WOLF_SNARL, -1, 2
    elif pose.clip == "windup":
        near = far = (HOCK, ((0, 0), (2, 0)))
        tail, head, sink, nod = TAIL_HIGH, WOLF_SNARL, 2, 6 + pose.beat
    out = Canvas(30, 18)
    _paw(out, (9, 11 + sink), far[0], "BC")
    _paw(out, (20, 11 + sink), far[1], "BC")
    _paw(out, (7, 11 + sink), near[0], "EF")
    _paw(out, (17, 11 + sink), near[1], "EF")
    out.stamp(tail, 1, 3 + sink + (pose.clip != "walk") * (pose.beat == 1))
    out.stamp(WOLF_BODY, 5, 4 + sink)
    # A blue line parts the white head from the white ruff.
    for at, paint in layers(30, 18, (head, 18, 1 + nod)).outlined("C").pixels.items():
        if out.has(*at):
            out.put(*at, paint)
    return out.stamp(head, 18, 1 + nod).outlined()


def _wisp(beat: int, windup: bool) -> Canvas:
    if windup:
        star = ball(layers(16, 16, (STAR[beat], 1, 1)), (8.5, 8.5), 4.8, 4.6, "wJWW")
        return star.stamp(WISP_GLARE, 6, 6).outlined()
    bob = (0, 0, 1, 1)[beat]
    out = layers(16, 16, (WISP_FLAMES[beat], 3, 1 + bob), (WISP_TAIL, 4 + beat % 2, 11 + bob))
    ball(out, (8, 8 + bob), 5.2, 4.4, "DZFWW").stamp(WISP_FACE, 6, 6 + bob)
    return out.outlined().stamp(SPLINTER, 1, 14 - beat).stamp(SPLINTER, 14, 11 + beat)


def draw() -> dict[str, Canvas]:
    return {
        "creatures/frost_wolf": posed(_wolf, attacks=True),
        "creatures/ice_wisp": looped(_wisp),
    }
