#!/usr/bin/python3
"""Checks includes and namespaces against docs/architecture.md. An argument names another tree to check."""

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
    "engine/platform": ["ik"],
    "engine/input": ["ik"],
    "engine/draw": ["ik"],
    "engine/jobs": ["engine/platform"],
    "engine/ui": ["engine/draw", "engine/platform"],
    "engine/audio": ["engine/jobs"],
    "engine/osc": ["engine/jobs"],
    "engine/timing": ["engine/platform"],
    "engine/video": ["engine/draw", "engine/platform"],
    "engine/simulator/protocol": ["engine/draw", "engine/input", "engine/platform"],
    "engine/formats": ["engine/simulator/protocol"],
    "engine/gpu": ["engine/draw", "engine/timing"],
    "engine/render": ["engine/gpu", "engine/jobs"],
    "engine/window": ["engine/input", "engine/render"],
    "engine/xr": ["engine/gpu", "engine/simulator/protocol"],
    "engine/simulator": ["engine/formats", "engine/gpu"],
    "engine/platform/simulator": ["engine/simulator"],
    "engine/platform/reader": ["engine/formats"],
    "app/game": ["engine/formats"],
    "app/scenery": ["engine/formats"],
    "app/sandbox/figure": ["app/scenery"],
    "app/sandbox": ["app/game", "app/sandbox/figure", "engine/audio", "engine/jobs", "engine/timing", "engine/ui"],
    "app/editor/document": ["engine/formats"],
    "app/editor": ["app/editor/document", "app/scenery", "engine/jobs", "engine/ui", "engine/video", "engine/window"],
    "app/host": ["app/sandbox", "engine/osc", "engine/video", "engine/window", "engine/xr"],
    "app/cli": ["app/editor", "app/host"],
    "bindings/common": ["ik"],
    "bindings/c": ["bindings/common"],
    "bindings/python": ["bindings/common", "engine/formats"],
    "examples": ["include"],
}

# The private headers of ik/ that other modules may include.
SHARED_IK_HEADERS = {f"ik/{name}.hpp" for name in """
    body/elbow body/fingers body/foot body/forearm_twist body/hand_fit body/heading body/leg body/sides body/torso
    body/profile_limits names quantile
    model/binding model/posed model/primitives model/sheared_solve model/surface model/tree_walk model/upright
    model/morph_tracks model/vrm_joints
    puppet/whole_body
    retarget/humanoid skeleton/limits skeleton/rotation skeleton/segment skin/triangle_tree skin/weights
    solvers/fabrik_textbook solvers/reach
""".split()}

# A module's namespace is marionette::FOLDER, but for these.
NAMESPACES = {"engine/input": "inline input", "engine/draw": "inline draw", "app/editor/document": "editor"}

# Files that may open `marionette` itself, as they define or extend the public API, or OpenXR's.
PUBLIC_FILES = [
    "include/*", "examples/*", "ik/*.cpp", "ik/retarget/fitted_figure.hpp", "ik/body/sides.hpp",
    "ik/solvers/vector/kernels.hpp", "engine/formats/load.cpp", "engine/formats/save.cpp", "engine/platform/status.hpp",
    "engine/formats/urdf/srdf.cpp", "engine/simulator/protocol/newer_openxr.hpp",
]

