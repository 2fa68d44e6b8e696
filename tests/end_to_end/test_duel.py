"""The duel, played by takes."""

import json
import math

import numpy as np
import pytest

from fencing import fence, guard, side_of
from program import SHARED, marionette, needs_shared
from sandbox import HEAD, LiveSandbox, column, distance, events, play, read_trace, write_take
from xvfb import VirtualDesktop

PRACTICE = ("--scene", "duel", "--practice")


def swing(degrees, side=1):
    """A grip on an arm that is turned that far from the opponent's chest, to the right or the left."""
    yaw = -side * math.radians(degrees)
    return {"position": [-0.5 * math.sin(yaw), 1.3, -0.5 * math.cos(yaw)],
            "orientation": [0, math.sin(yaw / 2), 0, math.cos(yaw / 2)]}


def cut(side=1, hand="right", start=1.0):
    """Held back until `start`, then 110 degrees to the chest in 0.5 s, a little past it, and held there."""
    lines = [{"t": 0, "head": HEAD, hand: swing(110, side)}]
    lines += [{"t": start + step / 100, hand: swing(110 * (1 - (step / 50) ** 2), side)} for step in range(54)]
    return lines + [{"t": start + 0.7}]


def outcomes(trace):
    return [(event["type"], event["by"]) for line in trace for event in line["events"] if "by" in event]


@pytest.mark.parametrize("hand", ["left", "right"])
@pytest.mark.parametrize("side", [-1, 1])
def test_a_plain_cut_is_blocked_once_and_stops_the_drawn_arm(tmp_path, side, hand):
    trace = play(tmp_path, cut(side, hand), *PRACTICE, "--difficulty", "hard", "--hand", hand)
    assert outcomes(trace) == [("block", "opponent")]
    index = next(index for index, line in enumerate(trace) if events([line], "block"))
    block, pulse = trace[index]["events"]
    start, end = np.array(trace[index]["opponent"]["blade"])
    assert distance(start, end) == pytest.approx(0.9)
    assert distance(start, block["position"]) + distance(block["position"], end) < 0.901
    assert side * block["position"][0] > 0.1 and 3 < block["speed"] < 12
    assert (pulse["type"], pulse["hand"]) == ("haptic", hand) and pulse["amplitude"] > 0.4

    later = trace[index + 6]
    assert distance(later[hand]["palm"], later[hand]["grip"]["position"]) > 0.03
    assert distance(later[hand]["palm"], later["duel"]["blade"][0]) < 0.005


@pytest.mark.parametrize("difficulty", ["normal", "hard"])
def test_drawing_back_through_the_fencer_after_a_cut_decides_nothing(tmp_path, difficulty):
    lines = cut()[:-1] + [{"t": 1.62, "right": swing(-45)}, {"t": 1.8, "right": swing(-45)}]
    lines += [{"t": 1.8 + step / 100, "right": swing(32.5 - 77.5 * math.cos(math.pi * step / 60))}
              for step in range(61)]
    assert len(outcomes(play(tmp_path, lines + [{"t": 3}], *PRACTICE, "--difficulty", difficulty))) == 1


def test_nodding_a_raised_blade_from_the_wrist_wounds_nobody_in_a_whole_round(tmp_path):
    pitches = [(step / 45, math.radians(45 + 40 * math.sin(4 * math.pi * step / 45))) for step in range(45 * 15)]
    lines = [{"t": time, "head": HEAD, "right": {"position": [0.1, 1.2, -0.45],
                                                 "orientation": [math.sin(pitch / 2), 0, 0, math.cos(pitch / 2)]}}
             for time, pitch in pitches]
    decided = outcomes(play(tmp_path, lines, "--scene", "duel", "--difficulty", "hard", "--seed", 1))
    assert decided and ("hit", "player") not in decided


def test_in_practice_the_opponent_stands_at_its_place_whatever_the_player_does(tmp_path):
    trace = play(tmp_path, [{"t": 0, "head": {"position": [1, 1.2, 1]}},
                            {"t": 8, "head": {"position": [0, 1.9, 0]}, "right": {"primary": True}}], *PRACTICE)
    assert distance(column(trace, "opponent", "head"), [0, 1.64, -1.21]).max() < 0.02
    assert {line["opponent"]["act"] for line in trace} == {"defend"}


def test_a_controller_that_reports_the_origin_mid_swing_hits_nothing(tmp_path):
    lines = [{"t": 0, "head": HEAD, "right": swing(110)}, {"t": 1, "right": swing(110)}, {"t": 1.1, "right": swing(70)},
             {"t": 1.1, "right": {"tracked": False, "position": [0, 0, 0]}},
             {"t": 1.6, "right": {"position": [0, 0, 0]}},
             {"t": 1.6, "right": {"tracked": True, **swing(-40)}}, {"t": 3}]
    trace = play(tmp_path, lines, *PRACTICE)
    assert outcomes(trace) == []
    assert any(line["duel"]["paused"] for line in trace) and not trace[-1]["duel"]["paused"]


