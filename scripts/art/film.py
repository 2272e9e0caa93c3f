"""Film the README's animation from the game: python3 scripts/art/film.py target/release/tilestone"""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

WORLD = ["--seed", "8", "--size", "600x400", "--mode", "adventure"]
PLAY = [
    # Fell a tree.
    (8, "@544,366"),
    (48, "MouseLeft"),
    (8, ""),
    # Fly over the pond, onto the arch.
    (40, "D @700,380"),
    (12, "D Space"),
    (20, "D W"),
    (28, "D"),
    (12, "D W"),
    (33, "D"),
    # Dig down through its copper.
    (7, "@656,410"),
    (226, "MouseLeft"),
    # Light the hollow under it.
    (22, "4"),
    (6, "@580,320"),
    (10, "MouseRight"),
    (6, "@720,320"),
    (4, "MouseRight"),
    (36, ""),
]
TICKS_A_FRAME = 4
# The ticks of the digging, which are shown faster: each frame in which the camera moves costs 20 kB.
HURRIED = range(232, 432)
HURRY = 3


def frame_after(program: str, ticks: list[str], folder: Path) -> Image.Image:
    script, picture = folder / "play.input", folder / "frame.png"
    script.write_text("\n".join(ticks))
    subprocess.check_output([program, "simulate", *WORLD, "--input", script, "--screenshot", picture])
    # The game draws each pixel of its art twice as large, so nothing is lost.
    return Image.open(picture).convert("RGB").resize((640, 360), Image.Resampling.NEAREST)


def main(program: str) -> None:
    ticks = [f"1 {held}" for count, held in PLAY for _ in range(count)]
    ends = range(8, len(ticks), TICKS_A_FRAME)
    shown = [end for index, end in enumerate(ends) if end not in HURRIED or index % HURRY == 0]
    with tempfile.TemporaryDirectory() as folder:
        frames = [frame_after(program, ticks[:end], Path(folder)) for end in shown]
    film = Path(__file__).resolve().parents[2] / "docs/images/play.webp"
    milliseconds = round(1000 * TICKS_A_FRAME / 60)
    # A whole frame now and then clears the smears that the others leave.
    packing = {"quality": 50, "method": 6, "kmin": 9, "kmax": 10}
    frames[0].save(film, "webp", save_all=True, append_images=frames[1:], duration=milliseconds, **packing)


if __name__ == "__main__":
    main(sys.argv[1])
