import json
import select
import subprocess

import numpy as np
import pytest

from program import PROGRAM, SHARED, marionette, needs_shared
from skel_files import LOCKED, Chain, pose, solve

LIMITS = {
    "ball": {},
    "planar": {"x": LOCKED, "y": LOCKED},
    "one way": {"x": (-2.4, 0), "y": LOCKED, "z": LOCKED},
    "stiff": {"x": (-0.6, 0.6), "y": (-0.3, 0.3), "z": (-0.2, 0.8)},
    "far round": {"x": (2, 4), "y": (1, 2.5), "z": (-5, -3)},
}


def at(chain, position, **more):
    return {chain.tip: {"position": list(position), **more}}


@pytest.mark.parametrize("limits", LIMITS)
@pytest.mark.parametrize("solver, count, start", [
    ("analytic", 2, "rest"), ("ccd", 2, "rest"), ("auto", 3, "middle"), ("ccd", 5, "rest"), ("ccd", 50, "rest")])
def test_answers_reach_their_targets_within_limits(tmp_path, limits, solver, count, start):
    chain, random = Chain(count, LIMITS[limits]), np.random.default_rng(count)
    targets = [chain.tip_position(chain.random_values(random)) for _ in range(50)]
    answers = solve(chain.write(tmp_path), [at(chain, target) for target in targets],
                    "--solver", solver, "--start", start, "--tolerance", 1e-4)
    for target, answer in zip(targets, answers):
        error = np.linalg.norm(chain.tip_position(answer["values"]) - target)
        assert answer["status"] == "reached" and error <= 1e-4
        assert answer["position_error"] == pytest.approx(error, abs=1e-10)
        assert chain.allows(answer["values"])


def test_a_miss_is_an_answer_with_the_closest_pose(tmp_path):
    chain = Chain(4)
    [answer] = solve(chain.write(tmp_path), [at(chain, [0, 0, -3])])
    assert set(answer) == {"status", "position_error", "angle_error", "iterations", "microseconds", "values"}
    assert answer["status"] == "out_of_reach" and answer["position_error"] == pytest.approx(2)
    assert chain.tip_position(answer["values"]) == pytest.approx([0, 0, -1])


def test_a_pole_and_an_orientation_are_met(tmp_path):
    chain = Chain(3)
    path = chain.write(tmp_path)
    [answer] = solve(path, [{"j2": {"position": [0.4, 0, 0], "orientation": [0, 0.707, 0, 0.707], "pole": [0, 0, 1]}}])
    joints = pose(path, answer["values"])
    assert joints["j1"]["position"] == pytest.approx([0.2, 0, np.sqrt(1 / 9 - 0.04)])
    assert abs(np.dot(joints["j2"]["orientation"], [0, 1, 0, 1])) == pytest.approx(np.sqrt(2))


def test_joints_above_the_base_and_locked_ones_stay_at_rest(tmp_path):
    chain = Chain(6, {"z": (-1, 2)})
    [answer] = solve(chain.write(tmp_path), [at(chain, [0.3, 0.5, 0.1])],
                     "--base", "j1", "--lock", "j2", "--lock", "j4", "--start", "middle")
    assert answer["status"] == "reached"
    assert [name for name, angles in answer["values"].items() if angles == [0, 0, 0]] == ["j0", "j2", "j4"]


def test_following_keeps_the_values_continuous_through_whole_turns(tmp_path):
    chain = Chain(3, LIMITS["planar"])
    circle = [at(chain, [-0.6 * np.sin(t), 0.6 * np.cos(t), 0]) for t in np.linspace(0, 4 * np.pi, 400)]
    angles = np.array([list(a["values"].values()) for a in solve(chain.write(tmp_path), circle, "--start", "previous")])
    assert np.abs(np.diff(angles, axis=0)).max() < 0.05
    assert (angles[-1] - angles[0])[:, 2] == pytest.approx([4 * np.pi, 0, 0], abs=0.01)


def test_one_iteration_of_textbook_ccd_from_a_start_equals_a_hand_calculation(tmp_path):
    """The arm starts along -X. The elbow, at (-0.5, 0), turns -90 degrees to put the tip at (-0.5, 0.5), toward the
    target. The root then sees the tip at 135 degrees, and the target at 90 + atan(0.5 / 0.75)."""
    chain = Chain(2, LIMITS["planar"])
    line = {**at(chain, [-0.5, 0.75, 0]), "start": {"j0": [0, 0, np.pi / 2]}}
    [answer] = solve(chain.write(tmp_path), [line], "--solver", "ccd-textbook", "--max-iterations", 1)
    assert (answer["status"], answer["iterations"]) == ("out_of_iterations", 1)
    assert answer["values"] == {"j0": pytest.approx([0, 0, np.pi / 4 + np.arctan(0.5 / 0.75)]),
                                "j1": pytest.approx([0, 0, -np.pi / 2])}


@pytest.mark.parametrize("solver", ["ccd-textbook", "fabrik-textbook"])
def test_an_answer_given_back_as_a_start_goes_on_where_it_stopped(tmp_path, solver):
    chain = Chain(5)
    path, target = chain.write(tmp_path), at(chain, [0.7, 0.55, 0.3])
    [first] = solve(path, [target], "--solver", solver, "--max-iterations", 1)
    second, again = solve(path, [{**target, "start": first["values"]}, target], "--solver", solver,
                          "--max-iterations", 1)
    [both] = solve(path, [target], "--solver", solver, "--max-iterations", 2)
    assert second["position_error"] == pytest.approx(both["position_error"], abs=1e-12)
    assert both["position_error"] < first["position_error"] == again["position_error"]


