"""The whole body and its trackers: in `marionette body`, and through OpenXR in the sandbox."""

import json
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from people import BONES, MOUNTS, PARTS, T_POSE, at, gaps, strapped, walking_bvh
from program import PROGRAM, SHARED, marionette, needs_shared
from sandbox import HEAD, HELD_OUT, SIDES, column, distance, events, play, read_trace, write_take

HANDS = {side: {"position": [x, 1.2, -0.3], "orientation": HELD_OUT} for side, x in zip(SIDES, (-0.2, 0.2))}
KICK = {**PARTS, "waist": [0.03, 0.86, 0.12], "right_foot": [0.15, 0.3, -0.25]}
THREE = ("waist", "left_foot", "right_foot")
NO_ROLES = {"MARIONETTE_SIM_LACKS": "XR_HTCX_vive_tracker_interaction", "MARIONETTE_VALIDATE": None}


def body(folder, lines, *flags):
    trace = read_trace(marionette("body", write_take(folder / "take.jsonl", lines), *flags).stdout)
    return [line["joints"] for line in trace]


def kick(**changes):
    return {"head": HEAD, **HANDS, **{role: {"position": KICK[role], **changes} for role in THREE}}


def is_kicking(joints, within=0.005):
    return distance(at(joints, "rightFoot"), KICK["right_foot"]) < within


def test_each_line_has_every_bone_with_the_profiles_lengths_and_a_trace_has_the_same(tmp_path):
    profile = tmp_path / "profile.json"
    profile.write_text(json.dumps({"thigh": 0.44, "shin": 0.39, "foot": 0.15, "hip_width": 0.22, "eye_height": 1.6}))
    lines = [{"t": frame / 90, "head": {"position": [0, 1.6 - frame / 300, 0]}, **HANDS} for frame in range(60)]
    joints = body(tmp_path, lines, "--profile", profile)[-1]
    assert list(joints) == BONES
    chain = [at(joints, name) for name in ("rightUpperLeg", "leftUpperLeg", "leftLowerLeg", "leftFoot", "leftToes")]
    assert distance(chain[1:], chain[:-1]) == approx([0.22, 0.44, 0.39, 0.15])
    assert gaps(play(tmp_path, lines, "--profile", profile)[-1]["body"], joints).max() < 1e-3


def test_a_tracker_exists_from_the_line_that_names_it_and_fades_when_it_is_lost(tmp_path):
    lines = [{"t": frame / 90, "head": HEAD, **HANDS} for frame in range(270)]
    lines[90] |= kick()
    lines[180] |= {"right_foot": {"tracked": False}}
    poses = body(tmp_path, lines)
    assert poses[:90] == body(tmp_path, lines[:90])
    assert is_kicking(poses[179]) and at(poses[-1], "rightToes")[1] < 0.05
    assert max(gaps(*pair).max() for pair in zip(poses, poses[1:])) < 0.04
    assert not is_kicking(body(tmp_path, lines, "--trackers", "Waist")[179], within=0.1)


def test_mounts_say_how_trackers_are_strapped_on(tmp_path):
    (tmp_path / "profile.json").write_text(json.dumps({"Mounts": MOUNTS}))
    lines = [{"t": 0, "head": HEAD, **HANDS, **strapped(KICK, THREE)}, {"t": 1}]
    joints = body(tmp_path, lines, "--profile", tmp_path / "profile.json")[-1]
    assert is_kicking(joints) and np.abs(joints["rightFoot"]["orientation"]) == approx([0, 0, 0, 1], abs=1e-6)


@pytest.mark.parametrize("mounts, message", [
    ({"left_hip": {}}, "left_hip"), ({"waist": {"position": [0, 7, 12]}}, "lengths are in metres"),
    ({"waist": {"orientation": [0, 0, 1]}}, "mounts.waist.orientation"), ([], "mounts")])
