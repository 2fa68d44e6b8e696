"""scripts/check-debug builds the program with the `odr` preset; this shows that its flags can fail a build."""

import json
import subprocess

from program import ROOT


def link(folder, first, second):
    presets = json.loads((ROOT / "CMakePresets.json").read_text())["configurePresets"]
    flags = next(preset for preset in presets if preset["name"] == "odr")["cacheVariables"]["CMAKE_CXX_FLAGS_DEBUG"]
    (folder / "game.cpp").write_text(f"namespace {first} {{ struct Trail {{ double times[4]; }}; }}\n"
                                     f"int play() {{ {first}::Trail trail{{}}; return trail.times[0]; }}")
    (folder / "editor.cpp").write_text(f"namespace {second} {{ struct Trail {{ int joint; }}; }}\n"
                                       f"int play();\n"
                                       f"int main() {{ {second}::Trail trail{{}}; return trail.joint + play(); }}")
    return subprocess.run(["g++", *flags.split(), "game.cpp", "editor.cpp"], cwd=folder, capture_output=True, text=True)


def test_two_classes_of_one_name_fail_the_link(tmp_path):
    result = link(tmp_path, "marionette", "marionette")
    assert result.returncode != 0
    assert "Trail" in result.stderr and "One Definition Rule" in result.stderr


def test_the_same_classes_link_in_their_own_namespaces(tmp_path):
    assert link(tmp_path, "marionette::game", "marionette::editor").returncode == 0