# Outside headers that belong in few files, and those files. `*` also matches a slash.
CONFINED: dict[str, list[str]] = {
    r"Eigen/.*": ["ik/*.cpp"],
    r"volk\.h|vulkan/.*": ["engine/gpu/*", "engine/simulator/graphics/vulkan_*"],
    r"openxr/.*": ["engine/xr/*", "engine/simulator/*", "engine/platform/simulator/*"],
    r"epoxy/.*": ["engine/simulator/graphics/opengl_*", "engine/platform/simulator/opengl_*"],
    r"GLFW/.*": ["engine/window/*.cpp"],
    r"AL/.*": ["engine/platform/sound/*_posix.cpp"],
    r"pybind11/.*": ["bindings/python/*"],
    r"CLI/.*": ["app/cli/*.cpp"],
    r"assimp/.*|tiny_.*|pugixml.*|urdf_.*|stb.*|cereal/.*": ["engine/formats/*"],
    r"draco/.*|meshoptimizer\.h|webp/.*": ["engine/formats/*.cpp"],
    r"GL/glu\.h": ["engine/formats/polygon.cpp"],
    r"imgui.*": ["engine/render/*", "engine/ui/*", "app/sandbox/*", "app/editor/*"],
    r"(sys/.*|unistd|dlfcn|iconv|poll|pthread|spawn)\.h": ["engine/platform/*_posix.cpp"],
    r"fcntl\.h": ["engine/platform/*_posix.cpp", "engine/platform/program_windows.cpp"],
    r"(win\w+|ws2\w+|sh[el]\w+|objbase|mmsystem|xaudio2|io)\.h|engine/platform/(win32.*|.*/lent_handles\.hpp)": [
        "engine/platform/*_windows.*", "engine/platform/win32*", "*/lent_handles.hpp"],
    r"fmt/.*|nlohmann/.*|fstream|future|thread": ["engine/*", "app/*", "bindings/python/*", "examples/*"],
    r"marionette/(model|result|robot)\.hpp": ["ik/model/*", "engine/*", "app/*", "examples/*", "*/model.hpp",
                                              "*/retarget.hpp", "*/robot.hpp", "include/marionette/avatar.hpp",
                                              "bindings/*"],
    r"filesystem": ["engine/*", "app/*", "*/model.hpp"],
    r"chrono|ctime": ["engine/*", "app/editor/*", "app/host/*", "app/cli/*", "bindings/python/*"],
}

# Outside a scene's folder, only the list of scenes and the command line may include that scene or the duel's rules.
SCENE_USERS = ["app/sandbox/shell/scene_list.cpp", "app/sandbox/shell/scene_list_options.hpp", "app/cli/*"]


def module_of(path: str) -> str | None:
    holders = [module for module in BELOW if path.startswith(module + "/")]
    return max(holders, key=len) if holders else None


@cache
def reach(module: str) -> set[str]:
    return {module}.union(*map(reach, BELOW[module]))


def matches(path: str, patterns: list[str]) -> bool:
    return any(fnmatch(path, pattern) for pattern in patterns)


def include_faults(path: str, module: str, header: str) -> Iterator[str]:
    if ".." in header or (module_of(header) or module) not in reach(module):
        yield f"{module} may not include {header}"
    elif module_of(header) == "ik" != module and header not in SHARED_IK_HEADERS:
        yield f"{header} is private to ik; use a public header, or add it to SHARED_IK_HEADERS"
    scene = re.match(r"app/sandbox/scenes/\w+/", header.replace("app/game/", "app/sandbox/scenes/duel/"))
    if scene and module != "app/game" and not matches(path, [f"{scene[0]}*", *SCENE_USERS]):
        yield f"{header} belongs to the scene in {scene[0]}; move what is shared out of it"
    for pattern, homes in CONFINED.items():
        if re.fullmatch(pattern, header) and not matches(path, homes):
            yield f"{header} belongs only in {', '.join(homes)}"


def faults_in(path: str, text: str) -> Iterator[str]:
    module = module_of(path)
    if module is None:
        yield f"{path}: this is in no module; add its folder to scripts/check_dependencies.py"
        return
    namespace = "marionette::" + NAMESPACES.get(module, Path(module).name)
    is_public = matches(path, PUBLIC_FILES)
    for number, line in enumerate(text.splitlines(), 1):
        if include := re.match(r'\s*#\s*include\s*[<"](.+)[>"]', line):
            yield from (f"{path}:{number}: {fault}" for fault in include_faults(path, module, include[1]))
        elif opened := re.match(r"namespace (marionette\b.*?) *\{", line):
            if not f"{opened[1]}::".startswith(f"{namespace}::") and not (is_public and opened[1] == "marionette"):
                yield f"{path}:{number}: {module} may open only namespace {namespace}"
        elif re.match(r"\s*#\s*(el)?if.*(WIN32|WIN64|MINGW|__linux|__unix)", line):
            yield f"{path}:{number}: what differs between systems belongs in engine/platform, in a file for each"
        elif path.endswith(".hpp") and re.match(r"\s*using namespace ", line):
            yield f"{path}:{number}: a using-directive in a header reaches every file that includes it"
    if not is_public and not re.search(r"^namespace marionette\b", text, re.MULTILINE):
        yield f"{path}: this must open namespace {namespace}"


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
