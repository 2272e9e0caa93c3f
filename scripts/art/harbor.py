"""Lays out the isometric islands, maps/harbor.tmx."""

import math
from collections.abc import Callable
from pathlib import Path
from random import Random
from xml.etree.ElementTree import Element

import harbor_tiles
import tiled
from canvas import Point
from harbor_ground import OPEN_SEA
from harbor_tiles import GRASS, SAND, WATER
from tiled import Terrain, Tileset

SIDE = 54
SPAWN = (26.0, 19.0)
# The way leads from the ship through the village and the hedge maze, then by the piers and the
# sandbar to the lighthouse's door.
MARKERS = (("checkpoint", 15.0, 33.0), ("checkpoint", 45.5, 31.5), ("finish", 30.5, 7.5))

# The corners of the cells: water, sand, grass, and a path on grass (#) or on sand (+).
PLAN = """
    .......................................................
    .......................................................
    .......................................................
    ........:::::::............:::::.......................
    ......::::,,,,:::.........:::,:::......................
    .....::,,,,,,,,,::::::...::,,,,,:........::::..........
    ....::,,,,,,,,,,,,::,:...::,,,,,:.......::::::.........
    ....:,,,,,,,,,,,,,,,,:...::,,,,::.......:::::::::......
    ...::,,,,,,,,,,,,,,,,:...::,##,:........:::::::::......
    ...:,,,,,,,,,,,,,,,,,::..::,##::.........:::::::::.....
    ...:,,,,,,,##,,,#####::...:+#+::...............:::.....
    ...:,,,,,,,##########:::...::::................::::....
    ...:,,,,,,,#######,,,,,:::......................:::....
    ...::,,,,,,#######,,,,:::.......................:::....
    ....:,,,##########,,,:::.......................::::....
    ....:,,,##########,,::::....................:::::::....
    ....:,,,,,,#########+++:............::::::::::::::.....
    ...::,,,,,,#########+++:...........:::::::::::::::.....
    ...:,,,,,,,,,##,,,,::::............:::::::::::.........
    ...:,,,,,,,,,##,,,::::............::::.................
    ...:,,,,,,,,,##,,::::.............:::..................
    ...::,,,,,,,,##,::::..............::::.................
    ....::,,,,,,:++::::................::::::..............
    ....:::,,,::::::::.................:::::::::...........
    .....::::::::::::.......::..........::::::::...........
    ......:::::::::........::::............::::::..........
    ........:::::..........:::................::::::.......
    ...........................................::::::......
    .........................................:::::,::......
    .................................::::::..::,,,,,::.....
    .................................::::::..::,,,,,,:.....
    ........::............:::.......:::::::..::,,,,,,::....
    ...:::::::::::+++::::::::::.....::::::....::,,,::::....
    ...::::,,,,,,,###::::,,,:::::....:::::....::::::::.....
    ...::,,,,,,,,,###,,,,,,,,,:::.....:::......::..........
    ..::,#####################,::..........................
    ..::,#####################,,:..........................
    ..::,#####################,,:..........................
    ...:,#####################,,:..........................
    ...:,#####################,::..........................
    ...:,#####################,:...........:::.............
    ..::,#####################,:.........:::::::...........
    ..:,,#####################,::........:::::::::.........
    ..:,,#####################,::.......::,,,,,::::........
    ..::,######################+:......::,,,,,,,:::........
    ..::,######################+.......::,,,,,,,::.........
    ..::,#####################++.......::,,,,,,,::.........
    ..::,,,,,,,,,,,,,,,,,,,,,,::.......:::,,,,,,::.........
    ..:::::,,,,::::,,:::,,,,,::::.......::::::::::.........
    ....:::::::::::::::::::::::::........::::::::..........
    .......:::...:::.......................................
    .......................................................
    .......................................................
    .......................................................
    .......................................................
"""
LAND = PLAN.split()
KINDS = {".": WATER, ":": SAND, "+": SAND, ",": GRASS, "#": GRASS}

