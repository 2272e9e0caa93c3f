"""Clouds, sun and moon."""

from collections.abc import Sequence

from canvas import Canvas, ellipse, shade
from palette import Paint, mix, translucent

# Centre x, centre y and radius of each puff, back to front.
CLOUDS = [
    (56, 22, [(26, 11, 10), (38, 15, 8), (15, 16, 7), (47, 19, 5), (27, 20, 8), (7, 20, 4)]),
    (92, 32, [(38, 15, 14), (56, 18, 11), (23, 22, 10), (70, 25, 9), (46, 27, 12), (12, 28, 6),
              (81, 29, 6), (29, 30, 8)]),
    (128, 44, [(70, 18, 17), (50, 23, 14), (90, 29, 13), (32, 32, 12), (68, 36, 15), (106, 37, 9),
               (17, 39, 8), (46, 40, 11), (88, 42, 10), (118, 42, 5), (7, 42, 4)]),
]  # fmt: skip


def cloud(width: int, height: int, puffs: Sequence[tuple[int, int, int]]) -> Canvas:
    out = Canvas(width, height)
    ramp: list[Paint] = [mix("E", "D", 0.25), mix("E", "F", 0.5), mix("F", "W", 0.35), "W"]
    for cx, cy, radius in puffs:
        for x, y, u, v in ellipse(cx, cy, radius * 1.25, radius):
            # Rounded corners keep the flat base from looking sliced.
            if y == height - 1 and abs(u) > 0.8:
                continue
            away = ((u + 0.3) ** 2 + (v + 0.55) ** 2) ** 0.5
            out.put(x, y, shade(ramp, 1.3 - 0.42 * away - 0.75 * (y / height) ** 3))
    return out


def _orb(halo: str) -> Canvas:
    out = Canvas(32, 32)
    for radius, alpha in ((16, 40), (13.5, 90)):
        for x, y, _, _ in ellipse(16, 16, radius, radius):
            out.put(x, y, translucent(halo, alpha))
    return out


def _sun() -> Canvas:
    out = _orb("P")
    for centre, radius, paint in ((16, 11, "O"), (15.6, 9.6, mix("O", "P", 0.6)), (15, 7.5, "P")):
        for x, y, _, _ in ellipse(centre, centre, radius, radius):
            out.put(x, y, paint)
    return out


def _moon() -> Canvas:
    out = _orb("D")
    for x, y, u, v in ellipse(16, 16, 11, 11):
        out.put(x, y, "F" if (u + 0.2) ** 2 + (v + 0.2) ** 2 < 0.9 else mix("E", "d", 0.4))
    for cx, cy, radius in ((12, 12, 2.8), (19.5, 18, 3.2), (12, 20, 1.7), (19, 10, 1.5)):
        for x, y, u, v in ellipse(cx, cy, radius, radius):
            out.put(x, y, mix("E", "d", 0.6 if u + v < -0.5 else 0.25))
    return out


def draw() -> dict[str, Canvas]:
    clouds = {f"sky/cloud_{n}": cloud(*shape) for n, shape in enumerate(CLOUDS, 1)}
    return {"sky/sun": _sun(), "sky/moon": _moon(), **clouds}
