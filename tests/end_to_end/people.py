"""A person of the default proportions, the trackers that they wear, and a clip of one who walks."""

import numpy as np

from sandbox import HEAD, SIDES, distance

LIMBS = (("Shoulder", "UpperArm", "LowerArm", "Hand"), ("UpperLeg", "LowerLeg", "Foot", "Toes"))
BONES = ["hips", "spine", "chest", "upperChest", "neck", "head",
         *(side + part for limb in LIMBS for side in SIDES for part in limb)]

T_POSE = {"head": HEAD, **{side: {"position": [sign * 0.81, 1.355, 0.09],
                                  "orientation": [0, 0, sign * 0.7071068, 0.7071068]}
                           for side, sign in zip(SIDES, (-1, 1))}}
PARTS = {"waist": [0, 0.883, 0.09], "left_foot": [-0.09, 0.063, 0.09], "right_foot": [0.09, 0.063, 0.09]}
MOUNTS = {"waist": {"position": [0, 0.07, -0.11], "orientation": [0.5, 0.5, -0.5, 0.5]},
          "left_foot": {"position": [0, 0.03, -0.08], "orientation": [0, 0.6, 0, 0.8]},
          "right_foot": {"position": [0, 0.03, -0.08], "orientation": [0.8, 0, 0.6, 0]}}


def strapped(parts, roles):
    """The trackers on parts that are at these places, with no turn."""
    return {role: {**MOUNTS[role], "position": np.add(parts[role], MOUNTS[role]["position"])} for role in roles}


def at(joints, name):
    return np.array(joints[name]["position"])


def gaps(joints, others):
    return distance([at(joints, name) for name in BONES], [at(others, name) for name in BONES])


def walking_bvh(folder, size=1.0, name="walk.bvh"):
    """Two seconds at 30 Hz, in centimetres, along +Z from x = 50."""
    order = []

    def chain(joints, end=None, inside=""):
        (joint, offset), *rest = joints
        order.append(joint)
        below = chain(rest, end, inside) if rest else inside() if inside else f"End Site {{ OFFSET {scaled(end)} }}\n"
        return f"JOINT {joint} {{ OFFSET {scaled(offset)} CHANNELS 3 Zrotation Yrotation Xrotation\n{below}}}\n"

    def scaled(offset):
        return " ".join(str(size * number) for number in offset)

    def above_chest():
        arms = [chain([(f"{side}Shoulder", (2 * x, 16, 0)), (f"{side}Arm", (16 * x, 0, 0)),
                       (f"{side}ForeArm", (29 * x, 0, 0)), (f"{side}Hand", (23 * x, 0, 0))], (10 * x, 0, 0))
                for side, x in (("Left", 1), ("Right", -1))]
        return "".join(arms) + chain([("Neck", (0, 21, 0)), ("Head", (0, 8, 0))], (0, 18, 0))

    tree = "".join(chain([(f"{side}UpLeg", (9 * x, -4, 0)), (f"{side}Leg", (0, -41, 0)), (f"{side}Foot", (0, -41, 0)),
                          (f"{side}ToeBase", (0, -4, 12))], (0, 0, 5)) for side, x in (("Left", 1), ("Right", -1)))
    tree += chain([("Spine", (0, 10, 0)), ("Spine1", (0, 20, 0))], inside=above_chest)
    rows = []
    for t in np.arange(61) / 30:
        turns = {}
        for side, x in (("Left", 1), ("Right", -1)):
            swing = x * np.sin(5 * t)
            turns |= {f"{side}UpLeg": (0, 0, -8 - 20 * swing), f"{side}Leg": (0, 0, 25 + 15 * x * np.cos(5 * t)),
                      f"{side}Foot": (0, 0, -10), f"{side}Arm": (-70 * x, 20 * np.sin(5 * t), 0),
                      f"{side}ForeArm": (0, -40 * x, 0)}
        rows.append([50, 91 * size, 90 * size * t, 0, 0, 0,
                     *(a for joint in order for a in turns.get(joint, (0,) * 3))])
    (folder / name).write_text(
        "HIERARCHY\nROOT Hips { OFFSET 0 0 0 CHANNELS 6 Xposition Yposition Zposition Zrotation Yrotation Xrotation\n"
        f"{tree}}}\nMOTION\nFrames: {len(rows)}\nFrame Time: {1 / 30}\n"
        + "".join(" ".join(map(str, row)) + "\n" for row in rows))
    return folder / name
