"""Made-up motion, for what people do in VR and the clips hardly show.

They stand on the spot and play, duck, sit, kneel and lie down. A scripted head also glides, with no rise and fall to
tell its steps by; there the feet slide along, and ik/body/footwork.cpp makes the steps.
"""

import math

import torch
from torch import Tensor

from .chance import eased, happens, one_of, uniform, wander
from .geometry import (FLIP, FOOT_SLOPE, SHOULDER_DROP, TOE_HEIGHT, X, Y, Z, apply, cross, elbow_from_shoulder, length,
                       turn, unit)
from .motion import FRAME_RATE, Motion, Part, planted_feet

EYE_HEIGHT = 1.6
FOOT = 0.13
ANKLE_HEIGHT = TOE_HEIGHT + FOOT * math.sin(FOOT_SLOPE)
SIDES = torch.stack([FLIP, FLIP.abs()])

# What may follow each posture.
NEXT = {"stand": ["crouch", "lean_in_chair", "half_kneel", "squat"], "crouch": ["stand"],
        "squat": ["stand", "floor", "floor"], "lean_in_chair": ["chair", "chair", "chair", "stand"],
        "chair": ["chair", "lean_in_chair"], "half_kneel": ["kneel", "kneel", "stand"],
        "kneel": ["heels", "all_fours", "half_kneel"], "heels": ["kneel", "heels"], "all_fours": ["prone", "heels"],
        "prone": ["all_fours", "prone"], "floor": ["recline", "recline", "floor", "squat"],
        "recline": ["supine", "supine", "floor"], "supine": ["side", "supine", "recline"], "side": ["supine"]}
# A script takes a head straight from one place to another, with none of the postures on the way.
SHORTCUTS = {"stand": ["supine", "supine", "supine", "prone", "prone", "floor", "kneel", "side"]} | {
    name: ["stand"] for name in ("supine", "prone", "floor", "kneel", "side")}
PASSING = {"crouch", "squat", "lean_in_chair", "half_kneel", "recline"}


def posture(name: str) -> Tensor:
    """The hips' height and how far back they are; the forward pitch of the pelvis, the chest and the head, and the
    roll of a lying body, in degrees; then for each ankle its height, how far back it is, and its foot's pitch."""
    flat = [ANKLE_HEIGHT, 0.03, 0]
    behind = [0.12, 0.45, 75]
    ahead = one_of([[0.07, -0.44, -55], [ANKLE_HEIGHT, uniform(-0.25, -0.05), 0]])
    drop = uniform(0.08, 0.5)
    lean = drop * uniform(30, 130)
    rows: dict[str, list[float]] = {
        "stand": [uniform(0.85, 0.89), 0, 0, uniform(-2, 6), 5, 0, *flat, *flat],
        "crouch": [0.88 - drop, 0.45 * drop, 0.6 * lean, lean, uniform(0, 30), 0, *flat, *flat],
        "squat": [uniform(0.28, 0.4), 0.2, 10, uniform(30, 50), uniform(5, 35), 0, *flat, *flat],
        "lean_in_chair": [0.54, uniform(0.3, 0.4), 10, uniform(25, 45), 20, 0, *flat, *flat],
        "chair": [uniform(0.47, 0.6), uniform(0.36, 0.46), -15, uniform(-12, 15), 5, 0, *flat, *flat],
        "half_kneel": [0.46, 0.05, 0, uniform(5, 25), 15, 0, ANKLE_HEIGHT, -0.3, 0, *behind],
        "kneel": [0.455, 0.04, 0, uniform(-3, 8), 5, 0, *behind, *behind],
        "heels": [0.27, 0.36, -5, uniform(0, 15), 10, 0, *behind, *behind],
        "all_fours": [0.455, 0.06, 75, 82, uniform(35, 85), 0, *behind, *behind],
        "prone": [0.12, -0.2, 90, uniform(65, 88), uniform(10, 90), 0, 0.12, 0.6, 85, 0.12, 0.6, 85],
        "floor": [0.11, 0.36, -25, uniform(-10, 20), 5, 0, *ahead, *ahead],
        "recline": [0.11, 0.36, -60, uniform(-55, -30), uniform(-30, 10), 0, *ahead, *ahead],
        "supine": [0.11, 0.36, -90, uniform(-90, -82), uniform(-100, -60), 0, *ahead, *ahead],
        "side": [0.16, 0.36, -90, -88, -85, one_of([-85, 85]), 0.18, -0.36, -50, 0.18, -0.36, -50]}
    return torch.tensor(rows[name])


