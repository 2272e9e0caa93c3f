"""Runs Tilestone and its peers in turn on the same scenes, prints a table, and writes target/bench.json."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path("target/bench").resolve()
TIME_LIMIT_S = 60
DRAWING = ["macroquad", "love"]


@dataclass(frozen=True)
class Scene:
    name: str
    peers: list[str]
    target: float | None = None
    # The scene that the programs are asked for, its size, and whether anything is rasterised.
    work: str = ""
    scale: int = 1
    rasterises: bool = True


SCENES = [
    Scene("sprites", DRAWING, 1.25),
    Scene("sprites-mixed", DRAWING, 3),
    Scene("tiles-16px", DRAWING, 1.5),
    Scene("tiles-1px", DRAWING, 25),
    Scene("tiles-edit", DRAWING, 3),
    Scene("movers", ["rapier2d"], 50),
    Scene("pairs", ["parry2d"], 2.5),
    Scene("pairs-mixed", ["parry2d"], 1),
    Scene("shapes", ["parry2d"], 3),
    Scene("masks", ["per-pixel"], 20),
]
EXTRAS = [
    Scene("sprites-mixed-atlas", ["macroquad"]),
    *(Scene(f"{scene.name}-submit", scene.peers, work=scene.name, rasterises=False) for scene in SCENES[:5]),
    *(Scene(f"{scene.name}-x10", scene.peers, work=scene.name, scale=10) for scene in SCENES),
]


@dataclass
class Runs:
    """What one program did in one scene."""

    times: list[float] = field(default_factory=list)
    first_frames: list[float] = field(default_factory=list)
    peak_mb: float = 0
    check: float = 0
    picture: bytes = b""
    failure: str = ""

    def cell(self) -> str:
        median = statistics.median(self.times)
        spread = f" ±{(max(self.times) - min(self.times)) / 2 / median:.0%}" if len(self.times) > 1 else ""
        return (f"{median:.3g}" if median < 1000 else f"{median:.0f}") + spread


def build() -> dict[str, list[str]]:
    """Builds every side, and gives the command of each."""
    messages = subprocess.check_output(["cargo", "bench", "--locked", "--bench", "compare", "--no-run", "--message-format=json"], text=True)
    built = [json.loads(line) for line in messages.splitlines()]
    ours = next(item["executable"] for item in built if item.get("target", {}).get("name") == "compare")
    subprocess.check_call(["cargo", "build", "--release", "--examples", "--locked", "--manifest-path=benches/peers/Cargo.toml", "--target-dir=target/peers"])
    rapier = ["target/peers/release/examples/rapier"]
    return {
        "ours": [ours],
        "per-pixel": [ours],
        "macroquad": ["target/peers/release/examples/macroquad"],
        "love": ["love", "benches/peers/love"],
        "rapier2d": rapier,
        "parry2d": rapier,
    }


def run(command: list[str], scene: Scene, side: str, runs: Runs) -> None:
    work = "masks-per-pixel" if side == "per-pixel" else scene.work or scene.name
    picture = FOLDER / "frame.rgba"
    picture.unlink(missing_ok=True)
    # Mesa's no-op driver takes every call and draws nothing.
    environment = {**os.environ, **({} if scene.rasterises else {"GALLIUM_NOOP": "1"})}
    start, result = time.perf_counter(), None
    with subprocess.Popen([*command, work, str(scene.scale), str(FOLDER)], stdout=subprocess.PIPE, text=True, env=environment) as process:
        watchdog = threading.Timer(TIME_LIMIT_S, process.kill)
        watchdog.start()
        for line in process.stdout or []:
            if line.startswith("first frame"):
                runs.first_frames.append((time.perf_counter() - start) * 1000)
            elif line.startswith("{"):
                result = json.loads(line)
        watchdog.cancel()
        _, status, usage = os.wait4(process.pid, 0)
    runs.peak_mb = max(runs.peak_mb, usage.ru_maxrss / 1024)
    if result is None:
        runs.failure = f"no result: exit {os.waitstatus_to_exitcode(status)} after {time.perf_counter() - start:.0f} s"
        return
    runs.times.append(result["ms"])
    runs.check, runs.picture = result["check"], picture.read_bytes() if picture.exists() else b""


def disagreement(scene: Scene, ours: Runs, theirs: Runs) -> str:
    """How the two sides' results differ, if by more than their arithmetic explains."""
    work = scene.work or scene.name
    if work.startswith(("sprites", "tiles")) and scene.rasterises:
        # Shrunken, Tilestone averages a tile's texels where the peers pick one; they differ by up to 6%.
        tolerance = 15 if work in ("tiles-1px", "tiles-edit") else 3
        if not ours.picture or len(ours.picture) != len(theirs.picture):
            return "a picture is missing"
        wrong = sum(abs(a - b) > tolerance for channel in range(3) for a, b in zip(ours.picture[channel::4], theirs.picture[channel::4]))
        return f"{wrong} colour values differ" if wrong else ""
    # Rapier keeps a gap and works in f32, so a few movers land a tick apart. Parry's shapes are f32 too.
    share = {"movers": 0.02, "shapes": 1e-5}.get(work, 0)
    return f"{ours.check} against {theirs.check}" if abs(ours.check - theirs.check) > share * ours.check else ""


