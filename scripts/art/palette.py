"""The shared palette. Each colour has one character, used in the sprite grids."""

Color = tuple[int, int, int, int]

CLEAR: Color = (0, 0, 0, 0)

# Ramps run dark to light; shadows lean violet and highlights lean yellow.
_RAMPS = {
    "K1234": "1a1426 28223d 362f50 463e65 5b5380",  # ink and deepstone
    "abcde": "4d5069 646980 7c8295 9aa1ae c5cace",  # stone and steel
    "mnopqr": "3f2530 5c3636 7a4b3a 98633f b98350 d6a565",  # soil and wood
    "st": "e8c684 f6e0a6",  # sand
    "fghijk": "1d3f45 27604a 3a8546 62ab45 9ccf52 d6ea7c",  # leaves
    "ABCDEFW": "2c3f7c 3a68b5 559be0 86c2f0 b4dcf6 dceefa ffffff",  # sky, ice, snow
    "RSTU": "6b1f3f b02e48 e5505a ff9a9a",  # red
    "LMNOP": "a8472d e07d35 f5b13d ffdf6b fff8d6",  # copper, gold, fire
    "XYZ": "1c7590 2cb9c6 8cf5ea",  # crystal
    "Vvw": "4f3690 8a68b8 c3a3e6",  # bat fur and amethyst
    "GHIJ": "5a1f6e a8309f ea5cc6 ffb8ee",  # glowing magenta
    "56789": "4a3026 82592f ad8140 d0a856 f0d688",  # ancient masonry
    "xy": "d98d6c f9c9a0",  # skin
}


def tones(codes: str) -> list[Color]:
    """Parse a ramp of hex colours."""
    return [(int(c[:2], 16), int(c[2:4], 16), int(c[4:], 16), 255) for c in codes.split()]


PALETTE: dict[str, Color] = {
    key: tone
    for keys, codes in _RAMPS.items()
    for key, tone in zip(keys, tones(codes), strict=True)
}

# The rock of each region. These need no characters, since they recolour the stone ramp.
LIMESTONE = tones("3a6d73 4f8887 63a099 7db7a9 a8d6c0")
MUD = tones("36306e 443e86 514c9a 6260b0 8080ca")
BASALT = tones("351a22 4a262e 5c3238 733f40 96574c")

Paint = str | Color


def color(paint: Paint) -> Color:
    """Resolve a palette character; a ready colour passes through."""
    return PALETTE[paint] if isinstance(paint, str) else paint


def mix(start: Paint, end: Paint, amount: float = 0.5) -> Color:
    """An in-between shade, for quiet textures and distant haze."""
    r, g, b, a = (round(s + (e - s) * amount) for s, e in zip(color(start), color(end)))
    return r, g, b, a


def translucent(paint: Paint, alpha: int) -> Color:
    return (*color(paint)[:3], alpha)
