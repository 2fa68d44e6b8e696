"""Published robots. For `solve`, targets and checks come from forward kinematics written here, on the URDF itself."""

import json
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest

from program import BUILD, SHARED, marionette, needs_shared

ROBOTS = SHARED / "data/urdf/example-robot-data/robots"
BAXTER = "baxter_description/urdf/baxter.urdf"
ALLEGRO = "allegro_hand_description/urdf/allegro_right_hand.urdf"


def numbers(element, name):
    return np.array(element.get(name, "0 0 0").split(), float)


def turn(axis, angle):
    return np.append(np.sin(angle / 2) * np.asarray(axis), np.cos(angle / 2))


def times(a, b):
    return np.append(a[3] * b[:3] + b[3] * a[:3] + np.cross(a[:3], b[:3]), a[3] * b[3] - a[:3] @ b[:3])


def frame(joints, name, values):
    """The position and quaternion of a joint that only hinges lead to."""
    by_child = {joint.find("child").get("link"): joint for joint in joints.values()}
    position, orientation = np.zeros(3), np.array([0.0, 0, 0, 1])
    joint = joints[name]
    while joint is not None:
        roll, pitch, yaw = numbers(joint.find("origin"), "rpy")
        local = times(times(turn([0, 0, 1], yaw), turn([0, 1, 0], pitch)), turn([1, 0, 0], roll))
        if joint.get("type") == "revolute":
            local = times(local, turn(numbers(joint.find("axis"), "xyz"), values[joint.get("name")]))
        position = position + 2 * np.cross(local[:3], np.cross(local[:3], position) + local[3] * position)
        position, orientation = position + numbers(joint.find("origin"), "xyz"), times(local, orientation)
        joint = by_child.get(joint.find("parent").get("link"))
    return position, orientation


@needs_shared
@pytest.mark.parametrize("file, effectors, oriented", [
    ("panda_description/urdf/panda.urdf", ["panda_hand_joint"], True),
    ("ur_description/urdf/ur5_robot.urdf", ["ee_fixed_joint"], True),
    (BAXTER, ["left_endpoint", "right_endpoint"], True),
    (ALLEGRO, [f"joint_{last}.0_tip" for last in (3, 7, 11, 15)], False),
    (ALLEGRO, [f"joint_{last}.0_tip" for last in (3, 7, 11, 15)], True),
])
def test_effectors_reach_reachable_targets_together(file, effectors, oriented):
    joints = {joint.get("name"): joint for joint in ElementTree.parse(ROBOTS / file).findall("joint")}
    limits = {name: [float(joint.find("limit").get(end)) for end in ("lower", "upper")]
              for name, joint in joints.items() if joint.get("type") == "revolute"}
    random = np.random.default_rng(1)
    sources = [{name: random.uniform(*ends) for name, ends in limits.items()} for _ in range(100)]
    targets = [{name: frame(joints, name, source) for name in effectors} for source in sources]
    lines = [{name: {"position": list(position), **({"orientation": list(orientation)} if oriented else {})}
              for name, (position, orientation) in target.items()} for target in targets]
    output = marionette("solve", ROBOTS / file, "--targets", "-", "--start", "middle", "--tolerance", 1e-5,
                        stdin="".join(json.dumps(line) + "\n" for line in lines)).stdout

    def meets(values, name, wanted):
        position, orientation = frame(joints, name, values)
        angle = 2 * np.linalg.norm(times(orientation * [-1, -1, -1, 1], wanted[1])[:3])
        return np.linalg.norm(position - wanted[0]) <= 1e-5 and (angle <= 1e-5 or not oriented)

    solved = 0
    for target, line in zip(targets, output.splitlines(), strict=True):
        values = {name: value[0] for name, value in json.loads(line)["values"].items()}
        assert all(lower <= values[name] <= upper for name, (lower, upper) in limits.items())
        solved += all(meets(values, name, wanted) for name, wanted in target.items())
    assert solved >= 99


@needs_shared
@pytest.mark.parametrize("file", [
    ROBOTS / "panda_description/urdf/panda.urdf", ROBOTS / "ur_description/urdf/ur5_robot.urdf", ROBOTS / BAXTER,
    SHARED / "data/robots/so101.urdf", SHARED / "data/robots/unitree_g1.urdf"], ids=lambda file: file.stem)
def test_rough_and_captured_hands_break_no_limit_and_fcl_finds_no_collision(file):
    """The benchmark's trials, without its times."""
    clips = sorted((SHARED / "data/mocap").glob("*.bvh"))
    rows = subprocess.check_output([BUILD / "bin/control_bench", "--takes=16", file, *clips],
                                   text=True).splitlines()[1:]
    assert [row.endswith("; 0 allocations") for row in rows if " us " in row] == [True, True]
    checks = [row for row in rows if " us " not in row]
    assert len(checks) == 10 and [row for row in checks if "MISSED" in row] == []