# The cells of the hedge maze: bushes (#) and roses (*).
MAZE = """
    *##*##*##*..*##*##*##*
    #..............#.....#
    #..............#.....#
    *..*..*##*##*##*..*..*
    #..#.....#........#..#
    #..#.....#........#..#
    *..*##*..*..*##*##*..*
    #.....#..#..#..#.....#
    #.....#..#..#..#.....#
    *..*..*##*..*..*..*##*
    #..#...........#......
    #..#...........#......
    *##*##*##*##*##*##*##*
"""
MAZE_CORNER = (4, 34)


def _hedge(key: str) -> list[Point]:
    left, top = MAZE_CORNER
    rows = enumerate(MAZE.split(), top)
    return [(x, y) for y, row in rows for x, cell in enumerate(row, left) if cell == key]


def _area(left: int, top: int, width: int, height: int) -> list[Point]:
    return [(left + x, top + y) for x in range(width) for y in range(height)]


# Rocks across the beach, so that no way leads round the maze.
GROYNES = _area(19, 31, 1, 3) + _area(22, 47, 1, 3)

FLAT: dict[str, list[Point]] = {
    "pier_right": _area(22, 16, 5, 2) + _area(27, 44, 9, 2) + _area(32, 6, 9, 2),
    "pier_left": _area(25, 18, 2, 3)
    + _area(14, 23, 2, 9)
    + _area(36, 32, 2, 10)
    + _area(43, 33, 2, 10),
    "cabbages": [(x, y) for x in (9, 10, 11) for y in (19, 20)],
}

STANDING: dict[str, list[Point]] = {
    "inn": [(12, 8)],
    "cottage": [(17, 8), (6, 13)],
    "farm": [(6, 18)],
    "boathouse": [(21, 13)],
    "lighthouse": [(29, 6)],
    "fountain": [(14, 14)],
    "fruit_stall": [(11, 12)],
    "fish_stall": [(18, 14)],
    "ship": [(22, 21)],
    "rowboat": [(26, 14), (17, 27), (31, 31), (47, 36)],
    "oak": [(7, 7), (5, 10), (9, 5), (14, 5), (6, 21), (40, 46), (46, 29)],
    "cherry": [(8, 10), (16, 19), (38, 43)],
    "cypress": [(15, 6), (11, 5), (20, 7), (27, 5), (4, 16)],
    "palm_left": [(7, 24), (24, 25), (4, 21), (34, 29), (43, 47), (44, 5)],
    "palm_right": [(11, 24), (18, 21), (31, 4), (48, 31), (34, 19), (8, 48)],
    "bush": [(14, 9), (9, 13), (27, 7), (8, 22), *_hedge("#")],
    "roses": [(19, 9), (9, 16), (17, 18), (28, 4), *_hedge("*")],
    "rocks": [(29, 9), (9, 25), (18, 5), (49, 16), *GROYNES],
    "reef": [(34, 11), (3, 25), (27, 25), (19, 2), (27, 13), (43, 12), (46, 21), (31, 38)],
    "barrels": [(23, 14), (10, 10), (36, 30)],
    "crates": [(26, 16), (10, 12)],
    "lamp": [(11, 17), (16, 10), (21, 18), (26, 20), (13, 32), (27, 43), (41, 5)],
    "bollard": [(27, 18), (13, 27)],
    "wall_right": [(9, 21), (10, 21), (11, 21)],
    "wall_left": [(12, 19), (12, 20)],
    "gatepost": [(12, 21), (15, 21)],
}

# Words, the cell at which they start, and their size.
LABELS = (("Gull Harbor", 28, 22, 16),)


def _land(x: int, y: int) -> int:
    return KINDS[LAND[y][x]]


def _path(x: int, y: int) -> int:
    return int(LAND[y][x] in "#+")


