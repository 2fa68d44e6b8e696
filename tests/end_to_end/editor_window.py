"""The editor's real window, used by sight, as a person uses it."""

import subprocess
import time

import numpy as np
from PIL import ImageGrab

from program import PROGRAM, environment

LEFT, RIGHT = 1, 3
EFFECTOR, PIN, JOINT, BUTTON = (255, 140, 40), (240, 72, 92), (238, 242, 248), (48, 56, 70)
SIZE = (1280, 800)
NEW_2D, NEW_3D = (640, 500), (850, 500)  # The cards of the first dialog.
VIEW = (0, 64, 930, 620)  # Without the captions along its top and foot.


def blobs(picture, colour, box=VIEW, least_pixels=30):
    """The centres of the patches of exactly this colour, from left to right."""
    left, top, right, bottom = box
    ys, xs = np.nonzero((picture[top:bottom, left:right] == colour).all(axis=2))
    points = np.stack([xs + left, ys + top], axis=1) + 0.5
    centres = []
    while len(points):
        near = np.abs(points - points[0]).max(axis=1) < 19
        if near.sum() >= least_pixels:
            centres.append((points[near].min(axis=0) + points[near].max(axis=0)) / 2)
        points = points[~near]
    return sorted(centres, key=lambda centre: centre[0])


def wait_until(condition, patience=120):
    deadline = time.monotonic() + patience
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return outcome


class EditorWindow:
    def __init__(self, desktop, folder, *arguments, **env):
        """`folder` is where it runs, and keeps its settings."""
        self.desktop, self.do = desktop, desktop.xdotool
        self.process = subprocess.Popen(
            [PROGRAM, "edit", *map(str, arguments)], cwd=folder, stderr=subprocess.PIPE, text=True,
            env=environment(**desktop.env, XDG_DATA_HOME=folder, XR_RUNTIME_JSON="/no/runtime.json", **env))
        self.window = desktop.find_window(".* - Marionette")
        self.move_to((0, 0))
        place = dict(line.split("=") for line in self.do("getmouselocation", "--shell").split())
        self.corner = int(place["X"]), int(place["Y"])
        wait_until(lambda: (self.picture() == BUTTON).all(axis=2).any())

    def picture(self):
        x, y = self.corner
        return np.asarray(ImageGrab.grab((x, y, x + SIZE[0], y + SIZE[1]), xdisplay=self.desktop.display))

    def find(self, colour, least_pixels=30):
        return wait_until(lambda: blobs(self.picture(), colour, VIEW, least_pixels))

    def title(self):
        return self.do("getwindowname", self.window).strip()

    def move_to(self, point):
        self.cursor = np.round(point).astype(int)
        self.do("mousemove", "--window", self.window, *self.cursor)

    def click(self, point, button=LEFT):
        self.move_to(point)
        self.do("click", button)

    def drag(self, start, end, button=LEFT):
        self.move_to(start)
        self.do("mousedown", button)
        for share in np.linspace(0, 1, 9)[1:]:
            self.move_to(np.add(start, share * np.subtract(end, start)))
        self.do("mouseup", button)

    def click_out(self, *points):
        """Adds a joint at each point, or selects the one that is there."""
        for point in points:
            self.click(point)

    def press(self, *keys):
        self.do("key", *keys)

    def answer_dialog(self, shortcut, path):
        self.press(shortcut)
        self.do("type", "--", str(path))
        self.press("Return")

    def save_as(self, path):
        self.answer_dialog("ctrl+shift+s", path)
        wait_until(lambda: self.title() == f"{path.name} - Marionette")

    def finish(self):
        """Waits for it to end, with nothing to say."""
        assert self.process.communicate(timeout=120)[1] == ""
        assert self.process.returncode == 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
