"""The drawn arms, as the trace reports them."""

import numpy as np
import pytest

from sandbox import HEAD, HELD_OUT, SIDES, at, column, distance, play

solvers = pytest.mark.parametrize("solver", ["analytic", "ccd"])


def palm_error(trace, side="right"):
    return distance(column(trace, side, "palm"), column(trace, side, "grip", "position"))


def assert_bones_keep_their_length(trace):
    for side in SIDES:
        shoulder, elbow, wrist = (column(trace, side, joint) for joint in ("shoulder", "elbow", "wrist"))
        assert distance(shoulder, elbow) == pytest.approx(0.30, abs=1e-5)
        assert distance(elbow, wrist) == pytest.approx(0.25, abs=1e-5)


@solvers
@pytest.mark.parametrize("seconds_apart", [0.3, 1 / 90])
def test_within_reach_the_palm_is_on_the_grip_on_every_frame(tmp_path, solver, seconds_apart):
    random = np.random.default_rng(2)

    def hand(sign):
        direction = random.normal(size=3)
        offset = direction / np.linalg.norm(direction) * random.uniform(0, 0.44)
        return {"position": [sign * 0.18, 1.38, 0.08] + offset, "orientation": random.normal(size=4)}
    lines = [{"t": i * seconds_apart, "head": HEAD, "left": hand(-1), "right": hand(1)} for i in range(200)]
    trace = play(tmp_path, lines, "--solver", solver)
    assert max(palm_error(trace, side).max() for side in SIDES) < 1e-3
    assert_bones_keep_their_length(trace)


def test_a_hand_at_two_metres_a_second_is_drawn_where_it_is_at_display_time(tmp_path):
    trace = play(tmp_path, [{"t": 0, "right": {"position": [-0.1, 1.3, -0.25], "orientation": HELD_OUT}},
                            {"t": 0.25, "right": {"position": [0.4, 1.3, -0.25]}}])
    expected = [[-0.1 + 2 * min(t, 0.25), 1.3, -0.25] for t in column(trace, "t")]
    assert distance(column(trace, "right", "palm"), expected).max() < 1e-3


@solvers
@pytest.mark.parametrize("far", [[0.3, 1.5, -2], [3, 3, 0], [0, 1.4, -1000], [0.18, -5, 0.08]])
def test_out_of_reach_the_arm_points_at_the_grip_and_is_still(tmp_path, solver, far):
    trace = play(tmp_path, [{"t": 0, "right": {"position": far}}, {"t": 2}], "--solver", solver)
    arm = trace[-1]["right"]
    for joint in ("elbow", "wrist"):
        along, wanted = (np.subtract(point, arm["shoulder"]) for point in (arm[joint], far))
        assert along @ wanted / np.linalg.norm(along) / np.linalg.norm(wanted) > np.cos(np.radians(4))
        assert distance(column(trace[90:], "right", joint), arm[joint]).max() < 1e-5
    assert_bones_keep_their_length(trace)


@solvers
def test_a_wrist_that_passes_through_the_shoulder_breaks_nothing(tmp_path, solver):
    shoulder = np.array(play(tmp_path, [{"t": 0}])[0]["right"]["shoulder"])
    places = [shoulder + offset for offset in ([0, 0, 0], [-0.03, -0.08, 0], [-0.03, -0.5, 0], [-0.03, 0.3, 0])]
    lines = [{"t": i / 2, "right": {"position": place}} for i, place in enumerate(places)]
    assert_bones_keep_their_length(play(tmp_path, lines, "--solver", solver))


def test_shoulders_follow_the_head_across_the_room_and_round_a_turn(tmp_path):
    turned_left = [0, np.sin(np.pi / 4), 0, np.cos(np.pi / 4)]
    trace = play(tmp_path, [
        {"t": 0, "head": {"position": [2, 1.2, 1], "orientation": turned_left},
         "left": {"position": [1.7, 0.9, 1.2], "orientation": turned_left},
         "right": {"position": [1.7, 0.9, 0.8], "orientation": turned_left}}, {"t": 1}])
    left, right = (np.array(trace[-1][side]["shoulder"]) for side in SIDES)
    assert distance((left + right) / 2, [2.09, 0.985, 1]) < 0.08  # Under the pivot of the neck.
    assert (right - left) / distance(left, right) == pytest.approx([0, 0, -1], abs=0.05)


def test_a_hand_that_moved_while_the_session_was_stopped_starts_from_where_it_was(tmp_path):
    trace = play(tmp_path, [
        {"t": 0.1, "right": {"position": [0.4, 1.3, -0.3], "orientation": HELD_OUT}, "session": "visible"},
        {"t": 0.2, "session": "stopped"},
        {"t": 3, "right": {"position": [0, 1.4, -0.3]}, "session": "focused"},
        {"t": 3.6}])
    palms = column(trace, "right", "palm")
    assert distance(palms[1:], palms[:-1]).max() * 90 < 2, "metres a second"
    assert palm_error(trace)[-1] < 1e-3


def test_a_lost_hand_holds_its_pose_then_eases_back(tmp_path):
    trace = play(tmp_path, [
        {"t": 0, "right": {"position": [0.4, 1.3, -0.3], "orientation": HELD_OUT}},
        {"t": 0.2, "right": {"tracked": False}},
        {"t": 0.7, "right": {"tracked": True, "position": [0, 1.4, -0.3]}},
        {"t": 1.5}])
    palms = column(trace, "right", "palm")
    lost = ~column(trace, "right", "tracked")
    assert lost.sum() == 45
    assert distance(palms[lost], at(trace, 0.19)["right"]["palm"]).max() < 1e-5
    assert distance(palms[1:], palms[:-1]).max() * 90 < 2, "metres a second; a jump would be 27"
    assert palm_error(trace)[column(trace, "t") > 1.2].max() < 1e-3
