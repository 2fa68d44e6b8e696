"""Steering a robot by hand. Where its tool really is comes from `pose`, given the values in the trace."""

import json

import numpy as np
import pytest
from PIL import Image

from program import ROOT, SHARED, marionette, needs_shared
from sandbox import HEAD, at, column, cube, distance, events, play, write_take

ARM7 = ROOT / "assets/robots/arm7.urdf"
ROBOTS = SHARED / "data/urdf/example-robot-data/robots"
UPRIGHT = [0, 0, 0, 1]


def matrix(quaternion):
    *axis, w = quaternion
    return np.array([v + 2 * np.cross(axis, np.cross(axis, v) + w * v) for v in np.eye(3)]).T


def tool_pose(file, joint, line):
    settings = [f"--set={name}={values[0]!r}" for name, values in line["values"].items()]
    result = marionette("pose", file, *settings)
    assert result.stderr == "", "no value is outside its limits"
    tool = next(item for item in json.loads(result.stdout)["joints"] if item["name"] == joint)
    base = line["robot"]["base"]
    turn = matrix(base["orientation"])
    return base["position"] + turn @ tool["position"], turn @ matrix(tool["orientation"])


def steer(folder, lines, *flags):
    """Grabs the first tool from 4 cm beside it; positions in `lines` are from there."""
    hand = cube(play(folder, [{"t": 0}], *flags, quiet=False)[0]) + [0.04, 0, 0]
    take = [{"t": 0, "right": {"position": hand, "orientation": UPRIGHT, "squeeze": 1}}]
    for t, right in lines:
        place = {"position": hand + right["position"]} if "position" in right else {}
        take.append({"t": t, "right": right | place})
    return play(folder, take, *flags, quiet=False)


def assert_tool_follows(folder, file, joint, *flags):
    move, turn = np.array([0.03, 0.08, -0.05]), [0, 0, np.sin(0.2), np.cos(0.2)]
    trace = steer(folder, [(1, {"position": move, "orientation": turn}), (1.3, {})], *flags)
    (start, facing), (end, turned) = (tool_pose(file, joint, line) for line in (trace[0], trace[-1]))
    assert distance(start, cube(trace[0])) < 1e-6
    assert distance(end, start + move) < 1e-4
    assert np.abs(turned - matrix(turn) @ facing).max() < 1e-3
    values = np.array([[value[0] for value in line["values"].values()] for line in trace])
    assert np.abs(np.diff(values, axis=0)).max() < 0.03
    assert trace[0]["robot"]["near_limit"] == []
    return trace


def test_our_arm_follows_the_hand_in_position_and_orientation(tmp_path):
    trace = assert_tool_follows(tmp_path, ARM7, "tool_joint", "--scene", "robot")
    assert distance(cube(trace[0]), HEAD["position"]) < 0.6


def test_the_clutch_takes_the_tool_up_again_from_anywhere_with_no_jump(tmp_path):
    trace = steer(tmp_path, [(0.5, {"position": [0, 0.05, 0]}), (0.6, {"position": [0, 0.05, 0], "squeeze": 0}),
                             (1, {"position": [0.1, -0.3, 0.2], "squeeze": 1}),
                             (1.5, {"position": [0.1, -0.25, 0.2]}), (1.7, {})], "--scene", "robot")
    start = cube(trace[0])
    assert len(events(trace, "grab")) == 2
    assert distance(at(trace, 1)["targets"][0]["effector"], start + [0, 0.05, 0]) < 1e-4
    assert distance(trace[-1]["targets"][0]["effector"], start + [0, 0.1, 0]) < 1e-4


def test_out_of_reach_it_is_still_and_on_release_the_target_returns_to_the_tool(tmp_path):
    trace = steer(tmp_path, [(1, {"position": [-1.5, 0.5, 0]}), (4, {"squeeze": 0}), (4.2, {})], "--scene", "robot")
    effectors = column([line for line in trace if line["t"] > 3], "targets", 0, "effector")
    assert distance(effectors, effectors[-1]).max() < 1e-3
    assert distance(cube(at(trace, 3.9)), effectors[-1]) > 0.3 and distance(cube(trace[-1]), effectors[-1]) < 1e-4


