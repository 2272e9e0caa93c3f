"""The top_down example's adventurer, and the meadow and cave tiles around them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from canvas import Canvas, Point, ellipse, grid, grids, sheet, strip
from palette import Paint, color, mix, translucent

FRAME = 24

# Facing down, up and right, as is every triple here.
HEADS = grids("""
    ..pqqqp.p. .p.pqqqp.. .p.pqqqp..
    .pqrrqqpo. .pqrrqqpo. .pqqrrqqp.
    pqqqpqppoo pqqqqqpppo opqqqqpqqp
    STUUTTTTSS ppqpqpppoo SSTTTUUTT.
    opxoxxoxoo STTTUTTTSS oopppoxxo.
    oxyKyyKyxo oppSTSpoon ooppxyyKy.
    .xyKyyKyx. .ooTnTnon. .ooxxyyKyy
    ..xyyyyx.. ..nSnnSn.. ..noxyyyx.
""")

TORSOS = grids("""
    ..CttssB.. ..CttssB.. ...BsttC..
    ..CCCsBB.. ..CCCCBB.. ..BBCCCC..
    ..onONnn.. ..oonnnn.. ..nnnnoO..
    ..BCBBBA.. ..BCBBBA.. ..ABBBBB..
""")

# Standing, then each foot forward.
LEGS_FRONT = grids("""
    ..sr..sr.. ..sr..po.. ..qp..sr..
    ..qp..qp.. ..qp..on.. ..on..qp..
    ..po..po.. ..po...... ......po..
""")
LEGS_SIDE = grids("""
    ....rs.... ..qr..ss.. ..ss..rq..
    ....pq.... .oo...pqq. .pq...oop.
    ....opq... .no....op. .op....no.
""")

# An arm that hangs, swings ahead and swings behind.
ARMS_FRONT = grids("""
    .C .C .C
    CB CB yx
    yx CB ..
    .. yx ..
""")
ARMS_SIDE = grids("""
    ..DC.. ..DC.. ..DC..
    ..DC.. ..CDDy .DC...
    ..yx.. .....x yx....
""")

# Each sword is held at the 'y', and named for where it points.
SWORD_UP = grid("""
    .W..
    .We.
    .We.
    .We.
    .We.
    .We.
    OONM
    .yxC
    .xxB
""")
SWORD_UP_RIGHT, SWORD_DOWN_RIGHT = grids("""
    ......WW xx.O....
    .....WWd xyOO....
    ....WWd. .NNWW...
    .O.WWd.. .N.dWW..
    .OOWd... ....dWW.
    xyNN.... .....dW.
    xx.N.... ........
""")
SWORD_RIGHT = grid("""
    ..O......
    xyOWWWWWW
    xxNeeeed.
    ..M......