def compare(scene: Scene, commands: dict[str, list[str]], rounds: int) -> list[dict[str, object]]:
    sides = {side: Runs() for side in ["ours", *scene.peers]}
    for _ in range(rounds):
        for side, runs in sides.items():
            if not runs.failure:
                run(commands[side], scene, side, runs)
    ours = sides.pop("ours")
    if ours.failure:
        sys.exit(f"{scene.name}: Tilestone gave no result")
    rows: list[dict[str, object]] = []
    for peer, theirs in sides.items():
        if theirs.failure:
            print(f"| {scene.name} | {ours.cell()} | {peer} | {theirs.failure} | | | |")
            continue
        if fault := disagreement(scene, ours, theirs):
            sys.exit(f"{scene.name}: Tilestone and {peer} do not agree: {fault}")
        ours_ms, peer_ms = statistics.median(ours.times), statistics.median(theirs.times)
        verdict = f"{scene.target:g}x {'met' if peer_ms / ours_ms >= scene.target else 'MISSED'}" if scene.target else ""
        memory = f"{ours.peak_mb:.0f} / {theirs.peak_mb:.0f}"
        print(f"| {scene.name} | {ours.cell()} | {peer} | {theirs.cell()} | {peer_ms / ours_ms:.2f}x | {verdict} | {memory} |", flush=True)
        rows.append({"scene": scene.name, "ours_ms": ours_ms, "peer": peer, "peer_ms": peer_ms, "ours_peak_mb": ours.peak_mb, "peer_peak_mb": theirs.peak_mb})
        if scene.name in ("sprites", "tiles-16px"):
            ours_ms, peer_ms = statistics.median(ours.first_frames), statistics.median(theirs.first_frames)
            print(f"| {scene.name}-first-frame | {ours_ms:.0f} | {peer} | {peer_ms:.0f} | {peer_ms / ours_ms:.2f}x | | |")
            rows.append({"scene": f"{scene.name}-first-frame", "ours_ms": ours_ms, "peer": peer, "peer_ms": peer_ms})
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help="only these scenes; by default all")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each program in a scene that has a target")
    parser.add_argument("--own-display", action="store_true", help="draw on $DISPLAY, and so on its GPU, rather than under Xvfb")
    arguments = parser.parse_args()
    chosen = [scene for scene in SCENES + EXTRAS if scene.name in arguments.scenes or not arguments.scenes]
    if unknown := set(arguments.scenes) - {scene.name for scene in chosen}:
        parser.error(f"no such scene: {', '.join(sorted(unknown))}")
    commands = build()
    FOLDER.mkdir(parents=True, exist_ok=True)
    subprocess.check_call([*commands["ours"], "pictures", "1", str(FOLDER)])
    server = None
    if not arguments.own_display:
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        os.environ["DISPLAY"] = ":" + (server.stdout or sys.stdin).readline().strip()
    try:
        print("| Scene | Ours, ms | Peer | Peer, ms | Ratio | Target | Peak MB, ours / peer |\n|---|---|---|---|---|---|---|")
        rows = [row for scene in chosen for row in compare(scene, commands, max(arguments.rounds, 1) if scene.target else 1)]
    finally:
        if server:
            server.terminate()
    Path("target/bench.json").write_text(json.dumps(rows, indent=1) + "\n")


if __name__ == "__main__":
    main()
