"""Small robots for tests, and steering them by takes."""

import json

import numpy as np

from program import ROOT, SHARED, marionette
from sandbox import column, play

ARM7 = ROOT / "assets/robots/arm7.urdf"
ROBOTS = SHARED / "data/urdf/example-robot-data/robots"
UPRIGHT = [0, 0, 0, 1]
X, Y, Z = "1 0 0", "0 1 0", "0 0 1"


def joint(name, parent, xyz, axis=None, limits=(-2.5, 2.5), speed=2, kind="revolute", shape="", more=""):
    """A joint and its link, which is `NAME_link`. With no axis it is fixed."""
    limit = f'<axis xyz="{axis}"/><limit lower="{limits[0]}" upper="{limits[1]}" effort="1" velocity="{speed}"/>'
    return f"""<link name="{name}_link">{shape}</link><joint name="{name}" type="{kind if axis else "fixed"}">
      <parent link="{parent}_link"/><child link="{name}_link"/><origin xyz="{xyz}"/>
      {limit if axis else ""}{more}</joint>"""


def box(size, xyz):
    shape = f'<origin xyz="{xyz}"/><geometry><box size="{size}"/></geometry>'
    return f"<visual>{shape}</visual><collision>{shape}</collision>"


def write_robot(folder, *joints, base=""):
    (file := folder / "robot.urdf").write_text(
        f'<robot name="test"><link name="base_link">{base}</link>{"".join(joints)}</robot>')
    return file


FIVE_JOINTS = [joint("pan", "base", "0 0 0.08", Z), joint("lift", "pan", "0 0 0.06", Y),
               joint("elbow", "lift", "0 0 0.3", Y), joint("wrist", "elbow", "0.24 0 0", Y),
               joint("roll", "wrist", "0.06 0 0", X)]


def two_arms(parent, height):
    return [part for side, y in (("left", 0.18), ("right", -0.18)) for part in (
        joint(f"{side}_pitch", parent, f"0 {y} {height}", Y, (-3, 1)),
        joint(f"{side}_roll", f"{side}_pitch", "0 0 0", X, (-0.4, 2.8) if y > 0 else (-2.8, 0.4)),
        joint(f"{side}_yaw", f"{side}_roll", "0 0 -0.12", Z),
        joint(f"{side}_elbow", f"{side}_yaw", "0 0 -0.15", Y, (-2.4, 0.1)),
        joint(f"{side}_twist", f"{side}_elbow", "0 0 -0.2", Z),
        joint(f"{side}_palm", f"{side}_twist", "0 0 -0.06"))]


def matrix(quaternion):
    *axis, w = quaternion
    return np.array([v + 2 * np.cross(axis, np.cross(axis, v) + w * v) for v in np.eye(3)]).T


def frames(file, line):
    """Each joint's position and rotation in the robot's frame, by `pose`, for the values in a line of a trace."""
    settings = [f"--set={name}={','.join(map(repr, values))}" for name, values in line["values"].items()]
    result = marionette("pose", file, *settings)
    assert result.stderr == "", "no value is outside its limits"
    return {item["name"]: (np.array(item["position"]), matrix(item["orientation"]))
            for item in json.loads(result.stdout)["joints"]}


def tool_pose(file, name, line):
    """In the world."""
    position, rotation = frames(file, line)[name]
    base = line["robot"]["base"]
    turn = matrix(base["orientation"])
    return base["position"] + turn @ position, turn @ rotation


def first_line(folder, *flags):
    return play(folder, [{"t": 0}], *flags, quiet=False)[0]


def steer(folder, lines, *flags, target=0):
    """The right hand grabs a tool from 4 cm beside it; positions in `lines` are from there. A line is a time, the
    hand's keys, and perhaps the line's other keys."""
    hand = np.add(first_line(folder, *flags)["targets"][target]["position"], [0.04, 0, 0])
    take = [{"t": 0, "right": {"position": hand, "orientation": UPRIGHT, "squeeze": 1}}]
    for t, right, *others in lines:
        place = {"position": hand + right["position"]} if "position" in right else {}
        take.append({"t": t, "right": right | place, **dict(*others)})
    return play(folder, take, *flags, quiet=False)


def values(trace):
    """A row for each frame, and a column for each joint."""
    return np.array([[value[0] for value in line["values"].values()] for line in trace])


def speeds(trace):
    return np.diff(values(trace), axis=0) / np.diff(column(trace, "t"))[:, None]


def accelerations(trace):
    return np.diff(speeds(trace), axis=0) / np.diff(column(trace, "t"))[1:, None]


def after(trace, seconds):
    return [line for line in trace if line["t"] >= seconds - 1e-6]
