"""The top-down example's tile sheet and knight."""

from canvas import Canvas, centred, grid, grids, sheet
from palette import Paint, mix, translucent

FLAGS, CRACKED, COBBLES, FACE = grids("""
    ddddddddddddddca ddddddddcaddddca ddddddcaddddddca eeeeeeeeeeeeeeee
    dcccccccccccccba dcccccccbadcccba dcccccbadcccccba dddddddddddddddd
    dcccccccccccccba dccccccbadccccba dccdccbadcccccba aaaaaaaaaaaaaaaa
    dccddcccccccccba dcccccbadcccccba dcccccbadcccbcba dddddcaddddddcad
    dcccccccccccccba dccccccadcccccba dcccccbadcccccba cccccbadcccccbac
    dcccccccccbcccba dcccccbaadccccba dcccccbadcccccba cbcccbadccbccbac
    dcccccccccccccba dcccbaadcadcccba cbbbbbbacbbbbbba bbbbbbacbbbbbbab
    dcccccccccccccba dcbaaddccbadccba aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa
    dcccccccccccccba dccddcccccaadcba ddddddcaddddddca dcaddddddcaddddd
    dcccbcccccccccba dccccccccccbadba dcccccbadcccccba cbadcccccbadcccc
    dcccccccccddccba dcccccccccccccba dcccccbadccdccba bbacbbbbbbacbbbb
    dcccccccccccccba dccbccccccccccba dcbcccbadcccccba aaaaaaaaaaaaaaaa
    dcccccccccccccba dcccccccdcccccba dcccccbadcccccba cccccbaccccccbac
    dcccccccccccccba dcccccccccccccba dcccccbadcccccba bbbbbbabbbbbbbab
    cbbbbbbbbbbbbbba cbbbbbbbbbbbbbba cbbbbbbacbbbbbba bbbbbbabbbbbbbab
    aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaa KKKKKKKKKKKKKKKK
""")

# The door and the stairs are left halves, which the map mirrors.
DOOR, STAIRS, BARREL, KNIGHT = grids("""
    edKKKKKKKKKKKKKK edeeeeeeeeeeeeee ................ .....STTT.......
    dcKrrqmrrrqmrrqm dcKKKKKKKKKKKKKK .....KKKKKK..... ...STTUUT.......
    cbKqppmqpppmqppm dcKKKKKKKKKKKKKK ...KKqrrrrqKK... ..SS.deeWed.....
    aaKddddddddddcpm cbK1111111111111 ..KqroooooorqK.. ..S.deWeeeed....
    edKcecccecccbapm aaK2222222222222 ..KropqqpqporK.. ....deeKKKKK....
    dcKooomoooomoopm edK1111111111111 ..KqroppoporqK.. ....cdeKZKZK....
    cbKqppmqpppmqNOO dcK3333333333333 ..KpqrrrrrrqoK.. ....cddeedee....
    aaKqppmqpopmqNPO dcK4444444444444 ..KdpqopqopobK.. .....bccdcd.....
    edKqopmqpppmqNOK cbK2222222222222 ..KpeeddccbbnK.. ..NOONBCCBde...W
    dcKqppmqpppmqMNK aaKaaaaaaaaaaaaa ..KqqrpqqoponK.. ..NBCNBOOBcdN.We
    cbKqppmqpppmqLMM edKbbbbbbbbbbbbb ..KpqrpqqoponK.. ..NCBNABBA.yNWe.
    aaKddddddddddcpm dcK3333333333333 ..KdpqopqopobK.. ..MBAMnnOn..NM..
    dcKcecccecccbapm dcKccccccccccccc ..KoeeddccbbnK.. ...MMdc.dc......
    cbKooomoooomoopm cbKddddddddddddd ...KopnoonnnK... .....cb.cb......
    baKponmpoonmponm aaKaaaaaaaaaaaaa ....KKKKKKKK.... .....poo.poo....
    KKKKKKKKKKKKKKKK edeeeeeeeeeeeeee ................ ................
""")

GEM = grid("""
    ..ZWZZY..
    .ZWWZZYY.
    ZZWZZZYYX
    YYYZYYXXX
    .YYZYYXX.
    ..YZYXX..
    ...YYX...
    ....X....
""")

BANNER = grid("""
    NOOOOOOOON
    .RSSSSSSR.
    .STTTTTTS.
    .STTOOTTS.
    .STOPONTS.
    .STONNMTS.
    .STTNMTTS.
    .STTTTTTS.
    .STTSSTTS.
    .STS..STS.
    .RS....SR.
""")

