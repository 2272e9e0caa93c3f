"""Builds the LDtk project, maps/catacombs.ldtk, from the plans of its levels."""

import math
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from random import Random

import catacombs_props as props
import catacombs_tiles as tiles
from autotile import Rule, any_of
from canvas import Canvas, Point, standing
from catacombs_levels import PLANS, Plan
from catacombs_tiles import EAST, NORTH, SOUTH, WEST, Material
from ldtk import GRID, Entity, Layer, Level, Project, Value
from palette import mix
from tiled import hex_color

COLUMNS = 16
WALLS = 1
SOLID = "#%&"
# The characters of the IntGrid's values, from 1.
TERRAIN = "#%&H=~"
STONE, DIRT, ROCK, LADDER, PLATFORM, WATER = range(1, 7)
VALUES = [
    Value("stone", hex_color("d"), WALLS),
    Value("dirt", hex_color("p"), WALLS),
    Value("rock", hex_color("v"), WALLS),
    Value("ladder", hex_color("N")),
    Value("platform", hex_color("r")),
    Value("water", hex_color("Y")),
]
ENTITIES = {
    "@": Entity("Player", (12, 28), hex_color("O")),
    "s": Entity("Slime", (16, 16), hex_color("i")),
    "b": Entity("Bat", (16, 16), hex_color("v")),
    "P": Entity("Checkpoint", (16, 32), hex_color("Y")),
    "F": Entity("Finish", (32, 48), hex_color("N")),
}
# The cells in which things may grow: empty ones, and those of a checkpoint or the finish.
BARE = ".PF"
# The graveyard's first row that is under the ground, and the columns of its mausoleum.
HORIZON = 12
MAUSOLEUM = range(24, 35)


