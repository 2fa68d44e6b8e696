"""The demo videos and sheets. Each picture is taken once the window shows the last step, so a slow machine will do."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from editor_window import EFFECTOR, JOINT, LEFT, RIGHT, SIZE, EditorWindow, wait_until
from program import BUILD, ROOT
from xvfb import VirtualDesktop

RATE = 15
FULL, SMALL = BUILD / "gallery", ROOT / "docs/gallery"
RING = 58  # The gizmo's radius.
POINTER = np.array([(0, 0), (0, 21), (5, 16), (9, 25), (13, 23), (9, 15), (16, 15)])


class Demo:
    def __init__(self, editor, name):
        self.editor, self.name, self.frames = editor, name, []
        self.shown = editor.picture()
        editor.move_to((800, 560))

    def shoot(self, patience=3.0, count=1):
        """Waits, no longer than `patience`, for the picture to change."""
        deadline = time.monotonic() + patience
        while np.array_equal(picture := self.editor.picture(), self.shown) and time.monotonic() < deadline:
            time.sleep(0.01)
        self.shown = picture
        frame = Image.fromarray(picture)
        ImageDraw.Draw(frame).polygon([tuple(corner) for corner in POINTER + self.editor.cursor], "white", "black")
        self.frames += [frame] * count

    def pause(self, count=4):
        time.sleep(0.7)
        self.shoot(0, count)

    def glide(self, end, count=7, patience=0.0, path=None):
        start = self.editor.cursor
        for share in np.linspace(0, 1, count + 1)[1:]:
            eased = share * share * (3 - 2 * share)
            self.editor.move_to(path(eased) if path else start + eased * (end - start))
            self.shoot(patience)

    def click(self, point, button=LEFT):
        self.glide(np.array(point))
        self.editor.do("click", button)
        self.pause(3)

    def drag(self, start, *ends, path=None, count=12):
        self.glide(np.array(start), 6)
        self.editor.do("mousedown", LEFT)
        for end in ends or [None]:
            self.glide(np.array(end), count, 0.6, path)
        self.editor.do("mouseup", LEFT)
        self.pause(2)

    def press(self, *keys, times=1):
        for _ in range(times):
            self.editor.press(*keys)
            self.shoot(1.5)

    def turn_ring(self, centre, start, swing):
        def on_ring(angle):
            return centre + RING * np.array([np.cos(angle), -np.sin(angle)])
        self.drag(on_ring(start), path=lambda share: on_ring(start + swing * share), count=15)

    def play_through(self):
        for _ in range(63):
            self.editor.press("Right")
            self.shoot(1.5, 0)
            self.press("Right")

    def export_sheet(self):
        sheet = FULL / f"{self.name}_keys.png"
        sheet.unlink(missing_ok=True)
        self.editor.answer_dialog("ctrl+r", sheet)
        wait_until(sheet.exists)
        Image.open(sheet).save(SMALL / sheet.name, optimize=True)

    def save(self):
        assert len(self.frames) < 15 * RATE, "a demo must be under 15 seconds"
        video = FULL / f"{self.name}.mp4"
        ffmpeg = ["ffmpeg", "-y", "-loglevel", "error"]
        subprocess.run([*ffmpeg, "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "{}x{}".format(*SIZE), "-r", str(RATE),
                        "-i", "-", "-pix_fmt", "yuv420p", "-preset", "veryfast", "-crf", "20", video, "-filter:v",
                        "scale=720:-1:flags=area,split[a][b];[a]palettegen=96[p];[b][p]paletteuse=dither=none",
                        SMALL / f"{self.name}.gif"], input=b"".join(map(Image.Image.tobytes, self.frames)), check=True)
        print(f"{video}: {len(self.frames) / RATE:.1f} s")


def fk_2d(demo):
    joints = sorted(demo.editor.find(JOINT), key=lambda pixel: -pixel[1])
    demo.click((joints[2] + joints[3]) / 2)
    demo.turn_ring(joints[2], 3.0, -0.9)
    demo.click((joints[0] + joints[1]) / 2)
    demo.turn_ring(joints[0], 0.2, 0.6)
    demo.drag((1172, 343), (1215, 343), (1150, 343))
    demo.press("s")
    demo.press("d", times=12)


def ik_2d(demo):
    right_hand, right_foot, head, left_foot, left_hand = demo.editor.find(EFFECTOR)
    demo.drag(left_hand, left_hand + [-70, -170], left_hand + [-80, 40])
    toe_to_ankle = np.array([0.14, -0.07]) * (left_foot - right_foot)[0] / 0.68
    demo.click(right_foot + toe_to_ankle, RIGHT)
    demo.click(left_foot + toe_to_ankle * [-1, 1], RIGHT)
    demo.click((1205, 143))
    hips = (right_foot + left_foot) / 2 + (head - (right_foot + left_foot) / 2) * 0.98 / 1.78
    demo.drag(hips, hips + [0, 70], hips + [-40, 30], count=10)
    hand = demo.editor.find(EFFECTOR)[0]
    demo.drag(hand, hand + [20, -170], hand + [-70, -40], count=10)


def fk_3d(demo):
    demo.drag((760, 520), (850, 530))
    for rows, key in ((2, "a"), (1, "d"), (1, "a"), (1, "d")):
        demo.press("s", times=rows)
        demo.pause(3)
        demo.press(key, times=9)
    demo.drag((1172, 243), (1205, 243), (1130, 243), (1172, 243), count=9)


def chain(demo):
    demo.editor.press("u", "s", "s", "f")
    demo.pause()
    demo.play_through()
    demo.export_sheet()


def character(demo):
    demo.editor.press("l")
    demo.pause()
    demo.play_through()
    demo.export_sheet()


def screenshot(demo):
    demo.editor.press("Up", "Up", "Up", "u", *["s"] * 9, "f")
    demo.shoot(10)
    time.sleep(3)
    Image.fromarray(demo.editor.picture()).save(ROOT / "docs/images/editor.png", optimize=True)


DEMOS = {fk_2d: "chain.xml", ik_2d: "character.xml", fk_3d: "skewed_arm.xml", chain: "chain_2d.marionette",
         character: "character_3d.marionette", screenshot: "character_2d.marionette"}

if __name__ == "__main__":
    FULL.mkdir(exist_ok=True)
    SMALL.mkdir(exist_ok=True)
    with VirtualDesktop() as desktop:
        for perform, example in DEMOS.items():
            if perform.__name__ in sys.argv[1:] or len(sys.argv) == 1:
                with tempfile.TemporaryDirectory() as folder, EditorWindow(
                        desktop, Path(folder), ROOT / "assets/examples" / example, MARIONETTE_VALIDATE=0) as window:
                    recording = Demo(window, perform.__name__)
                    recording.pause()
                    perform(recording)
                    if perform is not screenshot:
                        recording.pause(8)
                        recording.save()