def test_the_trigger_closes_both_fingers(tmp_path):
    trace = steer(tmp_path, [(0.1, {"trigger": 1}), (0.5, {})], "--scene", "robot")
    for finger in ("left_finger_joint", "right_finger_joint"):
        assert column([trace[0], trace[-1]], "values", finger, 0) == pytest.approx([0.03, 0])


def test_a_joint_near_its_limit_is_flagged_and_felt(tmp_path):
    (file := tmp_path / "lever.urdf").write_text("""<robot name="lever"><link name="base"/><link name="bar"/>
      <link name="tip"/><joint name="swing" type="revolute"><parent link="base"/><child link="bar"/>
      <axis xyz="0 1 0"/><limit lower="-0.5" upper="0.5" effort="1" velocity="1"/></joint>
      <joint name="end" type="fixed"><parent link="bar"/><child link="tip"/><origin xyz="0.3 0 0"/></joint></robot>""")
    trace = steer(tmp_path, [(2, {"position": [0, 0.3, 0]})], file)
    angles = column(trace, "values", "swing", 0)
    flagged = [line["robot"]["near_limit"] == ["swing"] for line in trace]
    assert flagged == (np.abs(angles) > 0.45).tolist() and angles[-1] == pytest.approx(-0.5)
    assert events(trace[flagged.index(True):][:1], "haptic")


def test_a_robot_is_drawn_with_its_textures(tmp_path):
    Image.new("RGB", (2, 2), (0, 255, 0)).save(tmp_path / "green.png")
    (tmp_path / "plate.mtl").write_text("newmtl paint\nKd 1 1 1\nmap_Kd green.png\n")
    (tmp_path / "plate.obj").write_text("mtllib plate.mtl\nv 0 0 0.2\nv 0.2 0 -0.1\nv 0 0.2 -0.1\nv -0.2 -0.2 -0.1\n"
                                        "vt 0 0\nusemtl paint\nf 1/1 2/1 3/1\nf 1/1 3/1 4/1\nf 1/1 4/1 2/1\n")
    (file := tmp_path / "sign.urdf").write_text("""<robot name="sign"><link name="base"/>
      <link name="plate"><visual><geometry><mesh filename="plate.obj"/></geometry></visual></link>
      <joint name="spin" type="continuous"><parent link="base"/><child link="plate"/></joint></robot>""")
    take = write_take(tmp_path / "take.jsonl", [{"t": 0, "head": HEAD, "desk": [{"drop": str(file)}]}, {"t": 0.02}])
    marionette("--headless", "--take", take, "--eye-size", "96x96", "--screenshot", tmp_path / "eyes.png")
    red, green, blue = np.asarray(Image.open(tmp_path / "eyes.png").convert("RGB"), int).transpose(2, 0, 1)
    assert (green > np.maximum(red, blue) + 50).sum() > 200


def test_an_effector_can_be_named_and_a_wrong_name_gets_the_nearest(tmp_path):
    line = play(tmp_path, [{"t": 0}], ARM7, "--effector", "joint5")[0]
    assert distance(tool_pose(ARM7, "joint5", line)[0], cube(line)) < 1e-6
    assert "tool" in marionette("--no-render", ARM7, "--effector", "toll", status=1).stderr


@needs_shared
@pytest.mark.parametrize("file, joint, tools", [
    ("panda_description/urdf/panda.urdf", "panda_hand_tcp_joint", 1),
    ("ur_description/urdf/ur5_robot.urdf", "wrist_3_link-tool0_fixed_joint", 1),
    ("baxter_description/urdf/baxter.urdf", None, 2),
    ("allegro_hand_description/urdf/allegro_right_hand.urdf", None, 4),
    ("double_pendulum_description/urdf/double_pendulum_continuous.urdf", None, 1)])
def test_real_robots_get_a_target_on_each_tool(tmp_path, file, joint, tools):
    assert len(play(tmp_path, [{"t": 0}], ROBOTS / file, quiet=False)[0]["targets"]) == tools
    if joint:
        assert_tool_follows(tmp_path, ROBOTS / file, joint, ROBOTS / file)
