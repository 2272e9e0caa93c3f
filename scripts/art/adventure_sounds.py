"""Sound effects of fights, gear and finds, as small Ogg files. The tuned ones are in D."""

from pathlib import Path

import numpy as np

from instruments import flute, trumpet
from synth import RATE, Signal, chime, clock, faded, glide, hiss, layered, normalized
from vorbis import write_effect

# From 16 kHz up, the header of each file is 800 bytes longer.
FILE_RATE = 12000

# The RMS level that no effect passes, so that a held tone is no louder than a knock.
LOUDEST_DB = -17


def _phase(seconds: float, *hertz: float) -> Signal:
    """The phase of a pitch that passes through each of `hertz` in turn."""
    t = clock(seconds)
    path = np.interp(t, np.linspace(0, seconds, len(hertz)), hertz)
    return np.asarray(2 * np.pi * np.cumsum(path) / RATE)


def _throat(phase: Signal, *resonances: float) -> Signal:
    """A buzz through fixed resonances: a voice when it is fast, and a creak when it is slow."""
    buzz = np.diff(np.floor(phase / (2 * np.pi)), prepend=0)
    hertz = np.maximum(np.fft.rfftfreq(len(buzz), 1 / RATE), 1)
    shape = np.zeros_like(hertz)
    for index, centre in enumerate(resonances):
        shape += 0.55**index * np.exp(-((2.5 * np.log2(hertz / centre)) ** 2))
    return normalized(np.fft.irfft(np.fft.rfft(buzz) * shape, len(buzz)), 0)


def _flutter(signal: Signal, start: float, end: float, depth: float) -> Signal:
    """Shakes the loudness, from `start` to `end` times a second."""
    return np.asarray(signal * (1 + depth * np.sin(_phase(len(signal) / RATE, start, end))))


def _overdriven(signal: Signal) -> Signal:
    """Adds weight, and overtones that let small speakers play a low sound."""
    return np.tanh(2.5 * normalized(signal, 0))


def _clink(hertz: float, seconds: float) -> Signal:
    """Metal, whose overtones are out of tune with each other."""
    return layered(
        *(
            (0, level, glide(hertz * ratio, hertz * ratio, seconds, 4 * ratio / seconds))
            for ratio, level in ((1, 1), (1.51, 0.6), (2.32, 0.35))
        )
    )


def _knock(hertz: float) -> Signal:
    return layered(
        (0, 1, glide(hertz, hertz * 0.6, 0.1, 34, edge=0.5)), (0, 0.5, hiss(hertz * 4, 0.05, 60))
    )


def _fights() -> dict[str, Signal]:
    growl = _flutter(_throat(_phase(1.1, 62, 98, 104, 92, 74, 50), 260, 620, 1150), 31, 22, 0.5)
    t = clock(0.42)
    wind_up = _flutter(np.sin(_phase(0.42, 330, 440, 740)) * (0.3 + t / 0.6), 12, 26, 0.6)
    lament = [(0.16 * i, 0.7, chime(note, 0.4, 6)) for i, note in enumerate((69, 65, 64))]
    blast = layered(
        (0, 0.6, glide(130, 38, 0.5, 7, edge=0.5)),
        (0, 0.7, hiss(1300, 0.16, 22)),
        (0, 1, hiss(420, 0.6, 5)),
        (0.03, 0.8, hiss(140, 0.72, 3.5, 0.03)),
    )
    roar = layered(
        (0, 1, faded(growl, 0.1, 0.5)),
        (0, 0.12, glide(96, 52, 1.05, 1, edge=0.6)),
        (0, 0.3, hiss(520, 1, 1.2, 0.15)),
    )
    return {
        "shoot": layered(
            (0, 1, glide(330, 210, 0.16, 22, edge=0.9)), (0.015, 0.55, hiss(2100, 0.16, 14, 0.025))
        ),
        "spit": layered(
            (0, 0.8, hiss(1700, 0.08, 35)),
            (0.015, 1, _flutter(glide(760, 260, 0.14, 14, edge=0.3), 55, 35, 0.5)),
        ),
        "blast": _overdriven(blast),
        "slain": layered(
            (0, 1, _flutter(glide(560, 120, 0.28, 8, edge=0.6), 34, 20, 0.5)),
            (0.02, 0.8, hiss(750, 0.26, 11, 0.02)),
        ),
        "roar": _overdriven(roar),
        "warn": faded(wind_up, 0.02, 0.05),
        "death": layered(
            (0, 0.6, glide(260, 70, 0.3, 9, edge=0.5)),
            *lament,
            (0.5, 0.8, chime(62, 0.75, 3)),
            (0.5, 0.6, chime(50, 0.75, 3)),
        ),
    }


def _moves() -> dict[str, Signal]:
    t = clock(0.28)
    spring = np.sin(_phase(0.28, 140, 390, 270, 450, 350, 490, 420, 500)) * np.exp(-8 * t)
    falling = [
        (0.09 * i, 0.85**i, chime(note, 0.28, 10)) for i, note in enumerate((86, 81, 74, 69))
    ]
    return {
        "hook": layered((0, 1, _clink(1560, 0.18)), (0, 0.6, hiss(2800, 0.025, 110))),
        "dash": layered((0, 0.8, hiss(600, 0.14, 8, 0.02)), (0.03, 1, hiss(1600, 0.19, 10, 0.05))),
        "bounce": faded(spring, 0.005, 0.1),
        # Chimes played backwards.
        "rewind": faded(layered(*falling)[::-1], 0.01, 0.02),
        "gasp": layered(
            (0, 1, hiss(1250, 0.24, -4, 0.1)),
            (0.03, 0.6, faded(_throat(_phase(0.2, 210, 250, 330), 720, 1200), 0.1, 0.06)),
            (0.25, 0.6, glide(300, 560, 0.06, 28)),
            (0.32, 0.4, glide(410, 760, 0.06, 28)),
        ),
    }


def _things() -> dict[str, Signal]:
    hinge = faded(_throat(_phase(0.22, 48, 85, 66), 520, 1050), 0.04, 0.06)
    lid = faded(_throat(_phase(0.18, 60, 130), 700, 1400), 0.04, 0.05)
    call = [(0.11 * i, 0.6, trumpet(note, 0.07)) for i, note in enumerate((69, 74, 78))]
    return {
        "door": layered((0, 0.4, _knock(380)), (0.02, 0.7, hinge), (0.22, 1, _knock(170))),
        "chest": layered(
            (0, 0.9, _knock(260)),
            (0.04, 0.6, lid),
            (0.2, 0.5, chime(81, 0.25, 12)),
            (0.27, 0.5, chime(86, 0.28, 11)),
        ),
        "checkpoint": layered(
            (0, 0.7, chime(74, 0.5, 6)),
            (0.12, 0.8, chime(81, 0.6, 5)),
            (0.12, 0.4, chime(62, 0.6, 4)),
        ),
        "find": layered(
            *call,
            (0.36, 0.6, faded(flute(81, 0.65), 0.01, 0.5)),
            *((0.36, 0.35, chime(note, 0.85, 3)) for note in (62, 69, 78, 86)),
        ),
    }


def write(folder: Path) -> None:
    for name, signal in (_fights() | _moves() | _things()).items():
        effect = normalized(signal)
        effect *= min(1, 10 ** (LOUDEST_DB / 20) / effect.std())
        write_effect(folder / f"{name}.ogg", effect, FILE_RATE)
