"""The miner: one head and torso, posed with separately drawn limbs."""

from canvas import Canvas, grid, grids, strip

HEAD, HEAD_BACK = grids("""
    ....NOOON.... ....NOON....
    ..NNOPPOON... ..NOOPONNN..
    .NNOPPOOONdP. .NOPPOONNNM.
    .NNOOOOONNcWP .NOOOOONNMM.
    .MNNNNNNNNbPO .bbbbcdbaaa.
    LMMMMMMMNNNN. MNNNNMMMMMML
    .nooonoxxox.. .nooonoonnn.
    .nopoyyKyyKy. xopopoooonnx
    .noyxyyKyyKy. xoopooonoonx
    ..nxxyUyyyyy. ..nooonoon..
    ...nxyyyxxy.. ...nxnnxn...
""")

TORSO, TORSO_BACK = grids("""
    STTUUTTS .STUTTTSS.
    XSSTTTSS YYdeddcbXX
    XYYYYSTX YdeMdcMcbX
    XYYYYSYX YdeNdcNcbX
    XXYYYYYX XcdccbcbaX
    XXYYYYXX .cdccbcba.
    nnnnnONn .nbanna.n.
    AABBBBBA .ABBBBBAA.
""")

PACK = grid("""
    .ed.
    edcb
    NOMM
    edcb
    dcbb
    dcba
    .aa.
""")

FLAME = grid("""
    OWPO
    NPPN
    MOON
    .ONM
    .NM.
    .M..
""")

SCARF_STILL, SCARF_LOW, SCARF_HIGH = grids("""
    .... .... TT..
    ...T ..TT .TTT
    .... TTS. ...S
""")

# One leg through a stride: heel strike, support, push off, kick back, pass, reach.
STRIDE = grids("""
    .....BBB..... .....BBB..... .....BBB..... .....BBB..... .....BBB..... .....BBBB....
    ......BBC.... .....BBC..... ....BBBC..... ....BBBC..... .....BBBC.... ......BBBC...
    ......BBBC... .....BBC..... ....BBC...... ...BBBC...... .....BBBC.... .......BBBC..
    .......BBC... .....BBC..... ...BBC....... .pqBBC....... ...pqrBC..... ........qrr..
    ........qrr.. .....qrr..... ..qrr........ opprB........ ...oppr...... ........oppq.
    ........oppqq .....oppq.... ..opp........ opp.......... ...oop....... ........ooopp
    .........ooo. .....ooopp... ...oopp...... .oo.......... ............. .............
""")
STRIDE_BOB = (1, 0, 0, 1, 0, 0)

LEG_TUCKED, LEG_DANGLING = grids("""
    .....BBBBC... .....BBB.....
    ......BBBBC.. .....BBC.....
    ........BBC.. ....BBBC.....
    .......qrr... ....BBC......
    .......oppq.. ...qrr.......
    ........oop.. ...opp.......
    ............. ....op.......
""")

ARM_BACK, ARM_TRAIL, ARM_DOWN, ARM_LEAD, ARM_FORWARD, ARM_OUT = grids("""
    ....ZYX.... ....ZYX.... ....ZYX.... ....ZYX.... ....ZYX.... ....ZYX....
    ...ZYYA.... ...AZYA.... ...AZYA.... ...AZYYA... ...AZYYA... .yyZYYA....
    ..ZYYA..... ...ZYYA.... ...AZYA.... ....AZYA... ....AZYYyy. .xyYYA.....
    ..yyA...... ...ZYA..... ...AYYA.... ....AYYy... .....AAAxy. ...AA......
    ..xy....... ...yyA..... ...Ayy..... .....Axy... ........... ...........
    ........... ...xy...... ....xy..... ........... ........... ...........
""")
ARM_RAISED = grid("..........yy ......YYYYyy ......YYYY..")
ARM_REACHING = grid("....ZZZZZZZyy ...AZYYYYYYxy ....AAAAAA...")
SWING = (ARM_BACK, ARM_TRAIL, ARM_LEAD, ARM_FORWARD, ARM_LEAD, ARM_TRAIL)

