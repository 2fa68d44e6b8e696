"""URDF robots in info, pose and solve."""

import json
import math
import sys

import numpy as np
import pytest
from program import ROOT, SHARED, marionette, needs_shared

ARM7 = ROOT / "assets" / "robots" / "arm7.urdf"
LIMIT = '<limit lower="-2" upper="2"/>'
ALONG_X = '<origin xyz="1 0 0"/>'


def joint(name, kind, parent, child, inside=""):
    return f'<joint name="{name}" type="{kind}"><parent link="{parent}"/><child link="{child}"/>{inside}</joint>'


def robot(links, *lines):
    """The links are on line 2, and `lines` start on line 3."""
    return "\n".join(['<robot name="r">', "".join(f'<link name="{link}"/>' for link in links), *lines, "</robot>\n"])


def one_joint(kind, inside=""):
    """Joint j, with a tip 1 along X from it."""
    return robot("abc", joint("j", kind, "a", "b", inside), joint("tip", "fixed", "b", "c", ALONG_X))


GEARS = robot("abcd",
              joint("last", "prismatic", "a", "d", LIMIT + '<mimic joint="second" multiplier="3" offset="0.5"/>'),
              joint("second", "prismatic", "a", "c", LIMIT + '<mimic joint="first" multiplier="-0.5" offset="0.25"/>'),
              joint("first", "continuous", "a", "b"))


