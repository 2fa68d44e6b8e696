"""What real runtimes and controllers do, as the simulator imitates it. docs/headset.md has the figures' sources."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from editor_window import wait_until
from program import PROGRAM, environment, marionette
from sandbox import HEAD, HELD_OUT, SIDES, at, column, cube, distance, events, grip, play, read_trace, write_take

HERE = Path(__file__).parent
CUBE = [0.16, 1.44, -0.5]
HANDS = {side: {"position": [x, 1.25, -0.3], "orientation": HELD_OUT} for side, x in zip(SIDES, (-0.2, 0.2))}
STILL = [{"t": 0, "head": HEAD, **HANDS}, {"t": 0.1}]
GRAB = [{"t": 0, "head": HEAD, "right": {"position": CUBE, "orientation": HELD_OUT}},
        {"t": 0.1, "right": {"squeeze": 1}}]
TILTS = {"generic": 0, "quest2": 20, "quest3": 20, "index": 35, "vive": 54}


def lacking(names):
    return {"MARIONETTE_SIM_LACKS": names}


def about(axis, degrees):
    return np.array([*np.multiply(axis, np.sin(np.radians(degrees) / 2)), np.cos(np.radians(degrees) / 2)])


def times(a, b):
    return np.array([*(a[3] * b[:3] + b[3] * a[:3] + np.cross(a[:3], b[:3])), a[3] * b[3] - a[:3] @ b[:3]])


def turned(quaternion, vector, back=False):
    axis = np.multiply(quaternion[:3], -1 if back else 1)
    return vector + 2 * np.cross(axis, np.cross(axis, vector) + quaternion[3] * np.array(vector))


def hand_in_grip(line, side):
    """Degrees from the grip's -Y to the fingers, toward its -Z, and the wrist as for a right hand."""
    hand = line[side]
    fingers = turned(hand["grip"]["orientation"], turned(hand["hand"], [0, -1, 0]), back=True)
    wrist = turned(hand["grip"]["orientation"], hand["wrist"] - grip(line, side), back=True)
    return np.degrees(np.arctan2(-fingers[2], -fingers[1])), wrist * [-1 if side == "left" else 1, 1, 1]


def held(line):
    return line["targets"][0]["held_by"]


@pytest.mark.parametrize("device, lacks", [(device, "") for device in TILTS]
                         + [(device, "XR_EXT_palm_pose") for device in ("quest3", "index", "vive")])
def test_the_hand_lies_on_each_controller_as_a_real_one_does(tmp_path, device, lacks):
    line = play(tmp_path, STILL, "--device", device, env=lacking(lacks))[-1]
    wrist = {"generic": approx([0.03, 0.08, 0], abs=1e-6), "vive": approx([0.034, 0.053, 0.068], abs=1e-3)}
    for side in SIDES:
        tilt, found = hand_in_grip(line, side)
        assert tilt == approx(TILTS[device], abs=0.5)
        assert found == wrist.get(device, approx([0.03, 0.07, 0.04], abs=0.012))
        assert distance(line[side]["palm"], grip(line, side)) < 1e-6


@pytest.mark.parametrize("pitch, tilt", [(-45, 45), (0, 20)], ids=["believed", "just the grip again"])
def test_the_runtimes_own_palm_pose_comes_before_our_table(tmp_path, pitch, tilt):
    palm = {"position": [0.01, 0, 0], "orientation": about([1, 0, 0], pitch)}
    line = play(tmp_path, [{"t": 0, "right": {**HANDS["right"], "palm": palm}}], "--device", "quest3")[-1]
    assert hand_in_grip(line, "right")[0] == approx(tilt, abs=0.01)


def test_a_profile_comes_before_the_controller_and_an_old_one_keeps_its_hand(tmp_path):
    for name, tilt, wrist in ("version_1", 0, [0.02, 0.09, 0.01]), ("with_hand", 40, [0.03, 0.06, 0.05]):
        line = play(tmp_path, STILL, "--device", "index", "--profile", HERE / f"profile_{name}.json")[-1]
        for side in SIDES:
            assert hand_in_grip(line, side)[0] == approx(tilt, abs=0.01)
            assert hand_in_grip(line, side)[1] == approx(wrist, abs=1e-6)


