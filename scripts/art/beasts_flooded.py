"""Creatures of the flooded caverns, in warm colours that stand out from the green water."""

import math

from beasts_rig import Pose, ball, edged, layers, line, posed
from canvas import Canvas, grid, grids, strip

PIRANHA_SHUT, PIRANHA_OPEN = grids("""
    ...ST........ ...ST........
    ..STTcddc.... ..STTcddKK...
    ..bcdeedKKc.. ..bcdeedOKKc.
    .bcdedddOKKd. .bcdedddONddd
    bcdddcddONddc bcdddcddKWKWK
    cddccbdeKKKWK cddccbdeKR...
    .cMNSTNKWKWTT .cMNSTNKRRW.W
    ..LMSNNTTTTS. ..LMSNNTWSTTT
    ...LMMMSSSS.. ...LMMMSTTSS.
    ....SS....... ....SS.......
""")
PIRANHA_TAILS = grids("""
    U... .U.. .... .U..
    TT.. .TT. ..U. .TT.
    .TSS ..TS ..TS ..TS
    .TSS ..TS ..TS ..TS
    TS.. .TS. ..S. .TS.
    S... .S.. .... .S..
""")

CRAB_SHELL = grid("""
    ...TUUUTT...
    .TTUPUUTTTT.
    TTUUTTTTTTTS
    STTTTTKKKTSS
    RSSNOONNNSSR
    .RSMNNNNMSR.
""")
CRAB_EYES = grid("WW.WW WK.WK .T..T")
CLAW_OPEN, CLAW_SHUT = grids("""
    .UP.P ..UP.
    UUT.T .UTKP
    UT..T UUTKT
    TTTTS TTTTS
    .SSS. .SSS.
""")


def _piranha(beat: int) -> Canvas:
    body = PIRANHA_OPEN if beat > 1 else PIRANHA_SHUT
    return layers(18, 12, (PIRANHA_TAILS[beat], 1, 3), (body, 4, 1)).outlined()


def _jelly(beat: int) -> Canvas:
    rx, height = ((6, 8), (7, 7), (7, 6), (6, 8), (5, 9), (5, 9))[beat]
    out = ball(Canvas(16, 20), (8, 1 + height), rx + 0.2, height + 0.2, "HHIIJJ")
    out.pixels = {(x, y): paint for (x, y), paint in out.pixels.items() if y <= height}
    for x in range(8 - rx, 8 + rx):
        out.put(x, height + 1, "W" if (x + beat) % 3 else "Z")
    out.stamp(grid(".WW W.."), 9 - rx + 1, 2).stamp(grid("K..K K..K"), 7, height - 2)
    # The tentacles go without an outline, which would merge them into one dark lump.
    out = out.outlined("G")
    for index, root in enumerate((4, 6, 9, 11)):
        end = 20 if index in (1, 2) else 18
        for y in range(height + 2, end):
            wave = math.sin(y * 0.7 - beat * math.tau / 6 + index // 2) * min(1, (y - height) / 5)
            out.put(root + round(wave), y, "W" if y == end - 1 else "ZJJZ"[index])
    return out


def _crab(pose: Pose) -> Canvas:
    out = Canvas(22, 14)
    for index, (hip, side) in enumerate(((6, -3), (8, -1), (13, 1), (15, 3))):
        step = pose.far if index % 2 else pose.near
        x = hip + side + round(step.foot / 3)
        line(out, [(hip, 9), (x, 10), (x, 12 - step.lift // 2)], "M" if index % 2 else "N")
    raised = 2 * (pose.clip in ("jump", "fall"))
    left, right = (CLAW_OPEN, CLAW_SHUT)[:: 1 if pose.beat % 2 else -1]
    out.stamp(CRAB_SHELL, 5, 4 + pose.bob).stamp(CRAB_EYES, 9, 1 + pose.bob)
    out.stamp(*edged(left.mirrored(), 1, 3 + pose.bob - raised, "R"))
    return out.stamp(*edged(right, 16, 4 - pose.bob - raised, "R")).outlined()


def draw() -> dict[str, Canvas]:
    return {
        "creatures/piranha": strip([_piranha(beat) for beat in range(4)]),
        "creatures/jelly": strip([_jelly(beat) for beat in range(6)]),
        "creatures/crab": posed(_crab),
    }
