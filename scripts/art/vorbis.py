"""Writes Ogg Vorbis files that come out the same on every run."""

import io
from pathlib import Path

import numpy as np
import soundfile

from synth import RATE, Signal

# libsndfile can overflow its stack on one large Vorbis write.
BLOCK = 8192

# Nearly the most there is, because the web page downloads every file.
COMPRESSION = 0.87

SEAM_TRIES = 8


def _checksum(page: bytes) -> int:
    crc = 0
    for byte in page:
        crc ^= byte << 24
        for _ in range(8):
            crc = (crc << 1) ^ 0x104C11DB7 if crc & 0x80000000 else crc << 1
    return crc


def with_fixed_serial(ogg: bytes) -> bytes:
    """The encoder picks a random stream serial, which would change the file on every run."""
    out = bytearray()
    while ogg:
        header = 27 + ogg[26]
        size = header + sum(ogg[27:header])
        page, ogg = bytearray(ogg[:size]), ogg[size:]
        page[14:18], page[22:26] = b"TILE", bytes(4)
        page[22:26] = _checksum(bytes(page)).to_bytes(4, "little")
        out += page
    return bytes(out)


def _resampled(signal: Signal, rate: int) -> Signal:
    length = round(len(signal) * rate / RATE)
    spectrum = np.fft.rfft(signal)[: length // 2 + 1]
    # A gentle slope at the top, because a sheer one rings.
    spectrum *= np.minimum(1, np.linspace(6, 0, len(spectrum)))
    return np.fft.irfft(spectrum, length) * length / len(signal)


def _encoded(samples: Signal, rate: int) -> bytes:
    out = io.BytesIO()
    with soundfile.SoundFile(
        out, "w", rate, 1, format="OGG", subtype="VORBIS", compression_level=COMPRESSION
    ) as file:
        for first in range(0, len(samples), BLOCK):
            file.write(samples[first : first + BLOCK])
    return out.getvalue()


def _click_at_seam(ogg: bytes) -> float:
    samples, _ = soundfile.read(io.BytesIO(ogg))
    return float(np.abs(np.diff(np.concatenate((samples[-4:], samples[:4])), 3)).max())


def _save(path: Path, ogg: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(with_fixed_serial(ogg))


def write_effect(path: Path, signal: Signal, rate: int) -> None:
    _save(path, _encoded(_resampled(signal, rate), rate))


def write_loop(path: Path, loop: Signal, rate: int) -> None:
    """The encoder's errors at the two ends of a file do not match, which can click.

    So this tries starting at each of the last few zero crossings before the first beat, and keeps
    the one that joins best.
    """
    samples = _resampled(loop, rate)
    crossings = np.flatnonzero(np.diff(np.signbit(samples)))[-SEAM_TRIES:] + 1
    takes = (_encoded(np.roll(samples, -start), rate) for start in crossings)
    _save(path, min(takes, key=_click_at_seam))
