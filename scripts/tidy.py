#!/usr/bin/python3
"""Runs clang-tidy on the given sources, except those that passed before with the very same inputs."""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "marionette" / "tidy"
FAST_TIDY = PASSES.with_name("clang-tools-22") / "bin" / "clang-tidy"  # scripts/lint installs it where it can.
TIDY = str(FAST_TIDY) if FAST_TIDY.exists() else "clang-tidy"
# Newer clang blames us for a deprecated call in GCC 12's stable_sort, and for Catch2's use of __COUNTER__.
# The build still reports a deprecated call of our own.
SILENCED = ["deprecated-declarations", "c2y-extensions", "unknown-warning-option"]
OPTIONS = ["--quiet", *(f"--extra-arg=-Wno-{warning}" for warning in SILENCED)]
MINGW = "x86_64-w64-mingw32-g++-posix"


@cache
def windows_command() -> list[str]:
    """For the files that only a build for Windows has. Clang cannot find MinGW's standard library by itself."""
    flags = (ROOT / "scripts/lib/mingw-flags.txt").read_text().split()
    headers = Path(subprocess.check_output([MINGW, "-print-file-name=include/c++"], text=True).strip())
    folders = (headers, headers / "x86_64-w64-mingw32", headers / "backward")
    return [MINGW, *flags, f"-I{ROOT}", f"-I{ROOT}/include", *(f"-isystem{folder}" for folder in folders)]


def command_for(source: Path) -> list[str] | None:
    is_for_windows = re.search(r"_windows(_test)?\.cpp$|/tests/windows/", str(source))
    return windows_command() if is_for_windows else compile_commands().get(source)


@cache
def compile_commands() -> dict[Path, list[str]]:
    """Without the precompiled header: clang cannot read GCC's, and it would hide a missing include."""
    unwanted = re.compile(r' (-Xclang )?-include(-pch)? (-Xclang )?(\S*|"[^"]*)cmake_pch\S*| -o .*')
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    return {Path(entry["file"]).resolve(): shlex.split(unwanted.sub("", entry["command"])) for entry in entries}


@cache
def settings() -> bytes:
    version = subprocess.check_output([TIDY, "--version"]).split(b"Host CPU")[0]
    return version + (ROOT / ".clang-tidy").read_bytes()


@cache
def digest(path: str) -> bytes:
    return hashlib.sha256((BUILD / path).read_bytes()).digest()


def fingerprint(source: Path, command: list[str]) -> str:
    """Covers the tool, its settings, the flags and every included file, but not where the checkout is."""
    flags = [flag for flag in command if flag != "-Werror"]
    rule = subprocess.check_output([*flags, "-M", source], cwd=BUILD, text=True)
    inputs = shlex.split(rule.replace("\\\n", " "))[1:]
    portable_flags = " ".join(flags).replace(str(ROOT), "").encode()
    return hashlib.sha256(settings() + portable_flags + b"".join(map(digest, inputs))).hexdigest()


def passes(source: Path) -> bool:
    command = command_for(source)
    if command is None:
        print(f"{source}: no target builds this file", file=sys.stderr)
        return False
    record = PASSES / fingerprint(source, command)
    if record.exists():
        return True
    flags = [*command[1:], *(["--target=x86_64-w64-mingw32"] if command[0] == MINGW else [])]
    result = subprocess.run([TIDY, *OPTIONS, source, "--", *flags], cwd=BUILD, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, file=sys.stderr, flush=True)
        return False
    record.touch()
    return True


def main() -> int:
    PASSES.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, (Path(name).resolve() for name in sys.argv[1:])))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
