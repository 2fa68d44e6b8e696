"""A private X display with a window manager, and a mouse and keyboard for it."""

import os
import subprocess
import time
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import ImageGrab

XVFB = ("Xvfb", "-screen", "0", "1600x1000x24")


class VirtualDesktop:
    def __init__(self, server: Sequence[str] = XVFB) -> None:
        reading, writing = os.pipe()
        self.server = subprocess.Popen([*server, "-displayfd", str(writing), "-noreset", "-nolisten", "tcp"],
                                       pass_fds=[writing], stderr=subprocess.DEVNULL)
        os.close(writing)
        with open(reading) as number:
            self.display = ":" + number.readline().strip()
        self.env = {"DISPLAY": self.display, "WAYLAND_DISPLAY": None, "XDG_SESSION_TYPE": "x11"}
        self._manager = subprocess.Popen(["openbox", "--sm-disable"], env=self._environment(),
                                         stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while subprocess.run(["xdotool", "get_num_desktops"], env=self._environment(), capture_output=True).returncode:
            assert self._manager.poll() is None
            time.sleep(0.05)

    def _environment(self) -> dict[str, str]:
        return {**os.environ, "DISPLAY": self.display}

    def xdotool(self, *words: object) -> str:
        return subprocess.run(["xdotool", *map(str, words)], env=self._environment(), capture_output=True, text=True,
                              check=True, timeout=60).stdout

    def find_window(self, title: str = "Marionette") -> str:
        try:
            window = self.xdotool("search", "--sync", "--onlyvisible", "--name", f"^{title}$").split()[0]
        except subprocess.CalledProcessError as error:
            if "BadWindow" not in error.stderr:
                raise
            return self.find_window(title)  # Another window, such as a killed program's, vanished during the search.
        self.xdotool("windowactivate", "--sync", window)
        return window

    def picture(self, window: str) -> NDArray[np.int64]:
        self.xdotool("mousemove", "--window", window, 0, 0)
        place = dict(line.split("=") for line in self.xdotool("getmouselocation", "--shell").split())
        size = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", window).split())
        x, y = int(place["X"]), int(place["Y"])
        box = (x, y, x + int(size["WIDTH"]), y + int(size["HEIGHT"]))
        return np.asarray(ImageGrab.grab(box, xdisplay=self.display), dtype=int)

    def __enter__(self) -> "VirtualDesktop":
        return self

    def __exit__(self, *_: object) -> None:
        for process in (self._manager, self.server):
            process.terminate()
            process.wait()