""")


class Swing(NamedTuple):
    sword: Canvas
    hand: Point
    lean: Point
    behind: bool = False


# Wind-up, strike and follow-through.
SWINGS = (
    (
        Swing(SWORD_UP, (5, 16), (0, 0)),
        Swing(SWORD_DOWN_RIGHT, (15, 18), (0, 1)),
        Swing(SWORD_UP_RIGHT, (16, 19), (0, 1)),
    ),
    (
        Swing(SWORD_DOWN_RIGHT, (16, 17), (1, 1)),
        Swing(SWORD_UP_RIGHT.mirrored(), (8, 9), (0, 0), behind=True),
        Swing(SWORD_UP_RIGHT.mirrored(), (7, 16), (-1, 0), behind=True),
    ),
    (
        Swing(SWORD_UP_RIGHT.mirrored(), (7, 13), (-1, 0)),
        Swing(SWORD_RIGHT, (15, 18), (0, 1)),
        Swing(SWORD_DOWN_RIGHT, (15, 18), (1, 1)),
    ),
)

# The ellipse that the blade's tip follows, from one angle to another: degrees clockwise from east.
ARCS = (
    ((12, 15, 12, 9), (205, 58)),
    ((12, 13, 12, 12), (370, 235)),
    ((12, 15, 12, 12), (-100, 14)),
)

GRASS, FLOOR, ICE = grids("""
    bbbbbbbbbbbbbbbb bbbbbbbbbbbbbbbb dccccccccccccccb
    bbbbbbbbbbbbbbbb bbbbbbbbbbccbbbb cbbbbbbbbbbbbbba
    bbbcbcbbbbbbbbbb bbcdbbbbbbbbbbbb cbbbbbdbbbbbbbba
    bbbababbbbbbcbbb bbaabbbbbbbbbbbb cbbbbdbbbbbbbbba
    bbbbabbbbbbbbbbb bbbbbbbbbbbbabbb cbbbdbbcbbbbbbba
    bbbbbbbbbbbbbbbb bbbbbbbcbbbbbaab cbbdbbcbbbbbbbba
    bbbbbbbbbcbbbbbb bbbbbbbbbbbbbbbb cbbbbcbbbbbbbbba
    bbbbbbbbbabbbbbb bbbbbbbbbbbbbbbb cbbbcbbbbbbbbbba
    cbbbbbbbbbbbbbbb cbbbbbbbbbbbbbbc cbbbbbbbbbbbbbba
    bbbbbbbbbbbbbbbb bbbbbbbbbcddbbbb cbbbbbbbbbbbbbba
    bbbbbbbbbbbdbbbb bbbbabbbbcccbbbb cbbbbbbbbbbbcbba
    bbbbcbbbbbbcbcbb bbaabbbbbaaabbbb cbbbbbbbbbbcbbba
    bbbbabbbbbbababb bbbbbbbbbbbbbbbb cbbbbbbbbbcbbbba
    bbbbbbbbbbbbabbb bbbbbbccbbbbbbbb cbbbbbbbbbbbbbba
    bbbbbbbcbbbbbbbb bbbbbbbbbbbbbbab cbbbbbbbbbbbbbba
    bbbbbbbbbbbbbbbb bbbbbbbbbbbbbbbb baaaaaaaaaaaaaaa
""")

POT, STAIRS = grids("""
    ................ KKKKKKKKKKKKKKKK
    ................ KeeeedKeeedKeedK
    .....yyyxxM..... KedccbbdccbbdcbK
    ....ymmmmmmM.... KdbKKKKKKKKKKdbK
    ....xmnnnnmL.... KdbKKKKKKKKKKdbK
    .....xyxxML..... KbaK22222222KbaK
    ....MLLLLLLo.... KecK11111111KecK
    ...MxyxMMMMLL... KdbK34444443KdbK
    ..MxyyxMMMMMLo.. KdbK22222222KdbK
    ..sMxtMMtMMsLq.. KbaKabbbbbbaKbaK
    ..MttMttMssLqo.. KecK34444444KecK
    ..LMMMMMMMLLLo.. KdbKcddddddcKdbK
    ...LMMMMLLLLo... KdbKabbbbbbbKdbK
    ....LLLLLooo.... KcaKdeeeeeeeKcaK
    .....oooonn..... KaaKbcccccccKaaK
    ................ KKKKKKKKKKKKKKKK
""")

# A ripple that swells and fades.
RIPPLES = grids("""
    ...... .cddc. cd..dc c....c
    ..cc.. ...... ..cc.. ......
    ...... ..aa.. .a..a. ......
