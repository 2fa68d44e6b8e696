"""A robot's values to and from other programs: --set, --send and episodes."""

import csv
import json
import socket

import numpy as np
import pytest

from program import marionette
from robots import ARM7, FIVE_JOINTS, Z, accelerations, after, frames, joint, matrix, speeds, steer, values, write_robot
from sandbox import at, column, play, write_take


@pytest.fixture
def receiver():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as listening:
        listening.bind(("127.0.0.1", 0))
        listening.setblocking(False)
        yield listening


def address(receiver):
    return f"127.0.0.1:{receiver.getsockname()[1]}"


def datagrams(receiver):
    received = []
    try:
        while True:
            received.append(json.loads(receiver.recv(65536)))
    except BlockingIOError:
        return received


def command(name, value=None):
    return {"desk": [{"command": name, "value": value}]}


def test_it_starts_in_the_pose_that_is_set_and_a_grab_does_not_move_it(tmp_path):
    start = {"joint1": 1, "joint2": -0.4, "joint3": 2.9, "joint4": 1.9, "joint6": -1, "left_finger_joint": 0.01}
    trace = steer(tmp_path, [(1, {})], ARM7, *(f"--set={name}={value}" for name, value in start.items()))
    assert trace[-1]["robot"]["arms"][0]["steered"]
    assert {name: trace[0]["values"][name][0] for name in start} == start
    assert np.abs(values(trace) - values(trace)[0]).max() < 1e-9


def test_an_endless_joint_keeps_its_whole_turns(tmp_path):
    file = write_robot(tmp_path, *FIVE_JOINTS, joint("spin", "roll", "0.05 0 0", Z, kind="continuous"))
    assert play(tmp_path, [{"t": 0}], file, "--set", "spin=20")[0]["values"]["spin"] == [20]


def test_a_start_under_the_table_gets_a_warning():
    result = marionette("--no-render", "--frames", 1, ARM7, "--set", "joint2=2", "--set", "joint4=1")
    assert "touches the table at the start" in result.stderr


@pytest.mark.parametrize("flags, status, cause", [
    (["--set", "a=1"], 2, "--set is for a robot"), (["--send", "127.0.0.1:9"], 2, "--send is for a robot"),
    ([ARM7, "--set", "joint9=1"], 1, "joint9"), ([ARM7, "--max-acceleration", "nan"], 2, "--max-acceleration"),
    ([ARM7, "--max-acceleration", 0], 2, "is not from"), ([ARM7, "--table", 0, "--no-table"], 2, "--no-table"),
    ([ARM7, "--send", "9000"], 2, "HOST:PORT"), ([ARM7, "--srdf", "missing.srdf"], 1, "missing.srdf")])
def test_wrong_flags_are_named(flags, status, cause):
    assert cause in marionette("--no-render", "--frames", 1, *flags, status=status).stderr


def test_each_frame_is_sent_with_the_time_and_values_of_the_trace(tmp_path, receiver):
    trace = steer(tmp_path, [(0.5, {"position": [0, 0.1, 0]})], ARM7, "--send", address(receiver))
    received = datagrams(receiver)[1:]  # `steer` first runs one frame to find the tool.
    assert received == [{key: line[key] for key in ("t", "frame", "values")} for line in trace]
    assert received[0]["values"] != received[-1]["values"]


def test_the_stop_is_sent_when_the_headset_comes_off(tmp_path, receiver):
    away = [(0.4, {}, {"session": "hidden"}), (0.8, {"position": [-0.2, 0.5, -0.4]}, {"session": "focused"}), (1, {})]
    trace = steer(tmp_path, away, ARM7, "--send", address(receiver))
    received = datagrams(receiver)[1:]
    assert len(received) == 91 > len(trace)
    assert np.abs(speeds(received)[33]).max() > 1 and not speeds(after(received, 0.62)).any()
    assert np.abs(speeds(received)).max() <= 2 and np.abs(accelerations(received)).max() <= 10


def test_a_receiver_that_never_reads_holds_nothing_up(tmp_path, receiver):
    assert len(play(tmp_path, [{"t": 0}, {"t": 30}], ARM7, "--send", address(receiver))) == 30 * 90 + 1


def test_the_stream_ends_when_the_scene_is_left(tmp_path, receiver):
    take = write_take(tmp_path / "take.jsonl", [{"t": 0}, {"t": 0.1, **command("scene", "robot")}, {"t": 0.3}])
    result = marionette("--no-render", "--take", take, ARM7, "--send", address(receiver))
    assert "has ended" in result.stderr and len(datagrams(receiver)) == 9


def test_an_episode_has_joints_speeds_tool_poses_and_the_gripper(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    trace = steer(tmp_path, [(0.2, {"stick": [0, 1]}), (0.3, {"stick": [0, 0], "trigger": 1}),
                             (1, {"position": [0.05, 0.1, 0], "stick": [0, 1]}), (1.2, {})], ARM7)
    with open("arm7-episode.csv", newline="") as file:
        rows = [{name: float(cell) for name, cell in row.items()} for row in csv.DictReader(file)]
    recorded = [line for line in trace if line["robot"]["recording"]]
    assert len(rows) == 72 and column(rows, "t").tolist() == column(recorded, "t").tolist()
    for name in trace[0]["values"]:
        assert column(rows, f"{name}.position").tolist() == column(recorded, "values", name, 0).tolist()
        speed = column(rows, f"{name}.velocity")
        miss = np.diff(column(rows, f"{name}.position")) * 90 - (speed[1:] + speed[:-1]) / 2
        assert np.abs(miss[speed[1:] != 0]).max() < 1e-4  # Acceleration is constant in a frame, unless the joint stops.
    position, rotation = frames(ARM7, at(trace, rows[-1]["t"]))["tool_joint"]
    assert [rows[-1][f"tool.{axis}"] for axis in "xyz"] == pytest.approx(position)
    assert [rows[-1][f"tool.target_{axis}"] for axis in "xyz"] == pytest.approx(position, abs=0.005)
    assert matrix([rows[-1][f"tool.q{axis}"] for axis in "xyzw"]) == pytest.approx(rotation)
    assert [rows[0]["tool.gripper"], rows[-1]["tool.gripper"]] == pytest.approx([0, 1], abs=1e-3)


def test_an_episode_is_discarded_only_on_purpose_and_kept_if_the_run_ends(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    play(tmp_path, [{"t": 0, **command("episode", "start")}, {"t": 0.1, **command("episode", "discard")},
                    {"t": 0.2, **command("episode", "start")}, {"t": 0.3, "left": {"stick": [0, -1]}},
                    {"t": 1, "left": {"stick": [0, 0]}, **command("episode", "keep")},
                    {"t": 2, **command("episode", "start")}, {"t": 2.1, "left": {"stick": [0, -1]}},
                    {"t": 2.3, "left": {"stick": [0, 0]}}, {"t": 2.5, **command("episode", "keep")},
                    {"t": 3, **command("episode", "start")}, {"t": 3.5}], "--scene", "robot", quiet=False)
    starts = {file.name: float(file.read_text().splitlines()[1].split(",")[0]) for file in tmp_path.glob("*.csv")}
    assert starts == pytest.approx({"arm7-episode.csv": 2, "arm7-episode-2.csv": 3}, abs=1e-6)
