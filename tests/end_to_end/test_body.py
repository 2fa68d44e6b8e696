"""`marionette body`, profiles and calibration."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from program import PROGRAM, SHARED, marionette, needs_shared
from sandbox import HEAD, HELD_OUT, SIDES, at, distance, events, play, read_trace, write_take

PROFILE = Path(__file__).with_name("profile_version_1.json")
HANDS = {side: {"position": [x, 1.25, -0.3], "orientation": HELD_OUT} for side, x in zip(SIDES, (-0.2, 0.2))}


def body(folder, lines, *flags):
    return read_trace(marionette("body", write_take(folder / "take.jsonl", lines), *flags).stdout)


def turned(quaternion, vector):
    axis, w = np.array(quaternion[:3]), quaternion[3]
    return vector + 2 * np.cross(axis, np.cross(axis, vector) + w * np.array(vector))


def test_each_line_gives_arms_of_the_profiles_lengths_and_rotations_that_rebuild_them(tmp_path):
    lines = body(tmp_path, [{"t": 0, "head": HEAD, **HANDS}, {"t": 0.25}, {"t": 1}], "--profile", PROFILE)
    assert [line["t"] for line in lines] == [0, 0.25, 1]
    for side, sign in zip(SIDES, (-1, 1)):
        arm = lines[-1][side]
        turns = arm["rotations"]
        assert list(turns) == ["torso", "collarbone", "upper_arm", "forearm", "hand"]
        assert arm["wrist"] == approx(HANDS[side]["position"] + turned(HELD_OUT, [0.02 * sign, 0.09, 0.01]), abs=1e-6)
        assert arm["elbow"] == approx(arm["shoulder"] + turned(turns["upper_arm"], [0, -0.33, 0]))
        assert arm["wrist"] == approx(arm["elbow"] + turned(turns["forearm"], [0, -0.27, 0]))


def test_with_no_profile_the_arms_are_guessed_once_from_eye_height(tmp_path):
    lines = body(tmp_path, [{"t": 0, "head": {"position": [0, 1.76, 0]}, **HANDS}, {"t": 1, "head": HEAD}])
    assert [distance(line["left"]["shoulder"], line["left"]["elbow"]) for line in lines] == approx([0.33, 0.33])


@pytest.mark.parametrize("text, message", [
    ('{\n"forearm": 25\n}', "profile.json:2: forearm is 25, and must be from 0.08 to 1; lengths are in metres"),
    ('{\n\n"forearm": 0,25\n}', "write a decimal point, not a comma"),
    ('{"version": 2, "wingspan": 2}', "profile.json:1: the profile is of version 2"),
    ('{"fore_arm": 0.2}', '"forearm"'),
    ('{\n"forearm": 0.2', "profile.json:2: the file ends"),
])
def test_a_bad_profile_is_refused_with_its_line(tmp_path, text, message):
    (tmp_path / "profile.json").write_text(text)
    take = write_take(tmp_path / "take.jsonl", [{"t": 0}])
    assert message in marionette("body", take, "--profile", tmp_path / "profile.json", status=1).stderr


def test_a_profile_saved_on_windows_reads_like_a_clean_one(tmp_path):
    (tmp_path / "windows.json").write_bytes(PROFILE.read_text().replace("\n", "\r\n").encode("utf-16"))
    lines = [{"t": 0, "head": HEAD, **HANDS}]
    assert body(tmp_path, lines, "--profile", tmp_path / "windows.json") == body(tmp_path, lines, "--profile", PROFILE)


def test_numbers_and_keys_as_people_type_them_read_like_clean_ones_and_each_line_is_answered(tmp_path):
    (tmp_path / "typed.json").write_text('{"Forearm": .27, "EYE_HEIGHT": +1.6, "seated": False}')
    (tmp_path / "clean.json").write_text('{"forearm": 0.27, "eye_height": 1.6}')
    typed = '{"T": .5, "Left": {"Position": [-.2, +1., -3e-1]}}\n{"t": 5e-1, "right": {"tracked": FALSE}}\n{"t": 1e+0}'
    clean = [{"t": 0.5, "left": {"position": [-0.2, 1, -0.3]}}, {"t": 0.5, "right": {"tracked": False}}, {"t": 1}]
    (tmp_path / "typed.jsonl").write_text(typed)
    lines = read_trace(marionette("body", tmp_path / "typed.jsonl", "--profile", tmp_path / "typed.json").stdout)
    assert lines == body(tmp_path, clean, "--profile", tmp_path / "clean.json")
    assert [line["t"] for line in lines] == [0.5, 0.5, 1]


def test_long_arms_bring_an_offer_to_calibrate_after_which_the_palms_reach(tmp_path):
    def arms(x, trigger=0):
        return {side: {"position": [sign * x, 1.385, 0.09], "orientation": [0, 0, sign * 0.7071068, 0.7071068],
                       "trigger": trigger} for side, sign in zip(SIDES, (-1, 1))}
    reaches = [{"t": 0.5 * beat, "head": HEAD, **arms(0.97 if beat % 2 else 0.5)} for beat in range(6)]
    pull = [{"t": 3, **arms(0.97, 1)}, {"t": 3.5}]
    assert not events(play(tmp_path, [{"t": 0, "head": HEAD, **arms(0.97)}, *pull]), "calibrated")
    trace = play(tmp_path, reaches + pull)
    assert len(events(trace, "calibrated")) == 1
    before, after = at(trace, 2.9)["right"], trace[-1]["right"]
    assert distance(before["palm"], before["grip"]["position"]) > 0.03
    assert distance(after["palm"], after["grip"]["position"]) < 1e-4
    assert distance(after["shoulder"], after["wrist"]) > 0.98 * (
        distance(after["shoulder"], after["elbow"]) + distance(after["elbow"], after["wrist"]))


def test_the_sandbox_wears_the_users_own_profile_except_in_a_take(tmp_path):
    (tmp_path / "marionette").mkdir()
    (tmp_path / "marionette/profile.json").write_text(json.dumps({"upper_arm": 0.35}))
    env = {"XDG_CONFIG_HOME": tmp_path}
    live = read_trace(marionette("--xr", "simulator", "--no-render", "--frames", 3, "--trace", "-", "--record",
                                 tmp_path / "recorded.jsonl", env=env).stdout)
    replayed = read_trace(marionette("--no-render", "--take", tmp_path / "recorded.jsonl", "--trace", "-").stdout)
    scripted = play(tmp_path, [{"t": 0}], env=env)
    assert [distance(trace[-1]["left"]["shoulder"], trace[-1]["left"]["elbow"])
            for trace in (live, replayed, scripted)] == approx([0.35, 0.35, 0.30])


@needs_shared
def test_the_performers_that_it_was_fitted_on_meet_the_goals():
    """scripts/score-body gives the figures for performers that it has not seen."""
    clips = sorted((SHARED / "data/mocap").glob("*.bvh"))
    table = subprocess.check_output([sys.executable, "-B", SHARED / "tools/score_body.py", PROGRAM, *clips], text=True)
    mean = dict(zip(table.splitlines()[0].split()[1:], map(float, table.splitlines()[-1].split()[1:])))
    assert mean["elbow"] <= 4 and mean["shoulder"] <= 5
    assert mean["pops/min"] < 1.3  # Three frames, of one baseball pitch at 10 m/s.
    assert mean["wrist"] <= 0.1 and mean["stretch"] <= 0.1
