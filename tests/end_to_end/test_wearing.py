"""`--bone` on every command, the commands that change the avatar, and what is remembered between runs."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image

from model_files import Gltf
from people import walking_bvh
from program import PROGRAM, ROOT, marionette
from sandbox import HEAD, LiveSandbox, column, distance, play, read_trace, write_take
from xvfb import VirtualDesktop

HANDS = ["--bone", "leftHand=b3", "--bone", "rightHand=a3"]
LIVE = ["--no-render", "--xr", "simulator", "--frames", 3, "--trace", "-"]


@pytest.fixture
def odd(tmp_path):
    """A clip whose hands have names that say nothing."""
    text = walking_bvh(tmp_path).read_text().replace("LeftHand", "b3").replace("RightHand", "a3")
    (tmp_path / "odd.bvh").write_text(text)
    return "odd.bvh"


def forearm_share(line):
    """Of the left arm's length: 23 in 52 for the clip's figure, and 25 in 55 for the mannequin."""
    arm = line["left"]
    forearm = distance(arm["elbow"], arm["wrist"])
    return forearm / (forearm + distance(arm["shoulder"], arm["elbow"]))


CLIPS, MANNEQUINS = pytest.approx(23 / 52, abs=1e-4), pytest.approx(25 / 55, abs=1e-4)


@pytest.mark.parametrize("call", [
    ["body", "odd.bvh"],
    ["convert", "odd.bvh", "out.jsonl"],
    ["retarget", "odd.bvh", "walk.bvh", "-o", "out.glb"],
    ["retarget", "walk.bvh", "odd.bvh", "-o", "out.glb"],
    ["retarget", "odd.bvh", "odd.bvh", "-o", "out.glb"],
    ["run", "--no-render", "--frames", 2, "--take", "odd.bvh"],
    ["run", "--no-render", "--frames", 2, "--take", "odd.bvh", "--avatar", "walk.bvh"],
    ["run", "--no-render", "--frames", 2, "--take", "walk.bvh", "--avatar", "odd.bvh"],
    ["bench", "--scene", "avatar", "--frames", 1, "--eye-size", "16x16", "--avatar", "odd.bvh"]])
def test_a_guess_is_said_to_be_one_and_bone_settles_it(odd, call):
    warning = marionette(*call).stderr
    assert "odd.bvh: these bones are a guess" in warning and ": leftHand=b3, rightHand=a3; " in warning
    assert "--bone" in warning
    assert "guess" not in marionette(*call, *HANDS).stderr


def test_bone_reaches_a_clip_on_the_simulator_whichever_program_runs(odd):
    inner = ["--", PROGRAM, "--xr", "headset", "--no-render", "--frames", 2, "--trace", "-"]

    def left_grip(*flags):
        trace = read_trace(marionette("simulate", "--headless", *flags, *inner).stdout)
        return trace[0]["left"]["grip"]["position"]
    assert left_grip("--take", odd, *HANDS) == left_grip("--take", "walk.bvh")
    assert distance(left_grip("--take", odd, "--bone", "leftHand=b3_end"), left_grip("--take", "walk.bvh")) > 0.05


def test_source_bone_is_the_clips_alone_and_a_wrong_bone_is_named(odd, tmp_path):
    call = ["retarget", odd, odd, "-o", "out.glb"]
    assert marionette(*call, "--source-bone", "leftHand=b3", "--source-bone", "rightHand=a3").stderr.count("guess") == 1
    assert "--source-bone paw=b3: write BONE=JOINT" in marionette(*call, "--source-bone", "paw=b3", status=2).stderr
    assert 'odd.bvh: --bone: no joint is named "b4"' in marionette("body", odd, "--bone", "head=b4", status=1).stderr
    take = write_take(tmp_path / "take.jsonl", [{"t": 0}])
    assert "no joints to name" in marionette("body", take, *HANDS, status=2).stderr
    assert "requires --avatar" in marionette(*LIVE, *HANDS, status=2).stderr


def test_bone_is_for_the_open_file_where_there_is_no_avatar_or_clip(odd, tmp_path):
    take = write_take(tmp_path / "take.jsonl", [{"t": 0}])
    assert marionette("run", odd, *LIVE, *HANDS).stderr == ""
    assert marionette("run", odd, "--no-render", "--take", take, *HANDS).stderr == ""
    wrong = marionette("run", odd, *LIVE, "--bone", "head=b4", status=1)
    assert 'odd.bvh: --bone: no joint is named "b4"' in wrong.stderr
    assert "write BONE=JOINT" in marionette("run", odd, *LIVE, "--bone", "paw=b3", status=2).stderr
    assert "guess" not in marionette("run", "walk.bvh", "--no-render", "--frames", 2, "--take", odd, *HANDS).stderr


def test_commands_put_an_avatar_on_and_take_it_off_and_a_recording_keeps_them(odd, tmp_path):
    def command(name, value=None):
        return {"command": name, "value": value}
    lines = [{"rate": 1}, {"t": 0, "head": HEAD},
             {"t": 1, "desk": [command("bone", "leftHand=b3"), command("bone", "rightHand=a3"), command("wear", odd)]},
             {"t": 2, "desk": [command("take_off")]}]
    trace = play(tmp_path, lines, "--record", "again.jsonl")
    assert list(map(forearm_share, trace)) == [MANNEQUINS, CLIPS, MANNEQUINS]
    assert read_trace(marionette("--no-render", "--take", "again.jsonl", "--trace", "-").stdout) == trace


@pytest.fixture
def recent(data_home):
    (data_home / "marionette").mkdir()
    return shutil.copy(ROOT / "tests/end_to_end/recent_version_1.json", data_home / "marionette/recent.json")


def test_the_last_avatar_is_worn_again_but_not_by_a_take_or_with_no_avatar(odd, recent, tmp_path):
    before = recent.read_bytes()
    run = marionette(*LIVE, "--record", "live.jsonl")
    assert run.stderr == "" and forearm_share(read_trace(run.stdout)[0]) == CLIPS
    assert forearm_share(read_trace(marionette(*LIVE, "--no-avatar").stdout)[0]) == MANNEQUINS
    trace = play(tmp_path, [{"t": 0}, {"t": 0.1, "desk": [{"command": "wear", "value": "walk.bvh"}]}])
    assert forearm_share(trace[0]) == MANNEQUINS
    assert recent.read_bytes() == before

    recent.unlink()
    replay = read_trace(marionette("--no-render", "--take", "live.jsonl", "--trace", "-").stdout)
    assert column(replay, "left", "elbow").tolist() == column(read_trace(run.stdout), "left", "elbow").tolist()


def test_a_remembered_avatar_that_has_gone_gives_one_warning(recent):
    (warning,) = marionette(*LIVE).stderr.splitlines()
    assert warning.startswith("warning: ") and "odd.bvh: no such file" in warning
    assert marionette(*LIVE).stderr == ""


@pytest.mark.parametrize("text, cause", [('{"version": 2}', "of version 2"), ('{"avatar": 7}', "avatar must be text"),
                                         ("[", "recent.json:1")])
def test_a_damaged_memory_is_only_a_warning(recent, text, cause):
    recent.write_text(text)
    assert cause in marionette(*LIVE).stderr


def test_an_avatar_that_was_worn_in_a_window_is_remembered(odd, data_home, tmp_path):
    marionette(*LIVE, "--avatar", odd, *HANDS)
    assert not (data_home / "marionette").exists()
    with VirtualDesktop() as desktop:
        with LiveSandbox("--xr", "simulator", "--frames", 2, "--avatar", odd, *HANDS, env=desktop.env) as sandbox:
            assert sandbox.finish() == ""
    assert json.loads((data_home / "marionette/recent.json").read_text()) == {
        "version": 1, "avatar": str(tmp_path / odd), "bones": HANDS[1::2], "folder": str(tmp_path)}


@pytest.fixture
def shrinking(tmp_path):
    """A red square, whose clip morphs it from its full width to a tenth of that in one second."""
    gltf = Gltf(nodes=[{"name": "square", "mesh": 0}], extensionsUsed=["KHR_materials_unlit"], materials=[
        {"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "doubleSided": True,
         "extensions": {"KHR_materials_unlit": {}}}])
    corners = np.array([[-1, 0, 0], [1, 0, 0], [1, 2, 0], [-1, 0, 0], [1, 2, 0], [-1, 2, 0]])
    gltf.document["meshes"] = [{"primitives": [{"attributes": {"POSITION": gltf.accessor(corners)}, "material": 0,
                                                "targets": [{"POSITION": gltf.accessor(corners * [-0.9, 0, 0])}]}]}]
    gltf.animate(0, "weights", [0, 1, 2], [0, 1, 1])
    return gltf.write(tmp_path / "square.gltf")


def red_area(path):
    pixels = np.asarray(Image.open(path).convert("RGB"), int)
    return (pixels[..., 0] > 150) & (pixels[..., 1:].max(axis=2) < 70)


@pytest.mark.parametrize("scene", ["arms", "skinning"])
def test_a_clips_morphs_play_in_the_sandbox(shrinking, tmp_path, scene):
    start = [{"command": "gesture", "value": "clip"}] if scene == "skinning" else []

    def area_at(seconds):
        take = write_take(tmp_path / "take.jsonl", [{"rate": 10}, {"t": 0, "head": HEAD, "desk": start, **{
            side: {"position": [0, 0.8, 0.2]} for side in ("left", "right")}}, {"t": seconds}])
        marionette(shrinking, "--scene", scene, "--headless", "--take", take, "--eye-size", "160x160",
                   "--screenshot", "eyes.png")
        return red_area("eyes.png").sum()
    assert area_at(0.5) / area_at(0) == pytest.approx(0.55, abs=0.1)


def test_a_clips_morphs_play_in_a_render(shrinking):
    marionette("render", shrinking, "-o", "keys.png", "--view", "2d", "--size", "240x200")
    red = red_area("keys.png")
    top_row = red[:red.shape[0] // 2]
    first, second = (half.sum() for half in np.array_split(top_row, 2, axis=1))
    assert second / first == pytest.approx(0.1, abs=0.03)
