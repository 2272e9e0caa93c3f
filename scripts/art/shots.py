"""Projectiles, which point right, and the blast of an explosion."""

import math
from random import Random

from beasts_rig import ball, layers, line
from canvas import Canvas, ellipse, grid, shade, strip

# The thinnest shots have no room for an outline all round, so theirs is part of the grid.
ARROW = grid("""
    KKK......KK...
    KTUKKKKKKKeKK.
    .KSrrrrrqdeWWK
    KTSKKKKKKKcKK.
    KKK......KK...
""")
FIRE_ARROW = grid("""
    KKK...M.LMNM..
    KNOKKKKMNOPON.
    .KMrrrqNOPWWPN
    KNMKKKKLMNOON.
    KKK....M.LMM..
""")
THORN = grid("KKKKKK.. hjktPPWK KKKKKK..")
DART = grid("TTKKKKKK.. KSNNdeWjjK TTKKKKKK..")
ICE_SHARD = grid("..AAAAA... AAEFWWWAA. ZDEZZFFWWA AACCDDDAA. ..AAAAA...")
SPORE = grid(".J..J. JJWJI. .WZZIJ JIZYH. .IIHHI .I..H.")
FIREBALL = grid("""
    ...M.MMM..
    M.LMMNOOM.
    .MMNOOPPOM
    ..NOPPWWPN
    LMNOOPWWPN
    ..MNNOPPOM
    .L.MMNOOM.
    ....LMMM..
""")
CRYSTAL_BOLT = grid("..X..YZZY. YYZZZWWWWZ .XYYZZZWZY ...X.XYYX.")
HOOK = grid(".deW.. ...eW. cb..dW NOddec ...cd. .bcd..")


def _padded(sprite: Canvas, outline: str = "K") -> Canvas:
    return layers(sprite.width + 2, sprite.height + 2, (sprite, 1, 1)).outlined(outline)


def _bomb() -> Canvas:
    out = ball(Canvas(10, 12), (5, 7), 4.2, 4.2, "3abcd").stamp(grid("We e."), 3, 5)
    return out.stamp(grid("..OP .sNO dc.."), 4, 1).outlined()


def _boulder() -> Canvas:
    out = ball(Canvas(16, 16), (8, 8), 7.2, 7.2, "MNOP")
    for x, y, radius in ((5, 5, 3), (11.5, 5.5, 2.5), (4.5, 11, 2.4), (10.5, 11.5, 3)):
        ball(out, (x, y), radius, radius, "23bc")
    return out.outlined()


def _shockwave() -> Canvas:
    """A crest that leans forward, white at its leading edge."""
    out = Canvas(14, 20)
    for y in range(1, 19):
        front = 5 + round(7 * math.sin(y / 19 * 2.2))
        depth = 1 + y * 0.42 + (y % 3 == 0) * 2
        for x in range(max(1, round(front - depth)), front + 1):
            out.put(x, y, shade("WZZYIH", (front - x) / (depth + 1)))
    return out.outlined("G")


def _blast(step: int) -> Canvas:
    """A flash swells into billows of fire, which cool to smoke and drift apart."""
    rng, out = Random(4), Canvas(64, 64)
    spread, size = ((5, 4), (13, 7), (20, 8), (23, 7), (25, 5), (27, 3))[step]
    ramp = ("OPWW", "NOPW", "SMNOP", "3LLMN", "3abc", "abc")[step]
    # From the outside in, so that the hottest billows lie on top.
    for index in range(34):
        angle = index * 2.4
        far = spread * math.sqrt(1 - index / 36)
        radius = size * rng.uniform(0.6, 1.1)
        if step > 3 and index > 44 - 6 * step:
            break
        centre = (32 + far * math.cos(angle), 32 + far * math.sin(angle))
        ball(out, centre, radius, radius, "LMNO" if step == 3 and index > 19 else ramp)
    if step < 3:
        radius = (8, 13, 10)[step]
        for x, y, u, v in ellipse(32, 32, radius, radius):
            out.put(x, y, shade(("WW", "WWWP", "WPPO")[step], math.hypot(u, v)))
    out = out.outlined("MLRR22"[step])
    inner, outer = ((8, 17), (19, 27), (26, 30), (28, 31), (30, 31), (31, 31))[step]
    for index in range(8):
        angle = (index + 0.3) * math.tau / 8
        ends = [
            (round(31.5 + far * math.cos(angle)), round(31.5 + far * math.sin(angle)))
            for far in (inner, outer)
        ]
        line(out, ends, "WPOONM"[step])
    return out


def draw() -> dict[str, Canvas]:
    pictures = {
        "arrow": ARROW,
        "fire_arrow": FIRE_ARROW,
        "bone_arrow": ARROW.recolored("TUSrqdec", "vwVPeZZY"),
        "thorn": THORN,
        "ice_shard": ICE_SHARD,
        "spore": _padded(SPORE, "G"),
        "fireball": _padded(FIREBALL, "R"),
        "boulder": _boulder(),
        "shockwave": _shockwave(),
        "dart": DART,
        "bomb": _bomb(),
        "crystal_bolt": _padded(CRYSTAL_BOLT, "A"),
        "hook": _padded(HOOK),
        "blast": strip([_blast(step) for step in range(6)]),
    }
    return {f"shots/{name}": picture for name, picture in pictures.items()}
