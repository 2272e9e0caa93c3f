"""The catacombs' decoration. Each picture is a whole number of tiles."""

import math
from random import Random

from canvas import Canvas, ellipse, grid, grids, shade, standing
from palette import Paint, mix, translucent
from props import MUSHROOM, TUFT

NIGHT = mix("A", "1", 0.5)

SKULL, CANDLE, BONE = grids("""
    .tttt. .O. ......
    tPtttr OPO ......
    t1t1sr .M. ......
    t1t1sr Pts ......
    .trsr. Pts t....t
    .s.s.. tts sttssr
""")

TORCH, URN, GRAVE, CROSS, CHEST = grids("""
    .......M........ ................ ................ ......ddc....... ................
    .......MM....... ................ .....eeddd...... ......edb....... ................
    ......MNM.L..... .....rrqqpp..... ....edddddc..... ......dcb....... ....OPO.NO......
    ......MONM...... ......pnnn...... ...eddcccccb.... ...edddccccb.... ..ONOONOPONO....
    .....MNOONM..... ......qpoo...... ...edcc3cccb.... ...dcccccbba.... .rrOrrrrrrOrq...
    .....MOPPOM..... ....qrqqppoo.... ...ddc333ccb.... ...bbbdcbaaa.... .qpNppppppNpo...
    .....LNPPNL..... ...qrsrqppoon... ...ddcc3cccb.... ......dcb....... .qpNppppppNpo...
    ......LNNL...... ...qrrqqppoon... ...dccc3cccb.... ......dcb....... .mmMmmOOmmMmm...
    .....cdcbba..... ...YXYXYXXAXA... ...dcccccccb.... ......dca....... .qpNppONppNpo...
    ......cbaa...... ...qqqqpppoon... ...dcbbcbbcb.... ......cbb....... .qpNppmmppNpo...
    .......po....... ...pqqpppoonn... ...dcccccbba.... ......dcb....... .poMooooooMon...
    ......bcaa...... ....pppooonn.... ...hccbbcbba.... ......dch....... .qpNppppppNpo...
    .......po....... .....poonnn..... ...ghcccbbha.... .....hdcgh...... .poMooooooMon...
    .......on....... ......onnn...... ..dcghcbbbgha... ....dcgcbbba.... .ONMooooooNMM.O.
    ................ .....qpponn..... ..cbbgbbaaaga... ...dccbbbbaaa... .nnnnnnnnnnnnONM
""")

KNIGHT_HALF = grid("""
    ..............ee
    ............eedd
    ...........edddd
    ...........edccc
    ...........d1Z11
    ...........dccc1
    ...........ddcc1
    ............dccc
    ........eeed.bbb
    ......eedddcbddd
    .....eddddccbdde
    .....dcccccbcdcO
    ......bbbbbaccbN
    ......ddcbadddee
    ......ddccddcddd
    ......bdccccbccc
    ......abbbbbaOON
    ......a3aOONNNNM
    ......a3bccbb3ed
    .....aa3aaaaa3ed
    .....aa3dccbb3ed
    .....a3ddccbb3ed
    .....a3dcccbb3ed
    .....a3bbbbaa3ed
    ....aa33dccb33ed
    ....aa33edcb33ed
    ....aa33dcbb33ed
    ....a333dccb33ed
    ....a333dccb33ed
    ....a333dccb33ed
    ....a33ddccb33.e
    ......edccbb....
    ..eeeeeeeeeeeeee
    ..dddddddddddddd
    ...aaaaaaaaaaaaa
    ...cccbbbbbbbbbb
    ...cccbaNMNaMNMa
    ...cccbbbbbbbbbb
    ..dddddddddddddd
    ..bbbbbbbbbbbbbb
""")

BANNER_BADGE = grid("""
    ..ON..
    ..ON..
    OOONNN
    NNNMMM
    ..NM..
    ..NM..
    ..NM..
    ..NM..
""")


def small(sprite: Canvas) -> Canvas:
    return standing(sprite).outlined("K")


