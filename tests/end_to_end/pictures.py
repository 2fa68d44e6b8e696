"""The pictures of the sandbox in the README and the manual, taken at full quality from scripted takes."""

import gzip
import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from fencing import fence
from lesson_pictures import lesson_fk, lesson_rig, lesson_wave
from program import ROOT, SHARED, marionette
from sandbox import HEAD, HELD_OUT, LiveSandbox, cube, play, write_take
from xvfb import VirtualDesktop

IMAGES = ROOT / "docs/images"
FULL = {"MARIONETTE_QUALITY": "full", "MARIONETTE_VALIDATE": None}
LOOKING_DOWN = {**HEAD, "orientation": [-0.14, 0, 0, 0.99]}
RELAXED = {"left": {"position": [-0.2, 1.3, -0.33], "orientation": [0.74, -0.16, 0.1, 0.64]},
           "right": {"position": [0.2, 1.3, -0.33], "orientation": [0.74, 0.16, -0.1, 0.64]}}
LOWERED = {"left": {"position": [-0.25, 0.9, 0]}, "right": {"position": [0.25, 0.9, 0]}}
CLIPS = {"02_01": 2.2, "02_07": 3, "13_29": 2.8}  # The seconds shown of each, at 60 frames a second.
NO_HELP = {"command": "help", "value": False}


def save(picture, name):
    picture.convert("RGB").save(IMAGES / name, quality=88, optimize=True)


def window(folder, name, lines, *flags, quality="full"):
    """The window at the take's last line."""
    end = lines[-1]["t"]
    take = write_take(folder / "take.jsonl", [*lines, {"t": end + 600}])
    env = {**FULL, "MARIONETTE_QUALITY": quality}
    with VirtualDesktop() as desktop, LiveSandbox("--take", take, *flags, env={**desktop.env, **env}) as run:
        shown = desktop.find_window()
        run.wait_for(lambda line: line["t"] > end, seconds=600)
        run.frames(3)
        save(Image.fromarray(desktop.picture(shown).astype("uint8")), name)


