"""The unpacked zip, in a Wine prefix of its own."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "end_to_end"))

from program import ROOT  # noqa: E402

BUILD = ROOT / "build-windows"
PICTURES = BUILD / "pictures"
RUNTIME_KEY = r"HKLM\Software\Khronos\OpenXR\1"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def unelevated(program):
    """A copy that is not elevated, as far as it and its OpenXR loader can tell. Wine cannot start such a process, so
    in place of the function that would tell, the copy imports one that fails when it is given those arguments."""
    copy = program.with_stem(f"{program.stem}-ordinary")
    original = program.read_bytes()
    assert b"OpenProcessToken\0" in original
    copy.write_bytes(original.replace(b"OpenProcessToken\0", b"IsValidSid".ljust(17, b"\0")))
    return copy


class Windows:
    def __init__(self, place, desktop):
        self.desktop = desktop
        self.prefix = place / "prefix"
        self.user = self.prefix / "drive_c/users" / subprocess.check_output(["id", "-un"], text=True).strip()
        # No code page has all of these letters but UTF-8.
        self.folder = place / "Zoë's 人形"
        [archive] = BUILD.glob("*.zip")
        subprocess.run(["unzip", "-q", archive, "-d", place], check=True)
        (place / archive.stem).rename(self.folder)
        self.packed = {file.relative_to(self.folder).as_posix() for file in self.folder.rglob("*") if file.is_file()}
        self.program = self.folder / "marionette.exe"
        self.manifest = self.folder / "lib/marionette/openxr_marionette.json"

        # What Wine would play goes to a file, as 32-bit floats.
        self.heard = place / "heard.raw"
        (place / "alsa.conf").write_text(
            f'pcm.default {{ type file; file "{self.heard}"; format raw; slave.pcm {{ type null }} }}')
        self.env = {**{name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"},
                    "DISPLAY": desktop.display, "LC_ALL": "C.UTF-8", "MARIONETTE_VALIDATE": "0",
                    "WINEPREFIX": str(self.prefix), "WINEDEBUG": "-all", "ALSA_CONFIG_PATH": str(place / "alsa.conf"),
                    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe,winepulse.drv="}
        self.prefix.mkdir()
        self.start()
        self.set_runtime(self.manifest)

    def start(self):
        """Wine's own processes must not inherit a test's pipes, which would then never close."""
        for command in (["wineserver", "--persistent"], ["wine", "wineboot", "--init"]):
            subprocess.run(command, env=self.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)

    def stop(self):
        for request in ("--kill", "--wait"):
            subprocess.run(["wineserver", request], env=self.env)

    def run(self, *command, status=0, env=None, capture_output=True):
        result = subprocess.run(["wine", *map(str, command)], env={**self.env, **(env or {})}, input="",
                                capture_output=capture_output, encoding="utf-8", errors="replace", timeout=1800)
        assert result.returncode == status, f"{result.stdout}{result.stderr}"[-10000:]
        return result

    def marionette(self, *arguments, **options):
        return self.run(self.program, *arguments, **options)

    def set_runtime(self, manifest):
        """Every process of Wine's is elevated, so the loader takes its runtime from here alone."""
        value = ["add", RUNTIME_KEY, "/d", windows_path(manifest)] if manifest else ["delete", RUNTIME_KEY]
        self.run("reg", *value, "/v", "ActiveRuntime", "/f")

    def helper(self, name):
        """A program of the tests, put beside the product so that it finds the same files."""
        return Path(shutil.copy(BUILD / "bin" / name, self.folder))

    def launcher(self, program):
        """A Linux program that runs this one."""
        script = self.prefix.parent / program.stem
        ours = ("WINE", "LC_", "ALSA", "DISPLAY", "MARIONETTE_VALIDATE")
        settings = (f"{name}={value}" for name, value in self.env.items() if name.startswith(ours))
        script.write_text(f'#!/bin/sh\nexec {shlex.join(["env", *settings, "wine", str(program)])} "$@"\n')
        script.chmod(0o755)
        return script
