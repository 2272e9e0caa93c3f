"""Rewrite every generated asset.

pip install -r scripts/art/requirements.txt
python3 scripts/art/draw.py
"""

from pathlib import Path

import font
import hero
import landscape
import props
import sky
import terrain
import trees

ASSETS = Path(__file__).resolve().parents[2] / "assets"


def main() -> None:
    for module in (terrain, props, trees, hero, sky, landscape):
        for name, canvas in module.draw().items():
            canvas.save(ASSETS / "textures" / f"{name}.png")
    font.write(ASSETS / "fonts" / "pixel.ttf")


if __name__ == "__main__":
    main()