class Atlas:
    """The tileset. A picture is added in one piece, so that it is a stamp in the editor."""

    def __init__(self) -> None:
        self._picture = Canvas(COLUMNS * GRID, 64 * GRID)
        self._taken: set[Point] = set()

    def _claim(self, cells: Sequence[Point]) -> Point:
        for left, top in Canvas(COLUMNS, 64).points():
            wanted = {(left + x, top + y) for x, y in cells}
            if wanted.isdisjoint(self._taken) and max(wanted)[0] < COLUMNS:
                self._taken |= wanted
                return left, top
        raise ValueError("the tileset is full")

    def stamp(self, picture: Canvas) -> dict[Point, int]:
        """Returns the tiles that show anything, by their place from the bottom middle one."""
        area = Canvas(picture.width // GRID, picture.height // GRID)
        left, top = self._claim(list(area.points()))
        self._picture.stamp(picture, left * GRID, top * GRID)
        out = {}
        for x, y in sorted({(x // GRID, y // GRID) for x, y in picture.pixels}):
            out[x - (area.width - 1) // 2, y - area.height + 1] = (top + y) * COLUMNS + left + x
        return out

    def tile(self, picture: Canvas) -> int:
        return self.stamp(picture)[0, 0]

    def picture(self) -> Canvas:
        rows = max(y for _, y in self._taken) + 1
        return Canvas(COLUMNS * GRID, rows * GRID).stamp(self._picture)


def _wall_rules(atlas: Atlas, value: int, material: Material) -> list[Rule]:
    """Those with the most open sides come first, so that each rule need name only those."""
    sides = (NORTH, EAST, SOUTH, WEST)
    cases: list[Sequence[Point]] = [c for count in (4, 3, 2, 1) for c in combinations(sides, count)]
    cases += [[(-1, -1)], [(1, -1)], [(-1, 1)], [(1, 1)], []]
    rules = []
    for openings in cases:
        seeds = (0, 1, 5) if list(openings) in ([], [NORTH]) else (0,)
        variants = [atlas.tile(tiles.wall(material, openings, seed)) for seed in seeds]
        needs = {(0, 0): value} | dict.fromkeys(openings, -any_of(WALLS))
        rules.append(Rule(variants, needs, STONE))
    return rules


def _layers(atlas: Atlas) -> list[Layer]:
    rules = []
    for value, material in ((STONE, tiles.STONE), (DIRT, tiles.DIRT), (ROCK, tiles.ROCK)):
        rules += _wall_rules(atlas, value, material)
    rules.append(Rule([atlas.tile(tiles.ladder())], {(0, 0): LADDER}, STONE))
    rules.append(Rule([atlas.tile(tiles.platform())], {(0, 0): PLATFORM}, STONE))
    deep = Rule([atlas.tile(tiles.water(is_surface=False))], {(0, 0): WATER, NORTH: WATER}, WATER)
    surface = Rule([atlas.tile(tiles.water(is_surface=True))], {(0, 0): WATER}, WATER)
    return [
        Layer("Water", "AutoLayer", [deep, surface]),
        Layer("Entities", "Entities"),
        Layer("Terrain", "IntGrid", rules),
        *(Layer(name, "Tiles") for name in ("Props", "Glow", "Architecture", "Backdrop")),
    ]


class Kit:
    """All that is placed on the tile layers. Stamps are listed by their character in a plan."""

    def __init__(self, atlas: Atlas) -> None:
        self.horizon = atlas.stamp(props.horizon())
        self.architecture = {
            "T": atlas.stamp(props.dead_tree()),
            "M": atlas.stamp(props.moon()),
            "W": atlas.stamp(props.window()),
            "A": atlas.stamp(props.alcove()),
            "D": atlas.stamp(props.drain()),
            "f": atlas.stamp(props.fence()),
        }
        pictures = {
            "X": props.crystals(3),
            "K": Canvas(48, 48).stamp(props.knight(), 8),
            "B": props.banner(),
            "C": props.cage(),
            "S": props.tomb(),
            "k": props.skulls(),
            "c": props.candles(),
            "x": props.crystals(1),
            "m": props.mushrooms(),
            "t": standing(props.TORCH),
            "u": props.small(props.URN),
            "g": props.small(props.GRAVE),
            "+": props.small(props.CROSS),
            "$": props.small(props.CHEST),
        }
        self.props = {key: atlas.stamp(picture) for key, picture in pictures.items()}
        # Each has the rows from its light down to its own foot.
        self.glows = {
            "t": (atlas.stamp(props.glow(5, "M", 80)), 2),
            "X": (atlas.stamp(props.glow(5, "Y", 90)), 1),
            "c": (atlas.stamp(props.glow(3, "N", 55)), 1),
            "x": (atlas.stamp(props.glow(3, "Y", 60)), 1),
        }
        self.dripstone = atlas.stamp(props.cave_column())
        self.vines = [atlas.stamp(props.vines(seed)) for seed in range(2)]
        self.pillar = {part: atlas.tile(props.pillar(part)) for part in ("top", "shaft", "foot")}
        self.chain = atlas.tile(props.chain())
        self.tuft = atlas.tile(props.tuft())
        self.webs = {-1: atlas.tile(props.cobweb()), 1: atlas.tile(props.cobweb().mirrored())}
        self.falls = [atlas.tile(tiles.waterfall(seed)) for seed in range(2)]
        self.stalactites = [atlas.tile(props.stalactites(seed)) for seed in range(3)]
        self.stars = [atlas.tile(props.stars(seed)) for seed in range(5)]
        self.rubble = [atlas.tile(tiles.back_rock(seed)) for seed in range(4)]
        self.loose = [atlas.tile(tiles.back_wall(seed, 0.45)) for seed in range(4)]
        whole = [tiles.back_wall(seed, 1) for seed in range(3)]
        self.bricks = [atlas.tile(picture) for picture in whole]
        self.indoors = [atlas.tile(tiles.sealed(picture, mix("2", "1"))) for picture in whole]


class Builder:
    def __init__(self, plan: Plan, kit: Kit) -> None:
        self.plan, self.kit = plan, kit
        self.rng = Random(plan.name)
        self.rows = plan.text.split()
        self.width, self.height = len(self.rows[0]), len(self.rows)
        if any(len(row) != self.width for row in self.rows):
            raise ValueError(f"the rows of {plan.name} differ in length")
        corner = plan.place[0] * self.width * GRID, plan.place[1] * self.height * GRID
        values = [[TERRAIN.find(key) + 1 for key in row] for row in self.rows]
        self.level = Level(plan.name, corner, hex_color(plan.color), values)

    def _at(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else " "

    def _put(self, layer: str, x: int, y: int, tile: int) -> None:
        """A tile that a wall would hide is left out."""
        if self._at(x, y) not in SOLID + " ":
            self.level.tiles.setdefault(layer, []).append(((x, y), tile))

    def _stamp(self, layer: str, x: int, y: int, stamp: dict[Point, int]) -> None:
        for (dx, dy), tile in stamp.items():
            self._put(layer, x + dx, y + dy, tile)

    def _open_rows(self, x: int, y: int, step: int) -> list[int]:
        """The rows from `y` up or down to the next wall."""
        rows = []
        while self._at(x, y) not in SOLID + " ":
            rows.append(y)
            y += step
        return rows

    def _sky(self, x: int, y: int) -> int | None:
        if y >= HORIZON or (x in MAUSOLEUM and y > 6):
            return self.rng.choice(self.kit.indoors)
        hills = self.kit.horizon.get((x % 8 - 3, y - HORIZON + 1))
        if hills is None and self.rng.random() < 0.2:
            return self.rng.choice(self.kit.stars)
        return hills

    def _backdrop(self, x: int, y: int) -> int | None:
        if self.plan.backdrop == "sky":
            return self._sky(x, y)
        patch = math.sin(x * 0.45 + math.sin(y * 0.5) * 2) + math.sin(y * 0.55 + x * 0.15)
        patch += self.rng.uniform(-0.4, 0.4)
        if self.plan.backdrop == "rock":
            return self.rng.choice(self.kit.rubble) if patch > 0.7 else None
        if patch < 0.05:
            return None
        return self.rng.choice(self.kit.bricks if patch > 0.7 else self.kit.loose)

    def _add_growth(self, x: int, y: int) -> None:
        """What gathers on floors, on ceilings and in corners."""
        above, luck = self._at(x, y - 1), self.rng.random()
        if self._at(x, y + 1) == "%" and luck < 0.7:
            self._put("Props", x, y, self.kit.tuft)
        if above == "&" and luck < 0.5:
            self._put("Props", x, y, self.rng.choice(self.kit.stalactites))
        elif above == "#" and self.plan.name == "Cistern" and luck < 0.4:
            self._stamp("Props", x, y + 1, self.rng.choice(self.kit.vines))
        elif above == "#" and luck < 0.7:
            for side, web in self.kit.webs.items():
                if self._at(x + side, y) == "#":
                    self._put("Props", x, y, web)

    def _add_column(self, key: str, x: int, y: int) -> None:
        """What reaches from its character to the ceiling or the floor."""
        if key == "I":
            rows = self._open_rows(x, y, -1)
            for row in rows:
                part = "foot" if row == y else "top" if row == rows[-1] else "shaft"
                self._put("Architecture", x, row, self.kit.pillar[part])
        if key == "L":
            self._stamp("Backdrop", x, y + 2, self.kit.dripstone)
        if key == "C":
            for row in self._open_rows(x, y - 2, -1):
                self._put("Props", x, row, self.kit.chain)
        if key == "D":
            for row in self._open_rows(x, y + 1, 1):
                self._put("Architecture", x, row, self.rng.choice(self.kit.falls))

    def _add_cell(self, x: int, y: int) -> None:
        key = self._at(x, y)
        backdrop = self._backdrop(x, y)
        if backdrop is not None:
            self._put("Backdrop", x, y, backdrop)
        if key in BARE:
            self._add_growth(x, y)
        if key in ENTITIES:
            self.level.entities.append((ENTITIES[key].name, (x, y)))
        if key in self.kit.glows:
            halo, drop = self.kit.glows[key]
            self._stamp("Glow", x, y + drop, halo)
        self._stamp("Architecture", x, y, self.kit.architecture.get(key, {}))
        self._stamp("Props", x, y, self.kit.props.get(key, {}))
        self._add_column(key, x, y)

    def build(self) -> Level:
        for x, y in Canvas(self.width, self.height).points():
            self._add_cell(x, y)
        return self.level


def write(folder: Path) -> None:
    atlas = Atlas()
    layers = _layers(atlas)
    kit = Kit(atlas)
    project = Project(
        name="catacombs",
        picture=atlas.picture(),
        color=hex_color(tiles.CORE),
        layers=layers,
        values=VALUES,
        groups=["walls"],
        entities=list(ENTITIES.values()),
        levels=[Builder(plan, kit).build() for plan in PLANS],
    )
    project.write(folder)
