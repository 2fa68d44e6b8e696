"""scripts/lint runs the check on our tree; these show that it can fail."""

import subprocess

import pytest

from program import ROOT


def check(folder, path, include):
    (folder / path).parent.mkdir(parents=True)
    (folder / path).write_text(f"#pragma once\n#include {include}\n")
    return subprocess.run([ROOT / "scripts/check_dependencies.py", folder], capture_output=True, text=True)


@pytest.mark.parametrize("path, include", [
    ("ik/body/arm.cpp", '"engine/core/log.hpp"'),
    ("ik/body/arm.cpp", "<chrono>"),
    ("ik/body/arm.cpp", "<marionette/model.hpp>"),
    ("ik/body/arm.hpp", "<Eigen/Core>"),
    ("include/marionette/body.hpp", '"ik/body/arm.hpp"'),
    ("engine/render/renderer.cpp", '"app/sandbox/scene.hpp"'),
    ("engine/xr/runtime.cpp", '"engine/simulator/world.hpp"'),
    ("engine/core/log.cpp", "<unistd.h>"),
    ("app/sandbox/room.cpp", '"engine/gpu/device.hpp"'),
    ("app/sandbox/room.cpp", '"../host/trace.hpp"'),
    ("app/game/duel.cpp", "<openxr/openxr.h>"),
])
def test_an_include_that_points_the_wrong_way_is_named(tmp_path, path, include):
    result = check(tmp_path, path, include)
    assert result.returncode == 1
    assert result.stderr.startswith(f"{path}:2: ")


def test_a_module_may_include_what_lies_anywhere_below_it(tmp_path):
    assert check(tmp_path, "app/cli/run.cpp", '"ik/body/arm.hpp"').returncode == 0