def glow(tiles: int, paint: Paint, strength: int) -> Canvas:
    out = Canvas(tiles * 16, tiles * 16)
    for x, y, u, v in ellipse(tiles * 8, tiles * 8, tiles * 6.6, tiles * 6.6):
        band = math.ceil((1 - math.hypot(u, v)) * 4)
        out.put(x, y, translucent(paint, round(strength * (band / 4) ** 1.4)))
    return out


def candles() -> Canvas:
    out = Canvas(16, 16)
    for x, top in ((2, 8), (6, 3), (11, 6)):
        for dx, paint in enumerate("tsr"):
            out.column(x + dx, top + 5, paint)
        out.stamp(CANDLE, x, top)
    return out


def skulls() -> Canvas:
    out = Canvas(32, 16)
    skull = Canvas(8, 8).stamp(SKULL, 1, 1).outlined("1")
    for x, y in ((11, 0), (8, 4), (15, 4), (4, 9), (11, 9), (18, 9)):
        out.stamp(skull, x, y)
    return out.stamp(BONE, 26, 10)


def mushrooms() -> Canvas:
    return standing(MUSHROOM.recolored("RSTUtsrn", ["A", "X", "Y", "Z", "w", "v", "4", "2"]))


def tuft() -> Canvas:
    return standing(TUFT.recolored("ghijk", ["f", "g", "g", mix("h", "X", 0.3), "h"]))


def knight() -> Canvas:
    right = KNIGHT_HALF.mirrored().recolored("edcb", "dcba")
    return Canvas(32, 48).stamp(KNIGHT_HALF, 0, 8).stamp(right, 16, 8).outlined("K")


def tomb() -> Canvas:
    out = Canvas(48, 16)
    for y, (inset, paint) in enumerate(zip((8, 5, 4, 4, 6), "edcb3", strict=True), 1):
        for x in range(inset, 48 - inset):
            out.put(x, y, paint)
    for x in range(6, 42):
        for y in range(6, 16):
            is_panel = math.hypot((x - 6) % 9 - 4, max(0, 10 - y)) < 3 and y < 13
            out.put(x, y, "a" if is_panel else "c" if y == 14 else "b")
    return out.outlined("K")


def alcove() -> Canvas:
    """An arch with shelves of skulls."""
    rng = Random(2)
    out = Canvas(48, 64)
    for x, y in out.points():
        reach = math.hypot(x - 23.5, max(0, 23 - y))
        around = y + 1 if y > 23 else int(math.atan2(23 - y, x - 23.5) * 20.4)
        if reach < 16:
            out.put(x, y, mix("K", "1", 0.3 if x < 14 or y % 14 < 9 else 0.9))
        elif reach < 22:
            is_joint = around % 8 == 0 or reach > 21
            out.put(x, y, "1" if is_joint else "a" if reach < 17.2 else mix("3", "a", 0.4))
    dim = SKULL.recolored("Ptsr", [mix(paint, "3", 0.5) for paint in "Ptsr"])
    for top in (20, 34, 48):
        for x in range(8, 40):
            out.put(x, top + 6, "a")
            out.put(x, top + 7, "3")
        for x in (10, 17, 24, 31):
            if rng.random() < 0.75:
                out.stamp(dim, x, top)
    return out


def window() -> Canvas:
    """A pointed window of stained glass."""
    out = Canvas(48, 80)
    for x, y in out.points():
        off = abs(x - 23.5)
        reach = math.hypot(off + 14, max(0, 33 - y)) - 14
        rose = math.hypot(off, y - 27)
        if reach > 20 or y > 77:
            continue
        if reach > 16 or y > 73:
            out.put(x, y, "K" if reach > 19 or y > 76 else "b" if x < 24 else "a")
        elif reach > 15 or 10 < rose < 12 or (y > 38 and 4.5 < off < 6):
            out.put(x, y, "1")
        elif rose <= 10:
            petal = int(math.atan2(y - 27, x - 23.5) * 6 / math.pi + 12) % 2
            out.put(x, y, "P" if rose < 2 else "O" if rose < 4 else "TN"[petal])
        else:
            a, b = divmod(int(off) + y, 8), divmod(y - int(off), 8)
            pane = ("B", "Y", "v", "C", "X")[(a[0] * 2 + b[0]) % 5]
            out.put(x, y, "A" if a[1] == 0 or b[1] == 0 else pane)
    return out