""")

# The middles of the wall's boulders.
BOULDERS = ((3.5, 3.2), (11.6, 4.4), (7.2, 11.2), (15.3, 12.1))


def _body(facing: int, stride: int, lean: Point = (0, 0), arms: bool = True) -> Canvas:
    """`stride` is 0 with the feet together, and 1 or 2 with one of them forward."""
    out = Canvas(FRAME, FRAME)
    left, top = 7 + lean[0], 8 + lean[1]
    sideways = facing == 2
    out.stamp(TORSOS[facing], left, top + 8)
    out.stamp((LEGS_SIDE if sideways else LEGS_FRONT)[stride], 7, 20)
    if arms and sideways:
        out.stamp(ARMS_SIDE[-stride], left + 2, top + 9)
    elif arms:
        out.stamp(ARMS_FRONT[-stride], left, top + 8)
        out.stamp(ARMS_FRONT[stride].mirrored(), left + 8, top + 8)
    return out.stamp(HEADS[facing], left, top)


def _arc(facing: int) -> Canvas:
    """A crescent that thickens towards the blade."""
    out = Canvas(FRAME, FRAME)
    oval, (start, end) = ARCS[facing]
    for x, y, u, v in ellipse(*oval):
        turned = (math.degrees(math.atan2(v, u)) - start) * math.copysign(1, end - start) % 360
        along, depth = turned / abs(end - start), 1 - math.hypot(u, v)
        if along <= 1 and depth < 0.05 + 0.33 * along:
            out.put(x, y, "W" if depth < 0.16 and along > 0.25 else translucent("E", 215))
    return out


def _attack(facing: int, phase: int) -> Canvas:
    swing = SWINGS[facing][phase]
    body = _body(facing, 1 if phase else 0, swing.lean, arms=False).outlined()
    grip = next(at for at, paint in swing.sword.pixels.items() if paint == color("y"))
    sword = Canvas(FRAME, FRAME)
    sword.stamp(swing.sword, swing.hand[0] - grip[0], swing.hand[1] - grip[1])
    # The sword's outline goes under the body, where it cannot blot out the face.
    out = sword.outlined().stamp(body)
    if phase == 1:
        out.stamp(_arc(facing))
    out.stamp(sword)
    return out.stamp(body) if swing.behind else out


def _wanderer() -> Canvas:
    frames = []
    for facing in range(3):
        frames += [_body(facing, step, (0, min(step, 1))).outlined() for step in (0, 1, 0, 2, 0)]
        frames += [_attack(facing, phase) for phase in range(3)]
    return sheet(frames, 8)


def boulders(middles: Sequence[tuple[float, float]], ramp: Sequence[Paint]) -> Canvas:
    """A seamless tile of stones lit from the top left; `ramp` is five shades, the cracks' first."""
    stones = [(x + dx, y + dy) for x, y in middles for dx in (-16, 0, 16) for dy in (-16, 0, 16)]

    def stone(x: int, y: int) -> tuple[float, float]:
        return min(stones, key=lambda middle: math.dist(middle, (x + 0.5, y + 0.5)))

    def crack(x: int, y: int) -> bool:
        return not stone(x, y) == stone(x + 1, y) == stone(x, y + 1)

    out = Canvas(16, 16)
    for x, y in out.points():
        middle = stone(x, y)
        if crack(x, y):
            level = 0
        elif crack(x, y + 1) or crack(x + 1, y):
            level = 1
        elif crack(x, y - 1):
            level = 4
        else:
            level = 3 if (x - middle[0]) * 0.6 + y - middle[1] < -1 else 2
        out.put(x, y, ramp[level])
    return out


def _water(frame: int) -> Canvas:
    out = Canvas(16, 16, wrap="xy")
    for x, y in out.points():
        out.put(x, y, "b")
    for phase, (left, top) in enumerate(((1, 1), (4, 9), (9, 4), (12, 12))):
        out.stamp(RIPPLES[(frame + phase) % 4], left, top)
    return out.recolored("abcd", [mix("A", "B", 0.7), mix("B", "C", 0.15), "C", "D"])


def draw() -> dict[str, Canvas]:
    grass = [mix("g", "h", 0.7), mix("h", "i", 0.15), mix("h", "i", 0.5), mix("h", "i", 0.8)]
    floor = [mix("m", "2"), mix("n", "3"), mix("o", "4", 0.55), mix("p", "a", 0.6)]
    wall: list[Paint] = ["1", "a", mix("b", "p", 0.2), mix("c", "q", 0.2), mix("d", "s", 0.25)]
    return {
        "wanderer": _wanderer(),
        "grass": GRASS.recolored("abcd", grass),
        "floor": FLOOR.recolored("abcd", floor),
        "wall": boulders(BOULDERS, wall),
        "water": strip([_water(frame) for frame in range(4)]),
        "ice": ICE.recolored("abcd", [mix("D", "E", 0.2), mix("D", "E", 0.8), "F", "W"]),
        "pot": POT.outlined(),
        "stairs": STAIRS,
    }
