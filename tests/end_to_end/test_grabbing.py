"""Targets, the chain and the panel in the room, worked by the controllers."""

import json

import numpy as np
import pytest

from program import ROOT, SHARED, marionette, needs_shared
from sandbox import HEAD, at, column, cube, distance, events, play, read_trace

TWO_BONES = """balljoint upper { boxmin -.04 0 -.04 boxmax .04 .4 .04
  balljoint lower { offset 0 .4 0 boxmin -.04 0 -.04 boxmax .04 .4 .04
                    rotxlimit 0 0 rotylimit 0 0 rotzlimit 0 2.5 } }"""


def start(folder, *flags):
    return play(folder, [{"t": 0}], *flags)[0]


def carry(folder, move, *flags, side="right", env=None, button="squeeze"):
    """Picks the first cube up off centre at 0.2 s, has it moved by 0.7 s, and lets go at 1.5 s."""
    hand = cube(start(folder, *flags)) + [0.02, -0.03, 0.01]
    return play(folder, [{"t": 0, side: {"position": hand}}, {"t": 0.2, side: {"position": hand, button: 1}},
                         {"t": 0.7, side: {"position": hand + move}},
                         {"t": 1.5, side: {"position": hand + move, button: 0}},
                         {"t": 2, side: {"position": hand}}], *flags, env=env)


def gap(line):
    return distance(line["targets"][0]["effector"], cube(line))


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("scene", ["arms", "chain"])
def test_either_hand_carries_the_cube_with_no_jump_and_a_tick(tmp_path, scene, side):
    move = np.array([-0.08, 0.05, 0.06])
    trace = carry(tmp_path, move, "--scene", scene, side=side)
    assert [at(trace, t)["targets"][0]["held_by"] for t in (0.19, 0.2, 1.49, 1.5)] == [None, side, side, None]
    assert distance(cube(at(trace, 0.2)), cube(trace[0])) < 1e-6
    assert distance(cube(trace[-1]), cube(trace[0]) + move) < 1e-6
    assert gap(trace[0]) < 1e-3 and gap(trace[-1]) < 1e-3
    assert [(event["type"], event["hand"]) for event in at(trace, 0.2)["events"]] == [("grab", side), ("haptic", side)]


@pytest.mark.parametrize("profile, button", [
    ("oculus/touch_controller", "squeeze"), ("valve/index_controller", "squeeze"), ("htc/vive_controller", "squeeze"),
    ("microsoft/motion_controller", "squeeze"), ("khr/simple_controller", "trigger")])
def test_every_kind_of_controller_can_grab(tmp_path, profile, button):
    trace = carry(tmp_path, [0, 0.1, 0], env={"MARIONETTE_SIM_PROFILE": "/interaction_profiles/" + profile},
                  button=button)
    assert distance(cube(trace[-1]), cube(trace[0]) + [0, 0.1, 0]) < 1e-6


@pytest.mark.parametrize("solver", ["analytic", "ccd"])
@pytest.mark.parametrize("joints", [2, 3, 5, 20, 50])
def test_the_cube_starts_fifteen_centimetres_inside_the_reach(tmp_path, solver, joints):
    for move in np.vstack([np.eye(3), -np.eye(3)]) * 0.15:
        trace = carry(tmp_path, move, "--scene", "chain", "--solver", solver, "--joints", joints)
        assert len(trace[0]["values"]) == joints
        assert gap(trace[0]) < 1e-3 and gap(trace[-1]) < 1e-3


def test_analytic_moves_only_the_first_two_joints(tmp_path):
    trace = carry(tmp_path, [0.1, 0, 0.05], "--scene", "chain", "--solver", "analytic", "--joints", 5)
    moved = [name for name, values in trace[-1]["values"].items() if distance(values, trace[0]["values"][name]) > 1e-9]
    assert moved == ["joint_1", "joint_2"]


def test_easing_limits_the_speed_of_a_joint_and_can_be_switched_off(tmp_path):
    (file := tmp_path / "arm.skel").write_text(TWO_BONES)
    target = cube(start(tmp_path, file))
    jerk = [{"t": 0, "right": {"position": target, "squeeze": 1}}, {"t": 0.1, "right": {"position": target}},
            {"t": 0.11, "right": {"position": target - [0, 0.2, 0]}}, {"t": 2}]
    eased, instant = play(tmp_path, jerk, file), play(tmp_path, jerk, file, "--no-easing")
    assert 1 < np.abs(np.diff(column(eased, "values", "lower")[:, 2])).max() * 90 < 4.001
    assert gap(at(eased, 0.12)) > 0.05 and gap(eased[-1]) < 1e-3
    assert max(map(gap, instant)) < 1e-3


def test_a_fist_that_arrives_closed_or_closes_far_away_grabs_nothing(tmp_path):
    target = cube(start(tmp_path))
    trace = play(tmp_path, [{"t": 0, "right": {"position": target + [0, 0, 0.3], "squeeze": 1}},
                            {"t": 1, "right": {"position": target}}, {"t": 1.2}])
    assert not events(trace, "grab")


