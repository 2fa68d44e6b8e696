"""The puppet, pulled about by takes and by the mouse."""

import json
import math

import numpy as np
import pytest

from program import ROOT, SHARED, marionette, needs_shared
from sandbox import HEAD, SIDES, LiveSandbox, at, distance, events, play, read_trace, write_take
from test_window import LEFT, User, pixel_of
from xvfb import VirtualDesktop

PUPPET = ("--scene", "puppet")
FEET = ["leftFoot", "rightFoot"]
AWAY = {"left": {"position": [-0.4, 1, 0]}, "right": {"position": [0.4, 1, 0]}}
# In degrees, from docs/puppet.md, for the joints whose values are their limited angles.
LIMITS = {"spine": [(-20, 45), (-20, 20), (-22, 22)], "chest": [(-18, 35), (-30, 30), (-20, 20)],
          "leftUpperLeg": [(-125, 25), (-6, 50), (-20, 55)], "rightUpperLeg": [(-125, 25), (-50, 6), (-55, 20)],
          **{side + "Foot": [(-38, 50), (-15, 15), (-25, 25)] for side in SIDES},
          **{side + bone: [(5, 148)] for side in SIDES for bone in ("LowerLeg", "LowerArm")}}


def command(name, value=None):
    return {"command": name} if value is None else {"command": name, "value": value}


def index(line, name):
    return [part["name"] for part in line["puppet"]["parts"]].index(name)


def joint(line, name):
    return np.array(line["puppet"]["parts"][index(line, name)]["position"])


def middle(line, name):
    return np.array(line["targets"][index(line, name)]["effector"])


def first_line(folder, *flags, desk=()):
    return play(folder, [{"t": 0, "head": HEAD, **AWAY, "desk": list(desk)}, {"t": 0.05}], *flags, quiet=False)[-1]


def pulling(first, pulls, desk=()):
    """Each side takes its part at 0.2 s, and has moved it by its offset at 1.3 s."""
    def hands(share, **keys):
        return {side: {"position": middle(first, name) + share * np.array(offset), **keys}
                for side, (name, offset) in pulls.items()}
    return [{"t": 0, "head": HEAD, **AWAY, "desk": list(desk)}, {"t": 0.1, **hands(0)},
            {"t": 0.2, **hands(0, squeeze=1)}, {"t": 0.3, **hands(0)}, {"t": 1.3, **hands(1)}, {"t": 2, **hands(1)}]


def apart_and_down(first, hands=("rightHand", "leftHand"), by=(0.04, -0.12, 0), desk=()):
    return pulling(first, {"left": (hands[0], np.multiply(by, [-1, 1, 1])), "right": (hands[1], by)}, desk)


def assert_pins_hold(trace):
    assert trace[0]["puppet"]["pins"]
    for name in trace[0]["puppet"]["pins"]:
        poses = [line["puppet"]["parts"][index(line, name)] for line in trace]
        for key in ("position", "orientation"):
            assert distance([pose[key] for pose in poses], poses[0][key]).max() < 1e-4


def test_hands_pulled_apart_and_down_make_it_crouch_and_it_comes_back_up(tmp_path):
    first = first_line(tmp_path, *PUPPET)
    lines = apart_and_down(first)
    trace = play(tmp_path, [*lines, {**lines[3], "t": 3}, {"t": 3.5}], *PUPPET)
    low = at(trace, 2)
    assert low["puppet"]["held"] == {"left": "rightHand", "right": "leftHand"} and low["puppet"]["pins"] == FEET
    assert [(event["hand"], event["target"]) for event in events(trace, "grab")] == [
        ("left", index(first, "rightHand")), ("right", index(first, "leftHand"))]
    assert_pins_hold(trace)
    for name, ranges in LIMITS.items():
        angles = np.degrees([line["values"][name] for line in trace])
        assert (angles >= np.array(ranges)[:, 0] - 1e-6).all() and (angles <= np.array(ranges)[:, 1] + 1e-6).all(), name

    # It faces the user, along +Z.
    hips, head = (joint(low, name) - joint(first, name) for name in ("hips", "head"))
    assert hips[1] < -0.09 and hips[2] < -0.02 and abs(hips[0]) < 1e-3 and abs(head[0]) < 1e-3
    trunk = joint(low, "neck") - joint(low, "hips")
    assert 0 < math.atan2(trunk[2], trunk[1]) < math.radians(45)
    for side, sign in (("left", 1), ("right", -1)):
        assert distance(middle(low, side + "Hand"), middle(first, side + "Hand") + [0.04 * sign, -0.12, 0]) < 1e-3
        assert joint(low, side + "LowerLeg")[2] > joint(low, side + "Foot")[2] + 0.05
        assert low["values"][side + "LowerLeg"][0] > math.radians(80)
    assert at(trace, 1.6)["puppet"] == low["puppet"]
    assert max(distance(joint(trace[-1], part["name"]), part["position"]) for part in first["puppet"]["parts"]) < 1e-3


