"""A reader or a disk that stalls holds up no live frame. Frames are counted by a recording, which drops none."""

import fcntl
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import termios
import time

import pytest

from editor_window import wait_until
from program import PROGRAM, environment
from sandbox import column, read_trace, write_take

LIVE = ["--xr", "simulator", "--no-render"]
MANY = 300  # Frames. A pipe holds a few dozen lines of a trace, and a hundred of a recording.


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*flags, stderr=subprocess.PIPE, **env):
        started.append(subprocess.Popen([PROGRAM, *map(str, flags)], stdout=subprocess.PIPE, stderr=stderr, text=True,
                                        cwd=tmp_path, env=environment(XDG_CONFIG_HOME=tmp_path, **env)))
        return started[-1]
    yield start
    for process in started:
        process.kill()
        process.wait()


def wait_for_lines(path, count):
    wait_until(lambda: path.exists() and path.read_text().count("\n") >= count)


def wait_for_a_full_pipe(run):
    def is_nearly_full():
        unread = int.from_bytes(fcntl.ioctl(run.stdout, termios.FIONREAD, bytes(4)), sys.byteorder)
        return unread > 0.7 * fcntl.fcntl(run.stdout, fcntl.F_GETPIPE_SZ)
    wait_until(is_nearly_full)
    time.sleep(0.5)


def test_a_stalled_reader_loses_old_lines_of_a_live_trace_and_is_told(tmp_path, start):
    run = start(*LIVE, "--trace", "-", "--record", "frames.jsonl", "--frames", MANY)
    wait_for_lines(tmp_path / "frames.jsonl", 1 + MANY)
    output, errors = run.communicate(timeout=60)
    frames = list(column(read_trace(output), "frame"))
    assert run.returncode == 0 and frames == sorted(frames) and frames[0] == 0 and frames[-1] == MANY - 1
    assert errors == f"warning: standard output fell behind, so {MANY - len(frames)} lines were dropped\n"


@pytest.mark.parametrize("stderr", [subprocess.PIPE, subprocess.STDOUT], ids=["own pipe", "one pipe"])
@pytest.mark.parametrize("source", [LIVE, ["--no-render", "--take", "take.jsonl"]], ids=["live", "take"])
def test_ctrl_c_ends_a_run_whose_reader_has_stalled(tmp_path, start, source, stderr):
    write_take(tmp_path / "take.jsonl", [{"t": 0}, {"t": 600}])
    run = start(*source, "--trace", "-", "--record", "frames.jsonl", stderr=stderr)
    wait_for_a_full_pipe(run)
    run.send_signal(signal.SIGINT)
    assert run.wait(60) == 0


def test_a_terminal_that_closes_ends_the_run_cleanly(tmp_path, start):
    run = start("--xr", "simulator", "--headless", "--eye-size", "16x16", "--trace", "frames.jsonl",
                "--screenshot", "last.png")
    wait_for_lines(tmp_path / "frames.jsonl", 5)
    run.send_signal(signal.SIGHUP)
    assert run.wait(60) == 0 and (tmp_path / "last.png").exists()


def test_under_a_take_a_stalled_reader_loses_nothing(tmp_path, start):
    write_take(tmp_path / "take.jsonl", [{"t": 0}, {"t": 10}])
    run = start("--no-render", "--take", "take.jsonl", "--trace", "-", "--record", "frames.jsonl")
    wait_for_a_full_pipe(run)
    output, errors = run.communicate(timeout=60)
    assert list(column(read_trace(output), "frame")) == list(range(901)) and errors == ""


def test_a_recording_on_a_stalled_disk_holds_up_no_frame_and_loses_none(tmp_path, start):
    os.mkfifo(tmp_path / "disk.jsonl")
    run = start(*LIVE, "--record", "disk.jsonl", "--trace", "frames.jsonl")
    with open(tmp_path / "disk.jsonl") as disk:
        wait_for_lines(tmp_path / "frames.jsonl", MANY)
        run.send_signal(signal.SIGINT)
        _, *recorded = map(json.loads, disk)
    assert run.wait(60) == 0
    assert [line["t"] for line in recorded] == list(column(read_trace((tmp_path / "frames.jsonl").read_text()), "t"))


def film_with_stalled_ffmpeg(folder, start, *flags):
    """It reads nothing until there is a file named `go`."""
    (folder / "ffmpeg").write_text(f"""#!/bin/sh
case "$*" in *pipe:0*) until [ -e go ]; do sleep 0.1; done ;; esac
exec {shutil.which("ffmpeg")} "$@"
""")
    (folder / "ffmpeg").chmod(0o755)
    return start("--xr", "simulator", "--headless", "--eye-size", "1280x48", "--video", "film.mp4", *flags,
                 "--trace", "frames.jsonl", PATH=f"{folder}:{os.environ['PATH']}")


def test_ctrl_c_ends_a_run_whose_ffmpeg_has_stalled_and_keeps_the_screenshot(tmp_path, start):
    run = film_with_stalled_ffmpeg(tmp_path, start, "--screenshot", "last.png")
    try:
        wait_for_lines(tmp_path / "frames.jsonl", 20)
        run.send_signal(signal.SIGINT)
        assert run.wait(60) == 1 and "film.mp4" in run.stderr.read()
        assert (tmp_path / "last.png").exists() and not list(tmp_path.glob("*film*"))
    finally:
        (tmp_path / "go").touch()


def test_a_stalled_ffmpeg_holds_up_no_live_frame_and_the_film_is_scaled_down(tmp_path, start):
    run = film_with_stalled_ffmpeg(tmp_path, start, "--frames", 40)
    try:
        wait_for_lines(tmp_path / "frames.jsonl", 40)
    finally:
        (tmp_path / "go").touch()
    errors = run.communicate(timeout=120)[1]
    assert run.returncode == 0
    dropped, due = map(int, re.search(r"so (\d+) of the video's (\d+) frames were dropped", errors).groups())
    film = subprocess.check_output(["ffprobe", "-v", "error", "-show_entries", "stream=width,height,nb_frames",
                                    "-of", "csv=p=0", tmp_path / "film.mp4"], text=True)
    assert film == f"1920,36,{due - dropped}\n"
