"""Installing the build somewhere else."""

import subprocess

from program import BUILD


def run(*command, **options):
    """What the command printed. It must succeed."""
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=1000, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def installed(folder):
    """A prefix that was moved after the installation."""
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")
