"""The .marionette document: its curves, its exports, and `render`."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pytest import approx

import model_files
from editor_window import EFFECTOR, blobs
from model_files import joints, positions, size_of, skinned
from program import ROOT, SHARED, marionette, needs_shared
from sandbox import HEAD, play

SAMPLE = Path(__file__).with_name("document_version_1.marionette")
EXAMPLES = ROOT / "assets/examples"
CLIPS = [EXAMPLES / f"{name}_{space}.marionette" for name in ("chain", "character") for space in ("2d", "3d")]
NO_DISPLAY = {"DISPLAY": None, "WAYLAND_DISPLAY": None}


@pytest.mark.parametrize("u", [0, 0.2, 0.5, 0.9, 1])
def test_pose_follows_the_bezier_curve_of_a_version_1_document(tmp_path, u):
    controls = np.array([[0, 0], [1.6, 1.6], [1.6, 1], [2, 1]])  # Seconds and radians.
    seconds, angle = np.array([(1 - u) ** 3, 3 * u * (1 - u) ** 2, 3 * u * u * (1 - u), u ** 3]) @ controls
    wrist = [2 * np.cos(angle), 1 + 2 * np.sin(angle), 0]
    assert positions(SAMPLE, "--time", seconds)["wrist"] == approx(wrist, abs=1e-9)
    assert skinned(SAMPLE, tmp_path, "--time", seconds)[1] == approx(wrist, abs=1e-5)


@pytest.mark.parametrize("path", [SAMPLE, *CLIPS], ids=lambda path: path.stem)
@pytest.mark.parametrize("extension", ["glb", "bvh"])
def test_exports_play_the_same(tmp_path, path, extension):
    marionette("convert", path, tmp_path / f"out.{extension}")
    size = size_of(positions(path).values())
    for seconds in [0.013, 2.004, 2.037, 2.191, *np.random.default_rng(1).uniform(0, 4, 4)]:
        ours, theirs = (positions(each, "--time", seconds) for each in (path, tmp_path / f"out.{extension}"))
        for name in ours.keys() & theirs.keys():
            assert np.linalg.norm(np.subtract(ours[name], theirs[name])) < 1e-3 * size
        assert len(ours) == len(theirs) and len(ours.keys() - theirs.keys()) <= 1  # BVH renames a tip.


@pytest.mark.parametrize("path", CLIPS, ids=lambda path: path.stem)
def test_the_examples_have_five_keys_and_four_seconds(path):
    [clip] = json.loads(path.read_text())["clips"]
    assert len(clip["keys"]) >= 5 and clip["keys"][-1]["frame"] / clip["rate"] >= 4
    depths = [place[2] for place in positions(path, "--time", 2).values()]
    assert (np.ptp(depths) == 0) == path.stem.endswith("2d")


def assert_kept(source, folder):
    first, second = folder / "first.marionette", folder / "second.marionette"
    assert first.name not in marionette("convert", source, first).stderr
    marionette("convert", first, second)
    for path in (first, second):
        for ours, theirs in zip(joints(path, "--time", 0.37), joints(source, "--time", 0.37), strict=True):
            assert ours["position"] == approx(theirs["position"], abs=1e-9)
            assert ours["orientation"] == approx(theirs["orientation"], abs=1e-9)
    if '"meshes"' in first.read_text():
        assert skinned(second, folder, "--time", 0.37) == approx(skinned(source, folder, "--time", 0.37), abs=1e-6)


def test_a_document_keeps_what_other_formats_hold(tmp_path):
    (tmp_path / "motion.bvh").write_text(model_files.BVH)
    model_files.skinned_gltf().write(tmp_path / "skinned.glb")
    for source in (tmp_path / "motion.bvh", tmp_path / "skinned.glb", ROOT / "assets/robots/arm7.urdf", SAMPLE):
        assert_kept(source, tmp_path)


@needs_shared
@pytest.mark.parametrize("name", ["gltf/cesium_man.gltf", "skel/wasp_walk.anim", "mocap/07_01.bvh"])
def test_a_document_keeps_real_files(tmp_path, name):
    assert_kept(SHARED / "data" / name, tmp_path)


@pytest.mark.parametrize("old, new, cause", [
    ('"version": 1,', '"version": 3, "novelty": 1,', "version 3, from a newer Marionette"),
    ('"format": "marionette",', "", "not a Marionette document"),
    ('"parent": "arm"', '"parent": "leg"', 'joints[1].parent names "leg"'),
    ('"frame": 22', '"frame": 20', "keys[2] shares its frame"),
    ('"arm": [1]', '"arm": [1, 2]', "keys[1].values.arm has 2 numbers, but needs 1"),
    ('"triangles": [0,1,2]', '"triangles": [0,1,3]', "meshes[0].triangles"),
    ('"starts": [0,1,2,3]', '"starts": [0,2,1,3]', "meshes[0].starts"),
    ('"rate": 10', '"rates": 10', 'did you mean "rate"'),
    ('"rate": 10', '"rate": 1e999', "a number is too large"),
    ('"version": 1,', '"version": 1', "bad.marionette:4: "),
])
def test_a_faulty_document_is_refused_by_name(tmp_path, old, new, cause):
    (tmp_path / "bad.marionette").write_text(SAMPLE.read_text().replace(old, new))
    message = marionette("info", tmp_path / "bad.marionette", status=1).stderr
    assert message.startswith(str(tmp_path / "bad.marionette")) and cause in message


def test_a_sheet_shows_each_key_where_pose_puts_it(tmp_path):
    marionette("render", CLIPS[0], "-o", tmp_path / "sheet.png", env=NO_DISPLAY)
    sheet = np.asarray(Image.open(tmp_path / "sheet.png").convert("RGB"))
    cells = [sheet[6 + 406 * row:, 6 + 486 * column:][:400, :480] for row in range(2) for column in range(3)]
    pixels = np.array([blobs(cell, EFFECTOR, (0, 0, 480, 360))[0] for cell in cells]) * [1, -1]
    places = np.array([positions(CLIPS[0], "--time", key * 25 / 30)["tip_end"][:2] for key in range(6)])
    scale = np.ptp(pixels[:, 0]) / np.ptp(places[:, 0])
    assert scale > 100 and pixels - pixels[0] == approx(scale * (places - places[0]), abs=2)
    assert len({cell[370:].tobytes() for cell in cells}) == 6  # Their labels.


@pytest.mark.parametrize("name", ["film.mp4", "film.gif"])
def test_a_film_lasts_as_long_as_its_clip(tmp_path, name):
    marionette("render", CLIPS[3], "-o", tmp_path / name, "--size", "160x120", "--fps", 5, env=NO_DISPLAY)
    raw = subprocess.run(["ffmpeg", "-i", tmp_path / name, "-f", "rawvideo", "-pix_fmt", "gray", "-"],
                         capture_output=True, check=True).stdout
    frames = np.frombuffer(raw, np.uint8).reshape(-1, 120, 160).astype(int)
    assert len(frames) == 22
    assert np.abs(frames[11] - frames[0]).mean() > 3 * np.abs(frames[21] - frames[0]).mean()


def test_render_says_what_it_lacks(tmp_path):
    assert "apt-get install ffmpeg" in marionette("render", SAMPLE, "-o", tmp_path / "a.mp4", status=1,
                                                  env={"PATH": tmp_path}).stderr
    assert "no motion" in marionette("render", EXAMPLES / "chain.xml", "-o", tmp_path / "a.gif", status=1).stderr
    assert ".png" in marionette("render", SAMPLE, "-o", tmp_path / "a.avi", status=1).stderr
    assert not list(tmp_path.iterdir())


def test_the_sandbox_keys_poses_and_records_a_performance(tmp_path):
    def strike(seconds, key):
        return {"t": seconds, "head": HEAD, "desk": [{"press": key}, {"release": key}]}

    play(tmp_path, [strike(0, "enter"), strike(25 / 30, "k"), strike(50 / 30, "k"), strike(2, "enter"), {"t": 2.1}],
         CLIPS[0], "--no-easing", quiet=False)
    saved = tmp_path / "chain_2d-vr.marionette"
    assert "2 keys" in marionette("info", saved).stdout
    for clip, seconds, played in (("poses", 0, 25 / 30), ("poses", 1, 50 / 30), ("performance 1", 1.2, 1.2)):
        assert positions(saved, "--clip", clip, "--time", seconds)["tip_end"] == approx(
            positions(CLIPS[0], "--time", played)["tip_end"], abs=0.05)
