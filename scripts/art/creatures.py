"""Enemy animation strips, in 20x16 frames."""

import math

from canvas import Canvas, ellipse, grid, grids, strip
from palette import mix

EYE, EYE_SQUINT = grid("WK KK KK"), grid("KK")

BAT_BODY = grid("""
    v....v
    vU..Uv
    vvvvvv
    vOvvOv
    vNvvNv
    4W44W4
    .vvv4.
    .4444.
    .4..4.
""")

WINGS = grids("""
    ..w.... ....... ....... .......
    .wvw... ....... ....... .......
    wvTvw.. ....... ....... .......
    wTSTw.. ....... ....... ...ww..
    wSSvTw. ...ww.. ....... ..wvvw.
    v.SvSw. .wwvvw. ....... .wTSvTw
    ...vSSw wvTvTTw .....ww .wSSvSS
    ....SSS wTSvSSS ...wwvS .v.SvSS
    ......S vS.v.SS ..wvTvS ....v.S
    ....... v.....S .wTSvSS .......
    ....... ....... .wSSvS. .......
    ....... ....... .wS.v.. .......
    ....... ....... ..v.... .......
""")


def _slime(width: int, height: int, airborne: bool = False) -> Canvas:
    """A dome on the ground; in the air its underside rounds off too."""
    body = Canvas(20, 16)
    top, bottom = 15 - height, 15
    radius = height * (0.5 if airborne else 0.68)
    for x, y, u, v in ellipse(10, top + radius, width / 2 + 0.2, radius + 0.2):
        if y >= bottom:
            continue
        away = math.hypot(u + 0.25, v + 0.35)
        body.put(x, y, "j" if away < 0.58 else "i" if away < 0.98 else "h")
        # Light that passes through the jelly gathers along its base.
        if y == bottom - 1 and abs(u) < 0.5:
            body.put(x, y, mix("i", "Z"))
    body.stamp(grid(".WW Wk."), 10 - width // 4 - 1, top + 1 + (height > 9))
    eye, row = (EYE if height > 8 else EYE_SQUINT), top + height // 2 - (height > 8)
    body.stamp(eye, 8, row).stamp(eye, 12 + (width > 12), row)
    return body.outlined("f")


def _bat(wing: Canvas, bob: int) -> Canvas:
    wing = wing.recolored("TS", [mix("v", "T"), mix("4", "S")])
    out = Canvas(20, 16).stamp(wing, 1, 1).stamp(wing.mirrored(), 12, 1)
    return out.stamp(BAT_BODY, 7, 4 + bob).outlined()


def draw() -> dict[str, Canvas]:
    return {
        "slime": strip(
            [_slime(16, 11), _slime(18, 8), _slime(12, 14), _slime(14, 13, airborne=True)]
        ),
        "bat": strip([_bat(wing, bob) for wing, bob in zip(WINGS, (1, 0, -1, 0))]),
    }