def route(kind: str, seconds: float) -> Tensor:
    """A posture for each frame."""
    following = {"play": {"stand": ["stand", "crouch"], "crouch": ["stand"]}, "glide": {"stand": ["stand"]},
                 "seated": {"chair": ["chair", "chair", "lean_in_chair"], "lean_in_chair": ["chair"]},
                 "scripted": SHORTCUTS}.get(kind, NEXT)
    names = [one_of([name for name in following if name not in PASSING]) if happens(0.5) else next(iter(following))]
    holds: list[float] = []
    moves: list[float] = []
    while sum(holds) + sum(moves) < seconds:
        holds.append(uniform(0, 1) ** 3 * (3 if "crouch" in names[-1] else 1) if names[-1] in PASSING
                     else uniform(1, 7))
        moves.append(uniform(*{"play": (0.4, 1.2), "scripted": (1, 3.5)}.get(kind, (0.7, 1.6))))
        names.append(one_of(following[names[-1]]))
    track = eased(torch.stack([posture(name) for name in names]), holds, moves)[:round(seconds * FRAME_RATE)]
    if kind == "scripted":  # It may bend its knees well before it tips over.
        tipped = (track[:, 2:3].abs() / 90).clamp(max=1)
        track[:, 2:5] *= tipped ** uniform(0, 1.5)
    return track


def playing_hands(frames: int) -> Part:
    """In the chest's frame: at rest, held out, swung about or flailed."""
    middle = one_of([[0.22, -0.52, -0.05], [0.2, -0.3, -0.28], [0.2, -0.15, -0.3]])
    swing = one_of([0.0, 0.02, 0.08, 0.16, 0.22])
    pace = uniform(0.15, 0.6) if swing > 0.2 else uniform(0.25, 1.5)
    wrists = (torch.tensor(middle) + 0.05 * torch.randn(2, 3) + swing * wander(frames, 6, pace).view(-1, 2, 3)) * SIDES
    raised = (middle[1] + 0.52) * uniform(2, 6) * X
    return Part(wrists, turn(raised + 0.2 * torch.randn(2, 3) + 4 * swing * wander(frames, 6, pace).view(-1, 2, 3)))


def dancing(frames: int) -> Tensor:
    """To a beat, as in a rhythm game: five channels of sway, and last a dip of the knees from 0 to 1."""
    beat = math.tau * uniform(0.4, 2.2) * (1 + 0.1 * wander(frames, 1, 2)).cumsum(0) / FRAME_RATE
    sway = torch.sin(beat * one_of([0.25, 0.5, 0.5]) + math.tau * torch.rand(5)) * 2 * torch.rand(5)
    sway[:, 4] = -sway[:, 0] * uniform(0, 1.2)  # The chest leans the way that the hips go.
    return torch.cat([sway, 0.5 + 0.5 * torch.sin(beat)], -1) * (0.8 + 0.4 * wander(frames, 1, 3)).clamp(0, 1.2)


def glided(motion: Motion) -> Motion:
    count = len(motion) // FRAME_RATE + 2
    sometimes = torch.rand(count, 3) < torch.tensor([0.25, 0.8, 0.3])
    keys = sometimes * (torch.randn(count, 3) * torch.tensor([0.8, 1.2, 1.0]) - torch.tensor([0, 0.8, 0]))
    sideways, back, turning = eased(keys, [uniform(1, 4) for _ in keys],
                                    [uniform(0, 1) ** 2 for _ in keys])[:len(motion)].split(1, -1)
    facing = turn(turning.cumsum(0) / FRAME_RATE * Y)
    place = apply(facing, sideways * X + back * Z).cumsum(0) / FRAME_RATE
    return motion.mapped(lambda points: apply(facing, points) + place if points.dim() == 2
                         else apply(facing[:, None], points) + place[:, None],
                         lambda turns: (facing if turns.dim() == 3 else facing[:, None]) @ turns, lambda same: same)


