"""`marionette retarget`, recording the worn figure, and `--vmc`."""

import gzip
import socket
import struct
import subprocess
import sys
import threading

import numpy as np
import pytest
from pytest import approx

from model_files import positions
from people import BONES, at, walking_bvh
from program import SHARED, marionette, needs_shared
from sandbox import HELD_OUT, SIDES, distance, play, read_trace, write_take

REACHING = [{"t": t, "head": {"position": [0.2 * t, 1.6 - 0.1 * t, 0]},
             "left": {"position": [0.2 * t - 0.2, 1.1, -0.25], "orientation": HELD_OUT},
             "right": {"position": [0.2 * t + 0.25, 1.1 + 0.2 * t, -0.3], "orientation": HELD_OUT, "squeeze": t > 0}}
            for t in (0, 1, 2)]


def bone_lengths(places):
    return [distance(places[f"Left{top}"], places[f"Left{bottom}"]) for top, bottom in
            (("Shoulder", "Arm"), ("Arm", "ForeArm"), ("ForeArm", "Hand"), ("UpLeg", "Leg"), ("Leg", "Foot"))]


@pytest.mark.parametrize("extension", [".bvh", ".glb", ".gltf", ".marionette"])
def test_a_clip_on_its_own_skeleton_comes_back(tmp_path, extension):
    clip = walking_bvh(tmp_path)
    marionette("retarget", clip, clip, "-o", out := tmp_path / f"out{extension}")
    for seconds in (0, 0.7, 2):
        true, found = (positions(path, "--time", seconds) for path in (clip, out))
        for name, most_cm in (("LeftHand", 0.1), ("RightHand", 0.1), ("LeftFoot", 2), ("RightLeg", 3), ("Hips", 3)):
            assert distance(true[name], found[name]) < most_cm, name
        assert bone_lengths(found) == approx(bone_lengths(true), abs=1e-3)


def test_an_avatar_of_another_size_keeps_it_and_walks_in_proportion(tmp_path):
    child = walking_bvh(tmp_path, 0.75, "child.bvh")
    marionette("retarget", walking_bvh(tmp_path), child, "-o", "out.bvh")
    first, last = (positions("out.bvh", "--time", seconds) for seconds in (0, 2))
    assert bone_lengths(last) == approx([12, 21.75, 17.25, 30.75, 30.75], abs=1e-3)
    assert last["Hips"][2] - first["Hips"][2] == approx(0.75 * 180, abs=4)
    assert min(last["LeftToeBase"][1], last["RightToeBase"][1]) == approx(2, abs=3)


def test_a_takes_wrists_are_kept_by_a_skeleton_of_the_performers_size(tmp_path):
    marionette("retarget", write_take(tmp_path / "take.jsonl", REACHING), walking_bvh(tmp_path), "-o", "out.bvh")
    for line in read_trace(marionette("body", "take.jsonl").stdout):
        found = positions("out.bvh", "--time", line["t"])
        for side in SIDES:
            assert distance(found[f"{side.title()}Hand"] / 100, line[side]["wrist"]) < 0.001


@needs_shared
@pytest.mark.parametrize("name", ["02_07", "124_01", "13_29"])
def test_on_a_performers_own_skeleton_the_wrists_are_within_a_centimetre_of_the_takes(tmp_path, name):
    (tmp_path / "own.bvh").write_bytes(gzip.decompress((SHARED / f"data/bodies/check/{name}.bvh.gz").read_bytes()))
    subprocess.run([sys.executable, "-B", SHARED / "tools/score_whole_body.py", "--take", "take.jsonl", "own.bvh"],
                   check=True)
    marionette("retarget", "take.jsonl", "own.bvh", "--profile", "take.profile.json", "-o", "out.bvh")
    for line in read_trace(marionette("body", "take.jsonl", "--profile", "take.profile.json").stdout)[::37]:
        found = positions("out.bvh", "--time", line["t"])
        assert distance(found["RightHand"] * 0.0254 / 0.45, line["right"]["wrist"]) < 0.01


@pytest.mark.parametrize("arguments, status, message", [
    ("walk.bvh walk.bvh -o out.obj", 2, "cannot hold a clip"), ("take.jsonl walk.bvh -o walk.bvh", 2, "overwritten"),
    ("take.jsonl tube.skel -o out.glb", 1, "tube.skel: this is no humanoid"),
    ("tube.skel walk.bvh -o out.glb", 1, "tube.skel"), ("none.jsonl walk.bvh -o out.glb", 1, "none.jsonl"),
    ("day.jsonl walk.bvh -o out.glb", 1, "limit")])