@pytest.fixture
def saved(tmp_path):
    def save(text, name="robot.urdf"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name
    return save


def posed(path, values=None):
    settings = [f"--set={name}={','.join(map(str, np.atleast_1d(value)))}" for name, value in (values or {}).items()]
    result = marionette("pose", path, *settings)
    assert result.stderr == ""
    return {each["name"]: each for each in json.loads(result.stdout)["joints"]}


def solved(path, target, *flags):
    return json.loads(marionette("solve", path, "--targets", "-", *flags, stdin=json.dumps(target)).stdout)


@pytest.mark.parametrize("kind, inside, values, tip", [
    ("revolute", LIMIT + '<axis xyz="0 0 5"/>', {"j": math.pi / 2}, [0, 1, 0]),
    ("revolute", '<limit lower="1" upper="2"/><axis xyz="0 0 1"/>', {}, [math.cos(1), math.sin(1), 0]),
    ("continuous", '<limit lower="0" upper="0"/><axis xyz="1 1 1"/>', {"b": 8 * math.pi / 3}, [0, 1, 0]),
    ("prismatic", LIMIT, {"j": 0.5}, [1.5, 0, 0]),
    ("Prismatic", LIMIT + '<axis xyz=" 0\t+3 4e0 "/>', {"j": 1}, [1, 0.6, 0.8]),
    ("fixed", f'<origin xyz="0 0 1" rpy="1 0 {math.pi / 2}"/><axis xyz="0 0 0"/><mimic joint="gone"/>', {}, [0, 1, 1]),
    ("floating", "", {"j": [1, 2, 3, 0, 0, math.pi]}, [0, 2, 3]),
    ("planar", ALONG_X + '<axis xyz="0 0 2"/>', {"j_u": 2, "j_v": 3, "j": math.pi / 2}, [3, 4, 0]),
    ("planar", "", {"j_u": 2, "j_v": 3}, [1, 2, 3]),
    ("prismatic", LIMIT + '<mimic joint="tip" offset="0.5"/>', {}, [1.5, 0, 0]),
])
def test_each_kind_of_joint(saved, kind, inside, values, tip):
    assert posed(saved(one_joint(kind, inside)), values)["tip"]["position"] == pytest.approx(tip, abs=1e-12)


def test_joints_come_depth_first_in_the_files_order(saved):
    text = robot("dcba", joint("z", "fixed", "a", "b"), joint("y", "fixed", "a", "c"), joint("x", "fixed", "b", "d"))
    assert [(name, each["parent"]) for name, each in posed(saved(text)).items()] == [
        ("a", None), ("z", "a"), ("x", "z"), ("y", "a")]


def test_a_joints_name_wins_over_a_links(saved):
    joints = posed(saved(robot("ab", joint("a", "prismatic", "a", "b", LIMIT))), {"a": 1})
    assert [(name, each["position"][0]) for name, each in joints.items()] == [("a_", 0), ("a", 1)]


def test_a_chain_of_mimics_follows_whole_turns(saved):
    joints = posed(saved(GEARS), {"first": 20})
    assert [joints[name]["position"][0] for name in ("second", "last")] == [-9.75, -28.75]


def test_setting_only_a_mimic_says_what_to_set(saved):
    assert '"last" mimics "first"' in marionette("pose", saved(GEARS), "--set", "last=2").stderr


def test_solve_takes_link_names_and_its_values_go_back_into_pose():
    target = [0.3, 0.2, 0.4]
    answer = solved(ARM7, {"tool": {"position": target}}, "--base", "link1", "--lock", "link3", "--start", "middle")
    assert answer["status"] == "reached"
    assert answer["values"]["joint3"] == [0]
    assert posed(ARM7, answer["values"])["tool_joint"]["position"] == pytest.approx(target, abs=1e-4)


def test_solve_gives_a_mimic_the_value_that_it_follows_to(saved):
    values = solved(saved(GEARS), {"b": {"orientation": [math.sin(0.5), 0, 0, math.cos(0.5)]}})["values"]
    assert [values[name][0] for name in ("first", "second", "last")] == pytest.approx([1, -0.25, -0.25], abs=1e-4)
    assert posed(saved(GEARS), values)["last"]["position"][0] == values["last"][0]


def test_a_misspelt_link_gets_the_nearest_name():
    result = marionette("solve", ARM7, "--targets", "-", stdin='{"tol": {"position": [0, 0, 1]}}', status=1)
    assert 'standard input:1: no joint or link is named "tol"; did you mean "tool"?' in result.stderr


def test_info_lists_axes_limits_mimics_links_and_meshes():
    text = marionette("info", ARM7).stdout
    for fact in ("joint4  hinge  offset 0 0 0.1107  axis 0 1 0  range [-0.2, 2.4]", "Z is up", "tool  on tool_joint",
                 "mimics left_finger_joint * 1 + 0", "visual mesh arm7/palm.obj"):
        assert fact in text


def test_our_arm_reaches_about_80_cm_and_holds_its_tool_between_the_fingers():
    at = {name: np.array(each["position"]) for name, each in posed(ARM7, {"left_finger": 0.03}).items()}
    assert np.linalg.norm(at["tool_joint"] - at["joint2"]) == pytest.approx(0.8, abs=0.05)
    assert [at[name][1] for name in ("left_finger_joint", "tool_joint", "right_finger_joint")] == [0.03, 0, -0.03]


@pytest.mark.parametrize("name, encoding, newline", [
    ("r.urdf", "utf-8-sig", "\r\n"), ("r.URDF", "utf-16", "\r\n"), ("r.Urdf", "utf-8", "\r")])
def test_files_as_people_save_them_read_alike(saved, name, encoding, newline):
    text = f'<?xml version="1.0" encoding="{encoding}"?>\n' + GEARS.replace("first", "épaule &amp; co")
    result = marionette("pose", saved(text.replace("\n", newline).encode(encoding), name), env={"LC_ALL": "de_DE"})
    assert result.stdout == marionette("pose", saved(GEARS)).stdout.replace("first", "épaule & co")


def test_what_does_not_bear_on_kinematics_is_not_judged(saved):
    link = '<link name="x"><inertial/><visual><geometry><capsule/></geometry></visual></link>'
    text = robot("", link, '<material name="m"/>' * 2, '<gazebo><joint name="${a}"/></gazebo>')
    assert list(posed(saved(text))) == ["x"]


def in_version(version, text):
    return text.replace("<robot ", f'<robot version="{version}" ')


@pytest.mark.parametrize("version", ["1.0", "1.1", "1.2"])
@pytest.mark.parametrize("xyzw, tip", [("0 0 1 1", [0, 1, 0]), ("0 0.70710678 0 0.70710678", [0, 0, -1]),
                                       ("0.5 0.5 0.5 0.5", [0, 1, 0]), ("0.5 0.5 -0.5 0.5", [0, 0, -1]),
                                       ("0 0.6 0 -0.8", [0.28, 0, 0.96]), ("0 0 1 0", [-1, 0, 0])])
def test_an_origin_may_be_turned_by_a_quaternion(saved, version, xyzw, tip):
    pose = posed(saved(in_version(version, one_joint("fixed", f'<origin quat_xyzw="{xyzw}"/>'))))
    assert pose["tip"]["position"] == pytest.approx(tip, abs=1e-12)
    given = np.array(xyzw.split(), float)
    assert abs(given @ pose["tip"]["orientation"]) == pytest.approx(np.linalg.norm(given), abs=1e-12)


def test_limits_of_acceleration_and_jerk_change_no_range(saved):
    limit = '<limit lower="-1" upper="2" acceleration="3" deceleration="4" jerk="5"/>'
    result = marionette("info", saved(in_version("1.2", one_joint("revolute", limit))))
    assert "range [-1, 2]" in result.stdout and result.stderr == ""


OMISSIONS = [
    (in_version("1.10", robot("a")), 1, "newer than 1.2"),
    (one_joint("fixed", '<origin rpy="0 0 0" quat_xyzw="0 0 1 0"/>'), 3, "quat_xyzw is left out"),
    (one_joint("fixed", '<origin quat="0 0 1 0"/>'), 3, 'no attribute "quat" in <origin>'),
    (one_joint("continuous", '<axis XYZ="0 0 1"/>'), 3, 'no attribute "XYZ" in <axis>'),
    (one_joint("fixed", '<origin xyz="0 0 1"/>\n<origin rpy="0 0 1"/>'), 4, "second one is left out"),
    (in_version("1.2", one_joint("continuous", LIMIT)), 3, "limits of a continuous joint"),
    (in_version("1.2", one_joint("revolute", '<limit upper="1"/>')), 3, "needs both lower and upper"),
    (robot("a", "<loop_joint/>", "<loop_joint/>"), 3, "move freely (and 1 more like it)"),
]


@pytest.mark.parametrize("text, line, cause", OMISSIONS, ids=[cause for _, _, cause in OMISSIONS])
def test_what_bears_on_kinematics_is_not_left_out_in_silence(saved, text, line, cause):
    [message] = marionette("pose", saved(text)).stderr.splitlines()
    assert f"robot.urdf:{line}: " in message and cause in message


def elbow_robot(limit):
    """Two bones of 1, stretched along X."""
    hinge = '<axis xyz="0 0 1"/>' + limit
    return robot("abcd", joint("shoulder", "revolute", "a", "b", hinge),
                 joint("elbow", "revolute", "b", "c", hinge + ALONG_X), joint("tip", "fixed", "c", "d", ALONG_X))


@pytest.mark.parametrize("solver", ["auto", "ccd", "fabrik", "jacobian"])
@pytest.mark.parametrize("limit, flags, warnings", [
    ('<limit lower="0" upper="0"/>', [], 1), ("<limit/>", [], 1), (LIMIT, ["--lock=shoulder", "--lock=elbow"], 1),
    (LIMIT, ["--lock=elbow"], 0)])
def test_a_target_that_only_locks_keep_away_is_blocked(saved, solver, limit, flags, warnings):
    targets = "".join(json.dumps({"tip": {"position": at}}) + "\n" for at in ([1, 1, 0], [0, 2.1, 0], [2, 0, 0]))
    result = marionette("solve", saved(elbow_robot(limit)), "--targets", "-", "--solver", solver, *flags, stdin=targets)
    assert [json.loads(line)["status"] for line in result.stdout.splitlines()] == ["blocked", "out_of_reach", "reached"]
    assert result.stderr.count("every joint is locked") == warnings


def test_a_chain_of_ten_thousand_joints(saved):
    joints = [joint(f"j{i}", "continuous", i, i + 1, ALONG_X) for i in range(10_000)]
    assert posed(saved(robot(range(10_001), *joints)))["j9999"]["position"] == [10_000, 0, 0]


def with_shape(shape):
    return robot("", f'<link name="a"><visual><geometry>{shape}</geometry></visual></link>')


ERRORS = [
    ("", 1, "no XML element"),
    ("<sdf/>", 1, "starts with <robot>, not <sdf>"),
    ("<robot>\n<link name='a'>\n</robot>", 3, "left open"),
    ("<robot>\n<link name=a/>", 2, "straight quotes"),
    (robot(""), 1, "has no <link>"),
    (robot("a", "<link/>"), 3, "has no name"),
    (robot("a", '<link name="a"/>'), 3, 'already a link named "a", on line 2'),
    (robot("ab"), 2, 'no joint connects links "a" and "b"'),
    (robot("a", '<joint name="j" type="fixed"/>'), 3, 'needs <parent link="NAME"/>'),
    (robot(["a", "hand"], joint("j", "fixed", "a", "hands")), 3, 'no link is named "hands"; did you mean "hand"?'),
    (robot("ab", joint("j", "fixed", "a", "b"), joint("k", "fixed", "a", "b")), 4, "only one parent"),
    (robot("abc", joint("j", "fixed", "b", "c"), joint("k", "fixed", "c", "b")), 3, "closes a loop"),
    (robot("a", joint("j", "fixed", "a", "a")), 3, "closes a loop"),
    (one_joint("ball"), 3, 'or planar, not "ball"'),
    (one_joint("revolute"), 3, 'use type="continuous"'),
    (one_joint("prismatic", '\n<limit lower="1" upper="0"/>'), 4, "is above the upper"),
    (one_joint("continuous", '<axis xyz="0 0 0"/>'), 3, "cannot be zero"),
    (one_joint("fixed", '\n\n<origin xyz="0 0,5 0"/>'), 5, "not a comma"),
    (one_joint("fixed", '<origin rpy="0 nan 0"/>'), 3, "not a finite number"),
    (one_joint("fixed", '<origin xyz="0 0"/>'), 3, "xyz of <origin>: it takes 3 numbers, not 2"),
    (one_joint("fixed", '<origin quat_xyzw="0 0 0 0"/>'), 3, "quat_xyzw cannot be zero"),
    (in_version("1.1", one_joint("fixed", '<origin rpy="0 0 0" quat_xyzw="0 0 0 1"/>')), 3, "but not both"),
    (one_joint("continuous", '<mimic joint="nothing"/>'), 3, 'no joint is named "nothing"'),
    (one_joint("floating", '<mimic joint="tip"/>'), 3, "cannot mimic"),
    (GEARS.replace('joint="first"', 'joint="last"'), 3, "mimics itself"),
    (GEARS.replace("continuous", "planar"), 4, "several values"),
    (with_shape('<sphere radius="-1"/>'), 3, "cannot be negative"),
    (with_shape("<mesh/>"), 3, "needs a filename"),
    (robot("a", '<xacro:include filename="arm.xacro"/>'), 3, "xacro FILE -o"),
    (one_joint("fixed", '<origin xyz="${length} 0 0"/>'), 3, "xacro FILE -o"),
]


@pytest.mark.parametrize("text, line, cause", ERRORS, ids=[cause for _, _, cause in ERRORS])
def test_a_bad_file_gets_one_line_with_its_place_and_cause(saved, text, line, cause):
    [message] = marionette("info", saved(text), status=1).stderr.splitlines()
    assert f"robot.urdf:{line}: " in message
    assert cause in message


def test_a_xacro_file_is_told_how_to_convert(saved):
    assert "xacro FILE -o" in marionette("pose", saved(GEARS, "r.urdf.xacro"), status=1).stderr


@needs_shared
def test_real_robots_agree_with_the_reference_at_rest_and_posed():
    sys.path.append(str(SHARED / "tools"))
    import reference
    random = np.random.default_rng(7)
    paths = sorted((SHARED / "data" / "urdf").rglob("*.urdf"))
    assert paths
    for path in [*paths, ARM7]:
        joints = reference.read_urdf(path)
        leaders = [each for each in joints if each.kind != "fixed" and not each.mimic]
        poses = [{each.name: random.uniform(*np.clip(each.limits[0], -9, 9), 1) for each in leaders} for _ in range(5)]
        for values in [{}, *poses]:
            ours = posed(path, values)
            assert list(ours) == [each.name for each in joints]
            for each, frame in zip(ours.values(), reference.world(joints, values)):
                found = reference.shift(each["position"]) @ reference.from_quaternion(each["orientation"])
                assert found == pytest.approx(frame, abs=1e-9), (path.name, each["name"])
