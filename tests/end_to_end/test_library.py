"""The examples, built as another project would build them."""

import shutil
import subprocess

import numpy as np
import pytest

from installation import installed, run
from people import walking_bvh
from program import ROOT
from sandbox import distance

NOTHING_BUT_GLM_AND_EIGEN = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in
                             ("PkgConfig", "fmt", "nlohmann_json", "CLI11", "OpenXR", "Vulkan", "glfw3", "Threads")]


def build(source, folder, *flags):
    run("cmake", "-G", "Ninja", "-S", source, "-B", folder, "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror "
        "-Wno-missing-field-initializers", *flags)
    run("cmake", "--build", folder)
    return folder


def points(program, *arguments):
    return {name: np.array(at, float) for name, *at in map(str.split, run(program, *arguments).splitlines())}


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return installed(tmp_path_factory.mktemp("install"))


@pytest.fixture(scope="module")
def examples(prefix):
    return build(prefix / "share/doc/marionette/examples", prefix.parent / "build", f"-DCMAKE_PREFIX_PATH={prefix}")


def check_chain(program):
    joints = np.array(list(points(program).values()))
    assert joints[-1] == pytest.approx([0.4, 0.5, -0.3], abs=2e-4)
    assert distance(joints[1:], joints[:-1]) == pytest.approx([0.25] * 4, abs=2e-4)


def test_the_chain_reaches_its_target_and_keeps_its_lengths(examples):
    check_chain(examples / "solve_chain")


def test_the_arms_end_behind_the_grips_with_the_elbows_down(examples):
    at = points(examples / "vr_arms")
    # The wrist is 3 cm outside the grip and 8 cm along its +Y, which a quarter turn about X takes to +Z.
    for side, wrist in (("left", [-0.28, 1.15, -0.27]), ("right", [0.28, 1.4, -0.37])):
        shoulder, elbow = at[f"{side}_shoulder"], at[f"{side}_elbow"]
        assert at[f"{side}_wrist"] == pytest.approx(wrist, abs=1e-3)
        assert [distance(shoulder, elbow), distance(elbow, wrist)] == pytest.approx([0.30, 0.25], abs=1e-3)
        assert elbow[1] < shoulder[1]


def test_the_tube_bends_by_a_right_angle(examples):
    lines = run(examples / "bind_and_skin").splitlines()
    rings = np.array([line.split()[1:] for line in lines if line.startswith("v ")], float).reshape(21, 12, 3)
    assert rings[0].mean(axis=0) == pytest.approx([0, 0, 0], abs=2e-3)
    assert rings[-1].mean(axis=0) == pytest.approx([-0.5, 0.5, 0], abs=2e-3)


def test_a_file_is_read_and_played(examples, tmp_path):
    (tmp_path / "turn.bvh").write_text("HIERARCHY\nROOT a { OFFSET 0 0 0 CHANNELS 1 Zrotation\n"
                                       "JOINT b { OFFSET 2 0 0 CHANNELS 0 } }\n"
                                       "MOTION\nFrames: 2\nFrame Time: 1\n0\n90\n")
    assert points(examples / "play_file", tmp_path / "turn.bvh")["b"] == pytest.approx([0, 2, 0], abs=1e-4)


def test_a_robot_is_led_upward(examples):
    at = points(examples / "steer_robot", ROOT / "assets/robots/arm7.urdf")
    assert [end - start for start, end in zip(at["start"], at["end"])] == pytest.approx([0, 0, 0.1], abs=2e-4)


def test_an_avatar_is_worn_with_its_wrists_behind_the_grips_and_a_foot_on_the_floor(examples, tmp_path):
    at = points(examples / "wear_avatar", walking_bvh(tmp_path))
    assert at["LeftHand"] == pytest.approx([-0.23, 1.2, -2.22], abs=1e-3)
    assert 0 < min(at["LeftToeBase"][1], at["RightToeBase"][1]) < 0.04


def test_each_public_header_stands_alone(prefix):
    headers = list((prefix / "include/marionette").glob("*.hpp"))
    assert headers
    run("c++", "-std=c++20", "-fsyntax-only", "-w", "-I", prefix / "include", "-x", "c++", *headers)


def test_the_public_headers_survive_the_macros_of_xlib(prefix, tmp_path):
    names = ["X11/Xlib.h", *(f"marionette/{header.name}" for header in (prefix / "include/marionette").iterdir())]
    (tmp_path / "all.cpp").write_text("".join(f"#include <{name}>\n" for name in names))
    run("c++", "-std=c++20", "-fsyntax-only", "-I", prefix / "include", tmp_path / "all.cpp")


def test_the_installed_ik_needs_only_glm(prefix, tmp_path):
    build(ROOT / "examples", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_DISABLE_FIND_PACKAGE_Eigen3=ON",
          *NOTHING_BUT_GLM_AND_EIGEN)
    check_chain(tmp_path / "solve_chain")
    assert not (tmp_path / "play_file").exists()


def test_asking_for_formats_names_what_they_need(prefix, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text("cmake_minimum_required(VERSION 3.25)\nproject(Game CXX)\n"
                                             "find_package(Marionette REQUIRED COMPONENTS core formats)\n")
    configure = ["cmake", "-G", "Ninja", "-S", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}", "-B"]
    run(*configure, tmp_path / "with")
    result = subprocess.run([*configure, tmp_path / "without", *NOTHING_BUT_GLM_AND_EIGEN], capture_output=True,
                            text=True)
    assert result.returncode != 0 and "tinygltf" in result.stderr


def test_ik_is_fetched_from_a_git_url_with_only_glm_and_eigen(tmp_path):
    origin = tmp_path / "origin"
    shutil.copytree(ROOT, origin, ignore=shutil.ignore_patterns("build", "build-*", ".*", "docs", "tests"))
    for step in (["init", "-b", "main"], ["add", "."],
                 ["-c", "user.name=Test", "-c", "user.email=", "commit", "-m", "All"]):
        run("git", "-C", origin, *step)
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.25)
        project(Game CXX)
        include(FetchContent)
        FetchContent_Declare(marionette GIT_REPOSITORY {origin.as_uri()} GIT_TAG main)
        FetchContent_MakeAvailable(marionette)
        add_executable(game origin/examples/solve_chain.cpp)
        target_link_libraries(game PRIVATE marionette::ik)""")
    cache = [f"-DCMAKE_CXX_COMPILER_LAUNCHER=env;CCACHE_BASEDIR={tmp_path};ccache"] * bool(shutil.which("ccache"))
    folder = build(tmp_path, tmp_path / "build", *NOTHING_BUT_GLM_AND_EIGEN, *cache)
    check_chain(folder / "game")
    assert "CMAKE_BUILD_TYPE:STRING=\n" in (folder / "CMakeCache.txt").read_text()