def test_what_cannot_be_retargeted_is_refused_by_name(tmp_path, arguments, status, message):
    walking_bvh(tmp_path)
    write_take(tmp_path / "take.jsonl", REACHING)
    write_take(tmp_path / "day.jsonl", [{"t": 86_400}])
    (tmp_path / "tube.skel").write_text("balljoint base { balljoint top { offset 0 1 0 } }")
    assert message in marionette("retarget", *arguments.split(), status=status).stderr
    assert not list(tmp_path.glob("out*"))


def recording(start, stop=None):
    commands = [{"t": t, "desk": [{"command": "record_motion", "value": on}]}
                for t, on in ((start, True), (stop, False)) if t is not None]
    return sorted(REACHING + commands, key=lambda line: line["t"])


def test_record_writes_the_mannequins_motion_and_never_over_an_older_one(tmp_path):
    (tmp_path / "motion.glb").write_text("older")
    trace = play(tmp_path, recording(0.5, 1.5), quiet=False)
    for seconds in (0, 1):
        found, seen = positions("motion-2.glb", "--time", seconds), trace[round(90 * (0.5 + seconds))]["body"]
        # Its palm is on the grip, so its wrist is off by as much as its hand is smaller than the user's.
        for name, most in (("rightHand", 0.01), ("head", 0.04), ("leftFoot", 0.15)):
            assert distance(found[name], at(seen, name)) < most, name
    assert (tmp_path / "motion.glb").read_text() == "older" and "skinned" in marionette("info", "motion-2.glb").stdout


def test_a_run_that_ends_while_recording_saves_the_avatars_motion(tmp_path):
    trace = play(tmp_path, recording(0), "--avatar", walking_bvh(tmp_path), quiet=False)
    found = positions("motion.glb", "--time", 2)
    assert distance(found["RightHand"] / 100, trace[-1]["right"]["wrist"]) < 0.05


def osc_messages(packet):
    """By the OSC 1.0 specification: each message's address and arguments, out of any bundles."""
    def text(start):
        end = packet.index(b"\0", start)
        return packet[start:end].decode(), end // 4 * 4 + 4

    if packet.startswith(b"#bundle\0"):
        place = 16
        while place < len(packet):
            size, = struct.unpack_from(">i", packet, place)
            yield from osc_messages(packet[place + 4:place + 4 + size])
            place += 4 + size
        return
    address, place = text(0)
    tags, place = text(place)
    values = []
    for tag in tags[1:]:
        value, place = text(place) if tag == "s" else (struct.unpack_from(">" + tag, packet, place)[0], place + 4)
        values.append(value)
    yield address, values


def streamed(folder, *flags):
    """The trace, and the messages of each frame that arrived."""
    packets = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as receiver:
        receiver.bind(("127.0.0.1", 0))
        listener = threading.Thread(target=lambda: packets.extend(iter(lambda: receiver.recv(65536), b"end")))
        listener.start()
        try:
            trace = play(folder, REACHING, "--vmc", f"127.0.0.1:{receiver.getsockname()[1]}", *flags)
        finally:
            while listener.is_alive():
                receiver.sendto(b"end", receiver.getsockname())
                listener.join(0.1)
    return trace, [list(osc_messages(packet)) for packet in packets]


def matrix_of(x, y, z, *turn):
    axis, w = np.array(turn[:3]), turn[3]
    columns = [each + 2 * np.cross(axis, np.cross(axis, each) + w * each) for each in np.eye(3)]
    return np.block([[np.transpose(columns), np.array([[x], [y], [z]])], [np.array([[0, 0, 0, 1]])]])


def rebuilt(messages):
    """Each bone's frame in Unity's world."""
    local = {values[0]: matrix_of(*values[1:]) for address, values in messages if address.endswith("/Pos")}
    world = {"root": local["root"]}
    for chain in ["root Hips Spine Chest UpperChest Neck Head", *(
            text.replace("*", side) for side in ("Left", "Right") for text in (
                "UpperChest *Shoulder *UpperArm *LowerArm *Hand *MiddleProximal *MiddleIntermediate *MiddleDistal",
                "Hips *UpperLeg *LowerLeg *Foot *Toes"))]:
        for parent, child in zip(chain.split(), chain.split()[1:]):
            world[child] = world[parent] @ local[child]
    return world


