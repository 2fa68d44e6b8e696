"""Steering a robot by hand. Where its tool really is comes from `pose`, given the values in the trace."""

import numpy as np
import pytest
from PIL import Image

from program import marionette, needs_shared
from robots import (ARM7, FIVE_JOINTS, ROBOTS, X, Y, Z, accelerations, after, box, first_line, frames, joint, matrix,
                    speeds, steer, tool_pose, two_arms, values, write_robot)
from sandbox import HEAD, at, column, cube, distance, events, play, write_take


def assert_tool_follows(folder, file, name, *flags):
    move, turn = np.array([0.03, 0.08, -0.05]), [0, 0, np.sin(0.2), np.cos(0.2)]
    trace = steer(folder, [(1, {"position": move, "orientation": turn}), (1.3, {})], *flags)
    (start, facing), (end, turned) = (tool_pose(file, name, line) for line in (trace[0], trace[-1]))
    assert distance(start, cube(trace[0])) < 1e-6
    assert distance(end, start + move) < 1e-4
    assert np.abs(turned - matrix(turn) @ facing).max() < 1e-3
    assert np.abs(np.diff(values(trace), axis=0)).max() < 0.03
    assert trace[0]["robot"]["near_limit"] == []
    return trace


def test_our_arm_follows_the_hand_in_position_and_orientation(tmp_path):
    trace = assert_tool_follows(tmp_path, ARM7, "tool_joint", "--scene", "robot")
    assert distance(cube(trace[0]), HEAD["position"]) < 0.6


def test_the_clutch_takes_the_tool_up_again_from_anywhere_with_no_jump(tmp_path):
    trace = steer(tmp_path, [(0.5, {"position": [0, 0.05, 0]}), (0.8, {"position": [0, 0.05, 0], "squeeze": 0}),
                             (1, {"position": [0.1, -0.3, 0.2], "squeeze": 1}),
                             (1.5, {"position": [0.1, -0.25, 0.2]}), (1.8, {})], "--scene", "robot")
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
@pytest.mark.parametrize("file, tool, tools", [
    ("panda_description/urdf/panda.urdf", "panda_hand_tcp_joint", 1),
    ("ur_description/urdf/ur5_robot.urdf", "wrist_3_link-tool0_fixed_joint", 1),
    ("baxter_description/urdf/baxter.urdf", None, 2),
    ("allegro_hand_description/urdf/allegro_right_hand.urdf", None, 4),
    ("double_pendulum_description/urdf/double_pendulum_continuous.urdf", None, 1)])
def test_real_robots_get_a_target_on_each_tool(tmp_path, file, tool, tools):
    assert len(play(tmp_path, [{"t": 0}], ROBOTS / file, quiet=False)[0]["targets"]) == tools
    if tool:
        assert_tool_follows(tmp_path, ROBOTS / file, tool, ROBOTS / file)


ROUGH = [(0.3, {"position": [0.3, 0.2, 0.1], "orientation": [0.6, 0, 0, 0.8]}), (0.6, {"position": [-0.3, -0.5, 0]}),
         (1.2, {"position": [0.45, -0.2, -0.2], "orientation": [0, 0.8, 0, 0.6]}), (1.5, {"position": [0, 0.4, 0.3]}),
         (2, {"position": [0, 0, 0], "orientation": [0, 0, 0, 1]}), (6, {})]


@pytest.mark.parametrize("limit, flags", [(10, []), (3, ["--max-acceleration", 3])])
def test_rough_steering_keeps_to_the_urdfs_speeds_and_the_acceleration_limit(tmp_path, limit, flags):
    trace = steer(tmp_path, ROUGH, "--scene", "robot", *flags)
    assert 1.5 < np.abs(speeds(trace)).max() <= 2
    assert 0.99 * limit < np.abs(accelerations(trace)).max() <= limit
    assert distance(trace[-1]["targets"][0]["effector"], cube(trace[0])) < 0.005


@pytest.mark.parametrize("late", [0.05, 0.15, 0.6])
def test_late_frames_break_no_limit(tmp_path, late):
    trace = steer(tmp_path, [(0.2, {}, {"late": late}), (1.2, {"position": [-0.2, 0.5, -0.4]}), (1.5, {})], "--scene",
                  "robot")
    times = column(trace, "t")
    assert np.diff(times).max() > late - 0.02 and 1 < np.abs(speeds(trace)).max() <= 2
    assert np.abs(np.diff(speeds(trace), axis=0) / (times[2:] - times[:-2])[:, None] * 2).max() <= 10