def test_bad_mounts_are_refused(tmp_path, mounts, message):
    (tmp_path / "profile.json").write_text(json.dumps({"mounts": mounts}))
    take = write_take(tmp_path / "take.jsonl", [{"t": 0}])
    assert message in marionette("body", take, "--profile", tmp_path / "profile.json", status=1).stderr
    assert "'toe' is no tracker" in marionette("body", take, "--trackers", "toe", status=2).stderr


def test_trackers_with_roles_reach_the_sandbox_and_an_estimate_is_followed_for_half_a_second(tmp_path):
    trace = play(tmp_path, [{"t": 0, **kick()}, {"t": 1, **kick(estimated=True)}, {"t": 2.5}])
    assert [is_kicking(trace[round(90 * seconds)]["body"]) for seconds in (0.9, 1.4, 2.5)] == [True, True, False]


def calibration(roles, **line):
    """A T-pose with trackers on, and then a kick."""
    return [{"t": 0, **T_POSE, **strapped(PARTS, roles), **line}, {"t": 0.2, "right": {"trigger": 1}},
            {"t": 0.4, **T_POSE, **strapped(PARTS, roles)}, {"t": 1, **HANDS, **strapped(KICK, roles)}, {"t": 1.5}]


def test_a_t_pose_finds_the_mounts_and_mends_roles_that_were_mixed_up(tmp_path):
    lines = calibration(THREE, desk=[{"command": "calibrate"}])
    for line in lines:
        if "left_foot" in line:
            line["left_foot"], line["right_foot"] = line["right_foot"], line["left_foot"]
    trace = play(tmp_path, lines)
    assert len(events(trace, "calibrated")) == 1 and is_kicking(trace[-1]["body"], within=0.02)


def test_trackers_with_no_roles_are_unused_until_a_t_pose_and_a_recording_replays_that(tmp_path):
    """No validation layer knows XR_MNDX_xdev_space."""
    assert not is_kicking(play(tmp_path, [{"t": 0, **kick()}, {"t": 1}], env=NO_ROLES)[-1]["body"], within=0.1)
    trace = play(tmp_path, calibration(THREE), "--record", tmp_path / "recorded.jsonl", env=NO_ROLES)
    assert len(events(trace, "calibrated")) == 1 and is_kicking(trace[-1]["body"], within=0.02)
    replay = marionette("--no-render", "--take", tmp_path / "recorded.jsonl", "--trace", "-",
                        env={"MARIONETTE_VALIDATE": None})
    assert read_trace(replay.stdout) == trace


def test_a_profile_remembers_which_device_has_which_role(tmp_path):
    (tmp_path / "profile.json").write_text(json.dumps({"mounts": {"right_foot": {"device": "LHR-1"}}}))
    lines = [{"t": 0, "head": HEAD, **HANDS, "chest": {"position": KICK["right_foot"], "serial": "LHR-1"}}, {"t": 1}]
    flags = "--profile", tmp_path / "profile.json"
    assert is_kicking(body(tmp_path, lines, *flags)[-1])
    assert is_kicking(play(tmp_path, lines, *flags, env={"MARIONETTE_VALIDATE": None})[-1]["body"])


def test_a_clip_supplies_trackers_if_asked_and_its_ghost_is_whole(tmp_path):
    clip = walking_bvh(tmp_path)
    marionette("convert", clip, tmp_path / "take.jsonl", "--trackers", "left_foot")
    _, *lines = read_trace((tmp_path / "take.jsonl").read_text())
    ankles = column(lines, "performer", "body")[:, 3]
    assert column(lines, "left_foot", "position") == approx(ankles) and "waist" not in lines[0]

    def ankle_error(*flags):
        solved = read_trace(marionette("body", clip, *flags).stdout)
        return distance(column(solved, "joints", "leftFoot", "position"), ankles).mean()
    assert ankle_error("--trackers", "all") < 0.005 < 0.03 < ankle_error()
    trace = read_trace(marionette("--no-render", "--take", clip, "--trackers", "all", "--trace", "-").stdout)
    assert distance(at(trace[-1]["body"], "leftFoot"), ankles[-1]) < 0.005


