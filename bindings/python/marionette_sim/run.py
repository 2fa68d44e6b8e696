"""What a test does to a program, and what it learns back."""

import contextlib
import math
import numbers
import os
import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from .connection import Connection, Line, ProgramEnded, RequestError, Timeout

if TYPE_CHECKING:
    from PIL.Image import Image

FileName = str | os.PathLike[str]
Found = TypeVar("Found")

STATES = ("idle", "ready", "synchronized", "visible", "focused", "stopping", "loss_pending", "exiting")
HANDS = ("left", "right")
TRACKERS = ("waist", "chest", "left_foot", "right_foot", "left_knee", "right_knee", "left_elbow", "right_elbow")
NOT_CHANGES = {"frames", "screenshot", "rate"}  # The keys of a request that leave the user and the session alone.


def check_name(kind: str, name: object, names: Sequence[str]) -> None:
    if name not in names:
        raise RequestError(f"there is no {kind} {name!r}; there are {', '.join(names)}")


def checked_limit(name: str, seconds: float | None) -> float:
    """None is no limit."""
    if seconds is not None and not (isinstance(seconds, numbers.Real) and float(seconds) >= 0):
        raise RequestError(f"{name} must be a number of seconds, or None for no limit, not {seconds!r}")
    return math.inf if seconds is None else seconds


def size_text(size: object) -> str:
    """`marionette` checks the numbers."""
    if isinstance(size, str):
        return size
    if not isinstance(size, Iterable) or len(sides := list(size)) != 2:
        raise RequestError(f"eye_size must be (width, height), not {size!r}")
    return "{}x{}".format(*sides)


def mix(start: Sequence[float], end: Sequence[float], start_weight: float, end_weight: float) -> list[float]:
    return [a * start_weight + b * end_weight for a, b in zip(start, end)]


def slerp(start: Sequence[float], end: Sequence[float], share: float) -> list[float]:
    """The short way, at a steady speed. Both have length 1."""
    cosine = sum(a * b for a, b in zip(start, end))
    angle = max(math.acos(min(abs(cosine), 1)), 1e-6)
    return mix(start, end, math.copysign(math.sin((1 - share) * angle), cosine) / math.sin(angle),
               math.sin(share * angle) / math.sin(angle))