def test_without_easing_there_are_no_limits_and_it_says_so(tmp_path):
    trace = steer(tmp_path, ROUGH, "--scene", "robot", "--no-easing")
    assert np.abs(speeds(trace)).max() > 4 and not any(column(trace, "robot", "limited"))
    assert "no limits" in marionette("--no-render", "--scene", "robot", "--no-easing", "--frames", 2).stderr


@pytest.mark.parametrize("hand, others", [({"squeeze": 0}, {}), ({"tracked": False}, {}), ({"estimated": True}, {}),
                                          ({}, {"session": "visible"}), ({}, {"worn": False})])
def test_letting_go_or_losing_the_user_stops_every_joint_as_fast_as_it_can(tmp_path, hand, others):
    trace = steer(tmp_path, [(0.4, hand, others), (0.8, {"position": [-0.2, 0.5, -0.4]}), (1.2, {})],
                  "--scene", "robot")
    moving = np.abs(speeds(after(trace, 0.4 - 2 / 90))[0])
    assert moving.max() > 1
    travel = np.abs(values(trace)[-1] - values(after(trace, 0.4))[0])
    assert (travel <= (moving + 0.12) ** 2 / (2 * 10)).all()
    assert not speeds(after(trace, 0.62)).any() and np.abs(accelerations(trace)).max() <= 10


def test_a_hand_that_is_found_again_elsewhere_does_not_drag_the_robot_there(tmp_path):
    trace = steer(tmp_path, [(0.2, {"position": [0, 0, 0], "tracked": False}), (0.5, {"position": [0, 0.3, 0]}),
                             (0.6, {"tracked": True}), (1.5, {"position": [0, 0.3, 0]}),
                             (2, {"position": [0, 0.35, 0]}), (2.5, {})], "--scene", "robot")
    assert np.abs(values([at(trace, 1.5)]) - values(trace[:1])).max() < 1e-6
    assert distance(trace[-1]["targets"][0]["effector"], cube(trace[0]) + [0, 0.05, 0]) < 1e-4


def test_the_gripper_keeps_its_speed_and_its_hold(tmp_path):
    trace = steer(tmp_path, [(0.1, {"trigger": 1}), (0.6, {"squeeze": 0}), (0.7, {"trigger": 0}), (1, {"squeeze": 1}),
                             (1.5, {"trigger": 1}), (1.6, {"trigger": 0}), (2.2, {})], "--scene", "robot")
    finger = column(trace, "values", "left_finger_joint", 0)
    assert 0.099 < np.abs(np.diff(finger)).max() * 90 <= 0.1
    assert [at(trace, t)["values"]["left_finger_joint"][0] for t in (0.6, 1.5, 2.2)] == pytest.approx([0, 0, 0.03],
                                                                                                      abs=1e-4)


@pytest.mark.parametrize("flags, height", [([], 0), (["--table", 0.12], 0.12), (["--no-table"], None)])
def test_the_tool_slides_along_the_table_and_the_hand_feels_it(tmp_path, flags, height):
    trace = steer(tmp_path, [(1.5, {"position": [0, -0.45, 0]}), (2.5, {"position": [0, -0.45, -0.1]}), (3.5, {})],
                  "--scene", "robot", *flags)
    tool = frames(ARM7, trace[-1])["tool_joint"][0]
    robot = trace[-1]["robot"]
    assert robot["table"] == height
    if height is None:
        assert tool[2] < -0.1 and robot["contacts"] == []
        return
    assert height < tool[2] < height + 0.025
    assert distance(np.take(trace[-1]["targets"][0]["effector"], [0, 2]), cube(trace[-1])[[0, 2]]) < 0.002
    assert robot["arms"][0]["hindrance"] == "plane" and robot["contacts"][0]["other"] is None
    assert len(events(after(trace, 3), "haptic")) >= 4


