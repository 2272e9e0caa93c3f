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

from scenes import SCENES, Scene, disagreement

FOLDER = Path("target/bench").resolve()
TIME_LIMIT_S = 90
SAMPLES_FOR_P99 = 100
Row = dict[str, object]


@dataclass
class Runs:
    """What one program did in one scene."""

    samples: list[list[float]] = field(default_factory=list)
    first_frames: list[float] = field(default_factory=list)
    peak_mb: float = 0
    check: float = 0
    picture: bytes = b""
    failure: str = ""

    def median(self) -> float:
        return statistics.median(statistics.median(run) for run in self.samples)

    def p99(self) -> float | None:
        pooled = [sample for run in self.samples for sample in run]
        if len(pooled) < SAMPLES_FOR_P99:
            return None
        return statistics.quantiles(pooled, n=100, method="inclusive")[-1]


def build_ours() -> str:
    """Builds Tilestone's side, and gives its program."""
    messages = subprocess.check_output(["cargo", "bench", "--locked", "--no-default-features", "--features=graphics", "--bench=compare", "--no-run", "--message-format=json-render-diagnostics"], text=True)
    built = [json.loads(line) for line in messages.splitlines()]
    return next(item["executable"] for item in built if item.get("target", {}).get("name") == "compare")


def build() -> dict[str, list[str]]:
    """Builds every side, and gives the command of each."""
    ours = build_ours()
    subprocess.check_call(["cargo", "build", "--release", "--examples", "--locked", "--manifest-path=benches/peers/Cargo.toml", "--target-dir=target/peers"])
    examples = "target/peers/release/examples"
    return {
        "ours": [ours],
        "per-pixel": [ours],
        "still": [ours],
        "unedited": [ours],
        "macroquad": [f"{examples}/macroquad"],
        "raylib": [f"{examples}/raylib"],
        "love": ["love", "benches/peers/love"],
        "rapier2d": [f"{examples}/rapier"],
        "parry2d": [f"{examples}/rapier"],
        "pathfinding": [f"{examples}/navigation"],
        "grid_pathfinding": [f"{examples}/navigation"],
        "bracket-pathfinding": [f"{examples}/navigation"],
    }


def run(commands: dict[str, list[str]], scene: Scene, side: str, runs: Runs) -> None:
    """Runs one side once. A side is a program, perhaps followed by its technique."""
    program, *technique = side.split()
    work = {"per-pixel": "masks-per-pixel", "still": "tiles-still", "unedited": "paths"}.get(side, scene.work)
    command = [*commands[program], work, str(scene.scale), str(FOLDER), *technique]
    picture = FOLDER / "frame.rgba"
    picture.unlink(missing_ok=True)
    environment = dict(os.environ)
    if not scene.rasterises:
        # Mesa's no-op driver takes every call and draws nothing. With a thread of its own, it crashes some peers.
        environment.update(GALLIUM_NOOP="1", GALLIUM_THREAD="0")

    result = None
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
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
    runs.samples.append(result["ms"])
    runs.check = result["check"]
    runs.picture = picture.read_bytes() if picture.exists() else b""


def figure(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:.3g}" if value < 1000 else f"{value:.0f}"


def verdict(ratio: float, target: float | None) -> str:
    if target is None:
        return ""
    return f"{target:.3g} {'met' if ratio >= target else 'MISSED'}"


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def frame_rows(scene: Scene, ours: Runs, peers: dict[str, Runs]) -> list[Row]:
    rows: list[Row] = []
    for peer, theirs in peers.items():
        ratio = theirs.median() / ours.median()
        times = [figure(time) for runs in (ours, theirs) for time in (runs.median(), runs.p99())]
        memory = f"{ours.peak_mb:.0f} / {theirs.peak_mb:.0f}"
        print_row(scene.name, *times[:2], peer, *times[2:], f"{ratio:.2f}", verdict(ratio, scene.target_against(peer)), memory)
        rows.append({
            "scene": scene.name,
            "ours_ms": ours.median(),
            "peer": peer,
            "peer_ms": theirs.median(),
            "ours_p99_ms": ours.p99(),
            "peer_p99_ms": theirs.p99(),
            "ours_peak_mb": ours.peak_mb,
            "peer_peak_mb": theirs.peak_mb,
        })
    return rows


def first_frame_rows(scene: Scene, ours: Runs, peers: dict[str, Runs]) -> list[Row]:
    rows: list[Row] = []
    name = f"{scene.name}-first-frame"
    ours_ms = statistics.median(ours.first_frames)
    for peer, theirs in peers.items():
        peer_ms = statistics.median(theirs.first_frames)
        ratio = peer_ms / ours_ms
        print_row(name, figure(ours_ms), "", peer, figure(peer_ms), "", f"{ratio:.2f}", verdict(ratio, scene.first_frame_target), "")
        rows.append({"scene": name, "ours_ms": ours_ms, "peer": peer, "peer_ms": peer_ms})
    return rows


def compare(scene: Scene, commands: dict[str, list[str]], rounds: int) -> list[Row]:
    sides = {side: Runs() for side in ["ours", *scene.peers]}
    for _ in range(rounds):
        for side, runs in sides.items():
            if not runs.failure:
                run(commands, scene, side, runs)
    ours = sides.pop("ours")
    if ours.failure:
        sys.exit(f"{scene.name}: Tilestone gave {ours.failure}")

    peers = {}
    for peer, theirs in sides.items():
        if theirs.failure:
            print_row(scene.name, "", "", peer, theirs.failure, "", "", "", "")
        elif peer != "still" and (fault := disagreement(scene, ours.picture, theirs.picture, ours.check, theirs.check)):
            sys.exit(f"{scene.name}: Tilestone and {peer} do not agree: {fault}")
        else:
            peers[peer] = theirs
    rows = frame_rows(scene, ours, peers)
    if scene.name in ("sprites", "tiles-16px"):
        rows += first_frame_rows(scene, ours, peers)
    return rows


def start_display() -> subprocess.Popen[str]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    assert server.stdout
    os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
    return server


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help="only these scenes; by default all")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each program in a scene that has a target")
    parser.add_argument("--own-display", action="store_true", help="draw on $DISPLAY, and so on its GPU, rather than under Xvfb")
    parser.add_argument("--scenarios", metavar="DIR", help="instead, check the length of each path in the Moving AI files NAME.map and NAME.map.scen there")
    arguments = parser.parse_args()
    if arguments.scenarios:
        folder = Path(os.environ.get("CALLED_FROM", "."), arguments.scenarios)
        sys.exit(subprocess.call([build_ours(), "scenarios", "1", str(folder)]))
    chosen = [scene for scene in SCENES if scene.name in arguments.scenes or not arguments.scenes]
    if unknown := set(arguments.scenes) - {scene.name for scene in chosen}:
        parser.error(f"no such scene: {', '.join(sorted(unknown))}")
    commands = build()
    FOLDER.mkdir(parents=True, exist_ok=True)
    subprocess.check_call([*commands["ours"], "pictures", "1", str(FOLDER)])

    rows = []
    server = None if arguments.own_display else start_display()
    try:
        print_row("Scene", "Ours, ms", "99th", "Peer", "Peer, ms", "99th", "Ratio", "Target", "Peak MB, ours / peer")
        print("|---" * 9 + "|")
        for scene in chosen:
            rows += compare(scene, commands, max(arguments.rounds, 1) if scene.target else 1)
    finally:
        if server:
            server.terminate()
    Path("target/bench.json").write_text(json.dumps(rows, indent=1) + "\n")


if __name__ == "__main__":
    main()
