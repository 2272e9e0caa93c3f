"""The Tiled level's tile sheet and skyline. canyon.tsx refers to tiles by their place here."""

import math
from random import Random

from canvas import Canvas, ellipse, grid, grids, sheet, standing
from palette import Paint, mix, translucent
from props import CACTUS, CACTUS_TOP, CRATE, LADDER_HALF, PLATFORM, TUFT
from sky import CLOUDS, cloud
from terrain import SANDSTONE

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
FRAMES = 4
SKY = mix("y", "t", 0.45)

ROCK: list[Paint] = [
    mix("L", "n", 0.4),
    mix("L", "p", 0.25),
    mix("L", "M", 0.3),
    mix("L", "x", 0.6),
]
SHADE: list[Paint] = [mix(paint, mix("m", "3"), 0.62) for paint in ROCK]
SAND: list[Paint] = ["m", "t", "s", "s", "r", mix("r", "M"), mix("L", "n", 0.6)]
WATER: list[Paint] = [mix("X", "B"), mix("Y", "C"), mix("Z", "D"), "W"]

# How far each edge pixel is worn back. It is the same at both ends, so tiles meet.
WEAR = (0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 2, 2, 1, 0, 0)

# The surface's y at a tile's left and right edges. Those that start at 0 go under a slope's foot.
SLOPES = ((16, 0), (16, 8), (8, 0), (0, -16), (0, -8))

SKULL, BOULDER, SIGN, FOSSIL = grids("""
    t..........t ............ ............ ............
    Pt........tP ............ .rrrrrrrrr.. ............
    .PttPPPPttP. ............ .qqqqqqPqqq. ....sttt....
    ..sPPPPPPs.. ....xxxM.... .qPPPPPPPqqq ..sto..ots..
    ...PmPPmt... ..xxyyxMML.. .qqqqqqPqqp. ..t.sttt.t..
    ...PmPPmt... .xyxxxMMMLL. .ppppppppp.. .st.t..s.s..
    ....PPPt.... .xxxMMMLLLo. ....qo...... .st.ts..sr..
    ....PPPt.... xxMMMLMMLLoo ....qo...... ..ts.rssr...
    ....tsts.... MMMLLMLLLooo ....qo...... ...sttsssr..
    .....ts..... .LLLooLoooo. ....qo...... ............
""")

ROPE = grid("""
    ......mmmm......
    ......mrqm......
    ....ssstsrss....
    sssr..mqom..rsss
    ......mqom......
    ......mqom......
    ......mqpm......
    ......mqom......
    ......mqom......
""")


def _rock(ramp: list[Paint]) -> Canvas:
    return SANDSTONE.recolored("abcd", ramp)


def _worn(tile: Canvas, open_sides: int, rim: Paint, outline: Paint) -> Canvas:
    """Wear back and outline the open sides. Ground that is walked on stays flat."""
    out = Canvas(16, 16)
    for (x, y), paint in tile.pixels.items():
        depths = {EAST: 15 - x - WEAR[y], SOUTH: 15 - y - WEAR[x], WEST: x - WEAR[15 - y]}
        depth, side = min(((d, s) for s, d in depths.items() if open_sides & s), default=(16, 0))
        if depth == 0:
            out.put(x, y, outline)
        elif depth > 2 or (depth > 0 and y == 0 and open_sides & NORTH):
            out.put(x, y, paint)
        elif depth > 0:
            out.put(x, y, mix(paint, rim if side == WEST else outline, 0.35))
    return out


def _ground(left: int, right: int) -> Canvas:
    """Rock under a cap of sand, whose surface runs from `left` to `right`."""
    out = Canvas(16, 16)
    for (x, y), paint in _rock(ROCK).pixels.items():
        depth = y - math.floor(left + (right - left) * (x + 0.5) / 16)
        if depth > 3:
            depth = max(3, depth - WEAR[x * 2 % 16])
        if depth >= 0:
            out.put(x, y, SAND[depth] if depth < len(SAND) else paint)
    return out


def _block(open_sides: int) -> Canvas:
    return _worn(_ground(0, 0) if open_sides & NORTH else _rock(ROCK), open_sides, "y", "m")