def eye(folder, lines, size, *words):
    """What one eye sees at the end of the take."""
    marionette(*words, "--headless", "--take", write_take(folder / "take.jsonl", lines), "--eye-size", size,
               "--screenshot", folder / "eyes.png", env=FULL)
    both = Image.open(folder / "eyes.png")
    return both.crop((0, 0, both.width // 2, both.height))


def carrying(folder, offset, *flags, desk=(NO_HELP,), left=RELAXED["left"], beside=(0, 0, 0)):
    """The right hand takes the first cube from `beside` it, and moves it by `offset`."""
    first = {"t": 0, "head": LOOKING_DOWN, **RELAXED, "left": left}
    start = cube(play(folder, [first, {"t": 0.1}], *flags)[-1]) + beside
    return [{"version": 2, "rate": 30}, {**first, "desk": list(desk)}, {"t": 0.3, "right": {"position": start}},
            {"t": 0.4, "right": {"position": start, "squeeze": 1}}, {"t": 1, "right": {"position": start + offset}},
            {"t": 1.6}]


def to_gif(sources, filters, name, dither="bayer:bayer_scale=5"):
    inputs = [word for source in sources for word in ("-i", source)]
    palette = f"split[a][b];[a]palettegen=128[p];[b][p]paletteuse=dither={dither}:diff_mode=rectangle"
    subprocess.run(["ffmpeg", "-v", "error", "-y", *inputs, "-filter_complex", f"{filters},{palette}", IMAGES / name],
                   check=True)


def sandbox(folder):
    waving = {"position": [-0.3, 1.52, -0.4], "orientation": [0.76, -0.08, -0.63, 0.16]}
    hidden = [NO_HELP, {"command": "panel", "value": False}]
    clear_of_the_fingers = [0.015, -0.045, 0.02]
    window(folder, "sandbox.jpg",
           carrying(folder, [-0.05, 0.01, 0.05], desk=hidden, left=waving, beside=clear_of_the_fingers))


def compare(folder):
    desk = [NO_HELP, {"command": "by_mouse", "value": True}, {"command": "lesson", "value": "textbook"},
            *[{"command": "step"}] * 2]
    lines = [{"version": 2, "rate": 30}, {"t": 0, "head": LOOKING_DOWN, **LOWERED, "desk": desk}, {"t": 0.4}]
    window(folder, "compare.jpg", lines, "--scene", "compare")


def lesson_steps(folder):
    """For each classic method, a strip of the chain after these numbers of steps."""
    strips = {"analytic": (1, 2, 3), "ccd-textbook": (1, 2, 4), "fabrik-textbook": (1, 4, 6), "jacobian": (1, 4, 5)}
    for solver, counts in strips.items():
        strip = Image.new("RGB", (3 * 300, 380))
        for column, count in enumerate(counts):
            desk = [{"command": "lesson", "value": "textbook"}, {"command": "solvers", "value": solver},
                    *[{"command": "step"}] * count]
            lines = [{"version": 2, "rate": 10}, {"t": 0, "head": HEAD, **LOWERED, "desk": desk}, {"t": 0.1}]
            strip.paste(eye(folder, lines, "800x800", "--scene", "compare").crop((165, 190, 465, 570)),
                        (300 * column, 0))
        save(strip, f"lesson_{solver.split('-')[0]}.jpg")


def lesson_faults(folder):
    for name, iterations, seconds in (("curl", 5, 0.3), ("stall", 0, 5)):
        desk = [NO_HELP, {"command": "by_mouse", "value": True}, {"command": "lesson", "value": name}]
        lines = [{"version": 2, "rate": 15}, {"t": 0, "head": LOOKING_DOWN, **LOWERED, "desk": desk},
                 *({"t": (1 + count) / 15, "desk": [{"command": "iterate"}]} for count in range(iterations)),
                 {"t": 0.4 + seconds}]
        window(folder, f"lesson_{name}.jpg", lines, "--scene", "compare")


def robot(folder):
    flags = "--scene", "robot", "--motion-scale", 2
    window(folder, "robot.jpg", carrying(folder, [-0.11, -0.15, -0.07], *flags, left=LOWERED["left"]), *flags)


def skinning(folder):
    twist = [NO_HELP, {"command": "joint", "value": "upper"}, {"command": "joint_value", "value": [1, math.pi]}]
    lines = [{"version": 2, "rate": 30}, {"t": 0, "head": LOOKING_DOWN, **RELAXED, "desk": twist}, {"t": 0.5}]
    window(folder, "skinning.jpg", lines, "--scene", "skinning")


def puppet(folder):
    """Seen from a little to one side, where the crouch shows."""
    first = {"t": 0, "head": LOOKING_DOWN, **RELAXED, "desk": [NO_HELP, {"command": "panel", "value": False}]}
    start = play(folder, [first, {"t": 0.1}], "--scene", "puppet")[-1]
    middles = {part["name"]: target["position"] for part, target in zip(start["puppet"]["parts"], start["targets"])}

    def hands(apart, down, **keys):
        return {side: {"position": [x + sign * (0.035 + apart), y - down, z - 0.015], **keys}
                for side, sign, (x, y, z) in (("left", -1, middles["rightHand"]), ("right", 1, middles["leftHand"]))}

    aside = {"position": [0.2, 1.53, -0.08], "orientation": [-0.18, 0.22, 0.04, 0.96]}
    lines = [{"version": 2, "rate": 30}, first, {"t": 0.3, **hands(0, 0)}, {"t": 0.4, **hands(0, 0, squeeze=1)},
             {"t": 1.2, "head": aside, **hands(0.05, 0.1)}, {"t": 1.6}]
    window(folder, "puppet.jpg", lines, "--scene", "puppet")


def crowd(folder):
    head = {**HEAD, "orientation": [0.02, 0, 0, 1]}
    lines = [{"version": 2, "rate": 30}, {"t": 0, "head": head, **LOWERED, "desk": [NO_HELP]}, {"t": 2.5}]
    window(folder, "crowd.jpg", lines, "--scene", "crowd", "--timings", quality=None)


def duel(folder):
    """The end of a round, from the player's eyes."""
    flags = ("--seed", 4)
    lines = fence(folder, *flags, exchanges=7, parries=lambda exchange: exchange % 3 != 1,
                  head={**HEAD, "orientation": [-0.08, 0, 0, 1]})
    end = next(line["t"] for line in play(folder, lines, "--scene", "duel", *flags) if line["duel"]["rounds"][0])
    lines = [line for line in lines if line.get("t", 0) < end + 1] + [{"t": end + 1.8}]
    marionette("--headless", "--scene", "duel", *flags, "--eye-size", "700x700", "--video", folder / "duel.mp4",
               "--take", write_take(folder / "take.jsonl", lines), env=FULL)
    to_gif([folder / "duel.mp4"], f"trim=start={end - 4.3},setpts=PTS-STARTPTS,fps=20,crop=700:540:0:70,scale=520:-1",
           "duel.gif", dither="none")


def body(folder):
    films = []
    for clip, seconds in CLIPS.items():
        text = gzip.decompress((SHARED / f"data/bodies/check/{clip}.bvh.gz").read_bytes()).decode()
        skeleton, _, interval, *rows = re.split(r"\n(?=Frame|[-\d])", text)
        rows = rows[:int(60 * seconds)]
        (folder / "clip.bvh").write_text("\n".join([skeleton, f"Frames: {len(rows)}", interval, *rows]))
        films.append(folder / f"{clip}.mp4")
        subprocess.run([ROOT / "scripts/body-film", folder / "clip.bvh", films[-1]], check=True)
    to_gif(films, "concat=3,fps=12,scale=480:-1", "body.gif", dither="none")


def check(folder):
    hands = {side: {"position": [sign * 0.17, 1.38, -0.36], "orientation": HELD_OUT}
             for side, sign in (("left", -1), ("right", 1))}
    lines = [{"version": 2, "rate": 10}, {"t": 0, "head": HEAD, **hands}, {"t": 0.5}]
    save(eye(folder, lines, "1000x1000", "--scene", "check").crop((0, 180, 800, 940)), "check.jpg")


def hands(folder):
    sheet = Image.new("RGB", (4 * 280, 3 * 280))
    grip = {"position": [0.03, 1.48, -0.34], "orientation": [0.62, 0.05, 0.05, 0.78]}
    for row, (closed, scene) in enumerate(((1, ["check"]), (0, ["check"]), (1, ["duel", "--practice"]))):
        lines = [{"version": 2, "rate": 10},
                 {"t": 0, "head": HEAD, "right": {**grip, "trigger": closed, "squeeze": closed}}, {"t": 0.3}]
        for column, device in enumerate(("generic", "quest3", "index", "vive")):
            seen = eye(folder, lines, "720x720", "--scene", *scene, "--device", device)
            middle = {"generic": 360, "quest3": 330}.get(device, 400)
            sheet.paste(seen.crop((middle - 140, 330, middle + 140, 610)), (280 * column, 280 * row))
    save(sheet, "hands.jpg")


def main():
    takers = {taker.__name__: taker
              for taker in (sandbox, compare, robot, skinning, puppet, crowd, duel, body, check, hands)}
    takers |= {taker.__name__: taker for taker in (lesson_fk, lesson_steps, lesson_faults, lesson_rig, lesson_wave)}
    for name in sys.argv[1:] or takers:
        with tempfile.TemporaryDirectory() as folder:
            takers[name](Path(folder))


if __name__ == "__main__":
    main()
