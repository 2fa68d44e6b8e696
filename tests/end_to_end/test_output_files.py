"""No command destroys a file by writing another, or by failing."""

import os
import resource
import shutil
import signal
import stat
import subprocess

import pytest
from PIL import Image

import model_files
from editor_window import wait_until
from program import PROGRAM, ROOT, environment, marionette
from sandbox import HEAD, write_take

CLIP = ROOT / "assets/examples/character_3d.marionette"
NO_DISPLAY = {"DISPLAY": None, "WAYLAND_DISPLAY": None}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def with_room_for(size, *arguments):
    """Runs the program as if the disk were full once a file has `size` bytes."""
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    return subprocess.run([PROGRAM, *map(str, arguments)], preexec_fn=limit, capture_output=True, text=True,
                          env=environment(), timeout=600)


def painted_obj(folder, colour="1 0 0"):
    (folder / "t.mtl").write_text(f"newmtl red\nKd {colour}\nmap_Kd skin.png\n")
    Image.new("RGB", (2, 2), tuple(255 * int(part) for part in colour.split())).save(folder / "skin.png")
    (folder / "in.obj").write_text(model_files.OBJ)
    return "in.obj"


@pytest.mark.parametrize("name", ["film.mp4", "film.gif"])
@pytest.mark.parametrize("share", [0.1, 0.95])
def test_a_film_that_does_not_fit_leaves_the_old_one(tmp_path, tmp_path_factory, name, share):
    command = ["render", CLIP, "-o", name, "--size", "160x120", "--fps", 3]
    marionette(*command, env=NO_DISPLAY)
    before = contents(tmp_path)
    # Only ffmpeg is limited, as newer Mesa keeps its memory in files too.
    ffmpeg = tmp_path_factory.mktemp("limited") / "ffmpeg"
    ffmpeg.write_text(f'#!/bin/sh\ntrap "" XFSZ\nexec prlimit --fsize={int(share * len(before[name]))} '
                      f'{shutil.which("ffmpeg")} "$@"\n')
    ffmpeg.chmod(0o755)
    result = marionette(*command, status=1, env={**NO_DISPLAY, "PATH": f"{ffmpeg.parent}:{os.environ['PATH']}"})
    assert name in result.stderr and "File too large" in result.stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["out.glb", "out.bvh", "out.skel", "out.xml", "out.marionette"])
def test_a_model_that_does_not_fit_leaves_the_old_one(tmp_path, name):
    (tmp_path / name).write_text("old")
    result = with_room_for(100, "convert", CLIP, name)
    assert result.returncode == 1 and f"{name}: cannot be written" in result.stderr
    assert contents(tmp_path) == {name: b"old"}


@pytest.mark.parametrize("command", [
    "pose k.glb --skinned k.glb", "pose k.glb --skinned link.glb", "convert k.glb ./k.glb",
    "rig k.glb k.skel -o k.glb", "rig in.obj k.glb -o k.glb",
    "convert k.skin k.skel", "convert r.urdf in.obj",
    "in.obj --headless --frames 1 --screenshot skin.png", "k.skin --no-render --frames 1 --trace k.skel",
    "--no-render --frames 1 --trace x.jsonl --record ./x.jsonl",
    "simulate --log x.png --screenshot x.png -- true"])
def test_an_output_is_neither_an_input_nor_another_output(tmp_path, command):
    model_files.arm_with_two_clips().write(tmp_path / "k.glb")
    (tmp_path / "link.glb").symlink_to("k.glb")
    (tmp_path / "k.skel").write_text(model_files.SKEL)
    (tmp_path / "k.skin").write_text(model_files.SKIN)
    (tmp_path / "r.urdf").write_text('<robot name="r"><link name="a"><visual><geometry>'
                                     f'<mesh filename="{painted_obj(tmp_path)}"/></geometry></visual></link></robot>')
    before = contents(tmp_path)
    assert "would be overwritten" in marionette(*command.split(), status=2).stderr
    assert contents(tmp_path) == before


def test_two_outputs_do_not_share_standard_output():
    assert "two outputs" in marionette("--no-render", "--frames", 1, "--trace", "-", "--record", "-", status=2).stderr


