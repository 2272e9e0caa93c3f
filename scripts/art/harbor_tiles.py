"""The harbour's three tilesets: what each tile is called, and how it collides."""

import harbor_ground as flat
import harbor_houses as houses
import harbor_props as props
from canvas import Canvas, Point
from harbor_ground import FRAMES, FULL
from harbor_houses import House
from tiled import Polygon, Terrain, Tile, Tileset

WATER, SAND, GRASS = 1, 2, 3
# A cell's top, right, bottom and left, as the collision editor of an isometric tileset has them.
CORNERS = ((0, 0), (16, 0), (16, 16), (0, 16))


def _colors(mask: int, unset: int, chosen: int) -> tuple[int, ...]:
    return tuple(chosen if mask >> bit & 1 else unset for bit in range(4))


def _wet_part(sand_mask: int) -> Polygon:
    """The wet corners, and the middles of the sides that the waterline crosses."""
    points: list[tuple[float, float]] = []
    for bit, (x, y) in enumerate(CORNERS):
        following = (bit + 1) % 4
        is_dry = sand_mask >> bit & 1
        if not is_dry:
            points.append((x, y))
        if is_dry != sand_mask >> following & 1:
            points.append(((x + CORNERS[following][0]) / 2, (y + CORNERS[following][1]) / 2))
    return points


def _plain_tiles() -> list[tuple[int, Tile]]:
    out = [(WATER, Tile("water", [flat.water(0, 0)], fills_cell=True))]
    for seed in range(1, 5):
        frames = [flat.water(seed, frame) for frame in range(FRAMES)]
        out.append((WATER, Tile("water", frames, fills_cell=True, probability=0.2)))
    out.append((SAND, Tile("sand", [flat.sand(0)])))
    out.append((SAND, Tile("sand", [flat.sand(20)], probability=0.6)))
    for find in (flat.SHELL, flat.STARFISH):
        out.append((SAND, Tile("sand", [flat.sand(21).stamp(find, 12, 6)], probability=0.12)))
    out.append((GRASS, Tile("grass", [flat.grass(0)])))
    out.append((GRASS, Tile("grass", [flat.grass(20)], probability=0.6)))
    for plant, chance in ((flat.BLADES, 0.5), (flat.DAISIES, 0.2), (flat.POPPIES, 0.15)):
        picture = flat.grass(21).stamp(plant, 12, 5)
        out.append((GRASS, Tile("grass", [picture], probability=chance)))
    return out


def ground() -> Tileset:
    out = Tileset("harbor", 12)
    land = Terrain("land", {"water": flat.SEA, "sand": flat.BEACH, "grass": flat.LAWN})
    paths = Terrain("paths", {"path": flat.COBBLES[0]})
    depths = Terrain("depths", {"deep": flat.DEEP})
    out.terrains = [land, paths, depths]
    for mask in range(1, FULL):
        frames = [flat.shore(mask, frame) for frame in range(FRAMES)]
        number = out.add(Tile("shore", frames, [_wet_part(mask)]))
        land.corners[number] = _colors(mask, WATER, SAND)
    for mask in range(1, FULL):
        number = out.add(Tile("bank", [flat.bank(mask)]))
        land.corners[number] = _colors(mask, SAND, GRASS)
    for kind, tile in _plain_tiles():
        land.corners[out.add(tile)] = (kind,) * 4
    for seed, mask in enumerate([*range(1, FULL), FULL, FULL, FULL]):
        number = out.add(Tile("path", [flat.paving(mask, seed)]))
        paths.corners[number] = _colors(mask, 0, 1)
    for mask in range(1, FULL + 1):
        number = out.add(Tile("deep", [flat.depth(mask)]))
        depths.corners[number] = _colors(mask, 0, 1)
    return out


def _plan(origin: Point, u: int, v: int) -> list[Polygon]:
    """The ground that a piece covers, in its picture's pixels, from half its length each way."""
    corners = ((-u, -v), (u, -v), (u, v), (-u, v))
    return [[(origin[0] + a - b, origin[1] + (a + b) / 2) for a, b in corners]]


def _offset(size: Point, origin: Point) -> Point:
    """Tiled puts a picture's lower left on its cell's. This moves `origin` to the cell's middle."""
    return 16 - origin[0], size[1] - 8 - origin[1]


def small() -> Tileset:
    out = Tileset("harbor_props", 7, _offset(props.SIZE, props.ORIGIN))
    standing: list[tuple[str, Canvas, int, int]] = [
        ("oak", props.tree(props.BROAD, props.GREEN, 1), 3, 3),
        ("cherry", props.tree(props.BROAD, props.BLOSSOM, 2), 3, 3),
        ("cypress", props.tree(props.SLIM, props.DARK, 3), 3, 3),
        ("palm_left", props.palm(-8), 2, 2),
        ("palm_right", props.palm(8), 2, 2),
        ("bush", props.bush("O"), 5, 5),
        ("roses", props.bush("T"), 5, 5),
        ("rocks", props.rocks(is_wet=False), 7, 7),
        ("reef", props.rocks(is_wet=True), 7, 7),
        ("barrels", props.barrels(), 6, 6),
        ("crates", props.crates(), 6, 6),
        ("lamp", props.lamp(), 2, 2),
        ("bollard", props.bollard(), 2, 2),
        ("wall_right", props.wall("u"), 8, 3),
        ("wall_left", props.wall("v"), 3, 8),
        ("gatepost", props.gatepost(), 7, 7),
    ]
    for name, picture, u, v in standing:
        out.add(Tile(name, [picture], _plan(props.ORIGIN, u, v)))
    out.add(Tile("pier_right", [props.deck("u")]))
    out.add(Tile("pier_left", [props.deck("v")]))
    out.add(Tile("cabbages", [props.cabbages()]))
    out.add(Tile("rowboat", [props.rowboat(0), props.rowboat(1)], milliseconds=700))
    return out


def large() -> Tileset:
    out = Tileset("harbor_houses", 2, _offset(houses.SIZE, houses.ORIGIN))
    beams = [houses.lighthouse(is_bright) for is_bright in (True, False)]
    out.add(Tile("lighthouse", beams, _plan(houses.ORIGIN, 14, 14), milliseconds=900))
    jets = [houses.fountain(frame) for frame in range(FRAMES)]
    out.add(Tile("fountain", jets, _plan(houses.ORIGIN, 12, 12), milliseconds=140))
    for name, house in (
        ("cottage", House(houses.TILES, "u", "left", "X")),
        ("inn", House(houses.SLATE, "v", "left", "S", storeys=2)),
        ("farm", House(houses.THATCH, "u", "right", "h")),
        ("boathouse", House(houses.COPPER, "v", "left", "P", has_boards=True)),
    ):
        plan = _plan(houses.ORIGIN, houses.HALF, houses.HALF)
        out.add(Tile(name, [houses.building(house)], plan))
    out.add(Tile("fruit_stall", [houses.stall("T", "MjS")], _plan(houses.ORIGIN, 11, 10)))
    out.add(Tile("fish_stall", [houses.stall("B", "DeU")], _plan(houses.ORIGIN, 11, 10)))
    out.add(Tile("ship", [houses.ship(0), houses.ship(1)], milliseconds=900))
    return out