def _deep(x: int, y: int) -> int:
    if x in (0, SIDE) or y in (0, SIDE):
        return 1
    corners = ((i, j) for i, j in _area(x - 2, y - 2, 5, 5) if 0 <= i <= SIDE and 0 <= j <= SIDE)
    return int(all(math.hypot(x - i, y - j) > 2.3 for i, j in corners if _land(i, j) != WATER))


def _painted(
    tiles: Tileset, terrain: Terrain, corner: Callable[[int, int], int]
) -> list[list[int]]:
    """Choose each cell's tile by its corners, as Tiled's terrain brush does."""
    rng = Random(5)
    rows = [[0] * SIDE for _ in range(SIDE)]
    for y in range(SIDE):
        for x in range(SIDE):
            wanted = (corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1))
            if not any(wanted):
                continue
            fits = [number for number, colors in terrain.corners.items() if colors == wanted]
            if not fits:
                raise ValueError(f"no tile of {terrain.name} fits the cell {x},{y}")
            weights = [tiles.tiles[number].probability for number in fits]
            rows[y][x] = 1 + rng.choices(fits, weights)[0]
    return rows


def _placed(places: dict[str, list[Point]], gids: dict[str, int]) -> list[list[int]]:
    rows = [[0] * SIDE for _ in range(SIDE)]
    for name, cells in places.items():
        for x, y in cells:
            rows[y][x] = gids[name]
    return rows


def _add_tilesets(out: Element, tilesets: list[Tileset]) -> dict[str, int]:
    """Returns the map's number for each tile name."""
    gids = {}
    first = 1
    for tileset in tilesets:
        tiled.add(out, "tileset", firstgid=first, source=f"{tileset.name}.tsx")
        for number, tile in tileset.tiles.items():
            gids[tile.name] = first + number
        first += tileset.count
    return gids


def _add_objects(out: Element) -> None:
    number = len(out.findall("layer")) + 1
    group = tiled.add(out, "objectgroup", id=number, name="actors")
    spawn = tiled.add(group, "object", id=1, name="spawn", x=SPAWN[0] * 16, y=SPAWN[1] * 16)
    tiled.add(spawn, "point")
    for index, (words, x, y, size) in enumerate(LABELS):
        area = {"x": x * 16, "y": y * 16, "width": 120, "height": 20}
        label = tiled.add(group, "object", id=index + 2, **area)
        tiled.add(label, "text", pixelsize=size, color=tiled.hex_color("P")).text = words
    for name, across, down in MARKERS:
        place = {"x": across * 16, "y": down * 16}
        tiled.add(tiled.add(group, "object", id=len(group) + 1, name=name, **place), "point")
    out.set("nextlayerid", str(number + 1))
    out.set("nextobjectid", str(len(group) + 1))


def write(folder: Path) -> None:
    ground = harbor_tiles.ground()
    tilesets = [ground, harbor_tiles.small(), harbor_tiles.large()]
    for tileset in tilesets:
        tileset.write(folder)

    grid = {"width": SIDE, "height": SIDE, "tilewidth": 32, "tileheight": 16, "infinite": 0}
    out = tiled.root("map", orientation="isometric", renderorder="right-down", **grid)
    out.set("backgroundcolor", tiled.hex_color(OPEN_SEA))
    gids = _add_tilesets(out, tilesets)
    land, paths, depths = ground.terrains
    cells = _painted(ground, land, _land)
    # Water would collide through the pier, whose boards hide the whole cell.
    for x, y in FLAT["pier_right"] + FLAT["pier_left"]:
        cells[y][x] = 0
    tiled.add_layer(out, "ground", cells)
    tiled.add_layer(out, "depths", _painted(ground, depths, _deep))
    tiled.add_layer(out, "paths", _painted(ground, paths, _path))
    tiled.add_layer(out, "pier and garden", _placed(FLAT, gids))
    village = tiled.add_layer(out, "village", _placed(STANDING, gids))
    tiled.switch_on(village, "y_sort")
    _add_objects(out)
    tiled.save(out, folder / "harbor.tmx")
