"""The sandbox under each of the simulator's faults, and with bare hands."""

import numpy as np
import pytest

from program import marionette
from sandbox import HEAD, HELD_OUT, NO_FLOOR, at, column, cube, distance, events, grip, play, read_trace, write_take

AWAY = np.array([-0.2, 0.1, 0.1])
# What begins each at 0.5 s, and what ends it at 2 s.
OUTAGES = {
    "tracking": ({"right": {"tracked": False}}, {"right": {"tracked": True}}),
    "asleep": ({"right": {"asleep": True}}, {"right": {"asleep": False}}),
    "headset off": ({"session": "hidden"}, {"session": "focused"}),
    "stopped": ({"session": "stopped"}, {"session": "focused"}),
    "session": ({"lose": "session"}, {}),
    "instance": ({"lose": "instance"}, {}),
}


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    return cube(play(tmp_path_factory.mktemp("start"), [{"t": 0}])[0])


def holding(target, *lines):
    return [{"t": 0, "head": HEAD, "right": {"position": target, "orientation": HELD_OUT, "squeeze": 1}}, *lines]


def largest_step(trace, joint):
    places = column(trace, "right", joint)
    return distance(places[1:], places[:-1]).max()


@pytest.mark.parametrize("name", OUTAGES)
def test_a_hand_that_turns_up_elsewhere_eases_there_and_leaves_the_cube(tmp_path, target, name):
    fault, cure = OUTAGES[name]
    lines = holding(target, {"t": 0.2, "desk": [{"press": "s"}]}, {"t": 0.5, **fault},
                    {"t": 0.6, "right": {"position": target}}, {"t": 0.7, "right": {"position": target + AWAY}},
                    {"t": 2, **cure}, {"t": 3})
    trace = play(tmp_path, lines, quiet="lose" not in fault)
    assert column(trace, "frame").tolist() == list(range(len(trace)))
    assert (np.diff(column(trace, "t")) > 0).all() and trace[-1]["t"] == pytest.approx(3)
    assert max(largest_step(trace, joint) for joint in ("elbow", "wrist")) < 0.03
    assert distance(trace[-1]["right"]["palm"], target + AWAY) < 1e-3
    assert distance(column(trace, "targets", 0, "position"), target).max() < 1e-6
    assert [len(events(trace, kind)) for kind in ("grab", "release", "placed")] == [1, 1, 1]
    assert trace[-1]["solver"] == at(trace, 0.3)["solver"] != trace[0]["solver"]


def test_every_fault_passes_with_images_under_validation_as_it_does_without(tmp_path, target):
    lines = [{"rate": 10}, *holding(target, {"t": 0.2, "jitter": 0.002, "latency": 0.1, "recentre": True})]
    for lap, (fault, cure) in enumerate(OUTAGES.values(), start=1):
        lines += [{"t": lap, **fault}, {"t": lap + 0.7, **cure}]
    lines += [{"t": 7, "late": 0.3, "period": 1e8, "stage_moved": True}, {"t": 7.5}]
    result = marionette("--headless", "--eye-size", "64x64", "--take", write_take(tmp_path / "faults.jsonl", lines),
                        "--trace", "-", "--screenshot", tmp_path / "last.png")
    assert [line.split("(")[1] for line in result.stderr.splitlines()] == [
        "XR_ERROR_SESSION_LOST); connecting again", "XR_ERROR_INSTANCE_LOST); connecting again"]
    assert read_trace(result.stdout) == play(tmp_path, lines, quiet=False)


def test_a_frame_that_is_an_hour_late_and_reports_a_period_of_years_is_one_capped_step(tmp_path, target):
    def play_with(**fault):
        return play(tmp_path, holding(target, {"t": 0.5, "right": {"position": target}, **fault},
                                      {"t": 0.5, "right": {"position": target + AWAY}},
                                      {"t": 0.6 + fault["late"]}))
    trace = play_with(late=3600, period=1e8)
    assert np.diff(column(trace[44:47], "t")) == pytest.approx([3600 + 1 / 90, 1 / 90])
    effectors = [column(each, "targets", 0, "effector") for each in (trace, play_with(late=0.1))]
    assert distance(*effectors).max() < 1e-6 and distance(effectors[0][45], target + AWAY) > 0.01


def test_a_recentre_brings_the_scene_to_the_user_and_leaves_the_arms_alone(tmp_path, target):
    trace = play(tmp_path, [{"t": 0, "head": HEAD}, {"t": 1, "head": {"position": [0.5, 1.6, 0]}},
                            {"t": 2, "recentre": True}, {"t": 2.1}])
    assert distance(cube(trace[-1]), target + [0.5, 0, 0]) < 1e-5
    assert largest_step([line for line in trace if line["t"] > 1.9], "elbow") < 1e-3


def test_a_recentre_with_no_stage_keeps_the_arms_where_they_are_to_the_head(tmp_path):
    moved = {"head": {"position": [0.5, 1.2, 0]}, "right": {"position": [0.7, 0.9, -0.3]}}
    trace = play(tmp_path, [{"t": 0, "head": HEAD, "right": {"position": [0.2, 1.3, -0.3]}}, {"t": 1, **moved},
                            {"t": 2, "recentre": True}, {"t": 2.1}], env=NO_FLOOR)
    assert distance(trace[-1]["head"]["position"], HEAD["position"]) < 1e-5
    offsets = [np.subtract(line["right"]["palm"], line["head"]["position"]) for line in trace[-20:]]
    assert distance(offsets, [0.2, -0.3, -0.3]).max() < 1e-3


def test_a_bare_hand_carries_the_cube_by_a_pinch_that_does_not_chatter(tmp_path, target):
    hand = {"position": target, "orientation": HELD_OUT, "bare": True}
    # At 0.7 the tips are about 2.5 cm apart: too far to begin a pinch, and too near to end one.
    trace = play(tmp_path, [{"t": 0, "head": HEAD, "right": hand}, {"t": 0.1, "right": {"squeeze": 0.7}},
                            {"t": 0.2, "right": {"squeeze": 1, "position": target}},
                            {"t": 0.3, "right": {"squeeze": 0.7}}, {"t": 0.5, "right": {"position": target + AWAY}},
                            {"t": 0.6, "right": {"squeeze": 0}}, {"t": 0.7}])
    holders = [at(trace, t)["targets"][0]["held_by"] for t in (0.15, 0.25, 0.55, 0.65)]
    assert holders == [None, "right", "right", None]
    assert distance(grip(trace[0]), target) < 1e-6
    assert abs(np.dot(trace[0]["right"]["grip"]["orientation"], HELD_OUT)) == pytest.approx(1, abs=1e-6)
    assert distance(cube(trace[-1]), target + AWAY) < 1e-5