def test_a_take_and_a_seed_give_one_bout_and_leave_the_scores_alone(tmp_path):
    scores = tmp_path / "marionette/scores.json"
    scores.parent.mkdir()
    scores.write_text("not read")
    lines = [{"version": 1, "rate": 45}, {"t": 0, "head": HEAD, "right": {"position": [0.3, 0.8, 0.6]}}, {"t": 70}]
    first, again, other = (play(tmp_path, lines, "--scene", "duel", "--seed", seed, env={"XDG_DATA_HOME": tmp_path})
                           for seed in (1, 1, 2))
    assert first == again and first != other
    assert outcomes(first) == [("hit", "opponent")] * 8
    assert (first[-1]["duel"]["phase"], first[-1]["duel"]["rounds"]) == ("lost", [0, 2])
    assert scores.read_text() == "not read"


def test_a_headless_take_opens_no_audio_device(tmp_path):
    (tmp_path / "alsoft.conf").write_text(f"[wave]\nfile = {tmp_path}/heard.wav\n")
    play(tmp_path, cut(), *PRACTICE, env={"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": tmp_path / "alsoft.conf"})
    assert not (tmp_path / "heard.wav").exists()


def test_with_no_audio_device_the_window_plays_on_in_silence(tmp_path):
    take = write_take(tmp_path / "take.jsonl", [{"rate": 15}, *cut()])
    with VirtualDesktop() as desktop:
        result = marionette(*PRACTICE, "--take", take, "--eye-size", "64x64", "--trace", "-",
                            env={**desktop.env, "ALSOFT_DRIVERS": "none"})
    assert result.stderr == "" and len(outcomes(read_trace(result.stdout))) == 1


def test_a_drag_across_the_window_is_a_cut(tmp_path):
    with VirtualDesktop() as desktop:
        env = {**desktop.env, "ALSOFT_DRIVERS": "null", "XDG_DATA_HOME": tmp_path}
        with LiveSandbox("--xr", "simulator", *PRACTICE, "--eye-size", "160x90", env=env) as sandbox:
            sandbox.frames(3)
            window = desktop.find_window()
            sandbox.frames(10)
            desktop.xdotool("mousemove", "--window", window, 950, 360, "mousedown", 1)
            sandbox.wait_for(lambda line: line["duel"]["blade"][1][0] > 1.1)
            seen = len(sandbox.trace)
            desktop.xdotool("mousemove", "--window", window, 400, 360)
            sandbox.wait_for(lambda line: outcomes(sandbox.trace[seen:]))
            assert not outcomes(sandbox.trace[:seen]), "drawing back is no stroke"
            assert outcomes(sandbox.trace[seen:])[0] in [("block", "opponent"), ("hit", "player")]


def test_a_take_that_parries_and_ripostes_wins_sees_a_replay_and_goes_on_to_the_next_opponent(tmp_path):
    flags = ("--difficulty", "easy", "--seed", 1)
    lines = fence(tmp_path, *flags, exchanges=20)
    end = lines[-1]["t"]
    lines += [{"t": end + 14, "right": {"trigger": 0}}, {"t": end + 14, "right": {"trigger": 1}}, {"t": end + 15}]
    trace = play(tmp_path, lines, "--scene", "duel", *flags)
    assert sum(event.get("riposte", False) for event in events(trace, "hit")) >= 5

    won = [line for line in trace if line["duel"]["phase"] == "won"]
    fallen = [line for line in won if not line["duel"]["replay"]][-1]
    assert fallen["opponent"]["head"][1] < 0.35 and "Warden" in fallen["duel"]["prompt"]
    replay = [line for line in won if line["duel"]["replay"]]
    heights = column(replay, "opponent", "head")[:, 1]
    live = column(won, "opponent", "head")[:len(won) - len(replay), 1]
    slowed = np.count_nonzero((0.5 < heights) & (heights < 1.2)) / np.count_nonzero((0.5 < live) & (live < 1.2))
    assert heights[0] > 1.3 and slowed == pytest.approx(3, abs=0.3)
    assert (trace[-1]["duel"]["phase"], trace[-1]["opponent"]["style"]) == ("salute", "buckler")


def test_a_foot_on_the_floor_does_not_slide(tmp_path):
    trace = play(tmp_path, [{"t": 0, "head": HEAD}, {"t": 14}], "--scene", "duel", "--opponent", "longsword")[2:]
    feet = column(trace, "opponent", "feet")
    down = feet[..., 1] < feet[0, 0, 1] + 1e-4
    moved = distance(feet[1:], feet[:-1])
    assert down.any(axis=1).mean() > 0.9 and moved.sum() > 3
    assert moved[down[1:] & down[:-1]].max() < 0.002
    assert distance(*trace[0]["opponent"]["blade"]) == pytest.approx(1.15)


