"""scripts/lint runs the check on our tree; these show that it can fail."""

import subprocess

import pytest

from program import ROOT


def check(folder, path, text):
    (folder / path).parent.mkdir(parents=True)
    (folder / path).write_text(f"#pragma once\n{text}\n")
    return subprocess.run([ROOT / "scripts/check_dependencies.py", folder], capture_output=True, text=True)


@pytest.mark.parametrize("path, include", [
    ("ik/body/arm.cpp", '"engine/platform/log.hpp"'),
    ("ik/body/arm.cpp", "<chrono>"),
    ("ik/body/arm.cpp", "<marionette/model.hpp>"),
    ("ik/body/arm.hpp", "<Eigen/Core>"),
    ("include/marionette/body.hpp", '"ik/body/arm.hpp"'),
    ("engine/render/renderer.cpp", '"app/sandbox/scene.hpp"'),
    ("engine/xr/runtime.cpp", '"engine/simulator/world.hpp"'),
    ("engine/platform/log.cpp", "<unistd.h>"),
    ("app/sandbox/room.cpp", '"engine/gpu/device.hpp"'),
    ("app/sandbox/room.cpp", '"../host/trace.hpp"'),
    ("app/game/duel.cpp", "<openxr/openxr.h>"),
    ("app/host/viewer.cpp", '"engine/simulator/world.hpp"'),
    ("engine/simulator/protocol/faults.hpp", '"engine/simulator/world.hpp"'),
    ("app/editor/gui.cpp", '"app/sandbox/room.hpp"'),
    ("app/editor/gui.cpp", '"app/sandbox/figure/avatar.hpp"'),
    ("app/cli/solve.cpp", '"ik/solvers/linkage.hpp"'),
    ("ik/model/binding.cpp", "<fmt/format.h>"),
    ("ik/model/binding.cpp", "<future>"),
    ("app/sandbox/scenes/crowd/crowd.cpp", '"app/sandbox/scenes/duel/sparks.hpp"'),
    ("app/sandbox/shell/panel.cpp", '"app/sandbox/scenes/robot/robot.hpp"'),
    ("app/host/frame_loop.cpp", '"app/game/duel.hpp"'),
])
def test_an_include_that_points_the_wrong_way_is_named(tmp_path, path, include):
    result = check(tmp_path, path, f"#include {include}")
    assert result.returncode == 1
    assert result.stderr.startswith(f"{path}:2: ")


@pytest.mark.parametrize("path, text, cause", [
    ("app/game/trail.hpp", "namespace marionette {", ":2: app/game may open only namespace marionette::game"),
    ("app/game/trail.cpp", "namespace marionette::editor {", ":2: app/game may open only"),
    ("app/game/trail.cpp", "namespace marionette::gameplay {", ":2: app/game may open only"),
    ("ik/body/arm.hpp", "namespace marionette {", ":2: ik may open only"),
    ("app/game/trail.hpp", "class Trail {};", ": this must open namespace marionette::game"),
    ("app/game/trail.hpp", "using namespace ik;", ":2: a using-directive"),
])
def test_a_name_outside_its_modules_namespace_is_refused(tmp_path, path, text, cause):
    result = check(tmp_path, path, text)
    assert result.returncode == 1
    assert result.stderr.startswith(path + cause)


@pytest.mark.parametrize("header", ["ik/names.hpp", "engine/simulator/protocol/faults.hpp", "engine/ui/theme.hpp"])
def test_a_module_may_include_what_lies_anywhere_below_it(tmp_path, header):
    assert check(tmp_path, "app/cli/run.cpp", f'#include "{header}"\nnamespace marionette::cli {{}}').returncode == 0