@pytest.mark.parametrize("theirs", ["out.mtl", "out_texture0.png"])
def test_an_obj_files_materials_go_round_someone_elses_file(tmp_path, theirs):
    (tmp_path / theirs).write_text("mine")
    for _ in range(2):
        warnings = marionette("convert", painted_obj(tmp_path), "out.obj").stderr
        assert f"{theirs} is there already" in warnings and "out_2.mtl" in warnings
    assert (tmp_path / theirs).read_text() == "mine"
    assert (tmp_path / "out.obj").read_text().startswith("mtllib out_2.mtl\n")
    assert "Kd 1 0 0\nmap_Kd out_2_texture0.png" in (tmp_path / "out_2.mtl").read_text()


@pytest.mark.parametrize("edited", [None, "out.mtl", "out_texture0.png"])
def test_a_second_export_replaces_the_firsts_materials_unless_they_were_edited(tmp_path, edited):
    marionette("convert", painted_obj(tmp_path), "out.obj")
    if edited:
        (tmp_path / edited).write_bytes((tmp_path / edited).read_bytes().replace(b"Kd 1", b"Kd .5") + b"\n")
    before = contents(tmp_path)
    marionette("convert", painted_obj(tmp_path, "0 0 1"), "out.obj")
    stem = "out_2" if edited else "out"
    assert "Kd 0 0 1" in (tmp_path / f"{stem}.mtl").read_text()
    assert Image.open(tmp_path / f"{stem}_texture0.png").getpixel((0, 0))[:3] == (0, 0, 255)
    assert not edited or contents(tmp_path)[edited] == before[edited]


WRITERS = [("out.bvh", ["convert", CLIP]), ("out.jsonl", ["--no-render", "--frames", 1, "--record"]),
           ("out.png", ["--headless", "--frames", 1, "--eye-size", "32x32", "--screenshot"])]


@pytest.mark.parametrize("name, command", WRITERS)
def test_a_read_only_file_is_refused_and_a_private_one_stays_private(tmp_path, name, command):
    (path := tmp_path / name).write_text("old")
    path.chmod(0o444)
    assert f"{name}: cannot be written: it is read-only" in marionette(*command, name, status=1).stderr
    assert contents(tmp_path) == {name: b"old"}
    path.chmod(0o600)
    marionette(*command, name)
    assert path.read_bytes() != b"old" and stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_link_is_written_through_even_if_its_file_is_missing(tmp_path):
    (tmp_path / "link.bvh").symlink_to("real.bvh")
    marionette("convert", CLIP, "link.bvh")
    assert (tmp_path / "link.bvh").is_symlink() and (tmp_path / "real.bvh").read_text().startswith("HIERARCHY")


def test_a_file_is_on_the_disk_before_it_gets_its_name(tmp_path):
    if not shutil.which("strace") or subprocess.run(["strace", "true"], capture_output=True).returncode:
        pytest.skip("strace cannot run here")
    calls = subprocess.run(["strace", "-y", "-e", "trace=/^(fsync|rename.*)$", PROGRAM, "convert", CLIP, "out.bvh"],
                           capture_output=True, text=True).stderr.splitlines()
    file, rename, folder = (call for call in calls if call.startswith(("fsync", "rename")))
    assert file.startswith("fsync") and ".part>" in file
    assert rename.startswith("rename") and "out.bvh" in rename
    assert folder.startswith("fsync") and f"<{tmp_path}>" in folder


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_temporary_file(tmp_path, stop):
    process = subprocess.Popen([PROGRAM, "render", CLIP, "-o", "film.mp4", "--fps", "120"], stderr=subprocess.DEVNULL,
                               env=environment(**NO_DISPLAY), preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL))
    wait_until(lambda: list(tmp_path.glob(".*.part")))
    process.send_signal(stop)
    assert process.wait(120) != 0
    assert not list(tmp_path.glob(".*")) and not (tmp_path / "film.mp4").exists()


@pytest.mark.parametrize("command", [
    "--no-render --frames 2 --stats", "--no-render --frames 2 --trace -", "--version", "--help", "info k.skel",
    "pose k.skel", "body take.jsonl"])
def test_a_full_standard_output_is_a_failure(tmp_path, command):
    (tmp_path / "k.skel").write_text(model_files.SKEL)
    write_take(tmp_path / "take.jsonl", [{"t": 0, "head": HEAD}])
    with open("/dev/full", "w") as full:
        result = subprocess.run([PROGRAM, *command.split()], stdout=full, stderr=subprocess.PIPE, text=True,
                                env=environment())
    assert result.returncode == 1 and "standard output: cannot be written: No space left" in result.stderr
