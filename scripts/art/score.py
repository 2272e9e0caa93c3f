"""How a piece is written down, and how it becomes a seamless loop.

A line is bars split by `|`. A step is `what:beats`, one beat if it gives none, and `-` is a rest.
`what` is a note such as `F#4` or a digit, which picks a voice of the bar's chord, counting up from
the bass at 0. `+` joins those that sound together. A line shorter than its section repeats.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from instruments import Instrument
from synth import RATE, Signal, clock, faded

# The RMS level of the forest's theme, so that no region is louder than another.
LOUDNESS_DB = -20

LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


@dataclass(frozen=True)
class Part:
    instrument: Instrument
    # While it plays, against the other parts.
    level_db: float
    line: str


@dataclass(frozen=True)
class Section:
    progression: str
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Piece:
    scale: str
    beats_per_minute: float
    beats_per_bar: int
    reverb_seconds: float
    chords: dict[str, str]
    sections: tuple[Section, ...]


def _midi(name: str) -> int:
    return 12 * (int(name[-1]) + 1) + LETTERS[name[0]] + name.count("#") - name.count("b")


def _notes(piece: Piece, section: Section, part: Part) -> Iterator[tuple[float, float, int]]:
    """Yields (beat in the section, beats, MIDI note), and refuses a slip in the score."""
    bars, progression = part.line.split("|"), section.progression.split()
    if len(progression) % len(bars):
        raise ValueError(f"{len(bars)} bars do not fit {section.progression}")
    for index, chord in enumerate(progression):
        bar, beat = bars[index % len(bars)], 0.0
        for step in bar.split():
            what, _, length = step.partition(":")
            beats = float(length or 1)
            for voice in what.split("+") if what != "-" else ():
                name = piece.chords[chord].split()[int(voice)] if voice.isdigit() else voice
                if name[:-1] not in piece.scale.split():
                    raise ValueError(f"{name} is not in {piece.scale}")
                yield index * piece.beats_per_bar + beat, beats, _midi(name)
            beat += beats
        if beat != piece.beats_per_bar:
            raise ValueError(f"'{bar}' has {beat} beats, not {piece.beats_per_bar}")


def _dry(piece: Piece) -> Signal:
    beat = 60 / piece.beats_per_minute * RATE
    spans = [len(s.progression.split()) * piece.beats_per_bar * beat for s in piece.sections]
    # 441 samples are a fiftieth of a second, a whole number at the file's rate too.
    mix = np.zeros(round(sum(spans) / 441) * 441)
    touch = np.random.default_rng(1)
    for index, section in enumerate(piece.sections):
        for part in section.parts:
            track = np.zeros_like(mix)
            for start, beats, note in _notes(piece, section, part):
                tone = part.instrument(note, beats * beat / RATE)
                stress = 1 if start % piece.beats_per_bar == 0 else 0.88 if start % 1 == 0 else 0.76
                first = round(sum(spans[:index]) + start * beat)
                # What rings past the end wraps to the start.
                places = (first + np.arange(len(tone))) % len(mix)
                track[places] += tone * stress * touch.uniform(0.92, 1)
            mix += track * 10 ** (part.level_db / 20) / np.sqrt(np.sum(track**2) / spans[index])
    return mix


def _with_reverb(dry: Signal, seconds: float) -> Signal:
    t = clock(seconds)
    noise = np.random.default_rng(1).standard_normal(len(t))
    room = faded(noise * np.exp(-6.5 * t / seconds), 0.04, seconds / 5)
    # The convolution is circular, so the tail wraps too.
    response = np.fft.rfft(room / np.linalg.norm(room), len(dry))
    return np.fft.irfft(np.fft.rfft(dry) * (1 + 0.1 * seconds * response), len(dry))


def render(piece: Piece) -> Signal:
    loop = _with_reverb(_dry(piece), piece.reverb_seconds)
    return np.asarray(loop / loop.std() * 10 ** (LOUDNESS_DB / 20))
