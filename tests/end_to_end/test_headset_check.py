"""`marionette doctor --headset`, with scripted wearers."""

import re

from program import marionette
from sandbox import HEAD, HELD_OUT, SIDES, read_trace, write_take

NO, YES, AWAY = [-0.13, 1.47, -0.5], [0.13, 1.47, -0.5], [0.25, 1.2, -0.3]
CONTROLS = {"trigger": 1, "squeeze": 1, "stick": [0, 1], "primary": 1, "secondary": 1, "menu": 1}


def wearer(hands=YES, broken=None, floor=0.03, right_buzz=YES, **in_last_step):
    lines = [{"t": 0, "head": HEAD, "right": {"position": AWAY, "orientation": HELD_OUT}}]

    def then(seconds, **line):
        lines.append({"t": lines[-1]["t"] + seconds, **line})

    def visit(place, **buttons):
        then(0.2, right={"position": AWAY})
        then(0, right={"position": place})
        then(0.2, right=buttons)
        then(0.3, right={"position": place, **dict.fromkeys(buttons, 0)})
        then(0, right={"position": AWAY})

    visit(hands)
    for side in SIDES:
        for control, value in CONTROLS.items():
            if (side, control) != broken:
                then(0.05, **{side: {control: value}})
                then(0.05, **{side: {control: [0, 0] if control == "stick" else 0}})
    visit(YES if broken else AWAY)
    visit([0.2, floor, -0.3], trigger=1)
    visit(YES)
    visit(right_buzz)
    then(1, **in_last_step)
    then(60)
    return lines


def check(folder, lines, device="quest3", **env):
    result = marionette("doctor", "--headset", "--no-render", "--device", device, "--take",
                        write_take(folder / "take.jsonl", lines), env=env)
    return result.stdout, dict(re.findall(r"^(\w[\w ]+?) +(ok|WRONG|not tried) ", result.stdout, re.MULTILINE))


def test_a_sound_headset_passes_and_its_recording_replays(tmp_path):
    report, verdicts = check(tmp_path, wearer(), MARIONETTE_SIM_LOG=tmp_path / "log.jsonl")
    assert list(verdicts.values()) == ["ok"] * 8 and "ended early" not in report
    assert "Simulated Quest 3" in report and "the runtime's palm pose, the hand is turned 20 degrees" in report
    assert "a controller on it was at 3 cm" in report and " 0 of " in report and str(tmp_path) not in report
    assert (tmp_path / "headset-check/report.txt").read_text() == report

    pulses = [line["hand"] for line in read_trace((tmp_path / "log.jsonl").read_text()) if line["type"] == "haptic"]
    assert pulses == sorted(pulses) and set(pulses) == set(SIDES)
    replay = read_trace(marionette("--no-render", "--take", "headset-check/recording.jsonl", "--trace", "-").stdout)
    assert list(dict.fromkeys(line["check"] for line in replay)) == [
        "hands", "buttons", "floor", "left_buzz", "right_buzz", "frames", "done"]
    assert replay[-1]["t"] < 20


def test_each_fault_is_named(tmp_path):
    lines = wearer(hands=NO, broken=("left", "secondary"), floor=0.4, right_buzz=NO, late=0.5, left={"tracked": False})
    report, verdicts = check(tmp_path, lines)
    assert [part for part, verdict in verdicts.items() if verdict != "WRONG"] == ["Right buttons", "Left haptics"]
    assert "never seen pressed: secondary (y/click)" in report and "at 40 cm" in report and " 45 of " in report


def test_it_ends_by_itself_for_a_wearer_who_can_answer_nothing(tmp_path):
    (tmp_path / "headset-check").mkdir()
    report, verdicts = check(tmp_path, [{"t": 0, "head": HEAD}, {"t": 600}], "index")
    assert [part for part, verdict in verdicts.items() if verdict == "WRONG"] == ["Left buttons", "Right buttons"]
    assert list(verdicts.values()).count("not tried") == 4 and "ended early" not in report
    assert (tmp_path / "headset-check-2/report.txt").exists()


def test_a_rate_that_the_runtime_has_halved_is_a_fault(tmp_path):
    report, verdicts = check(tmp_path, [{"rate": 45}, *wearer()])
    assert verdicts["Frames"] == "WRONG" and " 0 of " in report and "at 45 Hz" in report


def test_with_no_headset_the_report_says_why(tmp_path):
    result = marionette("doctor", "--headset", "--headless", "-o", "out", status=1,
                        env={"XR_RUNTIME_JSON": tmp_path / "none.json"})
    assert "no headset" in result.stderr and "It failed: no headset" in (tmp_path / "out/report.txt").read_text()