def test_the_pose_that_was_asked_for_is_drawn_as_a_ghost(tmp_path):
    def blue(depth):
        hand = cube(first_line(tmp_path, "--scene", "robot")) + [0.04, 0, 0]
        take = write_take(tmp_path / "push.jsonl", [
            {"rate": 20}, {"t": 0, "head": HEAD, "right": {"position": hand, "squeeze": 1}},
            {"t": 0.1, "right": {"position": hand + [-depth, 0, 0]}}, {"t": 0.15}])
        marionette("--headless", "--scene", "robot", "--take", take, "--eye-size", "200x200", "--max-acceleration",
                   0.01,
                   "--screenshot", tmp_path / "eyes.png")
        return np.asarray(Image.open(tmp_path / "eyes.png").convert("RGB"), int)[110:, :80]
    change = blue(0.25) - blue(0)
    assert ((change[..., 2] > 60) & (change[..., 0] < 0)).sum() > 30


def test_motion_can_be_scaled(tmp_path):
    trace = steer(tmp_path, [(1, {"position": [0, 0.2, 0]}), (1.5, {"position": [0, 0.2, 0]},
                                                              {"desk": [{"command": "motion_scale", "value": 2}]}),
                             (2, {"position": [0, 0.15, 0]}), (2.6, {})], "--scene", "robot", "--motion-scale", 0.25)
    heights = [at(trace, t)["targets"][0]["effector"][1] - cube(trace[0])[1] for t in (1.5, 2.6)]
    assert heights == pytest.approx([0.05, -0.05], abs=1e-3)


def test_from_behind_the_right_hand_steers_the_right_arm_from_anywhere(tmp_path):
    file = write_robot(tmp_path, *two_arms("base", 0.4))
    trace = play(tmp_path, [{"t": 0, "right": {"position": [0.3, 1, -0.2], "squeeze": 1}},
                            {"t": 1, "right": {"position": [0.35, 1, -0.2]}}, {"t": 1.6}], file, "--behind")
    assert distance(matrix(trace[0]["robot"]["base"]["orientation"])[:, 0], [0, 0, -1]) < 1e-6
    first, last = frames(file, trace[0]), frames(file, trace[-1])
    assert distance(last["right_palm"][0] - first["right_palm"][0], [0, -0.05, 0]) < 1e-3
    assert distance(last["left_palm"][0], first["left_palm"][0]) == 0


def test_an_arm_that_was_let_go_keeps_its_tool_still_while_the_other_turns_their_waist(tmp_path):
    file = write_robot(tmp_path, joint("waist", "base", "0 0 0.3", Z), *two_arms("waist", 0.3))
    trace = steer(tmp_path, [(1.5, {"position": [0, 0.1, 0.45]}), (3, {"squeeze": 0}), (3.5, {})], file, target=1)
    assert abs(trace[-1]["values"]["waist"][0]) > 0.01
    assert distance(column(trace, "targets", 0, "effector"), cube(trace[0])).max() < 0.005
    assert np.abs(values(trace)[-1] - values(after(trace, 3))[0]).max() < 1e-3


FINGERS = [part for name, y in (("thumb", -0.03), ("index", 0.03)) for part in (
    joint(f"{name}_0", "palm", f"0.05 {y} 0", Y, (0, 1.4)), joint(f"{name}_1", f"{name}_0", "0.04 0 0", Y, (-1.2, 0)))]
PINCERS = [joint(name, "roll", f"0.04 {y} 0", Z, (0, 0.7) if y > 0 else (-0.7, 0),
                 shape=box("0.08 0.005 0.02", "0.04 0 0"),
                 more=more) for name, y,
           more in (("a", 0.005, ""), ("b", -0.005, '<mimic joint="a" multiplier="-1"/>'))]


@pytest.mark.parametrize("parts, tool, closed", [
    ([joint("grasp_frame", "roll", "0.1 0 0"), joint("Jaw", "roll", "0.03 0.02 0", Z, (-0.1, 1.6))],
     "grasp_frame", {"Jaw": -0.1}),
    ([joint("tool0", "roll", "0.1 0 0"), joint("j6", "roll", "0.03 -0.02 0", Z, (-1.2, 0))], "tool0", {"j6": 0}),
    ([joint("palm", "roll", "0.04 0 0"), *FINGERS], "palm", {"thumb_0": 1.4, "index_0": 1.4, "index_1": -1.2}),
    ([joint("ee", "roll", "0.1 0 0"), *PINCERS], "ee", {"a": 0, "b": 0}),
    ([joint("out", "roll", "0.05 0 0"), joint("wristCameraOptical", "out", "0.02 0 0.09")], "out", {}),
])
def test_each_arm_has_one_target_on_its_tool_and_only_the_trigger_moves_its_fingers(tmp_path, parts, tool, closed):
    file = write_robot(tmp_path, *FIVE_JOINTS, *parts)
    trace = steer(tmp_path, [(1, {"position": [0.03, 0.08, 0]}), (1.5, {"trigger": 1}), (3, {})], file)
    assert [arm["tool"] for arm in trace[0]["robot"]["arms"]] == [tool]
    assert distance(tool_pose(file, tool, trace[-1])[0], cube(trace[0]) + [0.03, 0.08, 0]) < 1e-3
    for name, value in closed.items():
        assert at(trace, 1.4)["values"][name] == trace[0]["values"][name] != pytest.approx([value], abs=0.1)
        assert trace[-1]["values"][name] == pytest.approx([value], abs=1e-3)


