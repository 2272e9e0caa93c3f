"""The music above ground. `score` explains the notation."""

from instruments import (
    celesta,
    felt_piano,
    flute,
    glass_bell,
    hand_drum,
    lute,
    pad,
    plucked_bass,
    reed,
)
from score import Part, Piece, Section

# A lullaby in B aeolian, the forest's relative minor, so that dusk fades from one to the other.
NIGHT = Piece(
    scale="B C# D E F# G A",
    beats_per_minute=54,
    beats_per_bar=4,
    reverb_seconds=2.8,
    chords={
        "Bm": "B2 F#3 B3 D4",
        "G": "G2 G3 B3 D4",
        "D": "D3 F#3 A3 D4",
        "F#m": "F#2 F#3 A3 C#4",
        "Em": "E3 G3 B3 E4",
        "A": "A2 E3 A3 C#4",
    },
    sections=(
        Section(
            "Bm G D F#m",
            (
                Part(
                    felt_piano,
                    0,
                    "F#5:1.5 E5:.5 D5 B4 | D5:1.5 B4:.5 G4:2 |"
                    "A4 D5:.5 E5:.5 F#5 A5 | F#5:1.5 E5:.5 C#5:2",
                ),
                Part(felt_piano, -6, "0:.5 1:.5 2 3 2"),
                Part(pad, -10, "0+3:4"),
            ),
        ),
        Section(
            "G Em A F#m",
            (
                Part(
                    felt_piano,
                    0,
                    "B5:2 A5:.5 G5:.5 D5 | G5:1.5 F#5:.5 E5 B4 |C#5 E5 A5:1.5 E5:.5 | F#5 C#5:2 A4",
                ),
                Part(felt_piano, -5, "0:.5 1:.5 2:.5 3:1.5 1"),
                Part(pad, -8, "0+2+3:4"),
            ),
        ),
    ),
)

_CARAVAN = (
    Part(plucked_bass, -6, "0:1.5 0:1.5 -"),
    Part(hand_drum, -13, "E3:.5 B3 B3:.5 E3 B3"),
)

# A caravan in E phrygian dominant. The reed calls, and the flute answers higher up.
DESERT = Piece(
    scale="E F G# A B C D",
    beats_per_minute=88,
    beats_per_bar=4,
    reverb_seconds=1.6,
    chords={
        "E": "E2 E3 G#3 B3",
        "F": "F2 F3 A3 C4",
        "Dm": "D3 F3 A3 D4",
        "Am": "A2 E3 A3 C4",
    },
    sections=(
        Section(
            "E F E E E F Dm E",
            (
                Part(
                    reed,
                    -1,
                    "E4:.5 F4:.5 G#4:.5 A4:.5 B4:2 | C5:1.5 B4:.5 A4:2 |"
                    "B4 A4:.5 G#4:.5 G#4 F4 | E4:3 - |"
                    "E4:.5 F4:.5 G#4:.5 A4:.5 B4 D5 | C5:1.5 B4:.5 A4 C5 |"
                    "A4:1.5 G#4:.5 F4 D4 | E4:3 -",
                ),
                Part(lute, -8, "-:.5 1 3:.5 2 3"),
                *_CARAVAN,
            ),
        ),
        Section(
            "Am Dm F E",
            (
                Part(flute, -1, "E5:2 C5 E5 | F5:1.5 E5:.5 D5:2 | C5 D5:.5 C5:.5 A4 F4 | G#4:3 -"),
                Part(lute, -7, "1:.5 2:.5 3 2 3"),
                *_CARAVAN,
            ),
        ),
    ),
)

# Bells in F lydian, over a bass that holds F while the chords above it drift.
ICE = Piece(
    scale="F G A B C D E",
    beats_per_minute=80,
    beats_per_bar=3,
    reverb_seconds=3.2,
    chords={
        "F": "F3 C4 F4 A4",
        "G/F": "F3 D4 G4 B4",
        "Em": "E3 B3 E4 G4",
        "Am": "A3 C4 E4 A4",
        "C": "C3 C4 E4 G4",
        "G": "G3 B3 D4 G4",
    },
    sections=(
        Section(
            "F G/F F G/F F G/F Em F",
            (
                Part(
                    glass_bell,
                    -2,
                    "C5 F5 A5 | B5:2 G5 | A5:1.5 G5:.5 E5 | D5:3 |"
                    "C5 F5 A5 | B5:1.5 C6:.5 D6 | B5 G5 E5 | F5:3",
                ),
                Part(celesta, -7, "1 2 3"),
                Part(pad, -5, "0+1:3"),
            ),
        ),
        Section(
            "Am Em Am G C Em G G/F",
            (
                Part(
                    glass_bell,
                    -2,
                    "C6:2 A5 | B5:2 E5 | A5 G5:.5 E5:.5 C5 | D5:3 |"
                    "E5 G5 C6 | B5:2 G5 | D5 G5:.5 A5:.5 B5 | G5:3",
                ),
                Part(celesta, -7, "-:.5 3:.5 2 1"),
                Part(pad, -4, "0+2:3"),
            ),
        ),
    ),
)
