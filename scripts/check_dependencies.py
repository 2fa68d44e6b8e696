#!/usr/bin/python3
"""Checks that includes point one way, as docs/architecture.md describes. An argument names another tree to check."""

import re
import sys
from collections.abc import Iterator
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

# What each module stands on. It may also include whatever those stand on.
BELOW: dict[str, list[str]] = {
    "include": [],
    "ik": ["include"],
    "engine/core": ["ik"],
    "engine/audio": ["engine/core"],
    "engine/formats": ["engine/core"],
    "engine/gpu": ["engine/core"],
    "engine/render": ["engine/gpu"],
    "engine/window": ["engine/render"],
    "engine/xr": ["engine/gpu"],
    "engine/simulator": ["engine/formats", "engine/gpu"],
    "app/game": ["engine/formats"],
    "app/sandbox/figure": ["engine/formats"],
    "app/sandbox": ["app/game", "app/sandbox/figure"],
    "app/editor/document": ["engine/formats"],
    "app/editor": ["app/editor/document", "app/sandbox", "engine/window"],
    "app/host": ["app/sandbox", "engine/audio", "engine/window", "engine/xr"],
    "app/cli": ["app/editor", "app/host"],
    "examples": ["include"],
}

# Outside headers that belong in few files, and those files. `*` also matches a slash.
CONFINED: dict[str, list[str]] = {
    r"Eigen/.*": ["ik/*.cpp"],
    r"volk\.h|vulkan/.*": ["engine/gpu/*", "engine/simulator/*"],
    r"openxr/.*": ["engine/xr/*", "engine/simulator/*"],
    r"GLFW/.*": ["engine/window/*.cpp"],
    r"AL/.*": ["engine/audio/*.cpp"],
    r"CLI/.*": ["app/cli/*.cpp"],
    r"assimp/.*|tiny_.*|pugixml.*|urdf_.*|stb.*": ["engine/formats/*"],
    r"imgui.*": ["engine/render/*", "app/sandbox/*", "app/editor/*"],
    r"(sys/.*|unistd|fcntl|dlfcn|poll|pthread|spawn)\.h": ["*_posix.cpp"],
    r"fmt/.*|nlohmann/.*|fstream|marionette/(model|result)\.hpp": ["engine/*", "app/*", "examples/*", "*/model.hpp"],
    r"filesystem": ["engine/*", "app/*", "*/model.hpp"],
    r"chrono|ctime": ["engine/*", "app/editor/*", "app/host/*", "app/cli/*"],
}


def module_of(path: str) -> str | None:
    holders = [module for module in BELOW if path.startswith(module + "/")]
    return max(holders, key=len) if holders else None


@cache
def reach(module: str) -> set[str]:
    return {module}.union(*map(reach, BELOW[module]))


def faults_in(path: str, text: str) -> Iterator[str]:
    module = module_of(path)
    if module is None:
        yield f"{path}: this is in no module; add its folder to scripts/check_dependencies.py"
        return
    for number, line in enumerate(text.splitlines(), 1):
        if include := re.match(r'\s*#\s*include\s*[<"](.+)[>"]', line):
            header = include[1]
            if ".." in header or (module_of(header) or module) not in reach(module):
                yield f"{path}:{number}: {module} may not include {header}"
            for pattern, homes in CONFINED.items():
                if re.fullmatch(pattern, header) and not any(fnmatch(path, home) for home in homes):
                    yield f"{path}:{number}: {header} belongs only in {', '.join(homes)}"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1]
    tops = sorted({module.split("/")[0] for module in BELOW})
    files = sorted(file for top in tops for file in (root / top).rglob("*.[ch]pp"))
    faults = [fault for file in files for fault in faults_in(file.relative_to(root).as_posix(), file.read_text())]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
