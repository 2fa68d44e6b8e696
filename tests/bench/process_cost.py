"""What one run of the program costs."""

import os
import subprocess
import tempfile
from pathlib import Path

PROGRAM = Path(os.environ.get("MARIONETTE_BUILD", Path(__file__).resolve().parents[2] / "build")) / "bin/marionette"


def cost(*arguments: str | Path, status: int = 0) -> tuple[float, float]:
    """Processor seconds, and peak megabytes. GNU time starts it, as a child of ours would inherit our own peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        process = subprocess.Popen(["/usr/bin/time", "-qf", "%M", "-o", report.name, PROGRAM, *arguments],
                                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, waited, usage = os.wait4(process.pid, 0)
        assert os.waitstatus_to_exitcode(waited) == status
        return usage.ru_utime + usage.ru_stime, int(report.read()) * 1024 / 1e6
