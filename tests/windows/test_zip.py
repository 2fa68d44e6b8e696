"""What the zip holds, and its programs at the command line."""

import json
import os
import pty
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from editor_window import wait_until
from fencing import fence
from installation import dead_links
from sandbox import read_trace, write_take
from wine import unelevated, windows_path

# Every Windows 10 has these.
SYSTEM = {"advapi32", "gdi32", "glu32", "kernel32", "msvcrt", "ntdll", "ole32", "opengl32", "shell32", "user32",
          "winmm", "ws2_32", "xaudio2_8"}
STILL = [{"rate": 10}, {"t": 0, "head": {"position": [0, 1.5, 0]}}, {"t": 0.4}]


def headers(file):
    return subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", file], text=True, errors="replace")


def test_it_holds_all_that_it_should_and_needs_only_windows(windows):
    assert windows.packed >= {"marionette.exe", "marionette.com", "marionette-editor.exe",
                              "lib/marionette/marionette_simulator.dll",
                              "lib/marionette.dll", "include/marionette/marionette.h", "assets/takes/carry.jsonl",
                              "README.md", "docs/windows.md", "licences/marionette.txt", "licences/assimp.txt",
                              "licences/Apache-2.0.txt"}
    for file in windows.packed:
        if file.endswith((".exe", ".com", ".dll")):
            assert "kernel32" in (needed := re.findall(r"dll name: (\w+)", headers(windows.folder / file).lower()))
            assert set(needed) <= SYSTEM
    assert "(Windows GUI)" in headers(windows.program)


def test_its_manual_has_all_that_it_links_to(windows):
    assert dead_links(windows.folder) == []


def test_started_without_being_unpacked_it_says_so(windows):
    """Explorer unpacks only the file that is double-clicked in a zip."""
    assert "unpack the whole zip" in windows.run(shutil.copy(windows.program, "."), status=1).stderr


def test_the_c_example_builds_against_it_and_runs(windows):
    subprocess.run(["x86_64-w64-mingw32-gcc-posix", windows.folder / "examples/reach.c", "-I",
                    windows.folder / "include", windows.folder / "lib/marionette.lib", "-o", "reach.exe"], check=True)
    shutil.copy(windows.folder / "lib/marionette.dll", ".")
    assert windows.run("reach.exe").stdout.split()[-3:] == ["0.3000", "0.5000", "-0.2000"]


def test_the_command_prompt_waits_for_it_and_gets_its_output_and_exit_code(windows):
    Path("script.bat").write_text('@echo off\nmarionette --version > "version.txt"\nmarionette info absent.glb\n'
                                  'echo code %errorlevel%\n', newline="\r\n")
    result = windows.run("cmd", "/c", "script.bat", status=1, env={"WINEPATH": windows_path(windows.folder)})
    assert (result.stdout.strip(), result.stderr) == ("code 1", "absent.glb: no such file\n")
    assert re.fullmatch(r"\d+\.\d+\.\d+\n", Path("version.txt").read_text())


def test_a_robot_and_its_meshes_are_read_from_a_network_share(windows):
    share = windows.prefix / "dosdevices/unc/server/modèles"
    shutil.copytree(windows.folder / "assets/robots", share / "robots")
    result = windows.marionette("convert", r"\\server\modèles\robots\arm7.urdf", r"\\server\modèles\bras.gltf")
    assert "mesh" not in result.stderr
    assert windows.marionette("info", r"\\server\modèles\bras.gltf").stderr == ""
    assert len(json.loads((share / "bras.gltf").read_text())["meshes"]) >= 7


def test_the_profile_is_in_the_users_application_data(windows):
    settings = windows.user / "AppData/Roaming/Marionette"
    settings.mkdir()
    (settings / "profile.json").write_text("{wrong")
    assert r"AppData\Roaming\Marionette\profile.json" in windows.marionette("--no-render", "--frames", 1).stderr


def test_the_sandbox_runs_on_the_systems_runtime(windows):
    """The simulator stands in for a headset's runtime: only the registry names it."""
    result = windows.marionette("--xr", "headset", "--headless", "--eye-size", "64x64", "--frames", 3, "--trace", "-")
    assert [line["runtime"] for line in read_trace(result.stdout)] == 3 * ["Marionette Simulator"]


@pytest.mark.parametrize("command", [("--no-render", "--frames", 1), ("simulate", "--headless", "--", "hostname")])
def test_an_elevated_process_is_told_why_it_cannot_have_the_simulator(windows, no_runtime, command):
    result = windows.marionette(*command, status=1)
    assert "runs as administrator" in result.stderr and result.stdout == ""


def test_doctor_finds_all_but_a_headset(windows, ordinary_user):
    lines = [line.split()[:2] for line in windows.run(ordinary_user, "doctor").stdout.splitlines()]
    assert lines == [["GPU", "ok"], ["Display", "ok"], ["Headset", "missing"], ["Simulator", "ok"]]


def test_bench_measures_a_scene(windows):
    result = windows.marionette("bench", "--scene", "chain", "--frames", 20, "--eye-size", "64x64", "--json")
    assert "chain" in json.dumps(json.loads(result.stdout))


