"""The music of the quiet regions underground. `score` explains the notation."""

from instruments import (
    cello,
    clarinet,
    droplet,
    flute,
    harp,
    kalimba,
    lute,
    marimba,
    ocarina,
    organ,
    pad,
    plucked_bass,
    vibraphone,
)
from score import Part, Piece, Section

# A slow walk in E dorian, with room for the echo between the phrases.
CAVES = Piece(
    scale="E F# G A B C# D",
    beats_per_minute=84,
    beats_per_bar=4,
    reverb_seconds=3.2,
    chords={
        "Em": "E2 G3 B3 E4",
        "A": "A2 A3 C#4 E4",
        "G": "G2 G3 B3 D4",
        "D": "D3 F#3 A3 D4",
        "Bm": "B2 F#3 B3 D4",
    },
    sections=(
        Section(
            "Em A Em Bm Em A D Em",
            (
                Part(
                    ocarina,
                    -1,
                    "E4 G4 B4:2 | C#5:1.5 B4:.5 A4:2 | B4 G4:.5 F#4:.5 E4 G4 | F#4:2 -:2 |"
                    "E4 G4 B4 D5 | C#5:1.5 D5:.5 E5:2 | D5 A4 F#4:1.5 G4:.5 | E4:2 -:2",
                ),
                Part(marimba, -6, "1:1.5 2:1.5 3 | 1:1.5 3:.5 2:2"),
                Part(plucked_bass, -5, "0:4"),
            ),
        ),
        Section(
            "G D A Bm",
            (
                Part(ocarina, -1, "G5:2 F#5 D5 | F#5:1.5 E5:.5 D5 A4 | E5:2 C#5 A4 | B4:3 -"),
                Part(marimba, -6, "1 2:.5 3 2:.5 1"),
                Part(plucked_bass, -5, "0:3 0"),
                Part(pad, -11, "1+3:4"),
            ),
        ),
    ),
)

# A barcarolle in B flat major. A beat is a quaver, six to the bar.
FLOODED = Piece(
    scale="Bb C D Eb F G A",
    beats_per_minute=126,
    beats_per_bar=6,
    reverb_seconds=3,
    chords={
        "Bb": "Bb2 F3 Bb3 D4",
        "Eb": "Eb3 G3 Bb3 Eb4",
        "Gm": "G2 G3 Bb3 D4",
        "Dm": "D3 F3 A3 D4",
        "Cm": "C3 G3 C4 Eb4",
        "F": "F2 F3 A3 C4",
    },
    sections=(
        Section(
            "Bb Eb Bb Dm Gm Eb F Bb",
            (
                Part(
                    vibraphone,
                    0,
                    "D5:3 F5:2 D5 | G5:3 Eb5:3 | F5:2 D5 Bb4:2 C5 | A4:6 |"
                    "Bb4:3 D5:2 F5 | G5:3 Bb5:2 G5 | F5:2 Eb5 C5:2 A4 | Bb4:6",
                ),
                Part(harp, -4, "0 1 2 3:2 2"),
                Part(droplet, -21, "-:6 | -:6 | -:6 | -:3 D6 F6:2"),
            ),
        ),
        Section(
            "Cm Gm Eb F",
            (
                Part(vibraphone, 0, "Eb5 F5 G5 C6:3 | Bb5:2 A5 G5:3 | G5:2 F5 Eb5:2 Bb4 | C5:6"),
                Part(harp, -4, "0 2 1 3:2 1"),
                Part(pad, -9, "0+2:6"),
                Part(droplet, -21, "-:6 | -:4 G6:2 | -:6 | -:3 F6 C6:2"),
            ),
        ),
    ),
)

# A lopsided dance in five, in C lydian dominant.
FUNGUS = Piece(
    scale="C D E F# G A Bb",
    beats_per_minute=108,
    beats_per_bar=5,
    reverb_seconds=2,
    chords={
        "C": "C3 G3 C4 E4",
        "D/C": "C3 A3 D4 F#4",
        "Gm": "G2 G3 Bb3 D4",
        "Am": "A2 A3 C4 E4",
        "Bb+": "Bb2 Bb3 D4 F#4",
        "D": "D3 A3 D4 F#4",
    },
    sections=(
        Section(
            "C D/C C Gm C D/C Gm C",
            (
                Part(
                    kalimba,
                    0,
                    "E5:1.5 G5:1.5 E5 C5 | F#5:1.5 A5:1.5 F#5:2 |"
                    "G5 E5:.5 C5:1.5 D5 E5 | Bb4:1.5 D5:1.5 G4:2 |"
                    "E5:1.5 G5:1.5 Bb5 G5 | A5:1.5 F#5:1.5 D5:2 |"
                    "G5 D5:.5 Bb4:1.5 A4 Bb4 | C5:3 -:2",
                ),
                Part(plucked_bass, -4, "0:1.5 -:1.5 0 -"),
                Part(marimba, -7, "-:1.5 1+3:2.5 2"),
                Part(pad, -11, "1+3:5"),
            ),
        ),
        Section(
            "Am Bb+ Gm D",
            (
                Part(
                    clarinet,
                    -1,
                    "A4:1.5 C5:1.5 E5:2 | D5:3 Bb4 F#4 | G4:1.5 Bb4:1.5 D5 E5 | F#5:1.5 D5:2.5 -",
                ),
                Part(plucked_bass, -4, "0:1.5 -:1.5 0 -"),
                Part(kalimba, -6, "1:1.5 2:1.5 3 2"),
            ),
        ),
    ),
)

# A sarabande in G mixolydian with a flat sixth: a major key whose grandeur has worn off.
RUINS = Piece(
    scale="G A B C D Eb F",
    beats_per_minute=66,
    beats_per_bar=3,
    reverb_seconds=3,
    chords={
        "G": "G2 G3 B3 D4",
        "Cm": "C3 G3 C4 Eb4",
        "F": "F2 F3 A3 C4",
        "Dm": "D3 F3 A3 D4",
    },
    sections=(
        Section(
            "G Cm G F G Cm F G",
            (
                Part(
                    lute,
                    -1,
                    "D5 D5:1.5 B4:.5 | C5 Eb5:2 | D5 B4:1.5 G4:.5 | A4:3 |"
                    "D5 G5:1.5 F5:.5 | Eb5 C5:1.5 D5:.5 | C5 A4:1.5 F4:.5 | G4:3",
                ),
                Part(organ, -4, "1+2+3:3"),
                Part(cello, -7, "0:3"),
            ),
        ),
        Section(
            "Cm F Dm Cm",
            (
                Part(flute, -1, "Eb5 G5:1.5 Eb5:.5 | F5 A5:1.5 G5:.5 | F5 D5:1.5 A4:.5 | C5 Eb5:2"),
                Part(lute, -8, "1 2+3:2"),
                Part(cello, -5, "0:3"),
            ),
        ),
    ),
)
