"""Writing takes, running them, and reading traces."""

import json
import queue
import subprocess
import threading
import time

import numpy as np

from program import PROGRAM, environment, marionette

SIDES = ("left", "right")
HEAD = {"position": [0, 1.6, 0]}
NO_FLOOR = {"MARIONETTE_SIM_NO_STAGE": 1, "MARIONETTE_SIM_LACKS": "XR_EXT_local_floor"}
HELD_OUT = [0.7071068, 0, 0, 0.7071068]  # A grip with the forearm pointing forward and the thumb up.


def write_take(path, lines):
    path.write_text("".join(json.dumps(line, default=list) + "\n" for line in lines))
    return path


def read_trace(text):
    def refuse(word):
        raise AssertionError(f"the trace holds {word}")
    return [json.loads(line, parse_constant=refuse) for line in text.splitlines()]


def play(folder, lines, *flags, env=None, quiet=True):
    """The trace of a take, played without images. Unless `quiet` is false, there must be no message."""
    take = write_take(folder / "take.jsonl", lines)
    result = marionette("--no-render", "--take", take, "--trace", "-", *flags, env=env)
    assert result.stderr == "" or not quiet
    return read_trace(result.stdout)


def column(trace, *keys):
    def pick(value):
        for key in keys:
            value = value[key]
        return value
    return np.array([pick(line) for line in trace])


def at(trace, seconds):
    return min(trace, key=lambda line: abs(line["t"] - seconds))


def distance(a, b):
    return np.linalg.norm(np.subtract(a, b), axis=-1)


def events(trace, kind):
    return [event for line in trace for event in line["events"] if event["type"] == kind]


def cube(line):
    return np.array(line["targets"][0]["position"])


def grip(line, side="right"):
    return np.array(line[side]["grip"]["position"])


class LiveSandbox:
    """The sandbox in real time, with its trace read as it comes."""

    def __init__(self, *flags, env=None):
        self.process = subprocess.Popen([PROGRAM, "--trace", "-", *map(str, flags)], stdout=subprocess.PIPE,
                                        stderr=subprocess.PIPE, text=True, env=environment(**(env or {})))
        self.trace = []
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put(None)

    def _next(self, timeout):
        line = self._lines.get(timeout=timeout)
        assert line is not None, f"it ended with {self.process.wait()}: {self.process.stderr.read()}"
        self.trace += read_trace(line)
        return self.trace[-1]

    def wait_for(self, condition, seconds=60):
        """The first frame from now on that meets the condition."""
        while not self._lines.empty():
            self._next(seconds)
        deadline = time.monotonic() + seconds
        while not condition(line := self._next(seconds)):
            assert time.monotonic() < deadline, f"gave up at {line}"
        return line

    def frames(self, count):
        """The frame that many from now."""
        first = self.wait_for(lambda line: True)["frame"]
        return self.wait_for(lambda line: line["frame"] >= first + count)

    def finish(self, status=0):
        """Waits for the end, and gives the messages."""
        assert self.process.wait(timeout=60) == status, self.process.stderr.read()
        return self.process.stderr.read()

    def whole_trace(self):
        """After `finish`."""
        while (line := self._lines.get(timeout=60)) is not None:
            self.trace += read_trace(line)
        return self.trace

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
