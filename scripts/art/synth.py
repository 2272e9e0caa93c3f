"""Small synthesiser parts shared by the sound effects and the music."""

import numpy as np
from numpy.typing import NDArray

RATE = 22050

Signal = NDArray[np.float64]


def clock(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def pitch(midi_note: int) -> float:
    return float(440 * 2 ** ((midi_note - 69) / 12))


def faded(signal: Signal, attack: float, release: float) -> Signal:
    """Start and end at exactly zero, so that nothing clicks."""
    t = np.arange(len(signal)) / RATE
    gate = np.minimum(1, np.minimum(t / attack, t[::-1] / release))
    return np.asarray(signal * np.sin(gate * np.pi / 2) ** 2)


def glide(start: float, end: float, seconds: float, decay: float, edge: float = 0) -> Signal:
    """A decaying tone that slides between two frequencies; `edge` adds overtones."""
    t = clock(seconds)
    phase = 2 * np.pi * np.cumsum(start * (end / start) ** (t / seconds)) / RATE
    tone = np.sin(phase) + edge * (np.sin(2 * phase) / 2 + np.sin(3 * phase) / 3)
    return faded(tone * np.exp(-decay * t), 0.004, seconds / 3)


def hiss(centre: float, seconds: float, decay: float, attack: float = 0.003) -> Signal:
    """Noise about an octave wide around `centre` Hz."""
    t = clock(seconds)
    white = np.random.default_rng(round(centre)).standard_normal(len(t))
    octaves = np.log2(np.maximum(np.fft.rfftfreq(len(t), 1 / RATE), 1) / centre)
    band = np.fft.irfft(np.fft.rfft(white) * np.exp(-(octaves**2)), len(t))
    return faded(band / np.abs(band).max() * np.exp(-decay * t), attack, seconds / 2)


def chime(note: int, seconds: float, decay: float) -> Signal:
    """A struck note whose overtones die away first, like a music box."""
    t = clock(seconds)
    tone = np.zeros_like(t)
    for multiple, level in ((1, 1), (2, 0.3), (3, 0.08), (4, 0.07)):
        tone += (
            level * np.sin(2 * np.pi * pitch(note) * multiple * t) * np.exp(-decay * multiple * t)
        )
    return faded(tone, 0.005, seconds / 3)


def layered(*parts: tuple[float, float, Signal]) -> Signal:
    """Mix (start in seconds, gain, signal) parts."""
    out = np.zeros(max(round(start * RATE) + len(signal) for start, _, signal in parts))
    for start, gain, signal in parts:
        first = round(start * RATE)
        out[first : first + len(signal)] += gain * signal
    return out


def normalized(signal: Signal, peak_db: float = -6) -> Signal:
    return np.asarray(signal / np.abs(signal).max() * 10 ** (peak_db / 20))
