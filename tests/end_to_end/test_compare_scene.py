import re

import numpy as np
import pytest

from sandbox import HEAD, column, cube, distance, events, play


@pytest.mark.parametrize("grabbed", range(4))
def test_every_solver_follows_whichever_cube_is_carried(tmp_path, grabbed):
    start = column(play(tmp_path, [{"t": 0}], "--scene", "compare")[0]["targets"], "position")
    move = np.array([-0.1, 0.08, 0.03])
    trace = play(tmp_path, [{"t": 0, "left": {"position": start[grabbed], "squeeze": 1}},
                            {"t": 0.5, "left": {"position": start[grabbed] + move}}], "--scene", "compare")
    last = trace[-1]
    assert column(last["compare"], "solver").tolist() == ["analytic", "ccd", "fabrik", "jacobian"]
    assert distance(column(last["targets"], "position"), start + move).max() < 1e-6
    assert distance(column(last["targets"], "effector"), start + move).max() < 1e-4
    assert column(last["compare"], "iterations").min() >= 1
    assert last["compare"][0]["error"] == pytest.approx(distance(last["targets"][0]["effector"], cube(last)), abs=1e-12)


def after_each(folder, *commands, flags=()):
    """A line of the trace for each command, which is a name or a name and a value."""
    pairs = [(command, None) if isinstance(command, str) else command for command in commands]
    lines = [{"t": time, "head": HEAD, "desk": [{"command": name, "value": value}]}
             for time, (name, value) in enumerate(pairs)]
    return play(folder, [{"version": 2, "rate": 1}, *lines], "--scene", "compare", *flags)


def stand(line, solver):
    """Its entry in `compare`, its joints as drawn, and its target."""
    index = column(line["compare"], "solver").tolist().index(solver)
    return line["compare"][index], np.array(line["compare"][index]["joints"]), line["targets"][index]["position"]


def unit(vector):
    return vector / np.linalg.norm(vector)


def degrees_between(a, b):
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(a, b)), np.dot(a, b)))


def said(entry, unit_name):
    return [float(number) for number in re.findall(rf"([\d.]+) ?{unit_name}", entry["step"])]


def test_each_step_of_textbook_ccd_turns_one_joint_onto_the_target_and_says_so(tmp_path):
    trace = after_each(tmp_path, ("lesson", "textbook"), *["step"] * 6)
    for joint, before, after in zip([3, 2, 1, 0, 3, 2], trace, trace[1:]):
        (_, old, _), (entry, new, target) = stand(before, "ccd-textbook"), stand(after, "ccd-textbook")
        assert new[:joint + 1] == pytest.approx(old[:joint + 1], abs=1e-12)
        assert unit(new[-1] - new[joint]) == pytest.approx(unit(target - new[joint]), abs=1e-9)
        assert entry["step"].startswith(f"Joint {joint + 1} turned the whole")
        assert said(entry, "°") == pytest.approx([degrees_between(old[-1] - old[joint], target - old[joint])], abs=0.5)
        assert said(entry, "mm") == pytest.approx([1e3 * distance(new[-1], target)], abs=0.5)
        assert entry["iterations"] == (joint == 0)


def test_our_ccd_is_stepped_from_the_root_outward(tmp_path):
    trace = after_each(tmp_path, ("paused", True), ("move_target", [0, 0.05, 0]), *["step"] * 3)[1:]
    for joint, (before, after) in enumerate(zip(trace, trace[1:])):
        moved = distance(stand(before, "ccd")[1], stand(after, "ccd")[1]) > 1e-9
        assert moved.tolist() == [False] * (joint + 1) + [True] * (5 - joint)


@pytest.mark.parametrize("solver", ["fabrik-textbook", "fabrik"])
def test_fabrik_is_stepped_through_both_passes(tmp_path, solver):
    trace = after_each(tmp_path, ("lesson", "textbook"), ("solvers", solver), *["step"] * 8)[1:]
    _, points, target = stand(trace[0], solver)
    base, points[4] = points[0].copy(), target
    for bone, line in zip([3, 2, 1, 0], trace[1:5]):
        points[bone] = points[bone + 1] + 0.1 * unit(points[bone] - points[bone + 1])
        assert stand(line, solver)[1] == pytest.approx(points, abs=1e-9)
    assert said(stand(trace[4], solver)[0], "mm") == pytest.approx([1e3 * distance(points[0], base)], abs=0.5)
    points[0] = base
    for bone, line in enumerate(trace[5:]):
        points[bone + 1] = points[bone] + 0.1 * unit(points[bone + 1] - points[bone])
        assert stand(line, solver)[1][:bone + 1] == pytest.approx(points[:bone + 1], abs=1e-9)
    assert stand(trace[-1], solver)[1] == pytest.approx(points, abs=1e-9)


def test_the_jacobian_shows_a_column_for_each_joint_before_all_turn(tmp_path):
    trace = after_each(tmp_path, ("lesson", "textbook"), *["step"] * 5)
    start = stand(trace[0], "jacobian")[1]
    for joint, line in enumerate(trace[1:5]):
        entry, points, _ = stand(line, "jacobian")
        assert points == pytest.approx(start, abs=1e-12)
        assert said(entry, "mm") == pytest.approx([np.radians(1e3 * distance(start[joint], start[-1]))], abs=0.05)
    assert stand(trace[5], "jacobian")[0]["error"] < stand(trace[0], "jacobian")[0]["error"]


