"""Takes that fence. A take cannot react, so each is written an exchange at a time, from the trace so far."""

import math

import numpy as np

from sandbox import HEAD, play

CUTS = ("high", "high_left", "left", "low_left", "low", "low_right", "right", "high_right")
EYES = np.array(HEAD["position"], dtype=float)


def grip_for(hand, blade, edge):
    """A grip at `hand` from the eyes, with its blade and an edge along those directions."""
    z = -np.array(blade) / np.linalg.norm(blade)
    x = np.cross(edge, z) / np.linalg.norm(np.cross(edge, z))
    m = np.array([x, np.cross(z, x), z]).T
    # The rotation's quaternion is the principal eigenvector of this matrix, whatever its angle.
    spin = np.array([m[2, 1] - m[1, 2], m[0, 2] - m[2, 0], m[1, 0] - m[0, 1]])
    k = np.block([[m + m.T - np.trace(m) * np.eye(3), spin[:, None]], [spin, np.trace(m)]])
    return {"position": EYES + hand, "orientation": np.linalg.eigh(k)[1][:, -1]}


READY = grip_for([0.2, -0.45, -0.4], [0, 1, -0.4], [0, 0, 1])


def side_of(line):
    angle = CUTS.index(line) * math.pi / 4
    return np.array([-math.sin(angle), math.cos(angle), 0])


def guard(line, out=0.0):
    """A blade across that cut, `out` further toward it."""
    side = side_of(line)
    across = np.cross(side, [0, 0, 1])
    across *= 1 if across[1] - 0.1 * across[0] > 0 else -1
    middle = np.array([0, -0.26, -0.42]) + (0.2 + 0.26 * abs(side[1]) ** 3 + out) * side
    return grip_for(middle - 0.3 * across, across, [0, 0, 1])


def riposte(start, side=1):
    """A level cut with the edge, from the right or the left."""
    def pose(left):
        def turned(angle):
            return np.array([side * math.sin(angle), 0, -math.cos(angle)])
        return grip_for([0.05, -0.3, -0.12] + 0.5 * turned(0.6 * left), turned(left), side * turned(left + math.pi / 2))
    return [{"t": start + 0.3 + step / 60, "right": pose(1.5 - 2 * (step / 18) ** 2)} for step in range(19)]


def fence(folder, *flags, exchanges, parries=lambda exchange: True, head=HEAD):
    """The lines of a take that answers that many attacks, or until the bout is over. It sweeps thrusts aside."""
    lines = [{"version": 2, "rate": 60}, {"t": 0, "head": head, "right": READY, "left": {"position": [-0.3, 0.9, 0]}}]
    for exchange in range(exchanges):
        now = lines[-1]["t"]
        trace = [line for line in play(folder, [*lines, {"t": now + 12}], "--scene", "duel", *flags) if line["t"] > now]
        attack = next((b for a, b in zip(trace, trace[1:]) if b["opponent"]["act"] == "cut" != a["opponent"]["act"]
                       and "line" in b["opponent"]), None)
        if attack is None:
            break
        line, begins = attack["opponent"]["line"], attack["t"]
        lines.append({"t": max(begins - 0.5, now + 0.01), "right": lines[-1]["right"]})
        ready = max(begins - 0.15, now + 0.2)
        if line == "thrust":
            lines += [{"t": ready, "right": guard("right")}, {"t": ready + 0.3, "right": guard("left")}]
        else:
            lines += [{"t": time, "right": guard(line, -0.1)} for time in (ready, max(begins + 0.13, ready + 0.01))]
            lines.append({"t": lines[-1]["t"] + 0.17, "right": guard(line, 0.3 if parries(exchange) else -0.1)})
        now = lines[-1]["t"]
        if play(folder, [*lines, {"t": now + 0.1}], "--scene", "duel", *flags)[-1]["opponent"]["act"] == "open":
            lines += riposte(now, -1 if "left" in line else 1)
            lines.append({"t": lines[-1]["t"] + 0.5, "right": READY})
        else:
            lines.append({"t": now + 0.1, "right": lines[-1]["right"]})
    return lines
