"""The seven-joint arm: its meshes, in millimetres, and its URDF file.

The shoulder, elbow and wrist are one design at three sizes: a drum in two halves, each on a neck of its own link.
"""
import math
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from .loft import Ring, along_y, circles, loft, merged
from .mesh import Mesh, floats, numbers

SHRINK = 0.82  # From each drum to the next.
NECK, TUBE = 135, 52  # The length of a neck, and the radius at its end.
BASE, UPPER_ARM, FOREARM = 105, 340, 300
SLEEVE = 100  # As modelled; it is stretched to fit.
PALM, TOOL, STROKE = 58, 104, 30
COLOURS = {"shell": "0.93 0.93 0.92", "dark": "0.2 0.21 0.24", "accent": "0.13 0.52 0.95", "steel": "0.66 0.68 0.72"}


def housing() -> Mesh:
    drum = along_y(loft(circles((61, 2), (62, 64), (60, 73), (54, 78), (48, 79))))
    neck = loft([Ring(0, 58, 31, 36, 2.6), Ring(42, 55, 33, 35, 2.5), Ring(70, 53, 38, 28, 2.3),
                 Ring(94, 52, 46, 13, 2.1), Ring(114, TUBE, 51, 3), Ring(NECK - 3, TUBE, TUBE)])
    return merged(drum, neck)


def meshes() -> dict[str, Mesh]:
    narrow = TUBE * SHRINK
    palm = [Ring(2, 35, 35), Ring(12, 35, 36), Ring(28, 27, 45, 0, 3), Ring(50, 24, 48, 0, 4),
            Ring(PALM, 20, 45, 0, 4), Ring(PALM, 20, 45, 0, 4), Ring(PALM, 0, 0)]
    finger = [Ring(0, 13, 8, 9, 5), Ring(14, 13, 8, 9, 5), Ring(32, 10, 5, 5, 5), Ring(53, 9, 3.5, 3.5, 5),
              Ring(57, 6, 2, 2, 4), Ring(57, 0, 0)]
    return {
        "foot": loft(circles((88, 0), (88, 10), (88, 10), (84, 14), (84, 14), (70, 14))),
        "base": loft(circles((76, 14), (71, 34), (59, 62), (53, 84), (TUBE, BASE - 3))),
        "housing": housing(),
        "hub": along_y(loft(circles((0, -2), (61, -2), (61, -2), (61, 2), (61, 2), (0, 2)))),
        "halo": along_y(loft(circles((49, 78), (44, 82)))),
        "cap": along_y(loft(circles((44, 82), (38, 85), (0, 87)))),
        "collar": loft(circles((TUBE, -3), (TUBE, 3))),
        "sleeve": loft(circles((TUBE, 0), (narrow + 6.5, 0.35 * SLEEVE), (narrow + 1.5, 0.75 * SLEEVE),
                               (narrow, SLEEVE))),
        "palm": loft(palm),
        "finger": loft(finger, 12),
    }


def metres(*millimetres: float) -> str:
    return numbers(floats(millimetres) / 1000, 6)


def add_visual(link: Element, mesh: str, colour: str, z: float = 0, size: float = 1, stretch: float | None = None,
               rpy: str = "0 0 0") -> None:
    visual = SubElement(link, "visual")
    SubElement(visual, "origin", xyz=metres(0, 0, z), rpy=rpy)
    SubElement(SubElement(visual, "geometry"), "mesh", filename=f"arm7/{mesh}.obj",
               scale=numbers(floats([size, size, stretch or size]), 6))
    SubElement(visual, "material", name=colour)


def add_half_drum(link: Element, z: float, size: float, rpy: str = "0 0 0") -> None:
    for mesh, colour in (("housing", "shell"), ("halo", "accent"), ("cap", "dark")):
        add_visual(link, mesh, colour, z, size, rpy=rpy)


def add_joint(robot: Element, name: str, kind: str, parent: str, child: str, z: float, axis: str = "",
              limits: tuple[float, float] | None = None) -> Element:
    """Adds the child link too, and returns it."""
    joint = SubElement(robot, "joint", name=name, type=kind)
    SubElement(joint, "parent", link=parent)
    SubElement(joint, "child", link=child)
    SubElement(joint, "origin", xyz=metres(0, 0, z))
    if limits:
        effort, velocity = ("60", "2") if kind == "revolute" else ("40", "0.1")
        SubElement(joint, "axis", xyz=axis)
        SubElement(joint, "limit", lower=str(limits[0]), upper=str(limits[1]), effort=effort, velocity=velocity)
    return SubElement(robot, "link", name=child)


def add_gripper(robot: Element, z: float, size: float) -> None:
    hand = add_joint(robot, "joint7", "revolute", "link6", "hand", z, "0 0 1", (-3.05, 3.05))
    add_visual(hand, "collar", "accent", size=size)
    add_visual(hand, "palm", "dark")
    for side, axis, rpy in (("left", "0 1 0", "0 0 0"), ("right", "0 -1 0", f"0 0 {math.pi}")):
        finger = add_joint(robot, f"{side}_finger_joint", "prismatic", "hand", f"{side}_finger", PALM, axis,
                           (0, STROKE / 1000))
        add_visual(finger, "finger", "steel", rpy=rpy)
    SubElement(robot.findall("joint")[-1], "mimic", joint="left_finger_joint")
    add_joint(robot, "tool_joint", "fixed", "hand", "tool", TOOL)


def urdf_text() -> str:
    robot = Element("robot", name="arm7")
    for name, rgb in COLOURS.items():
        SubElement(SubElement(robot, "material", name=name), "color", rgba=f"{rgb} 1")
    link = SubElement(robot, "link", name="base")
    add_visual(link, "foot", "dark")
    add_visual(link, "base", "shell")
    roll_at, size = float(BASE), 1.0
    for roll, bend_limits, bone in ((1, (-2.09, 2.09), UPPER_ARM), (3, (-0.2, 2.4), FOREARM), (5, (-2.09, 2.09), 0)):
        link = add_joint(robot, f"joint{roll}", "revolute", link.attrib["name"], f"link{roll}", roll_at, "0 0 1",
                         (-2.96, 2.96))
        add_visual(link, "collar", "dark", size=size)
        add_half_drum(link, NECK * size, size, f"{math.pi} 0 0")
        link = add_joint(robot, f"joint{roll + 1}", "revolute", f"link{roll}", f"link{roll + 1}", NECK * size,
                         "0 1 0", bend_limits)
        add_visual(link, "hub", "dark", size=size)
        add_half_drum(link, 0, size)
        if bone:
            roll_at = bone - NECK * size * SHRINK
            start, end = (NECK - 3) * size, roll_at - 3 * size * SHRINK
            add_visual(link, "sleeve", "shell", start, size, (end - start) / SLEEVE)
            size *= SHRINK
    add_gripper(robot, NECK * size, size)
    indent(robot)
    return tostring(robot, encoding="unicode") + "\n"