def test_the_analytic_steps_are_the_law_of_cosines_the_elbow_and_the_root(tmp_path):
    _, measured, bent, aimed = (stand(line, "analytic")
                                for line in after_each(tmp_path, ("lesson", "textbook"), *["step"] * 3))
    side = distance(measured[1][0], measured[2])
    assert said(measured[0], "°") == pytest.approx([np.degrees(np.arccos(1 - side ** 2 / (2 * 0.2 ** 2)))], abs=0.5)
    assert distance(bent[1][0], bent[1][-1]) == pytest.approx(side) and bent[0]["error"] > 0.01
    assert aimed[0]["error"] < 1e-9


def test_steps_can_be_taken_back_and_end_where_an_iteration_does(tmp_path):
    def joints(line):
        return column(line["compare"], "joints").tolist()
    _, first, _, back, finished = after_each(tmp_path, ("lesson", "textbook"), "step", "step", "step_back", "iterate")
    assert back["compare"] == first["compare"]
    assert joints(finished) == joints(after_each(tmp_path, ("lesson", "textbook"), "iterate")[-1]) != joints(first)


@pytest.mark.parametrize("lesson", ["textbook", "curl"])
def test_our_solvers_bend_a_straight_chain_where_it_can_be_seen_when_stepped_or_free(tmp_path, lesson):
    """CCD's root first aims the straight chain at the target. No one joint can then bring the tip nearer."""
    start = ("lesson", lesson), ("solvers", "ccd, fabrik, jacobian"), "straighten"
    for going_on in (["iterate"] * 25, [("paused", False)]):
        last = after_each(tmp_path, *start, *going_on)[-1]
        assert column(last["compare"], "error").max() < 1e-3
        assert np.ptp(column(last["compare"], "joints")[..., 2]) < 1e-4


def test_a_target_in_line_with_the_chain_is_called_a_singularity(tmp_path):
    """Textbook CCD folds the last 100 mm back, to 200 mm, and is then caught 70 mm from a target at 270 mm."""
    trace = after_each(tmp_path, ("lesson", "textbook"), ("move_target", [0.165, 0, 0]), "straighten", *["step"] * 5)
    escaped, points, _ = stand(trace[3], "jacobian")
    assert "singularity" in escaped["step"] and escaped["error"] < 0.13 and np.ptp(points[:, 0]) > 0.001
    assert stand(trace[4], "ccd-textbook")[0]["step"] == "Joint 3 already has tip and target in line; 70 mm to go."
    caught = stand(trace[-1], "ccd-textbook")[0]
    assert "singularity" in caught["step"] and said(caught, "mm") == [70]


def sharpest_bend(points):
    bones = np.diff(points, axis=0)
    return max(map(degrees_between, bones, bones[1:]))


def test_textbook_ccd_curls_where_ours_does_not(tmp_path):
    last = after_each(tmp_path, ("lesson", "curl"), ("paused", False))[-1]
    assert column(last["compare"], "error").max() < 1e-3
    assert sharpest_bend(stand(last, "ccd-textbook")[1]) > 3 * sharpest_bend(stand(last, "ccd")[1])


def test_textbook_ccd_stalls_where_ours_arrives(tmp_path):
    lines = [{"version": 2, "rate": 15}, {"t": 0, "desk": [{"command": "lesson", "value": "stall"}]}, {"t": 5}]
    textbook, ours = column(play(tmp_path, lines, "--scene", "compare")[-1]["compare"], "error")
    assert ours < 1e-4 and textbook > 1e-3


@pytest.mark.parametrize("joints", [2, 5, 50])
def test_straight_chains_stay_in_the_window(tmp_path, joints):
    """The window's top edge is 19 degrees above the level of the eyes, as the simulated user starts."""
    line = after_each(tmp_path, ("paused", True), "straighten", flags=("--joints", joints))[-1]
    points = column(line["compare"], "joints") - HEAD["position"]
    assert distance(points[:, 0], points[:, -1]) == pytest.approx([0.4] * 4)
    assert np.degrees(np.arctan2(points[..., 1], -points[..., 2])).max() < 18


def test_a_cube_is_let_go_when_its_stand_is_replaced(tmp_path):
    start = column(play(tmp_path, [{"t": 0}], "--scene", "compare")[0]["targets"], "position")
    trace = play(tmp_path, [{"t": 0, "left": {"position": start[3], "squeeze": 1}},
                            {"t": 0.3, "left": {"position": start[3]},
                             "desk": [{"command": "solvers", "value": "jacobian, ccd-textbook"}]},
                            {"t": 0.6, "left": {"position": start[3] + 0.1}}], "--scene", "compare")
    assert [event["target"] for event in events(trace, "grab") + events(trace, "release")] == [3, 3]
    assert column(trace[-1]["compare"], "solver").tolist() == ["ccd-textbook", "jacobian"]
    _, points, target = stand(trace[-1], "jacobian")
    assert target - points[0] == pytest.approx(start[0] - trace[0]["compare"][0]["joints"][0], abs=0.005)