@pytest.mark.parametrize("changes", [
    [{"t": 2.1, "left": {"squeeze": 0}}, {"t": 2.3, "right": {"squeeze": 0}}],
    [{"t": 2.1, "right": {"squeeze": 0}}],
    [{"t": 2.1, "left": {"trigger": 1}}, {"t": 2.2, "left": {"trigger": 0}}],
    [{"t": 2.1, "desk": [command("part", "leftFoot"), command("pinned", False)]}]],
    ids=["let go in turn", "one lets go", "pin a hand", "unpin a foot"])
def test_a_pose_under_strain_stays_when_a_hand_lets_go_or_a_pin_changes(tmp_path, changes):
    first = first_line(tmp_path, *PUPPET)
    lines = apart_and_down(first, by=(0.3, -0.1, 0))  # Wider than its arms can span.
    trace = play(tmp_path, [*lines, *changes, {"t": 3}], *PUPPET)
    before, after = at(trace, 2)["puppet"], trace[-1]["puppet"]
    assert max(distance(target["position"], target["effector"]) for target in at(trace, 2)["targets"]) > 0.05
    assert (before["held"], before["pins"]) != (after["held"], after["pins"])
    assert distance(*([part["position"] for part in each["parts"]] for each in (before, after))).max() < 1e-4


def test_the_hand_that_holds_on_still_moves_its_part_as_far_as_it_goes(tmp_path):
    first = first_line(tmp_path, *PUPPET)
    lines = apart_and_down(first, by=(0.3, -0.1, 0))
    stretched, by = lines[-1]["right"]["position"], np.array([-0.05, 0, 0.03])
    lines += [{"t": 2.1, "left": {"squeeze": 0}}, {"t": 2.2, "right": {"position": stretched}},
              {"t": 2.7, "right": {"position": stretched + by}}, {"t": 3}]
    trace = play(tmp_path, lines, *PUPPET)
    assert distance(middle(trace[-1], "leftHand"), middle(at(trace, 2), "leftHand") + by) < 1e-3


def test_with_its_pins_out_it_is_carried_whole(tmp_path):
    unpin = [each for foot in FEET for each in (command("part", foot), command("pinned", False))]
    first = first_line(tmp_path, *PUPPET)
    last = play(tmp_path, pulling(first, {"right": ("leftHand", [0.2, 0.3, 0.1])}, unpin), *PUPPET)[-1]
    assert last["puppet"]["pins"] == []
    for part in first["puppet"]["parts"]:
        assert distance(joint(last, part["name"]), np.add(part["position"], [0.2, 0.3, 0.1])) < 1e-3


def test_the_trigger_pins_with_an_event_and_a_recording_replays_it(tmp_path):
    first = first_line(tmp_path, *PUPPET)
    lines = pulling(first, {"right": ("leftHand", [0, 0.1, 0.05])})
    lines += [{"t": 2.1, "right": {"trigger": 1}}, {"t": 2.2, "right": {"trigger": 0}}, {"t": 2.3}]
    trace = play(tmp_path, lines, *PUPPET, "--record", tmp_path / "recorded.jsonl", quiet=False)
    assert events(trace, "pin") == [{"type": "pin", "hand": "right", "target": index(first, "leftHand")}]
    assert trace[-1]["puppet"]["pins"] == ["leftHand", *FEET]
    replay = marionette(*PUPPET, "--no-render", "--take", tmp_path / "recorded.jsonl", "--trace", "-")
    assert read_trace(replay.stdout) == trace


@pytest.mark.parametrize("panel_is_shown", [False, True])
def test_a_trigger_that_presses_the_panel_pins_nothing(tmp_path, panel_is_shown):
    first = first_line(tmp_path, *PUPPET)
    x, y = np.radians([-2, 45.5]) / 2  # To the left, at the label of the row "Part", which is no button.
    turn = [np.cos(y) * np.sin(x), np.sin(y) * np.cos(x), -np.sin(y) * np.sin(x), np.cos(y) * np.cos(x)]
    hand = {"position": middle(first, "head"), "aim": {**HEAD, "orientation": turn}, "secondary": panel_is_shown}
    lines = [{"t": 0, "head": HEAD, **AWAY, "right": hand}, {"t": 0.5, "right": {"trigger": 1}},
             {"t": 0.51, "right": {"trigger": 0}}, {"t": 0.6}]
    trace = play(tmp_path, lines, *PUPPET, "--record", tmp_path / "recorded.jsonl", quiet=False)
    assert trace[-1]["puppet"]["pins"] == (FEET if panel_is_shown else ["head", *FEET])
    replay = marionette(*PUPPET, "--no-render", "--take", tmp_path / "recorded.jsonl", "--trace", "-")
    assert read_trace(replay.stdout) == trace


