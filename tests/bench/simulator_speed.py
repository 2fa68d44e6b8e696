"""How soon hello_xr shows a frame on the simulator and on Monado, and how fast a take plays without images.

    simulator_speed.py      from the repository's root; Monado needs root
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build/bin/marionette"
HELLO = ["stdbuf", "-oL", "hello_xr", "-g", "Vulkan2"]
RUNS = 7
TAKE_SECONDS = 600


def seconds_to_first_frame(command, start):
    """A runtime makes a session SYNCHRONIZED when its first frame arrives."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as process:
        next(line for line in process.stdout if "->XR_SESSION_STATE_SYNCHRONIZED" in line)
        seconds = time.monotonic() - start
        process.communicate("\n")
    return seconds


def on_simulator():
    return seconds_to_first_frame([PROGRAM, "simulate", "--headless", "--", *HELLO], time.monotonic())


def on_monado():
    """With a service of its own, as each CI job would start. The X server that it needs is not counted."""
    socket = Path(os.environ["XDG_RUNTIME_DIR"]) / "monado_comp_ipc"
    env = {**os.environ, "XDG_CONFIG_HOME": "/etc/xdg", "XRT_NO_STDIN": "1", "XRT_COMPOSITOR_FORCE_XCB": "1"}
    socket.unlink(missing_ok=True)
    start = time.monotonic()
    with subprocess.Popen(["monado-service"], env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as service:
        try:
            while not socket.exists() and service.poll() is None:
                time.sleep(0.001)
            return seconds_to_first_frame(HELLO, start)
        finally:
            service.kill()


def compare_start_up():
    """In Monado's root, so that both have the same loader, driver and hello_xr."""
    os.kill(int(os.environ["MONADO_PID"]), 9)
    ours, theirs = (statistics.median(times) for times in zip(*[(on_simulator(), on_monado()) for _ in range(RUNS)]))
    print(f"First frame: {ours * 1e3:.0f} ms on the simulator, {theirs * 1e3:.0f} ms on Monado: {theirs / ours:.1f}x")


def time_playback():
    hands = ({"t": t, "right": {"position": [0.3 * (t % 2), 1.3, -0.4]}} for t in range(TAKE_SECONDS + 1))
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as take:
        print(*map(json.dumps, hands), sep="\n", file=take, flush=True)
        for name, flags in [("A take", []), ("With a trace", ["--trace", os.devnull])]:
            start = time.monotonic()
            subprocess.run([PROGRAM, "--no-render", "--take", take.name, *flags], check=True)
            print(f"{name}: {TAKE_SECONDS / (time.monotonic() - start):.0f}x real time", flush=True)


if "MONADO_PID" in os.environ:
    compare_start_up()
else:
    time_playback()
    sys.exit(subprocess.call([ROOT / "tests/end_to_end/monado/with-monado", "python3", "-B", __file__], cwd=ROOT))
