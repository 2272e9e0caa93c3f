"""The scenes of the benchmark: their peers, their targets, and how near the results must be."""

from dataclasses import dataclass, replace

ROW_BYTES = 1280 * 4
# Each engine draws glyphs in its own way, so the rows that hold text are only checked for ink.
TEXT_BYTES = 212 * ROW_BYTES
LEAST_INK = 1000

ENGINES = ["macroquad", "raylib", "love"]
WITH_LOOKUP = [f"{engine} lookup" for engine in ENGINES]
EITHER_WAY = ENGINES + WITH_LOOKUP


@dataclass(frozen=True)
class Scene:
    # What the programs are asked for.
    work: str
    peers: list[str]
    # How many times as fast as each peer Tilestone should be.
    target: float | None = None
    first_frame_target: float | None = None
    scale: int = 1
    rasterises: bool = True
    # What it is listed as, if not as its work.
    title: str = ""

    @property
    def name(self) -> str:
        size = "" if self.scale == 1 else f"-x{self.scale}"
        return (self.title or self.work) + size + ("" if self.rasterises else "-submit")

    def target_against(self, peer: str) -> float | None:
        # The peer "still" is Tilestone itself, with the same map at rest.
        return 1 / 1.5 if peer == "still" else self.target


PLAIN = [
    Scene("sprites", ENGINES, 3),
    Scene("sprites-mixed", ENGINES, 3),
    Scene("sprites-turned", ENGINES, 1.5),
    Scene("tiles-16px", EITHER_WAY, 3, first_frame_target=1),
    Scene("tiles-1px", WITH_LOOKUP, 1),
    Scene("tiles-edit", WITH_LOOKUP, 1),
    Scene("tiles-zoom", [*EITHER_WAY, "still"], 2),
    Scene("game", EITHER_WAY, 2),
    Scene("characters", ["rapier2d"], 25),
    Scene("pairs", ["parry2d"], 2.5),
    Scene("pairs-mixed", ["parry2d"], 2.5),
    Scene("shapes", ["parry2d"], 3),
    Scene("masks", ["per-pixel"], 20),
    Scene("paths", ["pathfinding"], 20),
    # This peer always cuts corners, so here Tilestone does too.
    Scene("paths-cut", ["grid_pathfinding"], 2, title="paths"),
    Scene("paths-edit", ["unedited"], 1 / 2),
    Scene("sight", ["bracket-pathfinding", "bracket-pathfinding recursive"], 2),
]
MAP_KINDS = ["rooms", "mazes", "caves", "scattered"]
PATHS_BY_KIND = [
    Scene(f"{work}-{kind}", [peer], title=f"paths-{kind}")
    for kind in MAP_KINDS
    for work, peer in [("paths", "pathfinding"), ("paths-cut", "grid_pathfinding")]
]
SUBMIT_TARGETS = {"sprites": 4, "sprites-turned": 4, "tiles-16px": 1}
SUBMITTED = [
    replace(scene, target=SUBMIT_TARGETS.get(scene.work), peers=[peer for peer in scene.peers if peer != "still"], rasterises=False)
    for scene in PLAIN
    if scene.work.startswith(("sprites", "tiles", "game"))
]
TENFOLD = [
    replace(scene, target=scene.target if scene.work.startswith("pairs") else None, scale=10)
    for scene in PLAIN
    if scene.work in ("sprites", "tiles-16px", "characters", "pairs", "pairs-mixed")
]
SCENES = PLAIN + PATHS_BY_KIND + SUBMITTED + TENFOLD


def count_differences(ours: bytes, theirs: bytes, tolerance: int) -> int:
    """Of the colour values; alpha does not show in a window."""
    return sum(abs(a - b) > tolerance for channel in range(3) for a, b in zip(ours[channel::4], theirs[channel::4]))


def count_ink(picture: bytes) -> int:
    """The pixels among the text that are nearly white."""
    text = picture[:TEXT_BYTES]
    return sum(min(color) > 235 for color in zip(text[0::4], text[1::4], text[2::4]))


def picture_disagreement(work: str, ours: bytes, theirs: bytes) -> str:
    if not ours or len(ours) != len(theirs):
        return "a picture is missing"
    if work == "game":
        if min(count_ink(ours), count_ink(theirs)) < LEAST_INK:
            return "the text is missing"
        ours, theirs = ours[TEXT_BYTES:], theirs[TEXT_BYTES:]
    # Shrunken, Tilestone averages a tile's texels where the peers pick one; they differ by up to 6%.
    tolerance = 15 if work in ("tiles-1px", "tiles-edit") else 4
    # A turned sprite has pixels right on the edge of a texel, which may fall either way.
    allowed = len(ours) * 0.02 if work == "sprites-turned" else 0
    wrong = count_differences(ours, theirs, tolerance)
    return f"{wrong} colour values differ" if wrong > allowed else ""


def disagreement(scene: Scene, our_picture: bytes, their_picture: bytes, our_check: float, their_check: float) -> str:
    """How the two sides' results differ, if by more than their arithmetic explains."""
    if scene.work.startswith(("sprites", "tiles", "game")):
        return picture_disagreement(scene.work, our_picture, their_picture) if scene.rasterises else ""
    # Two controllers take slopes and corners in their own ways. Parry's shapes are f32.
    # A hole in a wall shortens a path. Recursive shadowcasting sees a little more than symmetric.
    share = {"characters": 0.1, "shapes": 1e-5, "paths-edit": 0.05, "sight": 0.2}.get(scene.work, 0)
    if not share and scene.work.startswith("paths"):
        # A few of the paths of `grid_pathfinding` are a little longer than they need be.
        share = 3e-3 if "cut" in scene.work else 1e-7
    return f"{our_check} against {their_check}" if abs(our_check - their_check) > share * our_check else ""