def test_body_turns_the_hand_by_the_profile(tmp_path):
    line = json.loads(marionette("body", write_take(tmp_path / "take.jsonl", STILL[:1]), "--profile",
                                 HERE / "profile_with_hand.json").stdout)
    for side in SIDES:
        assert line[side]["rotations"]["hand"] == approx(about([1, 0, 0], 130), abs=1e-6)


def test_a_bare_hand_is_not_turned_as_one_on_a_controller_is(tmp_path):
    lines = [{"t": 0, "head": HEAD, **HANDS, "left": {**HANDS["left"], "bare": True}}, {"t": 0.1}]
    for flags, tilt in (["--device", "quest3"], 20), (["--profile", HERE / "profile_with_hand.json"], 40):
        line = play(tmp_path, lines, *flags)[-1]
        assert [hand_in_grip(line, side)[0] for side in SIDES] == approx([0, tilt], abs=0.01)


@pytest.mark.parametrize("device, planted", [("generic", 30), ("quest3", 45), ("index", 15), ("vive", 54)])
def test_a_t_pose_finds_the_tilt_of_the_hand_and_the_wrist_that_goes_with_it(tmp_path, device, planted):
    tilt = about([1, 0, 0], planted)
    wrist = turned(tilt, np.array([0.03, 0.08, 0]))
    right = times(about([0, 0, 1], 90), tilt * [-1, -1, -1, 1])  # Fingers along +X, and the palm down.
    place = np.array([0.73, 1.385, 0.09]) - turned(right, wrist)
    pose = {"right": {"position": place, "orientation": right},
            "left": {"position": place * [-1, 1, 1], "orientation": right * [1, -1, -1, 1]}}
    trace = play(tmp_path, [{"t": 0, "head": HEAD, **pose, "desk": [{"command": "calibrate"}]},
                            {"t": 0.2, "right": {"trigger": 1}}, {"t": 0.4}], "--device", device)
    assert len(events(trace, "calibrated")) == 1
    for side in SIDES:
        assert hand_in_grip(trace[-1], side)[0] == approx(planted, abs=5)
        assert distance(hand_in_grip(trace[-1], side)[1], wrist) < 0.01


@pytest.mark.parametrize("device", ["quest3", "index", "vive"])
def test_a_hidden_controller_keeps_its_buttons_though_the_runtime_makes_joints_from_it(tmp_path, device):
    trace = play(tmp_path, GRAB + [{"t": 0.2, "right": {"tracked": False}}, {"t": 0.6, "right": {"tracked": True}},
                                   {"t": 0.8}], "--device", device)
    assert not at(trace, 0.4)["right"]["tracked"]
    assert held(trace[-1]) == "right" and not events(trace, "release")


def test_fingers_that_rest_on_an_index_controller_do_not_grab(tmp_path):
    trace = play(tmp_path, [GRAB[0], {"t": 0.1, "right": {"squeeze": 0.2}}, {"t": 0.4, "right": {"squeeze": 0.55}},
                            {"t": 0.6, "right": {"squeeze": 0.2}}, {"t": 0.7}], "--device", "index")
    assert [held(at(trace, seconds)) for seconds in (0.3, 0.5, 0.7)] == [None, "right", None]


def test_a_controller_that_falls_asleep_lets_go_but_a_system_menu_does_not(tmp_path):
    assert held(play(tmp_path, GRAB + [{"t": 0.2, "right": {"asleep": True}}, {"t": 0.25}])[-1]) is None
    assert held(play(tmp_path, GRAB + [{"t": 0.2, "session": "visible"}, {"t": 0.25}])[-1]) == "right"


