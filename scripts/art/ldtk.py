"""Writes an LDtk 1.5 project with one tileset, and every field that the editor itself saves."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from uuid import NAMESPACE_URL, uuid5

from autotile import Rule, first_match
from canvas import Canvas, Point

GRID = 16
VERSION = "1.5.3"
Json = dict[str, object]
# Uids: the tileset's, then the first of each kind of definition.
TILESET_UID, LAYER_UID, ENTITY_UID, LEVEL_UID, RULE_UID = 1, 10, 30, 40, 100


@dataclass
class Value:
    name: str
    color: str
    group: int = 0


@dataclass
class Layer:
    name: str
    kind: str
    rules: Sequence[Rule] = ()


@dataclass
class Entity:
    name: str
    size: Point
    color: str


@dataclass
class Level:
    name: str
    corner: Point
    color: str
    values: list[list[int]]
    tiles: dict[str, list[tuple[Point, int]]] = field(default_factory=dict)
    entities: list[tuple[str, Point]] = field(default_factory=list)

    @property
    def size(self) -> Point:
        return len(self.values[0]) * GRID, len(self.values) * GRID


def _nulls(names: str) -> Json:
    return dict.fromkeys(names.split())


def _all(names: str, value: object) -> Json:
    return dict.fromkeys(names.split(), value)


def _side(level: Level, other: Level) -> str:
    """The compass point at which `other` touches `level`, or nothing."""
    side = ""
    for axis, before, after in ((1, "n", "s"), (0, "w", "e")):
        gap_before = level.corner[axis] - other.corner[axis] - other.size[axis]
        gap_after = other.corner[axis] - level.corner[axis] - level.size[axis]
        if gap_before > 0 or gap_after > 0:
            return ""
        if gap_before == 0:
            side += before
        if gap_after == 0:
            side += after
    return side


def _rule(rule: Rule, uid: int) -> Json:
    return {
        "uid": uid,
        "size": 3,
        "tileRectsIds": [[tile] for tile in rule.tiles],
        "pattern": rule.pattern,
        "checker": "None",
        "tileMode": "Single",
        "outOfBoundsValue": rule.outside,
        "perlinSeed": uid,
        "perlinScale": 0.2,
        "perlinOctaves": 2,
        **_all("active breakOnMatch", True),
        **_all("flipX flipY invalidated perlinActive", False),
        **_all("alpha chance xModulo yModulo", 1),
        **_all("xOffset yOffset tileXOffset tileYOffset pivotX pivotY", 0),
        **_all("tileRandomXMin tileRandomXMax tileRandomYMin tileRandomYMax", 0),
    }


def _entity_definition(entity: Entity, uid: int) -> Json:
    return {
        "identifier": entity.name,
        "uid": uid,
        "width": entity.size[0],
        "height": entity.size[1],
        "color": entity.color,
        "renderMode": "Rectangle",
        "tileRenderMode": "FitInside",
        "showName": True,
        "fillOpacity": 0.4,
        "maxCount": 0,
        "limitScope": "PerLevel",
        "limitBehavior": "MoveLastOne",
        "pivotX": 0.5,
        **_all("pivotY tileOpacity lineOpacity", 1),
        **_all("tags nineSliceBorders fieldDefs", []),
        **_all("exportToToc allowOutOfBounds resizableX resizableY keepAspectRatio hollow", False),
        **_nulls("doc minWidth maxWidth minHeight maxHeight tilesetId tileRect uiTileRect"),
    }


@dataclass
class Project:
    """Layers are listed from the front. Auto-layers follow the one IntGrid."""

    name: str
    picture: Canvas
    color: str
    layers: Sequence[Layer]
    values: Sequence[Value]
    groups: Sequence[str]
    entities: Sequence[Entity]
    levels: Sequence[Level]

    def _iid(self, *path: object) -> str:
        return str(uuid5(NAMESPACE_URL, repr((self.name, *path))))

    def _rule_uid(self, index: int) -> int:
        """The uid of a layer's group of rules. Those of its rules follow it."""
        return RULE_UID + sum(len(layer.rules) + 1 for layer in self.layers[:index])

    def _rule_group(self, index: int) -> Json:
        layer, uid = self.layers[index], self._rule_uid(index)
        return {
            "uid": uid,
            "name": layer.name,
            "active": True,
            "rules": [_rule(rule, uid + 1 + place) for place, rule in enumerate(layer.rules)],
            "requiredBiomeValues": [],
            "biomeRequirementMode": 0,
            **_all("isOptional usesWizard", False),
            **_nulls("color icon"),
        }

    def _int_grid_definition(self) -> Json:
        values = []
        for number, value in enumerate(self.values, 1):
            names = {"value": number, "identifier": value.name, "color": value.color}
            values.append({**names, "tile": None, "groupUid": value.group})
        groups = []
        for uid, name in enumerate(self.groups, 1):
            groups.append({"uid": uid, "identifier": name, "color": None})
        return {"intGridValues": values, "intGridValuesGroups": groups}

    def _layer_definition(self, index: int) -> Json:
        layer = self.layers[index]
        out: Json = {
            "identifier": layer.name,
            "uid": LAYER_UID + index,
            "gridSize": GRID,
            "tilesetDefUid": None if layer.kind == "Entities" else TILESET_UID,
            "autoRuleGroups": [self._rule_group(index)] if layer.rules else [],
            **_all("__type type", layer.kind),
            **_all("displayOpacity inactiveOpacity", 1),
            **_all("guideGridWid guideGridHei pxOffsetX pxOffsetY tilePivotX tilePivotY", 0),
            **_all("parallaxFactorX parallaxFactorY", 0),
            **_all("canSelectWhenInactive renderInWorldView parallaxScaling", True),
            **_all("hideInList hideFieldsWhenInactive useAsyncRender", False),
            **_all("requiredTags excludedTags uiFilterTags intGridValues intGridValuesGroups", []),
            **_nulls("doc uiColor autoTilesKilledByOtherLayerUid biomeFieldUid"),
            "autoSourceLayerDefUid": None,
        }
        if layer.kind == "IntGrid":
            out.update(self._int_grid_definition())
        if layer.kind == "AutoLayer":
            kinds = [other.kind for other in self.layers]
            out["autoSourceLayerDefUid"] = LAYER_UID + kinds.index("IntGrid")
        return out

    def _tileset_definition(self) -> Json:
        return {
            "__cWid": self.picture.width // GRID,
            "__cHei": self.picture.height // GRID,
            "identifier": self.name.capitalize(),
            "uid": TILESET_UID,
            "relPath": f"{self.name}.png",
            "pxWid": self.picture.width,
            "pxHei": self.picture.height,
            "tileGridSize": GRID,
            **_all("spacing padding", 0),
            **_all("tags enumTags customData savedSelections", []),
            **_nulls("embedAtlas tagsSourceEnumUid cachedPixelData"),
        }

    def _tile(self, level: Level, cell: Point, tile: int, rule: Sequence[int] = ()) -> Json:
        row, column = divmod(tile, self.picture.width // GRID)
        place = cell[1] * len(level.values[0]) + cell[0]
        pixels = {"px": [cell[0] * GRID, cell[1] * GRID], "src": [column * GRID, row * GRID]}
        return {**pixels, "f": 0, "t": tile, "d": [*rule, place], "a": 1}

    def _auto_tiles(self, level: Level, index: int) -> list[Json]:
        rng = Random(level.name)
        rules = self.layers[index].rules
        groups = [value.group for value in self.values]
        out = []
        for cell in Canvas(len(level.values[0]), len(level.values)).points():
            place = first_match(rules, level.values, groups, cell)
            if place is not None:
                uid = self._rule_uid(index) + 1 + place
                out.append(self._tile(level, cell, rng.choice(rules[place].tiles), [uid]))
        return out

    def _entity(self, level: Level, name: str, cell: Point) -> Json:
        index = [entity.name for entity in self.entities].index(name)
        entity = self.entities[index]
        x, y = cell[0] * GRID + GRID // 2, (cell[1] + 1) * GRID
        return {
            "__identifier": name,
            "__grid": cell,
            "__pivot": [0.5, 1],
            "__tile": None,
            "__smartColor": entity.color,
            "__worldX": level.corner[0] + x,
            "__worldY": level.corner[1] + y,
            "iid": self._iid(level.name, name, cell),
            "width": entity.size[0],
            "height": entity.size[1],
            "defUid": ENTITY_UID + index,
            "px": [x, y],
            **_all("__tags fieldInstances", []),
        }

    def _layer(self, level: Level, level_uid: int, index: int) -> Json:
        layer = self.layers[index]
        has_tiles = layer.kind != "Entities"
        entities = [] if has_tiles else level.entities
        values = level.values if layer.kind == "IntGrid" else []
        return {
            "__identifier": layer.name,
            "__type": layer.kind,
            "__cWid": len(level.values[0]),
            "__cHei": len(level.values),
            "__gridSize": GRID,
            "__opacity": 1,
            "__tilesetDefUid": TILESET_UID if has_tiles else None,
            "__tilesetRelPath": f"{self.name}.png" if has_tiles else None,
            "iid": self._iid(level.name, layer.name),
            "levelId": level_uid,
            "layerDefUid": LAYER_UID + index,
            "visible": True,
            "optionalRules": [],
            "seed": level_uid * 100 + index,
            "overrideTilesetUid": None,
            **_all("__pxTotalOffsetX __pxTotalOffsetY pxOffsetX pxOffsetY", 0),
            "intGridCsv": [value for row in values for value in row],
            "autoLayerTiles": self._auto_tiles(level, index),
            "gridTiles": [self._tile(level, *tile) for tile in level.tiles.get(layer.name, [])],
            "entityInstances": [self._entity(level, *entity) for entity in entities],
        }

    def _level(self, level: Level, uid: int) -> Json:
        neighbours = []
        for other in self.levels:
            if side := _side(level, other):
                neighbours.append({"levelIid": self._iid(other.name), "dir": side})
        return {
            "identifier": level.name,
            "iid": self._iid(level.name),
            "uid": uid,
            "worldX": level.corner[0],
            "worldY": level.corner[1],
            "worldDepth": 0,
            "pxWid": level.size[0],
            "pxHei": level.size[1],
            "useAutoIdentifier": False,
            "fieldInstances": [],
            "__neighbours": neighbours,
            **_all("__bgColor bgColor __smartColor", level.color),
            **_all("bgPivotX bgPivotY", 0.5),
            **_nulls("bgRelPath bgPos __bgPos externalRelPath"),
            "layerInstances": [self._layer(level, uid, i) for i in range(len(self.layers))],
        }

    def _definitions(self) -> Json:
        entities = enumerate(self.entities, ENTITY_UID)
        return {
            "layers": [self._layer_definition(index) for index in range(len(self.layers))],
            "entities": [_entity_definition(entity, uid) for uid, entity in entities],
            "tilesets": [self._tileset_definition()],
            **_all("enums externalEnums levelFields", []),
        }

    def write(self, folder: Path) -> None:
        header = {
            "fileType": "LDtk Project JSON",
            "app": "LDtk",
            "doc": "https://ldtk.io/json",
            "schema": "https://ldtk.io/files/JSON_SCHEMA.json",
            "appAuthor": "Sebastien 'deepnight' Benard",
            "appVersion": VERSION,
            "url": "https://ldtk.io",
        }
        out: Json = {
            "__header__": header,
            "iid": self._iid(),
            "dummyWorldIid": self._iid("world"),
            "jsonVersion": VERSION,
            "appBuildId": 473702,
            "nextUid": self._rule_uid(len(self.layers)),
            "identifierStyle": "Capitalize",
            "worldLayout": "GridVania",
            "defaultPivotX": 0.5,
            "defaultPivotY": 1,
            "imageExportMode": "None",
            "backupLimit": 10,
            "levelNamePattern": "Level_%idx",
            **_all("worldGridWidth defaultLevelWidth", self.levels[0].size[0]),
            **_all("worldGridHeight defaultLevelHeight", self.levels[0].size[1]),
            **_all("defaultGridSize defaultEntityWidth defaultEntityHeight", GRID),
            **_all("bgColor defaultLevelBgColor", self.color),
            **_all("minifyJson exportLevelBg", True),
            **_all("externalLevels exportTiled simplifiedExport backupOnSave", False),
            **_all("toc customCommands flags worlds", []),
            **_nulls("pngFilePattern backupRelPath tutorialDesc"),
            "defs": self._definitions(),
            "levels": [self._level(level, uid) for uid, level in enumerate(self.levels, LEVEL_UID)],
        }
        self.picture.save(folder / f"{self.name}.png")
        text = json.dumps(out, separators=(",", ":"))
        (folder / f"{self.name}.ldtk").write_text(text + "\n", encoding="utf-8")
