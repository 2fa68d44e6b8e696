"""The mirror of the first minute, and the third-person camera of `--screenshot` and `--video`."""

import subprocess

import numpy as np
import pytest
from PIL import Image

from program import marionette
from sandbox import HELD_OUT, write_take


def standing(x=0.0, yaw=0.0, t=0.0, pitch=0.0):
    turn = [np.sin(pitch / 2), np.sin(yaw / 2), 0, np.cos(yaw / 2) * np.cos(pitch / 2)]
    hands = {side: {"position": [x + sign * 0.25 * np.cos(yaw), 0.9, -sign * 0.25 * np.sin(yaw)],
                    "orientation": HELD_OUT} for side, sign in (("left", -1), ("right", 1))}
    return {"t": t, "head": {"position": [x, 1.6, 0], "orientation": turn}, **hands}


def shoot(folder, lines, *flags):
    take = write_take(folder / "take.jsonl", [{"version": 2, "rate": 20}, *lines])
    marionette("--headless", "--take", take, "--screenshot", folder / "shot.png", *flags)
    return np.asarray(Image.open(folder / "shot.png").convert("RGB"), dtype=int)


def where(mask):
    """The middle of the marked pixels, from (0, 0) at the top left to (1, 1)."""
    rows, columns = np.nonzero(mask)
    assert len(rows) > 10
    return np.median(columns) / mask.shape[1], np.median(rows) / mask.shape[0]


def visor(picture):
    """Nothing else is so nearly black, and grey."""
    return (picture.max(axis=2) < 55) & (np.ptp(picture, axis=2) < 9)


def shoes(picture):
    """Pale and grey, below the horizon and the lake."""
    low = np.arange(len(picture))[:, None] > 0.62 * len(picture)
    return (picture.min(axis=2) > 150) & (np.ptp(picture, axis=2) < 22) & low


def test_with_no_flags_the_eyes_see_the_whole_figure_in_a_mirror(tmp_path):
    lines = [standing(), {"t": 0.1}]
    left = shoot(tmp_path, lines, "--eye-size", "600x600")[:, :600]
    (head_x, head_y), (feet_x, feet_y) = where(visor(left)[:330]), where(shoes(left))
    assert abs(head_x - feet_x) < 0.03 and feet_y - head_y * 330 / 600 > 0.2
    other_scene = shoot(tmp_path, lines, "--eye-size", "600x600", "--scene", "chain")[:, :600]
    assert shoes(other_scene).sum() < shoes(left).sum() / 4


@pytest.mark.parametrize("angle", ["front", "side", "behind"])
def test_the_camera_keeps_a_figure_that_walks_and_turns_whole_in_the_middle(tmp_path, angle):
    lines = [standing(), standing(-2.5, 1.5, t=2), {"t": 3}]
    picture = shoot(tmp_path, lines, "--eye-size", "16x16", "--camera", angle, "--camera-size", "480x360")
    assert picture.shape == (360, 480, 3)
    (head_x, head_y), (feet_x, feet_y) = where(visor(picture)[:120]), where(shoes(picture))
    assert abs(head_x - 0.5) < 0.08 and abs(feet_x - 0.5) < 0.08
    assert 0.03 < head_y / 3 < 0.25 and 0.75 < feet_y < 0.97


@pytest.mark.parametrize("live", [False, True])
def test_a_video_from_the_camera_has_its_size(tmp_path, live):
    source = ["--frames", 20] if live else ["--take", write_take(tmp_path / "take.jsonl", [standing(), {"t": 0.2}])]
    marionette("--headless", *source, "--eye-size", "16x16", "--camera", "front", "--camera-size", "320x240",
               "--video", tmp_path / "film.mp4")
    subprocess.run(["ffmpeg", "-v", "error", "-i", tmp_path / "film.mp4", "-frames:v", "1", tmp_path / "first.png"],
                   check=True)
    picture = np.asarray(Image.open(tmp_path / "first.png").convert("RGB"), dtype=int)
    assert picture.shape == (240, 320, 3)
    assert abs(where(visor(picture)[:80])[0] - 0.5) < 0.08
