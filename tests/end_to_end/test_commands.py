"""Commands in takes, and the recordings of each version."""

import json
import re

import pytest

from model_files import arm_with_two_clips
from program import ROOT, marionette
from sandbox import HEAD, column, play, read_trace, write_take

SAMPLES = ROOT / "tests/end_to_end"
SCENES = ["arms", "chain", "compare", "robot", "skinning", "duel", "crowd", "file"]


@pytest.fixture
def flags_for(tmp_path):
    file = arm_with_two_clips().write(tmp_path / "arm.gltf")
    return lambda scene: [file] if scene == "file" else ["--scene", scene]


def command(time, name, value=None):
    return {"t": time, "desk": [{"command": name, "value": value}]}


def commands_in(recording):
    header, *lines = map(json.loads, recording.read_text().splitlines())
    assert header["version"] == 2
    return [(entry["command"], entry["value"]) for line in lines for entry in line.get("desk", [])]


def commands_in_comments(recording):
    """Each comment, `# NAME VALUE`, says what the line below it was recorded to do."""
    comments = re.findall(r"^# (\w+) ?(.*)$", recording.read_text(), re.MULTILINE)
    return [(name, pytest.approx(json.loads(value or "null"))) for name, value in comments]


def replay(take, *flags):
    return marionette("--no-render", "--take", take, "--trace", "-", *flags).stdout


@pytest.mark.parametrize("scene", SCENES)
def test_a_recording_of_version_1_presses_the_same_controls(tmp_path, flags_for, scene):
    old, new = SAMPLES / f"recordings_version_1/{scene}.jsonl", tmp_path / "new.jsonl"
    trace = replay(old, "--record", new, *flags_for(scene))
    assert commands_in(new) == commands_in_comments(old)
    assert replay(new, *flags_for(scene)) == trace


def test_a_recording_of_version_2_plays():
    trace = read_trace(replay(SAMPLES / "recording_version_2.jsonl"))
    assert [line["solver"] for line in trace] == ["auto", "ccd", "ccd", "ccd", "ccd", "ccd"]
    assert [len(line["values"]) for line in trace] == [4, 4, 6, 6, 2, 2]
    before, after = column(trace[2:4], "targets", 0, "position")
    assert after - before == pytest.approx([0, 0.05, 0])
    assert trace[-1]["values"] == {"lower": [0, 0, 0], "upper": pytest.approx([0, 0, 0.5])}


def test_a_hand_that_pressed_the_panel_in_the_room_does_not_press_it_again_in_the_replay(tmp_path):
    """The beam is stepped down the controls, and the trigger pulled at each step."""
    def aim(step):
        return {"position": [0, 1.6 - 0.02 * step, 0], "orientation": [0, 0.284, 0, 0.959]}
    lines = [{"t": 0, "head": HEAD, "right": {"secondary": True}}]
    lines += [{"t": 0.1 + 0.05 * i, "right": {"aim": aim(i // 3 - 3), "trigger": i % 3 == 1}} for i in range(60)]
    first, second = tmp_path / "first.jsonl", tmp_path / "second.jsonl"
    run = marionette("--no-render", "--take", write_take(tmp_path / "take.jsonl", lines), "--trace", "-",
                     "--record", first)
    assert all("Your motion is saved" in line for line in run.stderr.splitlines())  # One of the controls is Record.
    trace = read_trace(run.stdout)
    assert len({name for name, _ in commands_in(first)}) >= 2
    assert read_trace(replay(first, "--record", second)) == trace
    assert commands_in(second) == commands_in(first)


def test_paused_each_solver_does_one_iteration_when_asked_and_none_otherwise(tmp_path):
    lines = [{"rate": 1}, command(0, "paused", True), command(0, "straighten"), command(1, "iterate"),
             command(3, "paused", False)]
    trace = play(tmp_path, lines, "--scene", "compare", "--joints", 6)
    straight, once, still, free = (line["compare"] for line in trace)
    assert column(once, "iterations").tolist() == [1] * 4 and not column(straight + still, "iterations").any()
    assert (column(once, "error") < column(straight, "error")).all()
    assert [each["solver"] for each in once if each["error"] < 1e-9] == ["analytic"]
    assert column(still, "error").tolist() == column(once, "error").tolist()
    assert column(free, "error").max() < 1e-4


@pytest.mark.parametrize("scene, name, value, cause", [
    ("arms", "difficulty", "hard", 'this scene has no command "difficulty"; it has joints, '),
    ("arms", "solver", "cdd", 'must be one of "auto", "analytic", "ccd", "fabrik", "jacobian", "ccd-textbook", '
                              '"fabrik-textbook", not "cdd"'),
    ("compare", "solvers", "ccd, auto", 'must name 1 to 4 of "analytic, ccd-textbook, ccd, '),
    ("compare", "solvers", "ccd,ccd", 'each once, not "ccd,ccd"'),
    ("compare", "solvers", "", "must name 1 to 4 of"),
    ("compare", "solvers", "analytic ccd fabrik jacobian ccd-textbook", "must name 1 to 4 of"),
    ("arms", "scene", "file", '"duel", "crowd", "puppet", "check", not "file"'),
    ("arms", "joints", 51, "must be a whole number from 2 to 50, not 51"),
    ("arms", "joints", 2.5, "not 2.5"),
    ("arms", "calibrate", "now", 'must be left out, not "now"'),
    ("arms", "easing", None, "must be true or false, not left out"),
    ("arms", "move_target", [0, 1], "must be a list of 3 numbers, not [0, 1]"),
    ("skinning", "gesture", "wave", 'must be one of "twist", "bend", not "wave"'),
    ("skinning", "joint_value", [3, 0], "from 0 to 2, not 3"),
    ("crowd", "people", 1001, "from 1 to 1000"),
    ("file", "clip", 2, "from 0 to 1, not 2"),
    ("file", "clip_time", -1, "from 0 to 2, not -1")])
def test_a_wrong_command_is_named_with_its_line(tmp_path, flags_for, scene, name, value, cause):
    take = write_take(tmp_path / "take.jsonl", [{"t": 0}, command(0.02, name, value)])
    error = marionette("--no-render", "--take", take, *flags_for(scene), status=1).stderr
    assert error.startswith(f"{take}:2: ") and f'"{name}"' in error and cause in error


def test_the_manual_lists_every_command(tmp_path, flags_for):
    take = write_take(tmp_path / "take.jsonl", [command(0, "?")])
    scenes = re.search(r"--scene TEXT:\{(.*?)\}", marionette("run", "--help").stdout)[1].split(",") + ["file"]
    errors = [marionette("--no-render", "--take", take, *flags_for(scene), status=1).stderr for scene in scenes]
    names = {name for error in errors for name in error.strip().split("it has ")[1].split(", ")}
    table = (ROOT / "docs/takes.md").read_text().split("## Commands")[1].split("\n## ")[0]
    assert names == {name for cell in re.findall(r"^\|[^|]*\| (`.*?) \|", table, re.MULTILINE)
                     for name in re.findall(r"`(\w+)`", cell)}
