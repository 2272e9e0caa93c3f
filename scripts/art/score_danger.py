"""The music of the lava and of a boss fight. `score` explains the notation."""

from instruments import cello, hand_drum, horn, lute, organ, plucked_bass, trumpet, war_drum
from score import Part, Piece, Section

# A heavy tread in F sharp phrygian, over a drum that beats like a heart.
LAVA = Piece(
    scale="F# G A B C# D E",
    beats_per_minute=60,
    beats_per_bar=4,
    reverb_seconds=2.4,
    chords={
        "F#m": "F#2 F#3 A3 C#4",
        "G": "G2 G3 B3 D4",
        "Em": "E2 E3 G3 B3",
        "Bm": "B2 F#3 B3 D4",
        "D": "D3 F#3 A3 D4",
    },
    sections=(
        Section(
            "F#m G Em F#m",
            (
                Part(
                    horn,
                    0,
                    "F#4:1.5 G4:.5 F#4 C#4 | D4 G4:.5 A4:.5 B4:2 |B4 A4:.5 G4:.5 E4 G4 | F#4:3 -",
                ),
                Part(cello, -4, "0+3:4"),
                Part(war_drum, -9, "F#2:.5 F#2:1.5 F#2:.5 F#2:1.5"),
            ),
        ),
        Section(
            "Bm D Em G",
            (
                Part(
                    horn,
                    0,
                    "B4:1.5 C#5:.5 D5 B4 | A4:1.5 F#4:.5 D5:2 |"
                    "E5 D5:.5 B4:.5 G4 B4 | B4:.5 A4:.5 G4:2.5 -:.5",
                ),
                Part(cello, -4, "0+2:4"),
                Part(lute, -10, "1 3:.5 2 3:.5 1"),
                Part(war_drum, -9, "F#2:.5 F#2:1.5 F#2:.5 F#2:1.5"),
            ),
        ),
    ),
)

# A gallop in D harmonic minor, in threes and twos.
BOSS = Piece(
    scale="D E F G A Bb C#",
    beats_per_minute=128,
    beats_per_bar=4,
    reverb_seconds=1.2,
    chords={
        "Dm": "D2 D3 F3 A3 D4",
        "Bb": "Bb2 D3 F3 Bb3 D4",
        "Gm": "G2 D3 G3 Bb3 D4",
        "A": "A2 E3 A3 C#4 E4",
        "Edim": "E2 E3 G3 Bb3 E4",
    },
    sections=(
        Section(
            "Dm Dm Bb A Dm Dm Gm A",
            (
                Part(
                    trumpet,
                    0,
                    "D4:1.5 F4:1.5 A4 | D5:1.5 C#5:.5 D5 A4 | Bb4:1.5 A4:.5 F4 D4 | E4:3 - |"
                    "D4:1.5 F4:1.5 A4 | D5:1.5 E5:.5 F5 D5 | Bb4:1.5 D5:1.5 G4 | A4:3 -",
                ),
                Part(plucked_bass, -5, "0:1.5 0:1.5 0"),
                Part(lute, -6, "1:.5 3:.5 4:.5 1:.5 3:.5 4:.5 2:.5 3:.5"),
                Part(war_drum, -8, "D2:1.5 D2:1.5 A2"),
            ),
        ),
        Section(
            "Gm Dm Edim A Bb Gm A A",
            (
                Part(
                    trumpet,
                    0,
                    "G5:3 D5 | F5:3 A4 | Bb4 E5 G5:1.5 F5:.5 | E5:2 C#5:2 |"
                    "D5:1.5 F5:1.5 D5 | G5:1.5 F5:.5 D5 Bb4 | A4:1.5 C#5:1.5 E5 |"
                    "A4:.5 Bb4:.5 A4:.5 G4:.5 E4 C#4",
                ),
                Part(plucked_bass, -5, "0 0 0 0"),
                Part(organ, -7, "2+3+4:4"),
                Part(war_drum, -8, "D2:2 D2:2"),
                Part(hand_drum, -12, "- A3 - A3 | - A3 - A3:.5 F3:.5"),
            ),
        ),
    ),
)
