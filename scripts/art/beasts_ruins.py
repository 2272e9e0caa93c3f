"""The guards of the ruins."""

from beasts_rig import Pose, edged, leg, line, posed
from canvas import Canvas, grid, grids

SKULL, HOODED_SKULL = grids("""
    .......... ...vvww...
    ..ePWWPe.. .Vvwwwvv..
    .ePWWWPPP. VvwvVVVVv.
    .ePPPPPPP. VvvVePPPPv
    .dePKKPKK. VvVeKKPKK.
    .dePKTPKT. VvVeKZPKZ.
    .cdePPKPP. .VvdPPKPP.
    ...dPPPPe. .VvVdPPPe.
    ...dKPKP.. VvvVKPKP..
    ...cdeee.. .VvvVdee..
""")
RIBS, CLOAK = grids("""
    ...de... .Vvwwvv.
    .ePPPPe. VvvvvON.
    .dKeKKK. VvvVKKK.
    .dePPPe. VvVePPe.
    .dKeKKK. VvVeKKK.
    ..dePe.. VvVePe..
    ...d.... VvVd....
    .RSTONS. VVnpONp.
    .RSTTSR. V.VvvvV.
    .R.ST... ...Vv...
""")
SWORD = grid("..W. .eW. .dW. .de. .dW. .dW. .Me. .dW. .dW. .ce. NOON .PP. .ee. .N..")
QUIVER = grid("T.T WT. po. qp. qp. po.")

SENTINEL_HEAD = grid("""
    ..YZZY.....
    .XYYYYY....
    .7899998...
    7899999998.
    7898888889.
    7785KKKKKK.
    678KYZWKZW.
    6785KKKKKK.
    .678888887.
    .667575756.
""")
SENTINEL_CHEST = grid("""
    ...78899999998....
    .778999888888998..
    67889888888888887.
    67888888866688887.
    6778888865Y568887.
    667788865YZY56876.
    56777886YZWZY6776.
    .56777765YZY56776.
    .566777765Y56776..
    ..5667777666766...
    ...55666666665....
    ...6NOOOYZOONN....
    ...567RSTTS76.....
    ......RSTSR.......
    .......SSR........
""")
SENTINEL_ARM, SENTINEL_ARM_BACK = grids("""
    ..89998.. ..89998....
    .8999998. .8999998...
    789888887 789888887..
    7886Y6887 7886Y6887..
    677777776 677777776..
    .XYYYYYX. .XYYYYYX...
    ..5666... .5666..899.
    ..6787... .67899Y9998
    ..6787... .67888Y8668
    .XYZYYX.. .56777X8887
    .789998.. ..5666X7557
    78998887. .......666.
    78888887. ...........
    67868686. ...........
    .656565.. ...........
""")
SENTINEL_FOOT = grid("78887.. 677776. 7899998 6777777")


def _bone_legs(out: Canvas, pose: Pose) -> None:
    leg(out, (7, 20), pose.far, "d", grid("cdd"))
    leg(out, (4, 20), pose.near, "P", grid("ePP"))
    out.put(4 + pose.near.knee, (48 - pose.near.lift) // 2, "d")


def _skeleton(pose: Pose) -> Canvas:
    out = Canvas(16, 30)
    _bone_legs(out, pose)
    grip = 17 + pose.bob - (4 if pose.clip in ("jump", "fall") else pose.beat // 2)
    line(out, [(8, 13 + pose.bob), (10, grip + 1), (12, grip)], "e")
    line(out, [(3, 13 + pose.bob), (1, 16 + pose.bob), (1 + pose.beat % 2, 19)], "e")
    out.stamp(RIBS, 2, 12 + pose.bob).stamp(SKULL, 1, 2 + pose.bob)
    return out.stamp(SWORD, 11, grip - 11).outlined()


def _archer(pose: Pose) -> Canvas:
    out = Canvas(18, 30)
    drawn = pose.clip == "windup"
    y = 13 if drawn else 18 + pose.bob
    _bone_legs(out, pose)
    out.stamp(QUIVER, 1, 10 + pose.bob).stamp(CLOAK, 2, 12 + pose.bob)
    out.stamp(HOODED_SKULL, 2 - drawn, 2 + pose.bob)
    line(out, [(9, 14 + pose.bob), (11, y), (14, y)], "e")
    tip, reach = (11, 10) if drawn else (12, 7)
    bow = [(tip, y - reach), (14, y - 4), (15, y - 1), (15, y + 1), (14, y + 4), (tip, y + reach)]
    line(out, bow, "ON" if drawn else "Nq")
    out = out.outlined()
    # The string is added after the outline, to stay one pixel thin.
    string = [(tip, y - reach + 1), (6 if drawn else tip, y), (tip, y + reach - 1)]
    line(out, string, "e" if drawn else "c")
    if drawn:
        arrow = grid(".........Z.. TTPPPPPPPWWZ .........Z..")
        out.stamp(arrow.recolored("Z", "W") if pose.beat else arrow, 6, y - 1)
    return out


def _dimmed(part: Canvas) -> Canvas:
    return part.recolored("6789YZ", "5678XY")


def _sentinel(pose: Pose) -> Canvas:
    """Its lights turn red and it drops its head before it charges."""
    out = Canvas(26, 34)
    charging = pose.clip == "windup"
    sink = 4 if charging else pose.bob
    swing = round(pose.near.foot / 2)
    out.stamp(_dimmed(SENTINEL_ARM), 15 + swing, 10 + sink)
    leg(out, (14, 23), pose.far, "5667", _dimmed(SENTINEL_FOOT))
    near = Canvas(26, 34)
    leg(near, (7, 23), pose.near, "6788", SENTINEL_FOOT)
    out = out.outlined().stamp(near.outlined()).stamp(*edged(SENTINEL_CHEST, 4, 10 + sink))
    if charging:
        out.stamp(*edged(SENTINEL_HEAD, 15 - pose.beat, 9))
        out.stamp(*edged(SENTINEL_ARM_BACK, 2 - pose.beat, 10))
        return out.recolored("XYZ", "TUW" if pose.beat else "STT")
    out.stamp(*edged(SENTINEL_HEAD, 10, 1 + sink))
    raised = 3 * (pose.clip == "fall")
    return out.stamp(*edged(SENTINEL_ARM, 2 - swing, 9 + sink - raised))


def draw() -> dict[str, Canvas]:
    return {
        "creatures/skeleton": posed(_skeleton),
        "creatures/bone_archer": posed(_archer, attacks=True),
        "creatures/sentinel": posed(_sentinel, attacks=True),
    }