def test_five_joints_follow_the_roll_without_giving_up_the_position(tmp_path):
    file = write_robot(tmp_path, *FIVE_JOINTS, joint("tool", "roll", "0.1 0 0"))
    start = first_line(tmp_path, file)
    axis = tool_pose(file, "tool", start)[1][:, 0]
    trace = steer(tmp_path, [(1, {"orientation": [*(axis * np.sin(0.5)), np.cos(0.5)]}), (1.6, {})], file)
    assert trace[-1]["values"]["roll"][0] - start["values"]["roll"][0] == pytest.approx(1, abs=0.005)
    trace = steer(tmp_path, [(1, {"orientation": [0, np.sin(0.5), 0, np.cos(0.5)]}), (1.6, {})], file)  # It has no yaw.
    assert distance(column(trace, "targets", 0, "effector"), cube(start)).max() < 0.001


def test_a_humanoid_stands_upright_with_its_hands_in_reach(tmp_path):
    legs = [part for side, y in (("l", 0.1), ("r", -0.1)) for part in (
        joint(f"{side}1", "base", f"0 {y} -0.1", Z, (-0.5, 2)), joint(f"{side}2", f"{side}1", "0 0 0", X, (-0.3, 2.5)),
        joint(f"{side}3", f"{side}2", "0 0 0", Y, (-2.5, 0.5)), joint(f"{side}4", f"{side}3", "0 0 -0.4", Y, (0, 2.6)),
        joint(f"{side}5", f"{side}4", "0 0 -0.4", Y, (-0.9, 0.4)))]
    file = write_robot(tmp_path, *legs, joint("waist", "base", "0 0 0.1", Y, (-0.2, 1.4)), *two_arms("waist", 0.35))
    line = first_line(tmp_path, file)
    assert [arm["tool"] for arm in line["robot"]["arms"]] == ["left_palm",
                                                              "right_palm"] and line["robot"]["table"] is None
    assert not any(value[0] for name, value in line["values"].items() if "_" not in name)
    for target in line["targets"]:
        assert distance(target["position"], HEAD["position"]) < 0.7
    assert frames(file, line)["left_palm"][0][0] > 0.2


def test_an_srdf_names_pairs_that_may_touch(tmp_path):
    file = write_robot(tmp_path,
                       joint("x", "base", "0 0 0.2", X, (-0.5, 0.5), 1, "prismatic", box("0.01 0.01 0.01", "0 1 0")),
                       joint("y", "x", "0 0 0", Y, (-0.01, 0.01), 1, "prismatic", box("0.1 0.1 0.1", "0 0 0")),
                       base=box("0.1 1 1", "0.2 0 0"))
    (srdf := tmp_path / "robot.srdf").write_text("""<?xml version="1.0"?><robot name="test">
      <group name="arm"><link name="x_link"/></group>
      <disable_collisions link1="y_link" link2="base_link" reason="Never"/></robot>""")
    push = matrix(first_line(tmp_path, file)["robot"]["base"]["orientation"]) @ [0.2, 0, 0]
    ends = [steer(tmp_path, [(1, {"position": push}), (2, {})], file, *flags)[-1]["values"]["x"][0]
            for flags in ([], ["--srdf", srdf])]
    assert ends == pytest.approx([0.1 - 0.005, 0.2], abs=1e-3)
    for text, cause in (('<robot><disable_collisions link1="a" link2="b"/></robot>', "another robot"),
                        ('<robot>\n<disable_collisions link1="x_link"/></robot>',
                         "robot.srdf:2: <disable_collisions> needs link2"),
                        (file.read_text(), "not an SRDF"), ("<robot>", "robot.srdf:1")):
        srdf.write_text(text)
        assert cause in marionette("--no-render", file, "--srdf", srdf, status=1).stderr
