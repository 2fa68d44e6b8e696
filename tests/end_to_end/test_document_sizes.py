"""Documents with many keys: how densely they are exported, and where they are refused."""

import json
import struct

import numpy as np
import pytest
from pytest import approx

from model_files import positions
from program import marionette


def write_arm(path, rate, angles_by_frame):
    path.write_text(json.dumps({
        "format": "marionette", "version": 1,
        "joints": [{"name": "arm", "kind": "hinge", "axis": [0, 0, 1]},
                   {"name": "hand", "parent": "arm", "kind": "hinge", "position": [1, 0, 0]}],
        "clips": [{"name": "take", "rate": rate, "keys": [
            {"frame": frame, "values": {"arm": [angle]}} for frame, angle in angles_by_frame.items()]}]}))
    return path


def sample_count(path):
    if path.suffix == ".bvh":
        return int(path.read_text().split("Frames:")[1].split()[0])
    data = path.read_bytes()
    gltf = json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])
    return max(gltf["accessors"][sampler["input"]]["count"] for sampler in gltf["animations"][0]["samplers"])


@pytest.mark.parametrize("extension", ["bvh", "glb"])
@pytest.mark.parametrize("rate, gap", [(120, 1), (30, 1), (120, 4)])
def test_a_densely_keyed_clip_is_exported_at_its_own_rate(tmp_path, extension, rate, gap):
    noise = np.random.default_rng(1).normal(0, 0.02, 241)
    angles = {frame: np.sin(frame / rate) + noise[frame] for frame in range(0, 241, gap)}
    angles[100] += 1  # A pose that was keyed over the capture.
    out = tmp_path / f"out.{extension}"
    marionette("convert", write_arm(tmp_path / "dense.marionette", rate, angles), out)
    assert sample_count(out) == 241
    for frame in (96, 100, 240):
        assert positions(out, "--time", frame / rate)["hand"] == approx(
            [np.cos(angles[frame]), np.sin(angles[frame]), 0], abs=1e-4)


def test_one_quick_move_in_a_long_clip_does_not_multiply_it_and_is_reported(tmp_path):
    source = write_arm(tmp_path / "long.marionette", 30, {0: 0, 1: 2, 200_000: 0})
    assert "cuts the corners" in marionette("convert", source, tmp_path / "out.glb").stderr
    assert sample_count(tmp_path / "out.glb") <= 1_000_000  # Two million for both joints.


def test_too_many_keys_are_refused_before_any_is_read(tmp_path):
    path = tmp_path / "many.marionette"
    path.write_text(json.dumps({"format": "marionette", "version": 1,
                                "joints": [{"name": f"j{index}", "kind": "ball"} for index in range(1000)],
                                "clips": [{"name": "many", "keys": [{"frame": frame} for frame in range(50_001)]}]}))
    assert marionette("info", path, status=1).stderr.startswith(
        f"{path}: clips[0].keys takes keys times joints past the limit of 50000000")
