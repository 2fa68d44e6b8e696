"""Motion capture as the sandbox's input."""

import numpy as np
import pytest

from program import SHARED, marionette, needs_shared
from sandbox import SIDES, column, distance, read_trace

NAMINGS = {
    "Mixamo, cm": (["mixamorig:Head", "mixamorig:{Side}Arm", "mixamorig:{Side}ForeArm", "mixamorig:{Side}Hand"], 100),
    "Poser, inches": (["head", "{s}Shldr", "{s}ForeArm", "{s}Hand"], 1 / 0.0254),
    "Blender, metres": (["head", "upper_arm.{S}", "forearm.{S}", "hand.{S}"], 1),
    "Biovision, mm": (["Head", "{Side}Shoulder", "{Side}Elbow", "{Side}Wrist"], 1000),
    "Unreal, cm": (["head", "upperarm_{s}", "lowerarm_{s}", "hand_{s}"], 100),
    "Kinect, metres": (["Head", "Shoulder{Side}", "Elbow{Side}", "Wrist{Side}"], 1),
    "Biped, inches": (["Bip01 Head", "Bip01 {S} UpperArm", "Bip01 {S} Forearm", "Bip01 {S} Hand"], 1 / 0.0254),
}


def person(names, per_metre):
    """Faces +Z with arms out. After a T-pose frame, it stands with both forearms pointing forward, palms down."""
    def joint(name, offset, inside=""):
        place = " ".join(str(metres * per_metre) for metres in offset)
        return f"JOINT {name}\n{{\nOFFSET {place}\nCHANNELS 1 Yrotation\n{inside}}}\n"

    def arm(side, sign):
        upper, fore, hand = (name.format(Side=side.title(), s=side[0], S=side[0].upper()) for name in names[1:])
        return joint(upper, [0.2 * sign, 0.4, 0], joint(fore, [0.3 * sign, 0, 0], joint(hand, [0.25 * sign, 0, 0])))
    body = joint(names[0], [0, 0.55, 0]) + arm("left", 1) + arm("right", -1) + joint("Foot", [0, -0.98, 0])
    return (f"HIERARCHY\nROOT Hips\n{{\nOFFSET 0 0 0\nCHANNELS 1 Xposition\n{body}}}\nMOTION\nFrames: 4\n"
            f"Frame Time: 0.1\n{'0 ' * 9}\n" + f"{3 * per_metre} 0 0 -90 0 0 90 0 0\n" * 3)


def play_clip(path):
    return read_trace(marionette("--no-render", "--take", path, "--trace", "-").stdout)


@pytest.mark.parametrize("naming", NAMINGS)
def test_a_clip_becomes_a_head_and_two_grips_whatever_its_names_and_units(tmp_path, naming):
    clip = tmp_path / "clip.BVH"
    clip.write_text(person(*NAMINGS[naming]))
    trace = play_clip(clip)
    assert trace[-1]["t"] == pytest.approx(0.2)
    first = trace[0]
    # The head looks 10 degrees down, and the eyes are 9 cm up and 9 cm forward of its joint along its own axes.
    up, forward = 0.09 * (np.cos(np.radians(10)) + np.array([-1, 1]) * np.sin(np.radians(10)))
    assert distance(first["head"]["position"], [0, 1.55 + up, 0]) < 1e-5
    for side, sign in zip(SIDES, (-1, 1)):
        performer = first["performer"][side]
        assert distance(performer["elbow"], [0.5 * sign, 1.4, forward]) < 1e-5
        assert distance(first[side]["grip"]["position"], [0.5 * sign, 1.4 - 0.03, forward - 0.25 - 0.08]) < 1e-5
        assert performer["errors"][1] == pytest.approx(distance(performer["elbow"], first[side]["elbow"]))

    take = tmp_path / "take.jsonl"
    marionette("convert", clip, take)
    assert distance(column(play_clip(take), "left", "elbow"), column(trace, "left", "elbow")).max() < 1e-6


def test_a_clip_of_no_person_is_refused_with_the_names_to_use(tmp_path):
    clip = tmp_path / "clip.bvh"
    clip.write_text(person(["Head", "{Side}Wing", "{Side}Fold", "{Side}Tip"], 1))
    assert f"{clip}: a take needs a person" in marionette("--no-render", "--take", clip, status=1).stderr


@needs_shared
@pytest.mark.parametrize("name", ["mocap/02_05", "mocap/07_01", "bvh/brekel_kinect", "bvh/daz_13_32",
                                  "bvh/meredith_walk", "bvh/walk-cycle"])
def test_real_clips_stand_on_the_floor_and_the_solved_arms_stay_near_them(name):
    trace = play_clip(SHARED / "data" / f"{name}.bvh")
    assert 1.2 < np.median(column(trace, "head", "position")[:, 1]) < 1.9
    for side in SIDES:
        _, elbow, wrist = column(trace, "performer", side, "errors").mean(axis=0)
        assert elbow < 0.35 and wrist < 0.04