def pillar(part: str) -> Canvas:
    out = Canvas(16, 16)
    for x, y in out.points():
        from_end = {"top": y, "foot": 15 - y}.get(part, 16)
        half = 8 if from_end < 3 else 7 if from_end < 6 else 5
        if abs(x - 7.5) > half:
            continue
        paint = shade(["a", "b", "a", "3", "2"], (x - 7.5 + half) / (half * 2))
        is_groove = from_end in (2, 5) or (from_end > 5 and (x % 3 == 2 or y == 15))
        out.put(x, y, mix(paint, "1", 0.4 * is_groove))
    return out


def chain() -> Canvas:
    link = grid(".cb. c..a b..a b..a .ba. .c3. .b3. .b3.")
    return Canvas(16, 16).stamp(link, 6, 0).stamp(link, 6, 8)


def cage() -> Canvas:
    out = Canvas(16, 32).stamp(chain()).stamp(SKULL, 5, 23)
    for x, y in out.points():
        reach = math.hypot(x - 7.5, max(0, 17 - y))
        if reach < 7 and y < 31 and (x % 4 == 1 or reach > 6 or y in (17, 29, 30)):
            out.put(x, y, "c" if x < 6 else "a")
    return out


def banner() -> Canvas:
    out = Canvas(16, 48)
    for x in range(2, 14):
        hem = 36 + round(abs(x - 7.5))
        for y in range(3, hem):
            is_trim = x in (2, 13) or y >= hem - 1
            out.put(x, y, "M" if is_trim else mix("S", "R", (0.2, 0, 0.4, 0.8)[x % 4]))
    for x in range(16):
        out.put(x, 2, "r")
        out.put(x, 3, "o")
    return out.stamp(BANNER_BADGE, 5, 13).outlined("K")


def cobweb() -> Canvas:
    out = Canvas(16, 16)
    for x, y in out.points():
        angle = math.atan2(y, x)
        reach = math.hypot(x, y) * (1 + 0.12 * abs(math.sin(angle * 6)))
        is_spoke = abs(math.sin(angle * 6)) * reach < 3
        if reach < 16 and (is_spoke or reach % 5 > 4):
            out.put(x, y, translucent("e", 95))
    return out


def stalactites(seed: int) -> Canvas:
    rng = Random(seed)
    out = Canvas(16, 16)
    for middle in (3, 12, 8):
        length = rng.randint(6, 16)
        for x, y in out.points():
            if abs(x - middle) < 3 * (1 - y / length):
                out.put(x, y, "4" if x < middle else "3" if x == middle else "1")
    return out


def cave_column() -> Canvas:
    """A far pillar of dripstone, which is narrowest in its middle."""
    rng = Random(1)
    out = Canvas(48, 336)
    for top in range(0, out.height, 4):
        half = 4 + 19 * (abs(top - 168) / 168) ** 1.6 + rng.uniform(-1, 1)
        for x, y in Canvas(48, 4).points():
            if abs(x - 23.5) < half:
                is_lit = x - 23.5 < -half * 0.45
                out.put(x, top + y, mix("A", "2", 0.45) if is_lit else mix("1", "K", 0.1))
    return out


def vines(seed: int) -> Canvas:
    rng = Random(seed)
    out = Canvas(16, 32)
    for left in (3, 8, 12):
        for y in range(rng.randint(8, 31)):
            x = left + round(math.sin(y / 4 + left))
            out.put(x, y, "g")
            if y % 3 == 0:
                out.put(x + (1 if y % 2 else -1), y, "h")
                out.put(x + (2 if y % 2 else -2), y + 1, mix("h", "i"))
    return out