def test_simulate_plays_a_take_to_a_program_that_knows_no_utf8_and_is_started_by_a_launcher(windows, ordinary_user):
    program = unelevated(windows.helper("frame_loops.exe"))
    shutil.move(program, "loops.exe")
    take = write_take(Path("prise 人.jsonl"), STILL)
    result = windows.run(ordinary_user, "simulate", "--headless", "--take", take, "--log", "journal 人.jsonl", "--",
                         "cmd", "/c", "loops", "serial")
    assert result.stderr == "" and re.findall(r"frame (\d+)", result.stdout) == [f"1{tenth}00" for tenth in range(5)]
    assert "focused" in Path("journal 人.jsonl").read_text()


def test_simulate_gets_a_programs_pictures_for_a_screenshot_and_a_film(windows):
    shutil.move(windows.helper("ffmpeg_stand_in.exe"), windows.folder / "ffmpeg.exe")
    take = write_take(Path("take.jsonl"), STILL)
    windows.marionette("simulate", "--headless", "--take", take, "--eye-size", "64x48", "--screenshot", "vue é.png",
                       "--video", "film é.mp4", "--", "marionette", "--xr", "headset", "--headless")
    (windows.folder / "ffmpeg.exe").unlink()
    last = np.asarray(Image.open("vue é.png"))[..., :3]
    frames = np.fromfile("film é.mp4", np.uint8).reshape(-1, 48, 128, 4)
    assert last.std() > 20 and len(frames) >= 4 and (frames[-1, ..., 2::-1] == last).all()
    assert "winget install ffmpeg" in windows.marionette("--headless", "--video", "a.mp4", status=1).stderr


def in_a_terminal(windows, *arguments):
    """Wine makes a console of it. Gives the process, the end that a person uses, and the other, to keep open."""
    person, terminal = pty.openpty()
    process = subprocess.Popen(["setsid", "--ctty", "wine", windows.folder / "marionette.com", *arguments],
                               env=windows.env, stdin=terminal, stdout=terminal, stderr=terminal)
    os.set_blocking(person, False)
    return process, os.fdopen(person, "r+b", buffering=0), os.fdopen(terminal)


def test_a_console_shows_any_letters(windows):
    process, person, _terminal = in_a_terminal(windows, "info", "Zoë-кукла.glb")
    assert process.wait(60) == 1
    assert "Zoë-кукла.glb:" in wait_until(person.read).decode()


def test_ctrl_c_ends_a_run_with_its_files_whole(windows):
    process, person, _terminal = in_a_terminal(windows, "--headless", "--eye-size", "64x64", "--trace", "trace.jsonl",
                                               "--screenshot", "last.png")
    wait_until(Path("trace.jsonl").exists)
    person.write(b"\x03")
    assert process.wait(20) == 0
    assert Image.open("last.png").size == (128, 64) and sorted(os.listdir()) == ["last.png", "trace.jsonl"]


def loudness(windows):
    """Of the left and the right channel."""
    samples = np.fromfile(windows.heard, np.float32)
    return np.sqrt(np.square(samples[:len(samples) // 2 * 2].reshape(-1, 2)).sum(axis=0))


def test_a_sound_on_the_right_is_louder_in_the_right_channel(windows):
    windows.run(windows.helper("sound_on_the_right.exe"))
    left, right = loudness(windows)
    assert right > 2 * left > 1


def test_the_sound_device_closes_safely_while_it_plays(windows):
    assert windows.run(windows.helper("sound_cut_short.exe")).stderr == ""


def test_a_duel_is_heard(windows):
    windows.heard.unlink(missing_ok=True)
    take = write_take(Path("duel.jsonl"), fence(Path.cwd(), exchanges=1))
    windows.marionette("--scene", "duel", "--take", take, "--eye-size", "64x64")
    assert loudness(windows).min() > 1


@pytest.mark.skipif("WINDOWS_PYTHON" not in os.environ, reason="WINDOWS_PYTHON does not name a python.exe")
def test_python_drives_a_program_and_kills_one_that_hangs(windows):
    loops = unelevated(windows.helper("frame_loops.exe"))
    Path("drive.py").write_text("""
import subprocess
import sys
from marionette_sim import Run, Timeout
from marionette_sim.connection import find_marionette

with Run("marionette", "--xr", "headset", "--headless", "--trace", "trace.jsonl", eye_size=(64, 64), rate=10) as vr:
    vr.move("right", (0.2, 1.3, -0.5), seconds=0.3)
    vr.step(2)
try:
    with Run("cmd", "/c", sys.argv[1], "hang", timeout=3) as vr:
        vr.step(5)
except Timeout as timeout:
    print(timeout)

orphan = subprocess.Popen(["marionette", "simulate", "--drive", "--headless", "--", sys.argv[1], "hang"],
                          executable=find_marionette(), stdin=subprocess.PIPE, stdout=subprocess.PIPE)
orphan.stdin.write(b'{"frames": 9}\\n')
orphan.stdin.flush()
orphan.stdout.close()
print("with no reader it ended:", orphan.wait(60))
""")
    result = windows.run(os.environ["WINDOWS_PYTHON"], "-B", "drive.py", windows_path(loops),
                         env={"PYTHONPATH": windows_path(windows.folder / "lib/python")})
    last = read_trace(Path("trace.jsonl").read_text())[-1]
    assert last["right"]["grip"]["position"] == pytest.approx([0.2, 1.3, -0.5])
    assert "finished no frame" in result.stdout and "with no reader it ended" in result.stdout
    wait_until(lambda: "frame_loops" not in windows.run("tasklist").stdout, patience=10)
