"""Film the README's animation from the game: python3 scripts/art/film.py target/release/tilestone"""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

WORLD = ["--seed", "8", "--size", "600x400"]
PLAY = [
    (8, "@830,300"),
    (52, "MouseLeft"),
    (62, "D"),
    (16, "D Space"),
    (24, "D W"),
    (16, "D"),
    (60, "S"),
    (4, "4 @580,350"),
    (4, "MouseRight"),
    *[(19, "MouseLeft @634,410"), (19, "MouseLeft @666,410")] * 5,
    (16, "@634,340"),
    (4, "MouseRight"),
    (28, ""),
    (44, "W"),
]
TICKS_A_FRAME = 4


def frame_after(program: str, ticks: list[str], folder: Path) -> Image.Image:
    script, picture = folder / "play.input", folder / "frame.png"
    script.write_text("\n".join(ticks))
    subprocess.check_output([program, "simulate", *WORLD, "--input", script, "--screenshot", picture])
    # The game draws each pixel of its art twice as large, so nothing is lost.
    return Image.open(picture).convert("RGB").resize((640, 360), Image.Resampling.NEAREST)


def main(program: str) -> None:
    ticks = [f"1 {held}" for count, held in PLAY for _ in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        frames = [frame_after(program, ticks[:end], Path(folder)) for end in range(8, len(ticks), TICKS_A_FRAME)]
    film = Path(__file__).resolve().parents[2] / "docs/images/play.webp"
    milliseconds = round(1000 * TICKS_A_FRAME / 60)
    frames[0].save(film, save_all=True, append_images=frames[1:], duration=milliseconds, quality=70, method=6)


if __name__ == "__main__":
    main(sys.argv[1])
