"""The .skel reader, through `info` and `pose`."""

import json
import subprocess
import sys

import numpy as np
import pytest

from program import SHARED, marionette, needs_shared
from skel_files import Chain, pose

LEG = """balljoint thigh {
  offset 1 0.5 0
  balljoint shin {
    pose -3 1 2
    offset 0 -0.5 0
    boxmin -0.1 -0.4 -0.1
    boxmax 0.1 0 0.1
    rotxlimit -1 0
    rotylimit 0 0
    rotzlimit 0 0
  }
}
"""


@pytest.fixture
def skel(tmp_path):
    def write(text=LEG, encoding="utf-8", name="leg.skel"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name
    return write


def test_a_pose_is_clamped_and_a_leaf_gets_a_tip(skel):
    joints = pose(skel())
    assert [(name, joint["parent"]) for name, joint in joints.items()] == [
        ("thigh", None), ("shin", "thigh"), ("shin_end", "shin")]
    assert joints["shin"]["orientation"] == pytest.approx([-np.sin(0.5), 0, 0, np.cos(0.5)])
    assert joints["shin_end"]["position"] == pytest.approx([1, -0.4 * np.cos(1), 0.4 * np.sin(1)])


@pytest.mark.parametrize("text, encoding", [
    (LEG.replace("\n", "\r\n"), "utf-8-sig"),
    (LEG.replace("\n", "\r"), "utf-16"),
    (LEG.replace("balljoint", "BallJoint").replace("offset", "OFFSET"), "utf-8"),
    (LEG.replace(" {\n  ", "{").replace("\n  }\n", "}"), "utf-8"),
    ("# a leg {\n/* of\ntwo } */" + LEG.replace("0.5 0\n", "0.5 0# m\n").replace("2\n", "2 // wild\n"), "utf-8"),
    (LEG.replace("1 0.5 0", "+1, .5, 0E0").replace("-0.5 0", "\u22120.5\u00a00"), "utf-8"),
    (LEG.replace("shin", '"shin"').replace("boxmin", "BOXMAX").replace("boxmax", "boxmin"), "utf-8"),
])
def test_a_file_as_people_type_it_reads_like_a_clean_one(skel, text, encoding):
    assert pose(skel(text, encoding, "LEG.SKEL")) == pose(skel())


def test_names_are_made_unique_and_a_centred_box_has_no_tip(skel):
    text = "balljoint { balljoint left arm {} balljoint a#1 {} balljoint a#1 { boxmax 1 .1 .1 } }"
    assert list(pose(skel(text))) == ["joint_0", "left arm", "a#1", "a#1_2", "a#1_2_end"]


@pytest.mark.parametrize("text, line, cause", [
    ("", 1, "no joints"),
    ('<?xml version="1.0"?>\n<skel/>', 1, "DART"),
    (LEG.replace("1 0.5", "1 0,5"), 2, "not a comma"),
    (LEG.replace("1 0.5", "1 NaN"), 2, "finite"),
    (LEG.replace("1 0.5", "1 1e999"), 2, "out of range"),
    (LEG.replace("1 0.5 0", "1 0.5"), 2, "needs 3 numbers"),
    (LEG.replace("1 0.5 0", "1 0.5 0 0"), 2, "one too many"),
    (LEG.replace("boxmin", "boxmn"), 6, "did you mean boxmin"),
    (LEG.replace("-1 0", "0 -1"), 8, "lower limit first"),
    (LEG.replace("shin {", "shin"), 4, "needs a {"),
    (LEG[:-2], 11, "starts on line 1"),
    (LEG[:LEG.index(" 1 2")], 4, "the file ends"),
    (LEG + "}", 13, "closes no joint"),
    (LEG + "pose 0 0 0", 13, "outside every joint"),
    pytest.param("balljoint{\n" * 100_001, 100_001, "limit of 100000", id="too many joints"),
])
def test_a_bad_file_is_refused_with_its_line_and_cause(skel, text, line, cause):
    path = skel(text)
    result = marionette("info", path, status=1)
    assert result.stderr.startswith(f"{path}:{line}: ") and cause in result.stderr
    assert result.stdout == ""


def test_a_missing_file_and_an_unknown_kind_are_told_apart(skel, tmp_path):
    assert "no such file" in marionette("info", tmp_path / "none.skel", status=1).stderr
    assert "must end in .skel" in marionette("info", skel(name="leg.txt"), status=1).stderr


def test_info_shows_the_tree_and_the_limits(skel):
    assert marionette("info", skel()).stdout.splitlines()[-3:] == [
        "thigh  ball  offset 1 0.5 0",
        "  shin  ball  offset 0 -0.5 0  pose -1 0 0  x [-1, 0]  y locked at 0  z locked at 0",
        "    shin_end  fixed  offset 0 -0.4 0"]


def test_set_agrees_with_rotation_matrices(tmp_path):
    chain = Chain(6)
    values = chain.random_values(np.random.default_rng(1))
    assert pose(chain.write(tmp_path), values)[chain.tip]["position"] == pytest.approx(chain.tip_position(values))


def test_set_warns_when_it_clamps(skel):
    result = marionette("pose", "--set", "shin=1,0,0", skel())
    assert "limits" in result.stderr
    assert json.loads(result.stdout)["joints"][2]["position"] == pytest.approx([1, -0.4, 0])


@pytest.mark.parametrize("setting, status, cause", [
    ("shin", 2, "JOINT=V"), ("shin=0,x,0", 2, "not a number"), ("shin=1", 1, "takes 3"), ("shim=0,0,0", 1, '"shin"?')])
def test_a_bad_setting_is_refused(skel, setting, status, cause):
    assert cause in marionette("pose", skel(), "--set", setting, status=status).stderr


def test_a_chain_of_10000_joints_loads(tmp_path):
    chain = Chain(10_000)
    assert pose(chain.write(tmp_path))[chain.tip]["position"] == pytest.approx([0, 1, 0])
    assert "(depth 10000)" in marionette("info", chain.write(tmp_path)).stdout


@needs_shared
def test_real_files_agree_with_the_reference_reader():
    paths = sorted((SHARED / "data").rglob("*.skel"))
    assert paths
    for path in paths:
        reference = subprocess.check_output([sys.executable, "-B", SHARED / "tools" / "reference.py", path])
        joints, expected = pose(path), json.loads(reference)["joints"]
        assert len(joints) >= len(expected) > 0
        for ours, theirs in zip(joints.values(), expected):
            assert ours["name"].startswith(theirs["name"])
            assert ours["position"] == pytest.approx(theirs["position"], abs=1e-12)