@pytest.mark.parametrize("file", [None, "examples/character_3d.xml"])
def test_keyed_poses_are_a_clip_of_the_saved_document(tmp_path, monkeypatch, file):
    monkeypatch.chdir(tmp_path)
    flags = (*PUPPET, ROOT / "assets" / file) if file else PUPPET
    first = first_line(tmp_path, *flags)
    names = [part["name"] for part in first["puppet"]["parts"]]
    lines = pulling(first, {"right": ("head", [0, -0.1, 0.02])}, [command("key_pose")])
    last = play(tmp_path, [*lines, {"t": 2.1, "desk": [{"press": "k"}]}, {"t": 2.2}], *flags, quiet=False)[-1]
    saved, = tmp_path.glob("*-vr.marionette")

    def keyed(seconds):
        joints = json.loads(marionette("pose", saved, "--clip", "poses", "--time", seconds).stdout)["joints"]
        return np.array([each["position"] for each in joints if each["name"] in names])

    shown = np.array([joint(last, name) - joint(first, name) for name in names])
    scale = distance(joint(first, names[0]), joint(first, "head")) / distance(*keyed(0)[[0, names.index("head")]])
    assert shown[0][1] < -0.03
    assert distance(scale * (keyed(1) - keyed(0))[:, 1:2], shown[:, 1:2]).max() < 1e-5


@pytest.mark.parametrize("file, feet", [
    (ROOT / "assets/examples/character_3d.xml", ["left_foot", "right_foot"]),
    *(pytest.param(SHARED / "data" / file, feet, marks=needs_shared) for file, feet in [
        ("robots/unitree_g1.urdf", ["left_ankle_roll_joint", "right_ankle_roll_joint"]),
        ("avatars/mesh2motion_female.glb", ["foot_l", "foot_r"]),
        ("avatars/godette.vrm", ["foot.l_Armature", "foot.r_Armature"]),
        ("mocap/02_05.bvh", ["LeftFoot", "RightFoot"])])])
def test_an_opened_figure_crouches_on_pinned_feet_with_its_knees_forward(tmp_path, file, feet):
    first = first_line(tmp_path, *PUPPET, file)
    assert first["puppet"]["pins"] == feet
    names = [part["name"] for part in first["puppet"]["parts"]]
    trace = play(tmp_path, pulling(first, {"right": (names[0], [0, -0.04, -0.01])}), *PUPPET, file, quiet=False)
    assert_pins_hold(trace)
    assert joint(trace[-1], names[0])[1] < joint(first, names[0])[1] - 0.03
    for foot in feet:
        leg = names[names.index(foot) - 2:names.index(foot)]
        assert max(joint(trace[-1], name)[2] - joint(first, name)[2] for name in leg) > 0.015


@needs_shared
def test_an_insect_stands_on_the_tips_of_its_legs(tmp_path):
    flags = (*PUPPET, SHARED / "data/skel/wasp.skel")
    first = first_line(tmp_path, *flags)
    body = first["puppet"]["parts"][0]["name"]
    last = play(tmp_path, pulling(first, {"right": (body, [0.02, 0.02, 0])}), *flags, quiet=False)[-1]
    tips = [[part["pivot"] for part in line["puppet"]["parts"] if "pivot" in part] for line in (first, last)]
    assert len(tips[0]) == 6 and distance(*tips).max() < 1e-4
    assert distance(middle(last, body), middle(first, body) + [0.02, 0.02, 0]) < 2e-3


def test_an_arm_that_lies_level_is_not_stood_on_its_fingers(tmp_path):
    puppet = first_line(tmp_path, *PUPPET, ROOT / "assets/meshes/arm.skel")["puppet"]
    assert puppet["pins"] == [puppet["parts"][0]["name"]]


