"""The sine wave of the skinning scene, on a user's own mesh and skeleton."""

import json
import subprocess

import numpy as np
from pytest import approx

from model_files import positions, skinned
from program import PROGRAM, environment
from sandbox import HEAD, read_trace, write_take

TAIL = """<root x="0" y="0"><joint name="a" x="0" y="1" type="ball"><joint name="b" x="0" y="2" min="-0.1" max="2">
<joint name="c" x="0" y="3" type="slider" axis="0 1 0"/></joint></joint></root>"""
WAVE = {"wave_amplitude": 0.5, "wave_period": 1, "wave_phase": 0.8, "wave_axis": "x", "wave_slide": 0.2, "wave": True}


def commands(seconds, **values):
    return {"t": seconds, "desk": [{"command": name, "value": value} for name, value in values.items()]}


def run(folder, *lines):
    """The trace and the messages of a take in `folder`, on a post that is bound to the tail as it opens."""
    rings = [(x, y, z) for y in np.linspace(0, 3, 13) for x, z in ((-0.2, -0.2), (-0.2, 0.2), (0.2, 0.2), (0.2, -0.2))]
    faces = [(at + 1, at - at % 4 + (at + 1) % 4 + 1, at - at % 4 + (at + 1) % 4 + 5, at + 5) for at in range(48)]
    (folder / "post.obj").write_text("".join([f"v {x} {y} {z}\n" for x, y, z in rings] + [
        "f {} {} {} {}\n".format(*face) for face in faces]))
    (folder / "tail.xml").write_text(TAIL)
    take = write_take(folder / "take.jsonl", [{"version": 2, "rate": 20}, *lines])
    result = subprocess.run([PROGRAM, "--no-render", "--take", take, "--trace", "-", "post.obj", "tail.xml"],
                            cwd=folder, env=environment(), capture_output=True, text=True, check=True, timeout=600)
    return read_trace(result.stdout), result.stderr


def sine(seconds, steps):
    return np.sin(2 * np.pi * seconds - 0.8 * steps)


def test_every_kind_of_joint_waves_about_the_pose_and_within_its_limits(tmp_path):
    trace, _ = run(tmp_path, commands(0, joint="a", joint_value=[0, 0.3], **WAVE), {"t": 1.5})
    for line in trace:
        assert line["values"]["a"] == approx([0.3 + 0.5 * sine(line["t"], 0), 0, 0], abs=1e-5)
        assert line["values"]["b"] == approx([max(0.5 * sine(line["t"], 1), -0.1)], abs=1e-5)
        assert line["values"]["c"] == approx([0.2 * sine(line["t"], 2)], abs=1e-5)


def test_one_joint_a_chain_or_any_set_waves(tmp_path):
    def moving(start):
        seen = [line["values"] for line in trace if start + 0.1 < line["t"] < start + 0.9]
        return "".join(name for name in "abc" if np.ptp([values[name][0] for values in seen]) > 1e-6)

    trace, _ = run(tmp_path, commands(0, joint="b", wave_joints="joint", **WAVE), commands(1, wave_joints="chain"),
                   commands(2, joint="a", wave_joint=True), commands(3, joint="b", wave_joint=False),
                   commands(4, rest=None), {"t": 5})
    assert [moving(start) for start in range(5)] == ["b", "bc", "abc", "ac", ""]


def test_the_wave_waits_while_a_hand_holds_a_bone(tmp_path):
    start = {**commands(0, method="linear", joint="a", wave_joints="joint", **WAVE), "head": HEAD}
    bone = run(tmp_path, start, {"t": 1})[0][-1]["targets"][2]["position"]  # The bones are listed from the tip.
    hand = [{"t": seconds, "right": {"position": bone, "squeeze": squeeze}}
            for seconds, squeeze in ((0.5, 0), (0.95, 0), (1, 1), (2, 1), (2.05, 0), (3.1, 0))]
    trace, _ = run(tmp_path, start, *hand)
    held, free = ([line["values"]["a"][0] for line in trace if low < line["t"] < low + 0.9] for low in (1.1, 2.2))
    assert np.ptp(held) < 0.01 and np.ptp(free) == approx(2 * 0.5, abs=0.05)


def test_a_baked_wave_is_a_new_document_with_the_bound_mesh(tmp_path):
    (tmp_path / "post-wave.marionette").write_text("kept")
    _, messages = run(tmp_path, commands(0, bake_wave=None), commands(0.1, **WAVE),
                      {"t": 0.3, "desk": [{"press": "k"}, {"release": "k"}]}, {"t": 0.5})
    saved = tmp_path / "post-wave-2.marionette"
    assert sorted(tmp_path.glob("*.marionette")) == [saved, tmp_path / "post-wave.marionette"]
    assert saved.name in messages and (tmp_path / "post-wave.marionette").read_text() == "kept"
    assert json.loads(saved.read_text())["clips"][0]["keys"][-1]["frame"] == 30
    for seconds in (0, 0.3, 0.77, 1):
        turn = 0.5 * sine(seconds, 0)
        assert positions(saved, "--time", seconds)["b"] == approx([0, np.cos(turn), np.sin(turn)], abs=0.003)
    assert skinned(saved, tmp_path, "--time", 0.25)[:, 2].max() > 2.5 * np.sin(0.5)