def made_up_motion(kind: str, seconds: float) -> Motion:
    """`kind` is "play", "glide", "seated", "scripted" or "anything"."""
    track = route(kind, seconds)
    frames = len(track)
    height, back = track[:, :2].split(1, -1)
    pelvis_pitch, chest_pitch, head_pitch, roll = track[:, 2:6].deg2rad().split(1, -1)
    ankle_height, ankle_back, foot_pitch = track[:, 6:].view(-1, 2, 3).split(1, -1)
    thigh, shin, hip_width = uniform(0.37, 0.43), uniform(0.4, 0.43), uniform(0.14, 0.2)

    # Someone lying down fidgets less, and a scripted head not at all.
    character = one_of([0, 0, 0.2] if kind in ("glide", "scripted") else [0, 0.3, 0.6, 1, 1.4])
    liveliness = character * (height / 0.88).clamp(0.25, 1)
    sway = liveliness * wander(frames, 5, uniform(0.35, 2))
    if kind == "play" and happens(0.6):
        dance = dancing(frames)
        sway, height = 0.6 * sway + dance[:, :5], height - uniform(0, 0.07) * dance[:, 5:]
    look = one_of([0, 0.15, 0.4, 0.7]) * wander(frames, 3, uniform(0.5, 3)) * (height / 0.5).clamp(0.4, 1)
    look = look.clamp(-1.3, 1.3) * torch.tensor([0.5, 1, 0.15])
    twist = look[:, 1:2] * uniform(0, 0.5) + 0.15 * sway[:, 2:3]
    rolled = turn(roll * Z)
    pelvis = rolled @ turn(-pelvis_pitch * X) @ turn(0.5 * twist * Y)
    chest = rolled @ turn(-(chest_pitch + 0.08 * sway[:, 3:4]) * X) @ turn(twist * Y) @ turn(0.1 * sway[:, 4:5] * Z)
    head = rolled @ turn(-head_pitch * X) @ turn(look * Y) @ turn(look * (X + Z))

    on_feet = ((height - 0.6) / 0.2).clamp(0, 1)
    hips = height * Y + back * Z + on_feet * (0.05 * sway[:, :1] * X + 0.025 * sway[:, 1:2] * Z)
    hips = hips + on_feet * 0.2 * (chest[..., 1] - Y) * -(X + Z)  # A counterweight to the chest.
    stance = (uniform(0.09, 0.15) + 0.05 * float(liveliness[0])) * X * SIDES
    ankles = stance + ankle_height * Y + ankle_back * Z
    ankles = apply(rolled[:, None], ankles - height[:, None] * Y) + height[:, None] * Y
    ankles[..., 1].clamp_(min=0.055)
    splay = turn(-uniform(0.05, 0.25) * SIDES[:, :1] * Y)
    feet = rolled[:, None] @ splay @ turn(-foot_pitch.deg2rad() * X)
    to_joints = apply(pelvis[:, None], hip_width / 2 * X * SIDES)
    legs = ankles - hips[:, None] - to_joints
    hips = hips + unit(legs.mean(1)) * (length(legs).amax(1) - 0.995 * (thigh + shin)).clamp(min=0)
    legs = ankles - hips[:, None] - to_joints
    line, hinge = unit(legs), (rolled[:, None] @ splay)[..., 0]
    upper = elbow_from_shoulder(line, unit(cross(hinge, line)), length(legs), torch.tensor(thigh), torch.tensor(shin))
    hinge = unit(cross(line, cross(hinge, line)))
    thighs = torch.stack([hinge, -unit(upper), cross(hinge, -unit(upper))], -1)

    trunk = EYE_HEIGHT - 0.09 - thigh - shin - ANKLE_HEIGHT + uniform(-0.01, 0.015)
    neck = hips + trunk * (0.35 * pelvis[..., 1] + 0.55 * chest[..., 1] + 0.1 * head[..., 1])
    breastbone = neck - SHOULDER_DROP * chest[..., 1]
    hands = playing_hands(frames)
    wrists = breastbone[:, None] + apply(chest[:, None], hands.position)
    wrists[..., 1].clamp_(min=0.04)
    shoulders = breastbone[:, None] + apply(chest[:, None], 0.18 * X * SIDES)
    toes = ankles + apply(feet, -FOOT * (math.sin(FOOT_SLOPE) * Y + math.cos(FOOT_SLOPE) * Z))
    motion = Motion(Part(neck, head), Part(breastbone, chest), Part(hips, pelvis),
                    Part(wrists, chest[:, None] @ hands.rotation), Part(hips[:, None] + to_joints + upper, thighs),
                    Part(ankles, feet), shoulders, (shoulders + wrists) / 2, toes, planted_feet(ankles, toes),
                    EYE_HEIGHT, 0.36, hip_width, seated=kind == "seated")
    if happens({"anything": 0.4, "scripted": 0.8}.get(kind, 0)):  # Not everyone ends up where these postures put them.
        drift = -min(uniform(0, 1.5), 1) * neck * Z
        motion = motion.mapped(lambda points: points + (drift if points.dim() == 2 else drift[:, None]),
                               lambda same: same, lambda same: same)
        motion.planted = planted_feet(motion.feet.position, motion.toes)
    return glided(motion) if kind == "glide" else motion
