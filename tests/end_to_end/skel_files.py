"""Skeletons for the tests, with forward kinematics of their own that shares nothing with the program's."""

import json
from dataclasses import dataclass, field

import numpy as np

from program import marionette

LOCKED = (0, 0)


def rotation(x, y, z):
    (cx, cy, cz), (sx, sy, sz) = np.cos([x, y, z]), np.sin([x, y, z])
    return (np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]]) @ np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
            @ np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]]))


@dataclass
class Chain:
    """Equal bones j0, j1... up the Y axis, 1 long in all. `limits` maps "x", "y" or "z" to a range."""
    count: int
    limits: dict = field(default_factory=dict)

    @property
    def tip(self):
        return f"j{self.count - 1}_end"

    def write(self, folder):
        bone = 1 / self.count
        limits = " ".join(f"rot{axis}limit {low} {high}" for axis, (low, high) in self.limits.items())
        path = folder / "chain.skel"
        path.write_text("".join(f"balljoint j{i} {{ offset 0 {bone if i else 0} 0 {limits}\n"
                                f"boxmin {-bone / 9} 0 {-bone / 9} boxmax {bone / 9} {bone} {bone / 9}\n"
                                for i in range(self.count)) + "}" * self.count)
        return path

    def random_values(self, random):
        return {f"j{i}": [random.uniform(*self.limits.get(axis, (-np.pi, np.pi))) for axis in "xyz"]
                for i in range(self.count)}

    def tip_position(self, values):
        position, facing = np.zeros(3), np.eye(3)
        for i in range(self.count):
            facing = facing @ rotation(*values[f"j{i}"])
            position = position + facing[:, 1] / self.count
        return position

    def allows(self, values):
        return all(low <= angles["xyz".index(axis)] <= high
                   for angles in values.values() for axis, (low, high) in self.limits.items())


def pose(path, values=None):
    """The output of `pose`, by joint name."""
    settings = [f"--set={name}={','.join(map(repr, angles))}" for name, angles in (values or {}).items()]
    return {joint["name"]: joint for joint in json.loads(marionette("pose", path, *settings).stdout)["joints"]}


def solve(path, lines, *flags):
    text = "".join(json.dumps(line) + "\n" for line in lines)
    output = marionette("solve", path, "--targets", "-", *flags, stdin=text).stdout
    answers = [json.loads(line) for line in output.splitlines()]
    assert len(answers) == len(lines)
    return answers
