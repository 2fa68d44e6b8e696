"""Inverse kinematics, a body from VR tracking, retargeting, robot control and skinning, on NumPy arrays.

A pose is a 4×4 matrix with its translation in the last column. Angles are in radians, and times in seconds. Bad input
raises ValueError, with the cause.
"""

from ._native import (BODY_JOINTS, Answer, Avatar, Body, Chain, Controller, Mesh, Model, Profile, Take, __version__,
                      bind, load, load_take)
from ._records import Frame, Joint

__all__ = ["BODY_JOINTS", "Answer", "Avatar", "Body", "Chain", "Controller", "Frame", "Joint", "Mesh", "Model",
           "Profile", "Take", "__version__", "bind", "load", "load_take"]
