"""Ores on each region's own rock, so that a vein has no square edge."""

import rocks
import terrain
from canvas import Canvas
from palette import LIMESTONE, MUD, mix
from terrain import copper, crystal, gold, iron


def draw() -> dict[str, Canvas]:
    ground = terrain.draw() | rocks.draw()

    def host(name: str) -> Canvas:
        return Canvas(16, 16).stamp(ground[name])

    # Gold is close to the colour of the ruins, so there it is paler and has a line all round.
    pale_gold = gold(Canvas(16, 16), "7").recolored(
        "MNO", ["N", mix("N", "O", 0.7), mix("O", "P", 0.3)]
    )

    return {
        "copper_in_soil": copper(host("soil"), "m"),
        "copper_in_sandstone": copper(host("sandstone"), "n"),
        "copper_in_ice": copper(host("ice"), "B"),
        "iron_in_sandstone": iron(host("sandstone")),
        "iron_in_ice": iron(host("ice")),
        "iron_in_limestone": iron(host("limestone")),
        "gold_in_limestone": gold(host("limestone"), mix(LIMESTONE[0], "f")),
        "gold_in_mud": gold(host("mud"), mix(MUD[0], "K")),
        "gold_in_ruin_stone": host("ruin_stone").stamp(pale_gold.outlined(mix("5", "6", 0.3))),
        "crystal_in_mud": crystal(host("mud")),
        "crystal_in_basalt": crystal(host("basalt")),
    }