def crystals(tiles: int) -> Canvas:
    side = tiles * 16
    out = Canvas(side, side)
    for foot, lean, tall in (
        (0.6, 0.3, 0.7),
        (0.46, -0.05, 0.95),
        (0.36, -0.5, 0.5),
        (0.66, 0.6, 0.35),
    ):
        shard = Canvas(side, side)
        for x, y in out.points():
            up = side - 1 - y
            across = (x - foot * side - lean * up) / (1.2 + tiles * 1.3)
            below_tip = (tall * side - up) / (1 + tiles * 2.5)
            if abs(across) < min(1, below_tip):
                facets = "WZY" if below_tip < 1.1 else "ZYX"
                shard.put(x, y, shade(facets, across * 0.6 + 0.5))
        out.stamp(shard.outlined("A"))
    return out


def drain() -> Canvas:
    out = Canvas(48, 32)
    for x, y, u, v in ellipse(24, 19, 13, 13):
        reach = math.hypot(u, v)
        rim = "1" if reach > 0.92 else "c" if u + v < 0 else "a"
        out.put(x, y, rim if reach > 0.68 else "a" if x % 4 == 1 else "K")
    for x in range(19, 29):
        out.column(x, 23, "Z" if x % 3 == 0 else "Y")
    return out


def fence() -> Canvas:
    out = Canvas(16, 32)
    for x in range(16):
        out.put(x, 15, "1")
        out.put(x, 27, "1")
    for x in (2, 7, 13):
        out.stamp(grid(".3. 331"), x - 1, 9)
        out.column(x, 11, "1")
    return out


def _limb(out: Canvas, rng: Random, start: tuple[float, float], angle: float, girth: float) -> None:
    x, y = start
    for step in range(round(7 + girth * 4)):
        angle += rng.uniform(-0.13, 0.13)
        x += math.sin(angle)
        y -= math.cos(angle)
        radius = max(0.72, girth * (1 - step / 100))
        for px, py, u, _ in ellipse(x, y, radius, radius):
            out.put(px, py, mix("4", "n") if u < -0.5 else "1" if u < 0.3 else "K")
    if girth > 0.8:
        for turn in (-0.55, 0.5):
            _limb(out, rng, (x, y), angle * 0.85 + turn, girth * rng.uniform(0.55, 0.72))


def dead_tree() -> Canvas:
    out = Canvas(112, 96)
    _limb(out, Random(6), (56, 98), 0, 5)
    return out


def moon() -> Canvas:
    out = glow(5, "D", 70)
    for x, y, u, v in ellipse(40, 40, 17, 17):
        out.put(x, y, "P" if math.hypot(u + 0.2, v + 0.15) < 1 else mix("t", "D"))
    for cx, cy, radius in ((34, 34, 4), (45, 44, 5), (34, 47, 2), (45, 31, 2)):
        for x, y, _, _ in ellipse(cx, cy, radius, radius):
            out.put(x, y, mix("P", "d", 0.3))
    return out


def stars(seed: int) -> Canvas:
    rng = Random(seed)
    out = Canvas(16, 16)
    out.put(rng.randrange(16), rng.randrange(16), "C")
    sparkle = grid(".B. BWB .B.") if seed % 3 == 0 else grid("E")
    return out.stamp(sparkle, rng.randrange(13), rng.randrange(13))


def horizon() -> Canvas:
    """Haze, hills and firs, which repeat along the sky's foot."""
    rng = Random(3)
    out = Canvas(128, 80, wrap="x")
    for x, y in out.points():
        out.put(x, y, mix(NIGHT, mix("v", "B", 0.4), (y + x % 2 * 2 + 3) // 10 * 0.09))
    for x in range(128):
        turn = x * math.tau / 128
        out.column(x, round(42 + 6 * math.sin(turn) + 3 * math.sin(turn * 3)), mix("A", "4", 0.45))
    for middle in range(0, 128, 8):
        top = rng.randint(44, 60)
        for drop in range(80 - top):
            half = drop // 4 + drop % 4 // 2
            for dx in range(-half, half + 1):
                out.put(middle + dx, top + drop, mix("A", "2", 0.65))
    return out