def test_a_robot_arm_is_pinned_by_its_base_and_follows_by_a_finger(tmp_path):
    arm = ROOT / "assets/robots/arm7.urdf"
    first = first_line(tmp_path, *PUPPET, arm)
    assert first["puppet"]["pins"] == ["base"]
    trace = play(tmp_path, pulling(first, {"right": ("left_finger_joint", [0.15, -0.2, 0.1])}), *PUPPET, arm)
    assert_pins_hold(trace)
    assert max(distance(target["position"], target["effector"]) for target in trace[-1]["targets"]) < 2e-3


def test_a_file_with_nothing_to_hold_leaves_the_lay_figure_and_a_dropped_one_stays_in_the_scene(tmp_path):
    assert first_line(tmp_path, *PUPPET, ROOT / "assets/meshes/cube.obj")["puppet"]["pins"] == FEET
    opened = [command("open", str(ROOT / "assets/examples/character_3d.xml"))]
    assert first_line(tmp_path, *PUPPET, desk=opened)["puppet"]["pins"] == ["left_foot", "right_foot"]
    assert first_line(tmp_path, *PUPPET, desk=[*opened, command("subject", "figure")])["puppet"]["pins"] == FEET


@pytest.mark.parametrize("flags, desk", [(PUPPET, []), ((), [command("whole_body", True)])], ids=["scene", "switch"])
@pytest.mark.parametrize("joints, reason", [
    (0, "cube.obj cannot be a puppet: no joint has a mesh or a bone to take hold of"),
    (2000, None),
    (2001, "fan.skel has 2001 joints, and a puppet can have at most 2000")])
def test_a_file_that_cannot_be_a_puppet_is_refused_with_the_reason(tmp_path, flags, desk, joints, reason):
    file = tmp_path / "fan.skel" if joints else ROOT / "assets/meshes/cube.obj"
    if joints:
        ribs = "".join(f"balljoint rib{i} {{ offset {i / joints} 1 0 }}\n" for i in range(joints - 1))
        file.write_text(f"balljoint hub {{\n{ribs}}}\n")
    take = write_take(tmp_path / "take.jsonl", [{"t": 0, "head": HEAD, "desk": desk}, {"t": 0.02}])
    run = marionette(*flags, file, "--no-render", "--take", take, "--trace", "-")
    assert run.stderr.splitlines() == ([f"warning: {reason}"] if reason else [])
    parts = read_trace(run.stdout)[-1].get("puppet", {}).get("parts", [])
    assert len(parts) == (joints if reason is None else 17 if flags else 0)


def test_the_file_scene_switches_between_limbs_and_the_whole_body(tmp_path):
    file = ROOT / "assets/examples/character_3d.marionette"
    limbs = first_line(tmp_path, file)
    assert "puppet" not in limbs
    switch = [command("whole_body", True)]
    first = first_line(tmp_path, file, desk=switch)
    lines = pulling(first, {"right": ("head", [0, -0.08, 0.02])}, switch)
    lines += [{"t": 2.1, "desk": [command("whole_body", False), command("playing", True)]}, {"t": 2.2}]
    trace = play(tmp_path, lines, file)
    assert_pins_hold([line for line in trace if line["t"] < 2])
    assert distance(middle(at(trace, 2), "head"), middle(first, "head") + [0, -0.08, 0.02]) < 2e-3
    assert "puppet" not in trace[-1] and len(trace[-1]["targets"]) == len(limbs["targets"])


def test_the_mouse_drags_two_parts_at_once_and_pins():
    with VirtualDesktop() as desktop, LiveSandbox("--xr", "simulator", *PUPPET, env=desktop.env) as sandbox:
        user = User(desktop, sandbox)

        def drag(name, side, by):
            line = sandbox.frames(2)
            start = pixel_of(middle(line, name), line)
            user.move_to(*start)
            user.do("mousedown", LEFT)
            sandbox.wait_for(lambda line: line["puppet"]["held"][side] == name)
            user.move_to(*(start + by))
            sandbox.wait_for(lambda line: distance(pixel_of(middle(line, name), line), start + by) < 10)

        drag("leftHand", "right", [20, 50])
        user.do("key", "Tab", "mouseup", LEFT)
        drag("rightHand", "left", [-20, 50])
        both = sandbox.frames(2)
        assert both["puppet"]["held"] == {"left": "rightHand", "right": "leftHand"}
        assert joint(both, "hips")[1] < joint(user.first, "hips")[1] - 0.04
        user.press("u", lambda line: "rightHand" in line["puppet"]["pins"])
        user.do("mouseup", LEFT)
        sandbox.wait_for(lambda line: line["puppet"]["held"] == {"left": None, "right": "leftHand"})
        user.press("Tab", lambda line: line["puppet"]["held"]["right"] is None)
        user.press("r", lambda line: line["puppet"] == user.first["puppet"])
