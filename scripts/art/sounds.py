"""Sound effects. The tuned ones are in D major, like the theme they play over."""

from pathlib import Path

import soundfile

from synth import RATE, Signal, chime, glide, hiss, layered, normalized


def _effects() -> dict[str, Signal]:
    rubble = [
        (0.045 * i, 0.8**i, hiss(hz, 0.12, 26)) for i, hz in enumerate((900, 1400, 600, 1100, 500))
    ]
    rise = [(0.13 * i, 0.8, chime(note, 0.9, 4)) for i, note in enumerate((62, 66, 69, 74, 76))]
    chord = [
        (0.78 + 0.03 * i, 0.6, chime(note, 1.9, 1.8)) for i, note in enumerate((50, 69, 74, 78, 81))
    ]
    bubbles = [
        (0.07 + 0.055 * i, 0.4 * 0.8**i, glide(hz, hz * 1.9, 0.06, 30))
        for i, hz in enumerate((420, 640, 510, 780, 600))
    ]
    spits = [
        (start, 0.7 - start, hiss(2400 + 300 * i, 0.02, 120))
        for i, start in enumerate((0.02, 0.09, 0.13, 0.22, 0.29, 0.38))
    ]
    sherds = [
        (0.02 + 0.042 * i, 0.6 * 0.78**i, glide(hz, hz * 0.96, 0.08, 50, edge=0.4))
        for i, hz in enumerate((1870, 2630, 1490, 3110, 2210, 2790))
    ]
    return {
        "jump": glide(220, 520, 0.16, 14, edge=0.25),
        "land": layered((0, 1, glide(150, 65, 0.12, 26)), (0, 0.5, hiss(450, 0.1, 32))),
        "dig": layered(
            (0, 1, hiss(950, 0.11, 34)),
            (0, 0.7, glide(240, 130, 0.08, 38)),
            (0, 0.15, glide(1500, 1400, 0.05, 60)),
        ),
        "break": layered((0, 0.9, glide(180, 70, 0.2, 17)), *rubble),
        "place": layered(
            (0, 1, glide(300, 180, 0.1, 36, edge=0.4)), (0, 0.35, hiss(800, 0.05, 60))
        ),
        "pickup": layered((0, 0.8, chime(81, 0.12, 22)), (0.055, 1, chime(86, 0.22, 17))),
        "craft": layered(
            (0, 0.6, hiss(1300, 0.05, 55)),
            (0, 0.8, chime(69, 0.2, 18)),
            (0.11, 0.5, hiss(1500, 0.05, 55)),
            (0.11, 0.8, chime(74, 0.2, 18)),
            (0.22, 0.8, chime(78, 0.5, 7)),
            (0.24, 0.5, chime(81, 0.5, 7)),
        ),
        "swing": layered((0, 0.7, hiss(1400, 0.13, 6, 0.06)), (0.04, 1, hiss(700, 0.16, 9, 0.05))),
        "hit": layered((0, 1, glide(380, 110, 0.14, 20, edge=0.5)), (0, 0.6, hiss(1200, 0.07, 45))),
        "hurt": layered(
            (0, 1, glide(440, 290, 0.12, 10, edge=0.7)),
            (0.08, 0.9, glide(310, 150, 0.22, 10, edge=0.7)),
            (0, 0.4, hiss(600, 0.1, 25)),
        ),
        "splash": layered(
            (0, 0.7, glide(260, 110, 0.1, 24)),
            (0, 1, hiss(1100, 0.3, 11, 0.012)),
            (0.03, 0.45, hiss(3000, 0.36, 9, 0.03)),
            *bubbles,
        ),
        "sizzle": layered((0, 1, hiss(4600, 0.5, 5, 0.02)), (0, 0.4, hiss(1000, 0.14, 20)), *spits),
        "shatter": layered(
            (0, 0.7, glide(520, 300, 0.07, 45, edge=0.5)), (0, 1, hiss(2600, 0.16, 24)), *sherds
        ),
        "win": layered(*rise, *chord),
    }


def write(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, signal in _effects().items():
        soundfile.write(folder / f"{name}.wav", normalized(signal), RATE, subtype="PCM_16")