def test_a_second_osc_reader_rebuilds_the_streamed_pose(tmp_path):
    trace, (greeting, *frames) = streamed(tmp_path)
    assert greeting == [("/VMC/Ext/OK", [0])] and len(frames) > 10  # UDP may drop some, as a take is not paced.
    flip = np.diag([1, 1, -1, 1])
    for messages in frames:
        assert ("/VMC/Ext/OK", [1]) in messages
        seen, world = trace[round(90 * dict(messages)["/VMC/Ext/T"][0])], rebuilt(messages)
        for name in BONES:
            expected = matrix_of(*seen["body"][name]["position"], *seen["body"][name]["orientation"])
            assert flip @ world[name[0].upper() + name[1:]] @ flip == approx(expected, abs=1e-4)
        # A fist's fingers curl toward the palm, which is down in a T-pose.
        tip = np.linalg.solve(world["RightHand"], world["RightMiddleDistal"])[:3, 3]
        assert tip[1] < 0 and (tip[0] < 0.1) == (seen["t"] >= 1)


def test_an_avatar_that_is_worn_is_what_is_streamed(tmp_path):
    trace, (_, *frames) = streamed(tmp_path, "--avatar", walking_bvh(tmp_path))
    seen, world = trace[round(90 * dict(frames[-1])["/VMC/Ext/T"][0])], rebuilt(frames[-1])
    for bone, joint in (("UpperArm", "shoulder"), ("LowerArm", "elbow"), ("Hand", "wrist")):
        assert world["Left" + bone][:3, 3] * [1, 1, -1] == approx(seen["left"][joint], abs=1e-4)


@pytest.mark.parametrize("text", ["localhost", "39539", ":39539", "localhost:0", "localhost:70000", "localhost:9x"])
def test_a_destination_needs_a_host_and_a_port(text):
    assert "is not HOST:PORT" in marionette("--vmc", text, status=2).stderr


def test_a_recording_that_starts_low_has_the_pose_that_was_worn(tmp_path):
    heads = ((0, 1.6, 0, 0), (0.5, 1.6, 0, 0), (2.5, 0.8, 0.35, 0), (4, 0.8, 0.35, 1), (4.5, 0.8, 0.35, 1))
    trace = play(tmp_path, [{"t": t, "head": {"position": [0, y, z]},
                             "desk": [{"command": "record_motion", "value": bool(on)}]} for t, y, z, on in heads],
                 quiet=False)
    found = positions("motion.glb", "--time", 0.4)
    for name in ("hips", "leftLowerLeg", "rightFoot"):
        assert distance(found[name], at(trace[-1]["body"], name)) < 0.06, name


def test_a_controller_that_leaps_does_not_move_the_feet(tmp_path):
    def take(leap):
        return [{"t": i / 90, "head": {"position": [0, 1.6, -0.01 * i]},
                 "right": {"position": [0.2 + leap * (i == 150), 1.1, -0.3 - 0.01 * i]}} for i in range(160)]
    for name, leap in (("calm", 0), ("leaps", 0.5)):
        marionette("retarget", write_take(tmp_path / "take.jsonl", take(leap)), walking_bvh(tmp_path), "-o",
                   f"{name}.bvh")
    calm, leaps = (positions(f"{name}.bvh", "--time", 151 / 90) for name in ("calm", "leaps"))
    assert max(distance(calm[name], leaps[name]) for name in ("LeftFoot", "RightFoot")) < 2


@needs_shared
@pytest.mark.parametrize("clip", ["Idle", "Jump_Idle", "Sit_Chair_Idle", "Lie_Idle"])
def test_a_game_rig_with_tall_feet_and_control_bones_keeps_its_height_above_the_floor(clip):
    knight = SHARED / "data/gltf/knight.glb"
    marionette("retarget", knight, knight, "--clip", clip, "-o", "out.glb")
    true, found = positions(knight, "--clip", clip, "--time", 0.3), positions("out.glb", "--time", 0.3)
    assert distance(true["head"], found["head"]) < 0.02 and distance(true["toes.l"], found["toes.l"]) < 0.05
