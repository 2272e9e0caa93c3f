"""Traps, seals and rare finds, and the places that mark progress."""

import math

import rocks
import terrain
from canvas import Canvas, Point, grid, grids, standing, strip
from palette import Paint, mix, translucent

DART_TRAP, VENT, CRUMBLING, SEAL_RUNES = grids("""
    9999999999999986 KeeeeeddddddddcK 999998K9999K9998 ................
    9888888888888875 KdKNKdKOOKcKNKbK 988887K9887K9887 .......Z........
    9866668555555555 KcKMKcKNNKbKMKaK 98778K98877K8877 ......Z.Z.......
    98688685PUTK5985 KcKLKcKMMKbKLKaK 7776K.76666.7666 ..Y.YZ.W.ZY.Y...
    986868885TSK5885 KdccccbbbbbbbbaK 55K5..555K5..555 ......Z.Z.......
    9868666885558875 KKKKKaaaaaaKKKKK 998K99998K.99998 .......Z........
    9868888888887555 ...KbKLMMLKaK... 887K988877K98887 ................
    9866667855555985 ...KbKSLLSKaK... 876K88777K.98776 ................
    98888885KPKKPKP5 ...KdcbbbbbaK... 665.7666K..76665 ................
    9877785KKtKKtKKK ....KKRSSRKK.... 55...555K...555. ..............Z.
    987975KKKKKKKKKK ......KRRK...... .9998K.99998K.98 ..............Z.
    987775KKKSbcdeWK .......KK....... .9887K.98877K.86 .Y.........Y.ZWZ
    9888875KKKKKKKKK ................ .7766...7766..5. ..............Z.
    98777775KKtKKtK5 ................ ..55.....55..... ..............Y.
    8777777799999986 ................ .....87......8.. ................
    6555555555555555 ................ ..7..65......5.. ................
""")

FROST_GEMS = grids("""
    ..AAA.. .AAA. .A.
    .AWWFA. AWWEA AWA
    AWWFEDA AFEwA .A.
    AFFEwwA .AwA. ...
    .AEwvA. ..A.. ...
    ..AwA.. ..... ...
    ...A... ..... ...
""")

EMBER_GEMS = grids("""
    ..SLS.. .SL.. .S.
    .LMOML. LMOMS SNL
    SMOPONL SNPNL .L.
    LNPWOML .LMS. ...
    SMNOMLR ..R.. ...
    .RLMLR. ..... ...
    ..RRR.. ..... ...
""")

RUNE_STONES = grids("""
    ..111.. .111. .1.
    .14Z31. 14Z31 1Z1
    14Z3Z21 1ZWZ1 .1.
    1Z3W2Y1 13Y21 ...
    13Z2Y21 .111. ...
    .12Y21. ..... ...
    ..111.. ..... ...
""")

PEARL_CLAM, LIFE_BLOOM = grids("""
    .............. ...UUT..TTS...
    ....ww.ww..... ..UWWUTTTTTS..
    ..wwJJwJJwwv.. ..UWUUPUTTTS..
    .wJvJvJJvJvwv. ..TUUPWPUTSS..
    wJJvVvVVvVvwwv ..TTTUPUTTSS..
    wJvVGGGGGGVvwv ...TTTUTTSS...
    .wVGGFWWEGGVv. ....STTTSR....
    .wvGHWWWFwGVv. .....SSSR.....
    ..vHHWWFJwHV.. .kj..ihhg..ji.
    ..IIIEFJwvIH.. .jjij.ih.jiih.
    JJJJUUwwvUIIww ..ihhiihjihg..
    wJwJJwJJwJwwvv ....ghihhg....
    .vwvwwvwwvvvV. ..ji..ig..ih..
    ...VvVvvVVV... .jihhihgghhhg.
""")

POLE_FOOT, FINIAL, LIMP_FLAG = grids("""
    ..edcb.. .PO. dd...
    .eddccb. POON edc..
    .dccbba. ONNM edcb.
    edddccbb .MM. edcb.
    cbbbbaaa .... dccbb
    ........ .... dcbcb
    ........ .... dcbcb
    ........ .... .cbba
    ........ .... .cb.a
    ........ .... ..b..
""")


def _set_in(host: Canvas, gems: list[Canvas], spots: list[Point]) -> Canvas:
    out = Canvas(16, 16).stamp(host)
    for gem, (x, y) in zip(gems, spots, strict=True):
        out.stamp(gem, x, y)
    return out


def _lit_by_runes(stone: Canvas) -> Canvas:
    """Tint the stone beside each cyan stroke, so that the runes seem to shine."""
    glowing = set(grid("YZW").pixels.values())
    strokes = Canvas(stone.width, stone.height, stone.wrap)
    strokes.pixels = {at: paint for at, paint in stone.pixels.items() if paint in glowing}
    out = Canvas(stone.width, stone.height).stamp(stone)
    for x, y in strokes.outlined().pixels:
        if stone.has(x, y) and not strokes.has(x, y):
            out.put(x, y, mix(stone.pixels[x, y], "X", 0.6))
    return out