CLIMB_ARM_HIGH, CLIMB_ARM_LOW, CLIMB_LEG_LONG, CLIMB_LEG_BENT = grids("""
    yy.. .... .BBA BBBA
    xy.. .... .CBA CBA.
    YX.. .... .CBA rqq.
    ZY.. .... .CBA ppo.
    ZY.. yy.. .rqq ooo.
    ZYX. xy.. .ppo ....
    .YYX ZYYX .ooo ....
    ..YX .YYX .... ....
""")


def _far(limb: Canvas) -> Canvas:
    """Limbs on the far side are a step darker, so the two can be told apart."""
    return limb.recolored("BCopqrZYy", "AAnnopXXx")


def _side(
    legs: tuple[Canvas, Canvas],
    arms: tuple[Canvas, Canvas],
    scarf: Canvas,
    bob: int = 0,
    spread: int = 1,
) -> Canvas:
    """Limbs are given as (near, far)."""
    out = Canvas(24, 32)
    out.stamp(_far(arms[1]), 8, 18 + bob)
    out.stamp(_far(legs[1]), 5 + spread, 24).stamp(legs[0], 6 - spread, 24)
    out.stamp(PACK, 5, 17 + bob).stamp(scarf, 4, 14 + bob)
    out.stamp(TORSO, 8, 16 + bob).stamp(HEAD, 5, 5 + bob).stamp(arms[0], 6, 18 + bob)
    return out.outlined()


def _climb(left_high: bool) -> Canvas:
    out = Canvas(24, 32)
    arms = (CLIMB_ARM_HIGH, CLIMB_ARM_LOW)[:: 1 if left_high else -1]
    legs = (CLIMB_LEG_LONG, CLIMB_LEG_BENT)[:: 1 if left_high else -1]
    out.stamp(legs[0], 7, 24).stamp(legs[1].mirrored(), 13, 24)
    out.stamp(arms[0], 4, 11).stamp(arms[1].mirrored(), 16, 11)
    return out.stamp(TORSO_BACK, 7, 16).stamp(HEAD_BACK, 6, 5).outlined()


def stand() -> Canvas:
    return _side((STRIDE[1], STRIDE[1]), (ARM_DOWN, ARM_TRAIL), SCARF_STILL, spread=2)


def _swim() -> dict[str, Canvas]:
    """One picture a frame, since mods that replace hero.png rely on its twelve columns."""
    arms = (ARM_REACHING, ARM_FORWARD, ARM_OUT, ARM_LEAD)
    far_arms = (ARM_OUT, ARM_LEAD, ARM_RAISED, ARM_FORWARD)
    legs = (STRIDE[3], LEG_DANGLING, LEG_TUCKED, STRIDE[4])
    return {
        f"creatures/hero_swim_{i + 1}": _side(
            (legs[i], legs[i - 2]), (arms[i], far_arms[i]), (SCARF_HIGH, SCARF_LOW)[i // 2]
        )
        for i in range(4)
    }


def draw() -> dict[str, Canvas]:
    walk = [
        _side(
            (STRIDE[i], STRIDE[i - 3]),
            (SWING[i], SWING[i - 3]),
            SCARF_HIGH if i % 3 == 1 else SCARF_LOW,
            STRIDE_BOB[i],
        )
        for i in range(6)
    ]
    jump = _side((LEG_DANGLING, LEG_TUCKED), (ARM_BACK, ARM_RAISED), SCARF_LOW)
    fall = _side((LEG_TUCKED, STRIDE[3]), (ARM_OUT, ARM_RAISED), SCARF_HIGH)
    fly = _side((LEG_DANGLING, STRIDE[4]), (ARM_FORWARD, ARM_DOWN), SCARF_LOW, spread=0)
    fly.stamp(FLAME, 4, 24)
    frames = [stand(), *walk, jump, fall, fly, _climb(True), _climb(False)]
    return {"hero": strip(frames), "hero_still": stand(), **_swim()}