def test_an_estimated_pose_is_followed_for_half_a_second(tmp_path):
    trace = play(tmp_path, [GRAB[0], {"t": 1, "right": {"position": CUBE, "estimated": True}},
                            {"t": 2, "right": {"position": np.add(CUBE, [0, 0.2, 0])}}])
    assert at(trace, 1.4)["right"]["estimated"] and grip(at(trace, 1.4))[1] == approx(CUBE[1] + 0.08, abs=1e-3)
    assert not trace[-1]["right"]["tracked"] and grip(trace[-1])[1] == approx(CUBE[1] + 0.1, abs=0.005)


@pytest.mark.parametrize("lacks", ["XR_EXT_hand_tracking", "XR_EXT_hand_interaction"])
def test_a_pinch_grabs_through_either_extension_alone(tmp_path, lacks):
    trace = play(tmp_path, [{**GRAB[0], "right": {**GRAB[0]["right"], "bare": True}}, GRAB[1],
                            {"t": 0.3, "right": {"squeeze": 0}}, {"t": 0.4}], env=lacking(lacks))
    assert [held(at(trace, seconds)) for seconds in (0.05, 0.2, 0.4)] == [None, "right", None]


def head_at(height):
    return {"head": {"position": [0, height, 0]}}


@pytest.mark.parametrize("before, after, seconds", [({"worn": False}, {"worn": True}, 1), ({}, {"recentre": True}, 1),
                                                    ({}, {}, 2.1)], ids=["presence", "recentre", "no sensor"])
def test_a_headset_that_starts_on_a_desk_is_measured_again_on_a_head(tmp_path, before, after, seconds):
    trace = play(tmp_path, [{"t": 0, **head_at(0.8), **before}, {"t": 0.5, **head_at(0.8)},
                            {"t": 1, **head_at(1.76), **after}, {"t": 4}])
    assert cube(at(trace, 0.9))[1] == approx(0.8 - 0.16)
    line = at(trace, seconds)
    assert cube(line)[1] == approx(1.76 - 0.16) and len(events(trace, "placed")) == 2
    assert distance(line["left"]["shoulder"], line["left"]["elbow"]) == approx(0.3 * 1.76 / 1.6)


def test_someone_who_stoops_to_put_the_headset_on_is_measured_once_upright(tmp_path):
    trace = play(tmp_path, [{"t": 0, **head_at(0.8), "worn": False}, {"t": 1, **head_at(1.56), "worn": True},
                            {"t": 2, **head_at(1.76)}, {"t": 4}])
    assert cube(trace[-1])[1] == approx(1.76 - 0.16)


def test_a_jump_or_a_crouch_moves_nothing(tmp_path):
    heights = [1.6, 2.0, 1.6, 1.0, 1.0, 1.0, 1.0, 1.6, 1.6, 1.6, 1.6]
    trace = play(tmp_path, [{"t": 0.5 * beat, **head_at(height)} for beat, height in enumerate(heights)])
    assert len(events(trace, "placed")) == 1


@pytest.mark.parametrize("lacks, height", [("", 1.2), ("XR_EXT_local_floor", 1.6)])
def test_with_no_stage_the_runtimes_floor_comes_before_a_guess(tmp_path, lacks, height):
    # Debian 12's validation layer is older than local floor space, and would reject it.
    trace = play(tmp_path, [{"t": 0, **head_at(1.2)}, {"t": 0.1, "recentre": True}, {"t": 0.2}],
                 env={"MARIONETTE_SIM_NO_STAGE": 1, "MARIONETTE_VALIDATE": None, **lacking(lacks)})
    assert column(trace, "head", "position")[:, 1] == approx(height, abs=1e-6)


@pytest.mark.parametrize("flags", [["--no-render"], ["--headless", "--eye-size", "16x16"]])
def test_a_bad_display_time_costs_one_frame(tmp_path, flags):
    take = write_take(tmp_path / "take.jsonl", [{"t": 0}, {"t": 0.1, "bad_time": 0}, {"t": 0.2}])
    result = marionette(*flags, "--take", take, "--trace", "-")
    assert column(read_trace(result.stdout), "t") * 90 == approx([n for n in range(19) if n != 9], abs=1e-4)
    assert result.stderr.count("\n") == 1 and "that frame is dropped" in result.stderr