def _haloed(sprite: Canvas, glow: Paint, above: int) -> Canvas:
    """A faint light round the part of a sprite that is higher than the row `above`."""
    halo = sprite.outlined(translucent(glow, 110)).outlined(translucent(glow, 45))
    cropped = Canvas(sprite.width, above).stamp(halo)
    return Canvas(sprite.width, sprite.height).stamp(cropped).stamp(sprite)


def _seal_brick() -> Canvas:
    out = Canvas(16, 16, wrap="xy")
    for x, y in out.points():
        across, down = (x + y // 8 * 8) % 16, y % 8
        if across == 15 or down == 7:
            out.put(x, y, "K")
        elif across == 0 or down == 0:
            out.put(x, y, "3")
        else:
            out.put(x, y, "1" if across == 14 or down == 6 else "2")
    return _lit_by_runes(out.stamp(SEAL_RUNES))


def _root_brick() -> Canvas:
    """Two sets of diagonal roots, which take turns to pass over each other."""
    ramp: list[Paint] = [mix("1", "G", 0.4), mix("G", "V"), mix("V", "H", 0.25)]
    ramp += [mix("v", "H", 0.25), mix("v", "w", 0.5)]
    out = Canvas(16, 16)
    for x, y in out.points():
        (rising, u), (falling, v) = divmod(x + y, 8), divmod(y - x, 8)
        over, under = (u, v) if (rising + falling) % 2 else (v, u)
        profile = (0, 3, 4, 3, 2, 2, 1, 0)
        level = profile[over] or max(0, profile[under] - 2)
        out.put(x, y, ramp[level])
    for x, y in ((3, 7), (12, 14)):
        out.put(x, y, "I")
    return out


def _pole(height: int) -> Canvas:
    out = Canvas(8, height)
    out.column(3, 3, "e")
    out.column(4, 3, "b")
    return out.stamp(FINIAL, 2, 0).stamp(POLE_FOOT, 0, height - 5)


def _wave(x: int, frame: int, length: float) -> tuple[float, float]:
    """A cloth's height and slope at `x`, as a ripple runs along it."""
    phase = 2 * math.pi * (x / length - frame / 4)
    return math.sin(phase), math.cos(phase)


def _checkpoint_on(frame: int) -> Canvas:
    out = Canvas(16, 32).stamp(_pole(31), 0, 1)
    for x in range(10):
        height, slope = _wave(x, frame, 12)
        top = 6 + round(height * min(1.2, x / 3))
        for y in range(8):
            notched = x - 7 > abs(y - 3.5)
            emblem = abs(x - 3.5) + abs(y - 3.5) <= 1
            ramp = "ktP" if emblem else "ijk" if y == 0 else "ghi" if y == 7 else "hij"
            if not notched:
                out.put(5 + x, top + y, ramp[1 + round(slope * 0.8)])
    return out.outlined()


def _checkpoint() -> Canvas:
    pole = _pole(31).recolored("MNOP", "abcd")
    return Canvas(16, 32).stamp(pole, 0, 1).stamp(LIMP_FLAG, 5, 15).outlined()


def _finish(frame: int) -> Canvas:
    out = Canvas(32, 48)
    for x in range(24):
        height, slope = _wave(x, frame, 16)
        # The banner is tied at both ends, so it moves most in the middle.
        top = 6 + round((height * 0.9 + 0.4) * math.sin(math.pi * x / 23))
        for y in range(11):
            ramp = "STT" if y in (0, 10) else "eFW" if (x // 3 + (y - 1) // 3) % 2 else "123"
            out.put(4 + x, top + y, ramp[1 + round(slope * 0.8)])
    pole = _pole(47)
    for y in range(4, 42):
        if y // 3 % 2:
            pole.stamp(grid("TR"), 3, y)
    return out.stamp(pole, -1, 1).stamp(pole, 25, 1).outlined()


def draw() -> dict[str, Canvas]:
    ground = terrain.draw() | rocks.draw()
    pieces = {
        "dart_trap": DART_TRAP,
        "flame_vent": Canvas(16, 16).stamp(ground["basalt"]).stamp(VENT),
        "crumbling_brick": CRUMBLING,
        "seal_brick": _seal_brick(),
        "root_brick": _root_brick(),
        "frost_in_ice": _set_in(ground["ice"], FROST_GEMS, [(1, 1), (9, 9), (11, 3)]),
        "ember_in_basalt": _set_in(ground["basalt"], EMBER_GEMS, [(8, 1), (2, 9), (11, 11)]),
        "rune_in_ruin_stone": _set_in(
            ground["ruin_stone"], RUNE_STONES, [(1, 8), (8, 1), (11, 11)]
        ),
        "pearl_clam": standing(PEARL_CLAM).outlined("1"),
        "life_bloom": _haloed(standing(LIFE_BLOOM).outlined("R"), "T", 10),
        "checkpoint": _checkpoint(),
        "checkpoint_on": strip([_checkpoint_on(frame) for frame in range(4)]),
        "finish": strip([_finish(frame) for frame in range(4)]),
    }
    return {f"world/{name}": piece for name, piece in pieces.items()}
