"""Rewrite every generated asset.

pip install -r scripts/art/requirements.txt
python3 scripts/art/draw.py
"""

from pathlib import Path

import backdrops
import canyon
import catacombs
import cave
import climber
import creatures
import dungeon
import font
import formations
import fungi
import harbor
import hero
import items
import landscape
import music
import nearland
import ores
import plants
import props
import relics
import rocks
import sign_font
import sky
import sounds
import terrain
import trees
import ui
import walls
import wanderer

ROOT = Path(__file__).resolve().parents[2]
ASSETS = ROOT / "assets"
EXAMPLES = ROOT / "examples"


def main() -> None:
    for module in (terrain, props, trees, cave, hero, creatures, items, ui, sky, landscape):
        for name, canvas in module.draw().items():
            canvas.save(ASSETS / "textures" / f"{name}.png")
    for module in (rocks, ores, walls, nearland, formations, plants, fungi, relics):
        for name, canvas in module.draw().items():
            canvas.save(ASSETS / "textures" / "world" / f"{name}.png")
    backdrops.write(ASSETS / "textures" / "world")
    for example, module in (("dungeon", dungeon), ("top_down", wanderer), ("climber", climber)):
        for name, canvas in module.draw().items():
            canvas.save(EXAMPLES / example / "assets" / f"{name}.png")
    for name, canvas in canyon.draw().items():
        canvas.save(ROOT / "maps" / f"{name}.png")
    harbor.write(ROOT / "maps")
    catacombs.write(ROOT / "maps")
    font.write(ASSETS / "fonts" / "pixel.ttf")
    sign_font.write(EXAMPLES / "dialogue" / "assets")
    sounds.write(ASSETS / "sounds")
    music.write(ASSETS / "music" / "theme.ogg")


if __name__ == "__main__":
    main()