FLAMES = grids("""
    ..N... ...N.. ......
    ..ON.. ..NO.. ..NN..
    .NOON. .NOON. .NOOM.
    .OPPN. .NPPO. NOPPON
    .MPOM. .MOPM. .MPPM.
""")
SCONCE = grid("KeddbK .KcbK. .KqoK. .KqoK. ..KK..")

MOSS, BONES = grids("""
    .gh......... .....eee....
    ghhg........ ....eWeed...
    .ggf......g. ....KeKed...
    .........ghg ....eeedc...
    ..........f. .....d.d....
    ............ e...........
    ....hg...... deed......e.
    ..gghhg..... ...dee..ded.
    ...fgf...... ....d..ed...
""")

FLOOR: list[Paint] = [mix("3", "4", 0.3), mix("4", "a"), mix("a", "b", 0.4), mix("a", "b", 0.9)]
BRICKS: list[Paint] = [mix("m", "2"), mix("o", "4"), mix("p", "b"), mix("q", "c"), mix("s", "d")]


def _floor(pattern: Canvas) -> Canvas:
    return pattern.recolored("abcd", FLOOR)


def _shadowed(tile: Canvas) -> Canvas:
    """The floor at the foot of a wall."""
    for (x, y), old in tile.pixels.items():
        tile.pixels[x, y] = mix(old, "K", 0.45 if y < 3 else 0.22 if y < 5 else 0)
    return tile


def _face() -> Canvas:
    return FACE.recolored("abcde", BRICKS)


def _top(open_sides: int) -> Canvas:
    """A wall from above, with a coping on each open side: 1 north, 2 east, 4 south, 8 west."""
    out = Canvas(16, 16)
    coping: list[Paint] = ["K", BRICKS[4], BRICKS[3], BRICKS[2], "K"]
    for x, y in out.points():
        sides = ((1, y, x), (2, 15 - x, y), (4, 16 - y, x), (8, x, y))
        depth, along = min(((d, a) for bit, d, a in sides if open_sides & bit), default=(16, 0))
        if depth < len(coping):
            out.put(x, y, BRICKS[1] if along % 8 == 7 and 0 < depth < 4 else coping[depth])
        else:
            out.put(x, y, "1" if (x * 7 + y * y * 3) % 23 else "2")
    return out


def _torch(flame: Canvas) -> Canvas:
    out = _face()
    for (x, y), old in out.pixels.items():
        away = ((x - 7.5) ** 2 + (y - 6) ** 2) ** 0.5
        out.pixels[x, y] = mix(old, "N", 0.4 if away < 5 else 0.2 if away < 7.5 else 0)
    return out.stamp(flame, 5, 2).stamp(SCONCE, 5, 7)


def _gem(rise: int) -> Canvas:
    out = Canvas(16, 16)
    for x in range(5 + rise, 10 - rise):
        out.put(x, 14, translucent("K", 110))
    return out.stamp(Canvas(16, 16).stamp(GEM, 3, 4 - rise).outlined())


def _carpet(open_sides: int) -> Canvas:
    """`open_sides` is as for `_top`."""
    out = Canvas(16, 16)
    for x, y in out.points():
        sides = ((1, y), (2, 15 - x), (4, 15 - y), (8, x))
        depth = min((d for bit, d in sides if open_sides & bit), default=16)
        weave = mix("R", "S", 0.7 if abs(x % 8 - 4) + abs(y % 8 - 4) == 3 else 0.35)
        border: dict[int, str | tuple[int, int, int, int]] = {0: "m", 1: "R", 2: mix("N", "L")}
        out.put(x, y, border.get(depth, weave))
    return out


def draw() -> dict[str, Canvas]:
    floors = [_floor(pattern) for pattern in (FLAGS, CRACKED, COBBLES)]
    floors += [_floor(FLAGS).stamp(centred(litter)) for litter in (MOSS, BONES)]
    floors += [_shadowed(_floor(FLAGS)), STAIRS, _carpet(0)]
    walls = [_face(), _face().stamp(BANNER, 3, 2), *map(_torch, FLAMES), DOOR, BARREL]
    things = [_gem(0), _gem(1), _carpet(1), _carpet(8), _carpet(9)]
    tiles = [*floors, *map(_top, range(16)), *walls, *things]
    return {"tiles": sheet(tiles, 8), "knight": KNIGHT.outlined()}