def test_bad_display_times_that_last_bring_a_new_connection(tmp_path):
    take = write_take(tmp_path / "take.jsonl", [{"t": 0}, {"t": 0.1, "bad_time": 60}, {"t": 2}])
    result = marionette("--no-render", "--take", take, "--trace", "-")
    assert result.stderr.count("connecting again") == 1 and read_trace(result.stdout)[-1]["t"] == approx(2)


@pytest.mark.parametrize("lacks", ["xrApplyHapticFeedback", "xrCreateHandTrackerEXT", "xrLocateHandJointsEXT",
                                   "/interaction_profiles/oculus/touch_controller"])
def test_a_run_goes_on_without_haptics_fingers_or_one_kind_of_controller(tmp_path, lacks):
    result = marionette("--no-render", "--take", write_take(tmp_path / "take.jsonl", GRAB + [{"t": 0.2}]),
                        "--trace", "-", env=lacking(lacks))
    assert held(read_trace(result.stdout)[-1]) == "right"
    assert result.stderr.startswith("warning: cannot ") and result.stderr.count("\n") == 1


def test_a_runtime_that_refuses_every_frame_ends_the_run_with_its_cause(tmp_path):
    result = marionette("--no-render", "--take", write_take(tmp_path / "take.jsonl", [{"t": 0}, {"t": 60}]),
                        env=lacking("xrSyncActions"), status=1)
    assert "cannot read the controllers" in result.stderr and "did not come back" in result.stderr


def test_files_are_saved_before_a_teardown_that_hangs(tmp_path):
    with subprocess.Popen([PROGRAM, "--xr", "simulator", "--headless", "--frames", "2", "--eye-size", "16x16",
                           "--screenshot", tmp_path / "eyes.png"],
                          env=environment(**lacking("xrDestroyInstance"))) as run:
        try:
            wait_until((tmp_path / "eyes.png").exists)
            assert run.poll() is None
        finally:
            run.kill()


@pytest.mark.parametrize("device", ["index", "quest3"])
def test_a_recording_from_a_real_controller_replays_anywhere(tmp_path, device):
    lines = [{**GRAB[0], "worn": False}, {**GRAB[1], "worn": True}, {"t": 0.2, "right": {"estimated": True}},
             {"t": 0.3, "left": {"bare": True}},
             {"t": 0.9, "right": {"estimated": False, "position": [0.2, 1.2, -0.3]}},
             {"t": 1}]
    trace = play(tmp_path, lines, "--device", device, "--record", tmp_path / "recorded.jsonl")
    for flags in [], ["--device", "vive"], ["--device", "index"]:
        replay = marionette("--no-render", "--take", tmp_path / "recorded.jsonl", "--trace", "-", *flags)
        assert read_trace(replay.stdout) == trace


def test_the_runtime_gets_depth_and_nothing_is_drawn_where_its_lenses_hide(tmp_path):
    def shown(lacks):
        marionette("simulate", "--headless", "--device", "index", "--eye-size", "100x100", "--log", tmp_path / "log",
                   "--take", write_take(tmp_path / "take.jsonl", [{"t": 0.03}]), "--screenshot", tmp_path / "eyes.png",
                   "--", PROGRAM, "--xr", "headset", "--headless", env={**lacking(lacks), "XDG_CONFIG_HOME": tmp_path})
        depths = [line for line in read_trace((tmp_path / "log").read_text()) if line["type"] == "depth"]
        return np.asarray(Image.open(tmp_path / "eyes.png").convert("RGB")), depths

    whole, depths = shown("XR_KHR_visibility_mask,XR_KHR_composition_layer_depth")
    assert not depths and whole.any(axis=2).all()
    masked, (depth,) = shown("")
    assert [depth["near"], depth["far"]] == approx([0.03, 60])
    y, x = np.abs(np.mgrid[:100, :200] % 100 - 49.5) / 50
    from_centre = (x ** 3 + y ** 3) ** (1 / 3)  # The simulator's lens is this superellipse.
    assert not masked[from_centre > 1.02].any() and (masked == whole)[from_centre < 0.97].all()
