"""Writes Tiled's XML: tilesets with shapes, animations and terrain, and the layers of a map."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from canvas import Canvas, Point, sheet
from palette import Paint, color

VERSION = "1.10"
Polygon = Sequence[tuple[float, float]]


def add(parent: Element, tag: str, /, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def root(tag: str, **attributes: object) -> Element:
    texts = {key: str(value) for key, value in attributes.items()}
    return Element(tag, {"version": VERSION, **texts})


def save(element: Element, path: Path) -> None:
    indent(element, " ")
    text = tostring(element, encoding="unicode").replace(" />", "/>")
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n', encoding="utf-8")


def hex_color(paint: Paint) -> str:
    return "#" + bytes(color(paint)[:3]).hex()


def switch_on(parent: Element, name: str) -> None:
    properties = Element("properties")
    add(properties, "property", name=name, type="bool", value="true")
    parent.insert(0, properties)


@dataclass
class Tile:
    name: str
    frames: Sequence[Canvas]
    shapes: Sequence[Polygon] = ()
    fills_cell: bool = False
    probability: float = 1
    milliseconds: int = 320


@dataclass
class Terrain:
    """A corner set. A tile's colours, counted from 1, are those of its top, right, bottom, left."""

    name: str
    colors: dict[str, Paint]
    corners: dict[int, tuple[int, ...]] = field(default_factory=dict)


class Tileset:
    def __init__(self, name: str, columns: int, offset: Point = (0, 0)) -> None:
        self.name, self.columns, self.offset = name, columns, offset
        self.pictures: list[Canvas] = []
        self.tiles: dict[int, Tile] = {}
        self.terrains: list[Terrain] = []

    def add(self, tile: Tile) -> int:
        """Returns the tile's id, which is that of its first frame."""
        number = len(self.pictures)
        self.tiles[number] = tile
        self.pictures.extend(tile.frames)
        return number

    def find(self, name: str) -> int:
        return next(number for number, tile in self.tiles.items() if tile.name == name)

    @property
    def count(self) -> int:
        return -(-len(self.pictures) // self.columns) * self.columns

    def write(self, folder: Path) -> None:
        picture = sheet(self.pictures, self.columns)
        picture.save(folder / f"{self.name}.png")
        width, height = self.pictures[0].width, self.pictures[0].height
        sizes = {"tilewidth": width, "tileheight": height, "tilecount": self.count}
        out = root("tileset", name=self.name, **sizes, columns=self.columns)
        if self.offset != (0, 0):
            add(out, "tileoffset", x=self.offset[0], y=self.offset[1])
        if self.terrains:
            add(out, "grid", orientation="isometric", width=width, height=height)
        add(out, "image", source=f"{self.name}.png", width=picture.width, height=picture.height)
        for number, tile in self.tiles.items():
            _add_tile(out, number, tile)
        if self.terrains:
            _add_terrains(add(out, "wangsets"), self.terrains)
        save(out, folder / f"{self.name}.tsx")


def _add_tile(parent: Element, number: int, tile: Tile) -> None:
    out = add(parent, "tile", id=number, type=tile.name)
    if tile.probability != 1:
        out.set("probability", str(tile.probability))
    if tile.fills_cell:
        switch_on(out, "collides")
    if tile.shapes:
        group = add(out, "objectgroup", draworder="index")
        for index, shape in enumerate(tile.shapes):
            points = " ".join(f"{x:g},{y:g}" for x, y in shape)
            add(add(group, "object", id=index + 1, x=0, y=0), "polygon", points=points)
    if len(tile.frames) > 1:
        animation = add(out, "animation")
        for index in range(len(tile.frames)):
            add(animation, "frame", tileid=number + index, duration=tile.milliseconds)


def _add_terrains(parent: Element, terrains: Sequence[Terrain]) -> None:
    for terrain in terrains:
        out = add(parent, "wangset", name=terrain.name, type="corner", tile=-1)
        for name, paint in terrain.colors.items():
            add(out, "wangcolor", name=name, color=hex_color(paint), tile=-1, probability=1)
        for number, (top, right, bottom, left) in terrain.corners.items():
            # Tiled starts at a cell's upper right corner, which is a diamond's right one.
            add(out, "wangtile", tileid=number, wangid=f"0,{right},0,{bottom},0,{left},0,{top}")


def add_layer(parent: Element, name: str, rows: Sequence[Sequence[int]]) -> Element:
    number = len(parent.findall("layer")) + 1
    out = add(parent, "layer", id=number, name=name, width=len(rows[0]), height=len(rows))
    lines = ",\n".join(",".join(map(str, row)) for row in rows)
    add(out, "data", encoding="csv").text = f"\n{lines}\n"
    return out