def _fall(frame: int) -> Canvas:
    rng = Random(4)
    out = Canvas(16, 16, wrap="y")
    for x in range(0, 16, 2):
        start, length = rng.randrange(16), rng.randint(3, 7)
        for y in range(16):
            streak = 3 if y == length else 2 if y < length else int(y < length + 6)
            out.put(x, start + y + frame * 4, translucent(mix(WATER[streak], WATER[1], 0.3), 225))
            out.put(x + 1, start + y + frame * 4, translucent(WATER[1 + (1 < y < length)], 225))
    return out


def _foam(frame: int) -> Canvas:
    out = Canvas(16, 16, wrap="x")
    for index, cx in enumerate((2, 13, 7)):
        swell = math.sin(math.tau * (frame / FRAMES + index / 3))
        for x, y, u, v in ellipse(cx, 14, 4.5, 5 + 1.5 * swell):
            out.put(x, y, "W" if u + v < 0.1 else "E")
        out.put(cx + frame % 2, 6 - (frame + index) % FRAMES * 2, "W")
    return out


def _water(frame: int) -> Canvas:
    out = Canvas(16, 16)
    for x in range(16):
        out.column(x, 0, translucent(mix("X", "Y"), 165))
        crest = round(1 + math.sin(math.tau * (x / 16 + frame / FRAMES)) * 0.8)
        for y in range(crest + 2):
            out.put(x, y, translucent(WATER[3 if y <= crest else 2], 220))
    return out


def _flag(frame: int) -> Canvas:
    out = Canvas(16, 16)
    for x in range(11):
        wave = math.sin(x * 0.7 - math.tau * frame / FRAMES)
        for y in range(x // 3, 8 - x // 3):
            out.put(4 + x, 2 + y + round(wave * min(1, x / 4)), "Y" if wave > -0.3 else "X")
    out.column(2, 1, "t")
    out.column(3, 1, "q")
    return out.outlined("m")


def _mesas() -> Canvas:
    rng = Random(8)
    out = Canvas(640, 200, wrap="x")
    for level, count, distance in ((10, 5, 0.74), (52, 4, 0.56)):
        ramp = [
            mix(paint, SKY, distance) for paint in (mix("R", "v"), mix("L", "v", 0.3), "L", "M")
        ]
        for index in range(count):
            cx = index * 640 // count + level + rng.randrange(40)
            top, half = level + rng.randrange(30), rng.choice((7, 16, 28, 40))
            for y in range(top, out.height):
                drop = y - top
                # A sheer cliff in ledges, then a skirt of scree.
                reach = half + min(drop, 2) + drop // 13 * 2 + max(0, drop - 44) * 1.5
                for dx in range(-round(reach), round(reach)):
                    is_lit = dx < reach * 0.35 + 2 * math.sin(y * 0.4)
                    is_seam = (y + round(math.sin(dx * 0.1))) % 13 < 2
                    face = mix(ramp[2 if is_lit else 0], ramp[1], 0.7 * is_seam)
                    out.put(cx + dx, y, ramp[3] if drop < 2 else face)
    return out


def _clouds() -> Canvas:
    out = Canvas(640, 110, wrap="x")
    for index, x, y in ((2, 30, 20), (0, 210, 70), (1, 330, 4), (0, 470, 44), (1, 540, 76)):
        out.stamp(cloud(*CLOUDS[index]), x, y)
    for at, paint in out.pixels.items():
        out.pixels[at] = mix(paint, mix("y", "P"), 0.55)
    return out


def draw() -> dict[str, Canvas]:
    rising = [_ground(left, right) for left, right in SLOPES]
    falling = [_ground(right, left) for left, right in SLOPES]
    shade = [_worn(_rock(SHADE), sides, "o", "m") for sides in (0, EAST, WEST)]
    built = [Canvas(16, 16).stamp(PLATFORM), grid(LADDER_HALF * 2), CRATE]
    props = [
        _rock(ROCK).stamp(FOSSIL, 2, 3),
        CACTUS,
        CACTUS_TOP,
        standing(TUFT.recolored("ghijk", "opqrs")),
        *(Canvas(16, 16).stamp(prop, 2, 6).outlined("m") for prop in (SKULL, BOULDER, SIGN)),
        standing(ROPE),
    ]
    moving = [paint(frame) for paint in (_fall, _foam, _water, _flag) for frame in range(FRAMES)]
    tiles = [*map(_block, range(16)), *rising, *falling, *shade, *built, *props, *moving]
    return {"canyon": sheet(tiles, 8), "canyon_mesas": _mesas(), "canyon_clouds": _clouds()}