class Run:
    """An OpenXR program, paused between two frames except while a method runs it.

    Positions are metres in stage space: Y is up, -Z is forward, and the floor is at 0. `timeout` is the real seconds
    that the program may take to start, to finish a frame or to exit, and that a wait may take. `env` is added to ours.
    """

    def __init__(self, *command: FileName, device: str | None = None, eye_size: tuple[int, int] | str | None = None,
                 rate: float | None = None, video: FileName | None = None, record: FileName | None = None,
                 window: bool = False, env: Mapping[str, str] | None = None, cwd: FileName | None = None,
                 timeout: float | None = 60, pictures: FileName = ".", update_pictures: bool = False) -> None:
        if not command or not all(isinstance(word, (str, os.PathLike)) for word in command):
            raise RequestError(f"give the command's words one by one, each a str or a path, not {command!r}")
        for name, value in (env or {}).items():
            if not isinstance(value, (str, os.PathLike)):
                raise RequestError(f"env[{name!r}] must be a str, not {value!r}")
        flags = {"device": device, "eye-size": eye_size is not None and size_text(eye_size),
                 "video": video and Path(video).absolute(), "record": record and Path(record).absolute()}
        arguments = [f"--{name}={value}" for name, value in flags.items() if value] + ([] if window else ["--headless"])
        self._pictures = Path(pictures)
        self._update_pictures = update_pictures
        self._pulses_used = 0
        self._output_used = 0
        self._first_changed_frame = 0  # The first that shows all that has been set.
        words = [os.fspath(word) for word in command]
        self._connection = Connection([*arguments, "--", *words], {**os.environ, **(env or {})}, cwd,
                                      checked_limit("timeout", timeout), is_filming=bool(video))
        try:
            self._paused = self._connection.answer()
            if rate is not None:
                self.set(rate=rate)
        except BaseException:
            self._connection.kill()
            raise

    def __enter__(self) -> "Run":
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if error is None:
            self.close()
        elif isinstance(error, Exception):
            with contextlib.suppress(Timeout):  # It would hide the error that matters.
                self.close()
        else:  # Such as Ctrl-C, which should not wait.
            self._connection.kill()

    def close(self) -> int:
        """Asks the session to exit, waits for the program to end, and gives its exit code."""
        try:
            return self._connection.close()
        finally:
            self._connection.kill()

    # What there is to know.

    @property
    def time(self) -> float:
        """Of the latest frame, in simulated seconds since the first focused one."""
        return float(self._paused["t"])

    @property
    def frame(self) -> int:
        """How many frames have been run."""
        return int(self._paused["frame"])

    @property
    def state(self) -> str:
        """The session's, such as "focused"."""
        return str(self._paused["state"])

    @property
    def layers(self) -> int:
        """How many the latest frame had."""
        return int(self._paused["layers"])

    @property
    def events(self) -> list[Line]:
        """Every line of the simulator's log so far."""
        return list(self._connection.events)

    @property
    def haptics(self) -> list[Line]:
        return [event for event in self._connection.events if event["type"] == "haptic"]

    @property
    def errors(self) -> list[Line]:
        """The OpenXR calls that failed."""
        return [event for event in self._connection.events if event["type"] == "error"]

    @property
    def output(self) -> str:
        """The program's standard output and error, together."""
        return self._connection.output().decode(errors="replace")

    @property
    def exit_code(self) -> int | None:
        """None until the program is known to have ended."""
        return self._connection.exit_code

    def pose(self, device: str) -> Line:
        """The `position` and `orientation` of "head", "left", "right", or a tracker that has been placed."""
        check_name("device", device, list(self._paused["poses"]))
        return dict(self._paused["poses"][device])

    # What the user does.

    def set(self, **changes: Any) -> None:
        """Any keys of a take's line, faults included, from the next frame on: `set(left={"tracked": False})`."""
        next_frame = self.frame + 1
        self._paused = self._connection.ask(changes)
        if "error" in self._paused:
            raise RequestError(self._paused["error"])
        if changes.keys() - NOT_CHANGES:
            self._first_changed_frame = next_frame

    def press(self, hand: str, button: str, value: float = 1) -> None:
        """Presses "trigger", "squeeze", "primary", "secondary" or "menu", and runs a frame so that it counts."""
        check_name("hand", hand, HANDS)
        self.set(**{hand: {button: value}}, frames=1)

    def release(self, hand: str, button: str) -> None:
        self.press(hand, button, 0)

    def move(self, device: str, position: Sequence[float] | None = None, orientation: Sequence[float] | None = None,
             seconds: float = 0) -> None:
        """Runs the frames of a straight move at a steady speed, and at least one. An orientation is (x, y, z, w)."""
        check_name("device", device, ("head", *HANDS, *TRACKERS))
        count = max(self._frames_in(seconds), 1)
        start = self._paused["poses"].get(device)
        self.set(**{device: {name: value for name, value in (("position", position), ("orientation", orientation))
                             if value is not None}})  # The simulator checks it, and no frame sees it yet.
        end = self.pose(device)
        start = start or end
        for frame in range(1, count + 1):
            share = frame / count
            self.set(**{device: {"position": mix(start["position"], end["position"], 1 - share, share),
                                 "orientation": slerp(start["orientation"], end["orientation"], share)}}, frames=1)

    def step(self, frames: int = 1) -> None:
        if not isinstance(frames, numbers.Integral) or int(frames) < 0:
            raise RequestError(f"frames must be a whole number, 0 or more, not {frames!r}")
        for _ in range(frames):  # One at a time, as the timeout is for a frame.
            self.set(frames=1)

    def wait(self, seconds: float) -> None:
        """Runs the frames of that much simulated time."""
        self.step(self._frames_in(seconds))

    def _frames_in(self, seconds: float) -> int:
        if not (isinstance(seconds, numbers.Real) and 0 <= float(seconds) < math.inf):
            raise RequestError(f"seconds must be a finite number, 0 or more, not {seconds!r}")
        return math.ceil(seconds * float(self._paused["rate"]) - 1e-6)

    # Waiting. Each runs frames until it finds what it waits for, and fails after `within` simulated seconds.

    def wait_until(self, condition: Callable[[], Found | None], within: float | None = None,
                   what: str = "the condition") -> Found:
        """Gives the first true value of `condition`, which is called between frames."""
        __tracebackhide__ = True
        timeout = self._connection.timeout
        deadline, last_time = time.monotonic() + timeout, self.time + checked_limit("within", within)
        while not (found := condition()):
            if self.time >= last_time - 1e-6 or time.monotonic() > deadline:
                limit = f"{timeout} real" if time.monotonic() > deadline else f"{within} simulated"
                raise Timeout(self._connection.with_output(
                    f"waited {limit} seconds for {what}; the program is {self.state} at frame {self.frame}"))
            try:
                self.step()
            except ProgramEnded:
                if not (found := condition()):  # It may have come just before the end.
                    raise
                break
        return found

    def wait_for_state(self, state: str, within: float | None = None) -> None:
        """Until the session is in that state, or has passed through it."""
        __tracebackhide__ = True
        check_name("state", state, STATES)
        events, first = self._connection.events, len(self._connection.events)
        self.wait_until(lambda: (self.state == state and self.frame >= self._first_changed_frame)
                        or any(event.get("state") == state for event in events[first:]), within, f"the state {state}")

    def wait_for_picture(self, within: float | None = None) -> None:
        """Until a frame has a layer, and has been drawn with all that has been set."""
        __tracebackhide__ = True
        self.wait_until(lambda: self.layers and self.frame - self._paused["pipelined"] >= self._first_changed_frame,
                        within, "a picture")

    def wait_for_haptic(self, hand: str | None = None, action: str | None = None, within: float | None = None) -> Line:
        """Gives the next such pulse after the one that this last gave, even if it came in an earlier frame."""
        __tracebackhide__ = True
        if hand is not None:
            check_name("hand", hand, (*HANDS, "gamepad", *TRACKERS))

        def next_pulse() -> Line | None:
            for index, event in enumerate(self._connection.events[self._pulses_used:], self._pulses_used + 1):
                if event["type"] == "haptic" and hand in (None, event["hand"]) and action in (None, event["action"]):
                    self._pulses_used = index
                    return event
            return None

        return self.wait_until(next_pulse, within, " ".join(filter(None, ["a haptic pulse", hand, action])))

    def wait_for_output(self, text: str | re.Pattern[str], within: float | None = None) -> re.Match[str]:
        """Finds the text, or a compiled pattern, in what the program has printed after what this last found."""
        __tracebackhide__ = True
        pattern = re.compile(re.escape(text)) if isinstance(text, str) else text
        found = self.wait_until(lambda: pattern.search(self._connection.output(self._output_used)
                                                       .decode(errors="surrogateescape")),
                                within, f"the output {text!r}")
        self._output_used += len(found.string[:found.end()].encode(errors="surrogateescape"))
        return found

    # Pictures. These need Pillow.

    def screenshot(self, path: FileName | None = None) -> "Image":
        """Both eyes of the latest frame, side by side; black if it had no layer. With a path, it is also saved."""
        from .pictures import load
        file = Path(path).absolute() if path is not None else self._connection.folder / "screenshot.png"
        self.set(screenshot=str(file))
        return load(file)

    def assert_picture(self, name: FileName, tolerance: int = 8, share: float = 0.001) -> None:
        """Fails if more than `share` of the pixels differ from that PNG file's by more than `tolerance`, of 255.

        If there is no such file, it is written for you to look at, and this fails.
        """
        __tracebackhide__ = True
        from .pictures import assert_matches
        assert_matches(self.screenshot(), self._pictures / name, tolerance, share, self._update_pictures)
