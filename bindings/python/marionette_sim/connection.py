"""A program under `marionette simulate --drive`, and the two pipes to it."""

import contextlib
import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

Line = dict[str, Any]

PROGRAM = "marionette.exe" if sys.platform == "win32" else "marionette"
LINES_IN_AN_ERROR = 20
SECONDS_TO_FINISH_A_VIDEO = 30


class RequestError(ValueError):
    """A request or an argument was refused, and this says why."""


class ProgramEnded(AssertionError):
    """The program ended while it was still being driven."""


class Timeout(AssertionError):
    """What was waited for did not happen."""


def find_marionette() -> str:
    """That of the same build or installation as this package, or else the one on the PATH."""
    folder = Path(__file__).resolve().parents[1]
    if folder.name != "python":
        programs = folder.parent.parent.parent / "bin"  # From lib/python3/dist-packages.
    elif folder.parent.name == "lib":
        programs = folder.parent.parent  # The Windows zip.
    else:
        programs = folder.parent / "bin"
    found = shutil.which(str(programs / PROGRAM)) or shutil.which(PROGRAM)
    if found is None:
        raise FileNotFoundError(f"the program marionette is neither in {programs} nor on the PATH")
    return found


class Connection:
    def __init__(self, arguments: Sequence[str], env: Mapping[str, str], cwd: str | os.PathLike[str] | None,
                 timeout: float, is_filming: bool) -> None:
        command = [find_marionette(), "simulate", "--drive", *arguments]
        self.timeout = timeout
        self._is_filming = is_filming
        self.events: list[Line] = []
        self._folder = tempfile.TemporaryDirectory(prefix="marionette-", ignore_cleanup_errors=True)
        self.folder = Path(self._folder.name)
        self._last_output: bytes | None = None
        # A file and not a pipe, so that all that the program wrote before a pause can be read at that pause.
        with open(self.folder / "output", "ab") as output:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=output,
                                             env=env, cwd=cwd, start_new_session=True,
                                             creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0))
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._read_lines, daemon=True).start()

    def _read_lines(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as lines:
            for line in lines:
                self._lines.put(line)

    @property
    def exit_code(self) -> int | None:
        return self._process.returncode

    def output(self, start: int = 0) -> bytes:
        if self._last_output is not None:
            return self._last_output[start:]
        with open(self.folder / "output", "rb") as file:
            file.seek(start)
            return file.read()

    def with_output(self, message: str) -> str:
        lines = self.output().decode(errors="replace").splitlines()[-LINES_IN_AN_ERROR:]
        return "\n".join([f"{message}. Its output ends:", *lines]) if lines else message

    def ask(self, request: Line) -> Line:
        line = json.dumps(request, allow_nan=False, default=lambda array: array.tolist()
                          if hasattr(array, "tolist") else json.JSONEncoder().default(array))
        assert self._process.stdin is not None
        if not self._process.stdin.closed:
            with contextlib.suppress(OSError):  # Then the program has ended, as `answer` will say.
                self._process.stdin.write(line.encode() + b"\n")
                self._process.stdin.flush()
        return self.answer()

    def answer(self) -> Line:
        """Waits for the program to pause, and keeps the events that come before that."""
        try:
            return self._next_pause()
        except BaseException:  # After Ctrl-C too, as the answer would be taken for that of the next request.
            self.kill()
            raise

    def _next_pause(self) -> Line:
        deadline = time.monotonic() + self.timeout
        while time.monotonic() < deadline:
            has_ended = self._process.poll() is not None
            try:
                line: Line = json.loads(self._lines.get(timeout=0.05))
            except queue.Empty:
                if has_ended:
                    raise ProgramEnded(self.with_output(f"the program ended with code {self.exit_code}")) from None
                continue
            if line["type"] == "paused":
                return line
            self.events.append(line)
        raise Timeout(self.with_output(f"the program finished no frame in {self.timeout} s, and was killed"))

    def close(self) -> int:
        """The end of the requests asks the session to exit."""
        if self._last_output is None:
            self._close_requests()
            with contextlib.suppress(ProgramEnded):
                try:
                    while True:
                        self.answer()
                except Timeout:
                    raise Timeout(self.with_output(
                        f"the program did not exit in {self.timeout} s when asked to, and was killed")) from None
        return self._process.wait()

    def _close_requests(self) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(OSError):  # A broken pipe, which Windows reports as an invalid argument.
            self._process.stdin.close()

    def kill(self) -> None:
        """Ends the program and any children that it has left."""
        if self._last_output is not None:
            return
        try:
            if self._is_filming and self._process.poll() is None:
                self._stop_all(kill=False)  # marionette outlives this: it ends the program, and then the video.
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self._process.wait(SECONDS_TO_FINISH_A_VIDEO)
        finally:
            self._stop_all(kill=True)
            self._process.wait()
            self._close_requests()
            self._last_output = self.output()
            self._folder.cleanup()

    def _stop_all(self, kill: bool) -> None:
        if sys.platform != "win32":
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL if kill else signal.SIGTERM)
        elif kill:
            self._process.kill()  # There, what marionette has started dies with it.
        else:
            with contextlib.suppress(OSError):  # With no console, it cannot be sent.
                self._process.send_signal(signal.CTRL_BREAK_EVENT)
