"""The instruments of the regions' music. Each plays a MIDI note that is held for some seconds.

They are sums of a few sines, which is soft on the ear and takes Vorbis few bytes.
"""

from collections.abc import Callable

import numpy as np

from synth import RATE, Signal, clock, faded, glide, hiss, layered, pitch

Instrument = Callable[[int, float], Signal]


def _struck(
    note: int, seconds: float, attack: float, *partials: tuple[float, float, float]
) -> Signal:
    """Each partial is (multiple of the pitch, level, decay)."""
    t = clock(seconds)
    tone = np.zeros_like(t)
    for multiple, level, decay in partials:
        tone += level * np.sin(2 * np.pi * pitch(note) * multiple * t) * np.exp(-decay * t)
    return faded(tone, attack, seconds / 2)


def _held(
    note: int,
    seconds: float,
    harmonics: tuple[float, ...],
    fade: tuple[float, float],
    vibrato: float = 0,
    scoop: float = 0,
) -> Signal:
    """`vibrato` and `scoop`, a slide up into the note, are in semitones."""
    attack, release = fade
    t = clock(seconds + release * 0.7)
    # A player finds the pitch first and adds vibrato later.
    bend = vibrato * np.minimum(1, t / 0.6) * np.sin(2 * np.pi * 4.8 * t) - scoop * np.exp(-30 * t)
    phase = 2 * np.pi * np.cumsum(pitch(note) * 2 ** (bend / 12)) / RATE
    tone = np.zeros_like(t)
    for multiple, level in enumerate(harmonics, 1):
        tone += level * np.sin(multiple * phase)
    return faded(tone * np.exp(-0.25 * t), attack, release)


def felt_piano(note: int, seconds: float) -> Signal:
    return _struck(note, seconds + 0.9, 0.014, (1, 1, 1.2), (2, 0.3, 2), (3.004, 0.08, 3.5))


def harp(note: int, seconds: float) -> Signal:
    return _struck(note, seconds + 0.8, 0.012, (1, 1, 2.4), (2, 0.35, 4.5), (3, 0.1, 8))


def lute(note: int, seconds: float) -> Signal:
    return _struck(note, seconds + 0.3, 0.01, (1, 1, 4), (2, 0.6, 6), (3, 0.35, 9), (4, 0.12, 13))


def glass_bell(note: int, seconds: float) -> Signal:
    return _struck(note, seconds + 1.1, 0.008, (1, 1, 1.7), (2, 0.12, 2.6), (4.02, 0.05, 7))


def celesta(note: int, seconds: float) -> Signal:
    return _struck(note, seconds + 0.7, 0.012, (1, 1, 3.2), (3, 0.08, 7))


def marimba(note: int, seconds: float) -> Signal:
    return _struck(note, seconds + 0.4, 0.01, (1, 1, 4.5), (4, 0.14, 14))


def kalimba(note: int, seconds: float) -> Signal:
    return _struck(note, seconds + 0.5, 0.008, (1, 1, 3.4), (2, 0.1, 6), (5.4, 0.05, 24))


def vibraphone(note: int, seconds: float) -> Signal:
    tone = _struck(note, seconds + 0.8, 0.014, (1, 1, 1.2), (4, 0.07, 4))
    return np.asarray(tone * (1 + 0.25 * np.cos(2 * np.pi * 4 * np.arange(len(tone)) / RATE)))


def plucked_bass(note: int, seconds: float) -> Signal:
    # The overtones carry the line on speakers too small for the note itself.
    return _struck(note, seconds + 0.15, 0.016, (1, 1, 1.3), (2, 0.5, 2), (3, 0.16, 3.5))


def ocarina(note: int, seconds: float) -> Signal:
    return _held(note, seconds, (1, 0.05, 0.04), (0.08, 0.25), vibrato=0.12)


def flute(note: int, seconds: float) -> Signal:
    return _held(note, seconds, (1, 0.28, 0.08), (0.07, 0.16), vibrato=0.1)


def reed(note: int, seconds: float) -> Signal:
    return _held(note, seconds, (1, 0.35, 0.3, 0.08), (0.05, 0.12), vibrato=0.14, scoop=0.6)


def clarinet(note: int, seconds: float) -> Signal:
    return _held(note, seconds, (1, 0, 0.3, 0, 0.06), (0.05, 0.12))


def horn(note: int, seconds: float) -> Signal:
    return _held(note, seconds, (1, 0.6, 0.28, 0.1), (0.09, 0.2), scoop=0.25)


def trumpet(note: int, seconds: float) -> Signal:
    return _held(note, seconds, (1, 0.5, 0.28, 0.12), (0.03, 0.09), vibrato=0.08, scoop=0.3)


def cello(note: int, seconds: float) -> Signal:
    return _held(note, seconds, (1, 0.55, 0.3, 0.14), (0.25, 0.45))


def organ(note: int, seconds: float) -> Signal:
    return _held(note, seconds, (1, 0.4, 0, 0.1), (0.15, 0.3))


def pad(note: int, seconds: float) -> Signal:
    return _held(note, seconds, (1, 0.1), (0.8, 0.8))


def droplet(note: int, _seconds: float) -> Signal:
    return _held(note, 0.02, (1,), (0.012, 0.2), scoop=4)


def hand_drum(note: int, _seconds: float) -> Signal:
    skin = glide(pitch(note) * 1.25, pitch(note) * 0.9, 0.22, 17, edge=0.25)
    return faded(skin, 0.008, 0.05)


def war_drum(note: int, _seconds: float) -> Signal:
    skin = glide(pitch(note) * 1.5, pitch(note) * 0.7, 0.36, 10, edge=0.5)
    return faded(layered((0, 1, skin), (0, 0.25, hiss(300, 0.1, 30))), 0.008, 0.05)
