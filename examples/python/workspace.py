"""Plots where a robot can put its tool, and where it can also point it down.

python workspace.py panda.urdf panda_link8 workspace.png
"""

import sys

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

import marionette

file, tool, picture = sys.argv[1:]
arm = marionette.Chain(marionette.load(file), tool)

# Forward kinematics of random joint values shows how far to look.
q = np.random.default_rng(0).uniform(arm.lower.clip(-np.pi), arm.upper.clip(None, np.pi), (20_000, len(arm.joints)))
x, _, z = arm.forward(q)[:, :3, 3].T
x, z = np.meshgrid(np.linspace(x.min() - 0.1, x.max() + 0.1, 100), np.linspace(z.min() - 0.1, z.max() + 0.1, 90))

# Inverse kinematics on a grid in the plane y = 0.
poses = np.tile(np.diag([1.0, -1, -1, 1]), (*x.shape, 1, 1))
poses[..., 0, 3], poses[..., 2, 3] = x, z
anyhow = arm.solve(poses[..., :3, 3]).reached
down = arm.solve(poses).reached
print(f"{anyhow.sum()} of {x.size} places are reached, and {down.sum()} with the tool pointing down")

colours = ["white", "lightsteelblue", "darkorange"]
plt.pcolormesh(x, z, np.where(down, 2, anyhow), cmap=ListedColormap(colours), vmin=0, vmax=2)
plt.legend(handles=[Patch(color=colours[1], label="In reach"), Patch(color=colours[2], label="Pointing down too")],
           loc="upper left", bbox_to_anchor=(1, 1))
plt.gca().set(aspect="equal", xlabel="x (m)", ylabel="z (m)", title=f"The workspace of {tool}")
plt.savefig(picture, bbox_inches="tight")