@needs_shared
@pytest.mark.parametrize("trackers, most", [("", 8.5), ("waist", 6), ("waist,left_foot,right_foot", 2.8)])
def test_the_performers_that_it_was_fitted_on_meet_the_goals(trackers, most):
    """scripts/score-body gives the figures for performers that it has not seen."""
    clips = sorted((SHARED / "data/bodies/check").glob("*.bvh.gz"))
    table = subprocess.check_output([sys.executable, "-B", SHARED / "tools/score_whole_body.py", PROGRAM, *clips,
                                     *(["--trackers", trackers] if trackers else [])], text=True).splitlines()
    mean = dict(zip(table[0].split()[1:], map(float, table[-1].split()[1:])))
    assert mean["all"] <= most and mean["skate"] <= 6 and mean["hover"] <= 2
    assert mean["sunk"] <= 3 and mean["jerk"] <= 1.5


def frames(seconds, line):
    return [{"t": frame / 30, **line(frame / 30)} for frame in range(30 * seconds + 1)]


@pytest.mark.parametrize("degrees", [30, 90])
def test_a_tracker_on_a_knee_lifts_a_foot_that_has_none(tmp_path, degrees):
    def raised(t):
        angle = np.radians(degrees) * min(t, 1)
        place = np.array([-0.09, 0.883, 0.09]) - 0.41 * np.array([0, np.cos(angle), np.sin(angle)])
        return {"head": HEAD, **HANDS, "waist": {"position": PARTS["waist"]},
                "left_knee": {"position": place, "orientation": [np.sin(angle / 2), 0, 0, np.cos(angle / 2)]}}
    joints = body(tmp_path, frames(2, raised))[-1]
    assert distance(at(joints, "leftLowerLeg"), raised(2)["left_knee"]["position"]) < 0.02
    assert at(joints, "rightToes")[1] < 0.04


def test_body_follows_an_estimated_tracker_for_half_a_second_and_no_more(tmp_path):
    def coasting(t):
        return {"head": HEAD, **HANDS, "waist": {"position": [0.3 * max(t - 1, 0), 0.88, 0.09], "estimated": t > 1}}
    hips = [at(joints, "hips")[0] for joints in body(tmp_path, frames(3, coasting))]
    assert hips[39] == approx(0.09, abs=0.01) and hips[-1] == approx(0, abs=0.03)


def test_someone_who_is_first_seen_stooping_is_measured_again_and_stands_on_the_floor(tmp_path):
    joints = body(tmp_path, frames(4, lambda t: {"head": {"position": [0, 1.35 + 0.45 * min(t, 1), 0]}}))[-1]
    assert at(joints, "leftToes")[1] < 0.04 and at(joints, "hips")[1] > 0.9


def test_someone_who_is_first_seen_at_the_height_of_a_chair_sits_still_and_may_stand_up(tmp_path):
    trace = body(tmp_path, frames(8, lambda t: {"head": {"position": [0, 1.18 + 0.42 * np.clip(t - 4, 0, 1), 0]}}))
    assert all(at(joints, "leftLowerLeg")[1] > 0.4 for joints in trace[:120])
    assert distance(at(trace[0], "leftFoot"), at(trace[119], "leftFoot")) < 0.02
    assert at(trace[-1], "hips")[1] > 0.8 and abs(at(trace[-1], "leftFoot")[2] - at(trace[-1], "hips")[2]) < 0.2


def test_body_takes_the_mounts_from_a_recording(tmp_path):
    (profile := tmp_path / "profile.json").write_text(json.dumps({"mounts": MOUNTS}))
    lines = [{"t": t, "head": HEAD, **HANDS, **strapped(KICK, THREE)} for t in (0, 0.3)]
    play(tmp_path, lines, "--profile", profile, "--record", recording := tmp_path / "recording.jsonl")
    assert is_kicking(read_trace(marionette("body", recording).stdout)[-1]["joints"])


def test_body_names_a_tracker_that_has_no_role(tmp_path):
    take = write_take(tmp_path / "take.jsonl", [{"t": 0, "waist": {"position": PARTS["waist"], "serial": "LHR-7"}}])
    assert "'LHR-7' has no role" in marionette("body", take).stderr