def test_a_drill_counts_blocks_until_the_fourth_hit(tmp_path):
    lines = fence(tmp_path, "--drill", exchanges=5, parries=lambda exchange: False)
    trace = play(tmp_path, [*lines, {"t": lines[-1]["t"] + 0.3, "right": {"position": [0.4, 0.6, 0.6]}}, {"t": 30}],
                 "--scene", "duel", "--drill")
    decided = outcomes(trace)
    assert decided.count(("hit", "opponent")) == 4 and trace[-1]["duel"]["phase"] == "drill_over"
    assert trace[-1]["duel"]["score"] == decided.count(("block", "player")) >= 4
    assert {"line", "cause", "damage"} < events(trace, "hit")[0].keys()


def test_a_block_with_the_buckler_is_felt_in_its_own_hand(tmp_path):
    shield = {"position": [-0.22, 1.36, -0.38], "orientation": [0.65, 0.27, -0.27, 0.65]}
    lines = [{"t": 0, "head": HEAD, "left": shield, "right": guard("right")}, {"t": 40}]
    trace = play(tmp_path, lines, "--scene", "duel", "--buckler", "--difficulty", "hard")
    blocks = [line for line in trace if any(event.get("buckler") for event in line["events"])]
    assert blocks and all([pulse["hand"] for pulse in events([line], "haptic")][0] == "left" for line in blocks)


def test_saved_progress_picks_the_opponent_unless_a_flag_or_a_recording_does(tmp_path):
    scores = tmp_path / "marionette/scores.json"
    scores.parent.mkdir()
    scores.write_text(json.dumps({"version": 2, "normal_ladder": 2, "hard_ladder": 1}))

    def opponent(*flags):
        result = marionette("--xr", "simulator", "--no-render", "--scene", "duel", "--frames", 2, "--trace", "-",
                            *flags, env={"XDG_DATA_HOME": tmp_path})
        return read_trace(result.stdout)[-1]["opponent"]["style"]
    levels = ("easy", "normal", "hard")
    assert [opponent("--difficulty", level) for level in levels] == ["sabre", "longsword", "buckler"]
    assert opponent("--opponent", "sabre") == opponent("--record", tmp_path / "take.jsonl") == "sabre"
    assert opponent("--practice") == "sabre"


def test_the_window_shows_a_mouse_player_s_prompt_at_its_top_and_the_mouse_blocks(tmp_path):
    with VirtualDesktop() as desktop:
        env = {**desktop.env, "ALSOFT_DRIVERS": "null", "XDG_DATA_HOME": tmp_path}
        flags = ("--xr", "simulator", "--scene", "duel", "--drill", "--seed", 1, "--eye-size", "160x90")
        with LiveSandbox(*flags, env=env) as sandbox:
            sandbox.frames(3)
            window = desktop.find_window()
            line = sandbox.wait_for(lambda line: "mouse" in line["duel"]["prompt"])
            sandbox.frames(3)
            top = desktop.picture(window)[14:34, 560:720]
            assert np.median(top) < 40 and top.max() > 200, "light letters on a dark plate"
            while line["duel"]["score"] < 3:
                line = sandbox.wait_for(lambda line: line["opponent"].get("line", "thrust") != "thrust")
                x, y, _ = side_of(line["opponent"]["line"])
                desktop.xdotool("mousemove", "--window", window, round(640 + 200 * x), round(360 - 200 * y))
                line = sandbox.wait_for(lambda line: "line" not in line["opponent"])


@needs_shared
@pytest.mark.parametrize("case", ["sweep", "spin"])
def test_blind_flailing_loses_on_hard(case):
    trace = read_trace(marionette("--no-render", "--scene", "duel", "--difficulty", "hard", "--seed", 1, "--take",
                                  SHARED / f"cases/duel-flailing/{case}.jsonl", "--trace", "-").stdout)
    assert (trace[-1]["duel"]["phase"], trace[-1]["duel"]["rounds"]) == ("lost", [0, 2])


@needs_shared
@pytest.mark.parametrize("clip", ["02_07", "02_08"])
def test_recorded_swordplay_has_outcomes_at_a_human_pace(clip):
    trace = read_trace(marionette("--no-render", "--take", SHARED / f"data/mocap/{clip}.bvh", *PRACTICE,
                                  "--trace", "-").stdout)
    clashes = [(line["t"], event) for line in trace for event in line["events"] if "by" in event]
    nearest = min(distance(line["duel"]["blade"][1], line["opponent"]["head"]) for line in trace)
    assert 1 <= len(clashes) <= 2 * trace[-1]["t"] or (not clashes and nearest > 0.8)
    assert np.diff([time for time, _ in clashes]).min(initial=1) > 0.1
    assert all(event["speed"] < 25 and 0 < event["position"][1] < 2.4 for _, event in clashes)
