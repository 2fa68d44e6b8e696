#!/usr/bin/env python3
"""Writes the example clips in assets/examples. Each key is posed by `marionette solve`, from the key before."""

import json
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = ROOT / "build/bin/marionette"
EXAMPLES = ROOT / "assets/examples"

Point = tuple[float, ...]
Targets = dict[str, Point]

# Ankles that stand on the floor, and where their toes then are.
LEFT_2D, RIGHT_2D = (0.2, 0.07), (-0.2, 0.07)
LEFT_3D, RIGHT_3D = (0.16, 0.07, 0), (-0.16, 0.07, 0)
TOES: dict[Point, Targets] = {
    LEFT_2D: {"left_foot_end": (0.34, 0)}, RIGHT_2D: {"right_foot_end": (-0.34, 0)},
    LEFT_3D: {"left_foot_end": (0.18, 0, 0.17)}, RIGHT_3D: {"right_foot_end": (-0.18, 0, 0.17)}}


def figure(hips: Point, left_hand: Point, right_hand: Point, left_ankle: Point, right_ankle: Point) -> Targets:
    targets = {"hips": hips, "left_hand_end": left_hand, "right_hand_end": right_hand, "left_foot": left_ankle,
               "right_foot": right_ankle, "head_end": (hips[0] * 0.6, hips[1] + 0.79, *hips[2:])}
    return targets | TOES.get(left_ankle, {}) | TOES.get(right_ankle, {})


def tip(*place: float) -> Targets:
    return {"tip_end": place}


# The skeleton, the clip's name, and the targets by frame. Each clip ends in the pose that it starts in.
CLIPS: dict[str, tuple[str, str, dict[int, Targets]]] = {
    "chain_2d": ("chain.xml", "whip", {
        0: tip(0.93, 1.17), 25: tip(1.1, 0.25), 50: tip(0.1, 1.75), 75: tip(-1.1, 0.9), 100: tip(-0.45, 0.45)}),
    "chain_3d": ("skewed_arm.xml", "crane", {
        0: tip(1.06, 0.84, 0.16), 25: tip(0.75, 0.1, 0.55), 50: tip(0.1, 1.5, 0.5), 75: tip(-0.85, 0.8, 0.7),
        100: tip(-0.35, 0.15, 0.8)}),
    "character_2d": ("character.xml", "dance", {
        0: figure((0, 0.97), (0.76, 1.15), (-0.76, 1.15), LEFT_2D, RIGHT_2D),
        25: figure((0.17, 0.86), (0.62, 1.85), (-0.5, 0.95), LEFT_2D, RIGHT_2D),
        50: figure((0, 0.66), (0.42, 1.45), (-0.42, 1.45), LEFT_2D, RIGHT_2D),
        70: figure((0, 1.22), (0.58, 2.2), (-0.58, 2.2), (0.6, 0.5), (-0.6, 0.5)),
        95: figure((-0.17, 0.84), (0.5, 0.95), (-0.62, 1.83), LEFT_2D, RIGHT_2D)}),
    "character_3d": ("character_3d.xml", "kick", {
        0: figure((0, 0.97, 0), (0.6, 0.98, 0.16), (-0.6, 0.98, 0.16), LEFT_3D, RIGHT_3D),
        25: figure((0, 0.76, -0.08), (0.2, 1.25, 0.4), (-0.2, 1.25, 0.4), LEFT_3D, RIGHT_3D),
        50: figure((0.1, 0.95, 0), (0.65, 1.55, 0.3), (-0.6, 1.35, -0.2), LEFT_3D, (-0.08, 0.62, 0.25)),
        70: figure((0.12, 0.95, -0.04), (0.75, 1.35, -0.2), (-0.55, 1.75, -0.1), LEFT_3D, (-0.2, 1.05, 0.74)),
        95: figure((0, 0.94, 0), (0.42, 2.0, 0.1), (-0.42, 2.0, 0.1), LEFT_3D, RIGHT_3D)}),
}
LAST_FRAME = 125


def solve(skeleton: Path, poses: list[Targets]) -> list[dict[str, list[float]]]:
    lines = []
    for targets in poses:
        goals: dict[str, dict[str, list[float]]] = {
            joint: {"position": [*place, 0][:3]} for joint, place in targets.items()}
        for upright in {"hips"} & goals.keys():
            goals[upright]["orientation"] = [0, 0, 0, 1]
        lines.append(json.dumps(goals))
    solved = subprocess.run([PROGRAM, "solve", skeleton, "--targets=-", "--start=previous", "--tolerance=0.002"],
                            input="\n".join(lines), capture_output=True, text=True, check=True).stdout
    answers = [json.loads(line) for line in solved.splitlines()]
    if misses := [index for index, answer in enumerate(answers) if answer["status"] != "reached"]:
        raise SystemExit(f"{skeleton}: these poses miss their targets: {misses}")
    return [{joint: [round(value, 4) + 0.0 for value in values] for joint, values in answer["values"].items()}
            for answer in answers]


def main() -> None:
    for stem, (skeleton, name, keys) in CLIPS.items():
        poses = solve(EXAMPLES / skeleton, list(keys.values()))
        with tempfile.TemporaryDirectory() as folder:
            draft = Path(folder) / "draft.marionette"
            subprocess.run([PROGRAM, "convert", EXAMPLES / skeleton, draft], check=True)
            document = json.loads(draft.read_text())
            frames = zip([*keys, LAST_FRAME], [*poses, poses[0]])
            document["clips"] = [{"name": name, "keys": [{"frame": frame, "values": pose} for frame, pose in frames]}]
            draft.write_text(json.dumps(document))
            subprocess.run([PROGRAM, "convert", draft, EXAMPLES / f"{stem}.marionette"], check=True)


if __name__ == "__main__":
    main()
