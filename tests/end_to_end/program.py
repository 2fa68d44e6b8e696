"""Where the built program is, and how the tests call it."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MARIONETTE_BUILD", ROOT / "build")).absolute()
# scripts/check-windows names another program, which has no validation layers.
PROGRAM = Path(os.environ.get("MARIONETTE_PROGRAM", BUILD / "bin" / "marionette"))
VALIDATES = "MARIONETTE_PROGRAM" not in os.environ
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(not (SHARED / "data").is_dir(), reason="../shared/data is not there")


def environment(**changes):
    """Ours with validation on, and `changes` applied; None removes a variable."""
    merged = {**os.environ, "MARIONETTE_VALIDATE": int(VALIDATES), **changes}
    return {name: str(value) for name, value in merged.items() if value is not None}


def marionette(*arguments, status=0, stdin=None, env=None):
    """Runs the program to its end and checks its exit code. A `status` of None allows 0 or 1."""
    result = subprocess.run([PROGRAM, *map(str, arguments)], input=stdin, capture_output=True, text=True,
                            env=environment(**(env or {})), timeout=600)
    assert result.returncode in ((0, 1) if status is None else (status,)), f"{result.returncode}: {result.stderr}"
    return result