@pytest.mark.parametrize("solver", ["auto", "ccd", "fabrik", "jacobian", "ccd-textbook"])
@pytest.mark.parametrize("start", ["rest", "middle", "previous"])
def test_a_start_chooses_the_elbow(tmp_path, solver, start):
    chain = Chain(2, LIMITS["planar"])
    lines = [{**at(chain, [0, 0.5, 0]), "start": {"j0": [0, 0, -side], "j1": [0, 0, 2 * side]}} for side in (1, -1)]
    answers = solve(chain.write(tmp_path), lines, "--solver", solver, "--start", start)
    assert [answer["values"]["j1"][2] for answer in answers] == pytest.approx([2 * np.pi / 3, -2 * np.pi / 3], abs=1e-3)


def test_a_start_past_a_limit_is_clamped_with_one_warning(tmp_path):
    chain = Chain(2, LIMITS["one way"])
    line = json.dumps({"j1": {"position": [0, 0.5, 0]}, "start": {"j1": [-90, 0, 0]}}) + "\n"
    result = marionette("solve", chain.write(tmp_path), "--targets", "-", stdin=2 * line)
    assert json.loads(result.stdout.splitlines()[1])["values"]["j1"] == [-2.4, 0, 0]
    assert result.stderr.count('the start of "j1" is clamped') == 1


def test_a_joint_named_start_is_a_target(tmp_path):
    path = Chain(3).write(tmp_path)
    path.write_text(path.read_text().replace("j2", "start"))
    [answer] = solve(path, [{"start": {"position": [0.3, 0.3, 0]}}])
    assert pose(path, answer["values"])["start"]["position"] == pytest.approx([0.3, 0.3, 0], abs=1e-5)


def test_each_line_is_answered_before_the_next_arrives(tmp_path):
    chain = Chain(3)
    with subprocess.Popen([PROGRAM, "solve", chain.write(tmp_path), "--targets", "-"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, text=True) as program:
        print(json.dumps(at(chain, [0.5, 0, 0])), file=program.stdin, flush=True)
        assert select.select([program.stdout], [], [], 60)[0]
        assert json.loads(program.stdout.readline())["status"] == "reached"
    assert program.returncode == 0


@pytest.mark.parametrize("line, flags, cause", [
    ('{"j3_edn": {"position": [0, 0, 0]}}', [], 'did you mean "j3_end"?'),
    ('{"j2": {"positon": [0, 0, 0]}}', [], 'did you mean "position"?'),
    ('{"j2": {"position": [NaN, 0, 0]}}', [], "finite"),
    ('{"j2": {"position": [1e300, 0, 0]}}', [], "beyond"),
    ('{"j2": {"orientation": [0, 0, 0, 0]}}', [], "all zeros"),
    ('{"j2": {"position": [0, 0, 0], "weight": -1}}', [], "weight"),
    ('{"j2": {"pole": [0, 0, 1]}}', [], "needs a position or an orientation"),
    ("{}", [], "no target"),
    ('{"start": {"j0": [0, 0, 1]}}', [], "no target"),
    ('{"j2": {"position": [0, 0, 0]}, "start": [0, 0, 1]}', [], 'the start must be {"JOINT": [value], ...}'),
    ('{"j2": {"position": [0, 0, 0]}, "start": {"j0": [1]}}', [], 'the ball joint "j0" must be 3 numbers'),
    ('{"j2": {"position": [0, 0, 0]}, "start": {"j3_edn": []}}', [], 'did you mean "j3_end"?'),
    ('{"j2": {"position": [0, 0, 0], "pole": [1, 0, 0]}}', ["--solver", "ccd-textbook"], "a position alone"),
    ('{"j0": {"position": [0, 0, 0]}}', ["--base", "j1"], "not below the base"),
    ('{"j3": {"position": [0, 0, 0]}}', ["--solver", "analytic"], "the analytic solver moves two bones"),
])
def test_a_bad_line_is_named_after_those_before_it_are_answered(tmp_path, line, flags, cause):
    targets = tmp_path / "targets.jsonl"
    targets.write_text('{"j2": {"position": [0.1, 0.3, 0]}}\n\n' + line + "\n")
    result = marionette("solve", Chain(4).write(tmp_path), "--targets", targets, *flags, status=1)
    assert len(result.stdout.splitlines()) == 1
    assert result.stderr.startswith(f"{targets}:3: ") and cause in result.stderr


@pytest.mark.parametrize("flags", [["--solver", "magic"], ["--start", "end"], ["--tolerance", "0"],
                                   ["--tolerance", "nan"], ["--fast"], ["--max-iterations", "0"],
                                   ["--max-iterations", "1.5"]])
def test_a_wrong_call_exits_with_2(tmp_path, flags):
    result = marionette("solve", Chain(2).write(tmp_path), "--targets", "-", *flags, status=2, stdin="")
    assert flags[0] in result.stderr


@needs_shared
@pytest.mark.parametrize("name", ["dragon", "wasp", "test", "tube"])
def test_values_solved_on_real_files_give_the_same_pose_through_set(name):
    path, random = SHARED / "data" / "skel" / f"{name}.skel", np.random.default_rng(1)
    rest = pose(path)
    movable = [joint for joint in rest if not joint.endswith("_end")]
    moved = pose(path, {joint: random.uniform(-1, 1, 3).tolist() for joint in movable})
    leaves = sorted(set(rest) - {joint["parent"] for joint in rest.values()})
    answers = solve(path, [{leaf: {"position": moved[leaf]["position"]}} for leaf in leaves], "--tolerance", 1e-3)
    for leaf, answer in zip(leaves, answers):
        error = np.linalg.norm(np.subtract(pose(path, answer["values"])[leaf]["position"], moved[leaf]["position"]))
        assert answer["status"] == "reached" and error == pytest.approx(answer["position_error"], abs=1e-10)