def test_the_other_hand_can_take_the_cube(tmp_path):
    target = cube(start(tmp_path))
    trace = play(tmp_path, [{"t": 0, "right": {"position": target, "squeeze": 1}, "left": {"position": target}},
                            {"t": 0.1, "left": {"squeeze": 1}}, {"t": 0.3}])
    assert [line["targets"][0]["held_by"] for line in (trace[0], trace[-1])] == ["right", "left"]


@pytest.mark.parametrize("fault, cure", [({"session": "visible"}, {"session": "focused"}),
                                         ({"right": {"tracked": False}}, {"right": {"tracked": True}})])
def test_a_held_cube_stays_put_and_held_through_lost_focus_or_tracking(tmp_path, fault, cure):
    target = cube(start(tmp_path))
    trace = play(tmp_path, [{"t": 0, "right": {"position": target, "squeeze": 1}},
                            {"t": 0.1, **fault}, {"t": 0.6, **cure}, {"t": 1}])
    assert set(column(trace, "targets", 0, "held_by")) == {"right"}
    assert distance(column(trace, "targets", 0, "position"), target).max() < 1e-6


def test_a_button_brings_the_scene_to_someone_seated_in_a_corner(tmp_path):
    facing_left_and_down = [-0.183, 0.683, 0.183, 0.683]
    trace = play(tmp_path, [{"t": 0, "head": {**HEAD, "orientation": [0, 0, 0, 1]}},
                            {"t": 1, "head": {"position": [2, 1.1, 1.5], "orientation": facing_left_and_down}},
                            {"t": 1.1, "left": {"primary": True}}, {"t": 1.2}])
    x, y, z = cube(trace[0]) - HEAD["position"]
    assert distance(cube(at(trace, 1)), cube(trace[0])) == 0
    assert distance(cube(trace[-1]), [2 + z, 1.1 + y, 1.5 - x]) < 1e-5
    assert gap(trace[-1]) < 1e-3


def test_the_panel_in_the_room_is_worked_by_pointing(tmp_path):
    """Sweeps clicks over the space to the left, as someone would who cannot see where the buttons are."""
    def clicks(opened):
        lines = [{"t": 0, "head": HEAD, "left": {"secondary": opened}}]
        for i, (yaw, dip) in enumerate((yaw, dip) for dip in range(8, -8, -1) for yaw in range(22, 48, 2)):
            x, y = np.radians(60 - dip) / 2, np.radians(yaw) / 2  # The aim is 60 degrees below the grip.
            turn = [np.cos(y) * np.sin(x), np.sin(y) * np.cos(x), -np.sin(y) * np.sin(x), np.cos(y) * np.cos(x)]
            hand = {"position": [0, 1.6, 0], "orientation": turn}
            lines += [{"t": i / 10 + 0.02, "right": hand}, {"t": i / 10 + 0.04, "right": {"trigger": 1}},
                      {"t": i / 10 + 0.08, "right": {**hand, "trigger": 0}}]
        return play(tmp_path, lines)
    assert set(column(clicks(opened=True), "solver")) == {
        "auto", "analytic", "ccd", "fabrik", "jacobian", "ccd-textbook", "fabrik-textbook"}
    assert set(column(clicks(opened=False), "solver")) == {"auto"}


def test_a_skel_file_has_a_cube_well_inside_its_reach_and_keeps_its_limits(tmp_path):
    (file := tmp_path / "arm.skel").write_text(TWO_BONES)
    for move in np.vstack([np.eye(3), -np.eye(3)]) * 0.15:
        trace = carry(tmp_path, move, file)
        assert gap(trace[0]) < 1e-3 and gap(trace[-1]) < 1e-3
    knee = column(carry(tmp_path, [0, 2, 0], file), "values", "lower")
    assert np.abs(knee[:, :2]).max() == 0 and knee[:, 2].min() >= 0 and knee[-1, 2] < 0.01


@needs_shared
@pytest.mark.parametrize("name", ["skel/test", "skel/tube", "skel/wasp", "skel/dragon", "obj/hand"])
def test_real_skeletons_open_in_their_own_pose_and_follow_a_hand(tmp_path, name):
    file = SHARED / "data" / f"{name}.skel"
    trace = carry(tmp_path, [0.03, 0.03, 0.03], file)
    assert distance(column(trace[:1], "targets", 0, "position"), HEAD["position"]) < 1.2
    assert trace[-1]["values"] != trace[0]["values"]
    if len(trace[0]["targets"]) > 1:
        settings = [f"--set={joint}={','.join(map(repr, values))}" for joint, values in trace[0]["values"].items()]
        shown, rest = (column(json.loads(marionette("pose", file, *flags).stdout)["joints"], "position")
                       for flags in (settings, []))
        assert distance(shown, rest).max() < 1e-9


def test_the_take_that_ships_carries_the_cube():
    trace = read_trace(marionette("--no-render", "--take", ROOT / "assets/takes/carry.jsonl", "--trace", "-").stdout)
    assert distance(cube(trace[-1]), cube(trace[0]) + [-0.1, 0.06, 0.1]) < 1e-6
