"""The sandbox on a runtime that we did not write."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from program import PROGRAM, ROOT, environment, marionette
from sandbox import column, cube, distance, events, read_trace

TOOLS = Path(__file__).resolve().parent / "monado"

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="Monado runs in a file system of its own, which needs root")


def test_a_hand_carries_the_cube_under_monado(tmp_path):
    trace_file, picture, take = tmp_path / "trace.jsonl", tmp_path / "eyes.png", tmp_path / "take.jsonl"
    result = subprocess.run([TOOLS / "with-monado", "python3", "-B", TOOLS / "grab_cube.py", trace_file,
                             PROGRAM, "--screenshot", picture, "--record", take], cwd=ROOT, env=environment(),
                            capture_output=True, text=True, timeout=900)
    assert result.returncode == 0, result.stderr
    assert "validation" not in result.stderr.lower() and "VALID_" not in result.stderr

    trace = read_trace(trace_file.read_text())
    assert "Monado" in trace[0]["runtime"]
    assert [event["hand"] for event in events(trace, "grab") + events(trace, "release")] == ["right", "right"]
    assert distance(cube(trace[-1]), cube(trace[0]) + [-0.1, 0.05, 0.05]) < 2e-3
    holding = [line for line in trace if line["targets"][0]["held_by"]]
    assert distance(column(holding, "right", "palm"), column(holding, "right", "grip", "position")).max() < 1e-3
    assert np.asarray(Image.open(picture)).std() > 10

    replayed = read_trace(marionette("--no-render", "--take", take, "--trace", "-").stdout)
    assert [line | {"runtime": trace[0]["runtime"]} for line in replayed[:len(trace)]] == trace


def test_frames_run_under_monado_with_no_images():
    result = subprocess.run([TOOLS / "with-monado", PROGRAM, "--xr", "headset", "--no-render", "--frames", "5",
                             "--trace", "-"], cwd=ROOT, env=environment(), capture_output=True, text=True, timeout=900)
    assert result.returncode == 0, result.stderr
    trace = read_trace(result.stdout)
    assert len(trace) == 5 and "Monado" in trace[0]["runtime"]
    assert (np.diff(column(trace, "t")) > 0).all()


def test_when_monado_is_killed_the_sandbox_says_so_and_keeps_what_it_has(tmp_path):
    trace_file, picture = tmp_path / "trace.jsonl", tmp_path / "eyes.png"
    script = '"$@" & until [ -s "$0" ] && [ "$(wc -l <"$0")" -gt 5 ]; do sleep 0.1; done; kill -9 $MONADO_PID; wait $!'
    result = subprocess.run([TOOLS / "with-monado", "sh", "-c", script, trace_file, PROGRAM, "--xr", "headset",
                             "--headless", "--trace", trace_file, "--screenshot", picture], cwd=ROOT,
                            env=environment(), capture_output=True, text=True, timeout=900)
    assert result.returncode == 1, result.stderr
    assert "went away" in result.stderr and "did not come back" in result.stderr
    assert len(read_trace(trace_file.read_text())) > 5 and np.asarray(Image.open(picture)).std() > 10
