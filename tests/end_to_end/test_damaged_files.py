"""A damaged or greedy file gets an error or a warning, and never ends the program."""

import json
import os
import random
import re
import resource
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import avatar_files
import greedy_files
import model_files
from program import PROGRAM, ROOT, marionette
from sandbox import HEAD, write_take

MODELS = Path("/usr/share/assimp/models")
HERE = Path(__file__).parent
COPIES = int(os.environ.get("MARIONETTE_DAMAGED_COPIES", 40))
FACET = "facet normal 0 0 1\nouter loop\nvertex {0} 0 0\nvertex {0}.5 0 0\nvertex {0} 1 0\nendloop\nendfacet\n"

SAMPLES = {
    "a.bvh": model_files.BVH, "a.skel": model_files.SKEL, "b.skin": model_files.SKIN, "a.xml": model_files.XML,
    "b.anim": model_files.anim("extrapolate bounce cycle keys 2 { 0 0 smooth linear 1 2 3 flat }"),
    "a.obj": model_files.OBJ, "text.fbx": model_files.FBX, "a.urdf": model_files.URDF,
    "a.gltf": model_files.arm_with_two_clips(), "a.glb": model_files.skinned_gltf(),
    "vrm_0.gltf": avatar_files.vrm_0(), "vrm_1.gltf": avatar_files.vrm_1(), "a.vrma": avatar_files.vrma(),
    "morphs.gltf": avatar_files.morphing(), "version_2.marionette": HERE / "document_version_2.marionette",
    "textured.glb": MODELS / "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb",
    "binary.fbx": MODELS / "FBX/box.fbx", "a.dae": MODELS / "Collada/box_nested_animation.dae",
    "text.stl": MODELS / "STL/triangle_with_two_solids.stl", "binary.stl": MODELS / "STL/Spider_binary.stl",
    "a.marionette": HERE / "document_version_1.marionette", "take.jsonl": ROOT / "assets/takes/carry.jsonl",
    "recording.jsonl": HERE / "recording_version_2.jsonl", "profile.json": HERE / "profile_version_1.json",
}


def damaged(data, chance):
    """With one of the things that disks, downloads, merges and typists do to a file."""
    lines = data.splitlines(keepends=True)
    line, other = chance.randrange(len(lines)), chance.randrange(len(lines))
    at = chance.randrange(len(data))
    number = chance.choice(list(re.finditer(rb"\d+", data)))
    odd_number = chance.choice([b"0", b"-1", b"255", b"65536", b"2147483647", b"4294967296", b"1e308", b"nan", b""])
    odd_word = struct.pack("<I", chance.choice([0, 1, 0x7FFFFFFF, 0xFFFFFFFF, 0x7FC00000]))
    return chance.choice([
        b"".join(lines[:line] + lines[line + 1:]), b"".join(lines[:line + 1] + lines[line:]),
        b"".join(lines[:line] + [lines[other]] + lines[line + 1:]),
        data[:at], data[:at].ljust(len(data), b"\0"), data[:at] + data[at + chance.randrange(1, 64):],
        data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1:], data[:at] + odd_word + data[at + 4:],
        data[:number.start()] + odd_number + data[number.end():]])


def run(*arguments, **options):
    return subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, errors="replace", timeout=600,
                          **options)


@pytest.mark.parametrize("name", SAMPLES)
def test_damage_gives_only_exit_codes_0_and_1(tmp_path, name):
    sample = SAMPLES[name]
    whole = (sample.encode() if isinstance(sample, str) else sample.read_bytes() if isinstance(sample, Path)
             else sample.write(tmp_path / name).read_bytes())

    def outcome(seed):
        (folder := tmp_path / str(seed)).mkdir()
        (folder / name).write_bytes(whole if seed == 0 else damaged(whole, random.Random(seed)))
        (folder / "b.skel").write_text(model_files.SKEL)
        (folder / "t.mtl").write_text("newmtl red\nKd 1 0 0\n")
        take = write_take(folder / "short.jsonl", [{"t": 0}])
        command = (["body", name] if name.endswith(".jsonl") else ["body", take, "--profile", name]
                   if name.endswith(".json") else ["convert", name, "out.glb"])
        result = run(*command, cwd=folder)
        assert result.returncode in (0, 1), f"{folder / name}: {result.stderr}"
        assert result.returncode == 0 or re.search(rf"{name}|out\.glb", result.stderr), f"{folder}: {result.stderr}"
        return result.returncode

    with ThreadPoolExecutor() as pool:
        codes = list(pool.map(outcome, range(COPIES + 1)))
    assert codes[0] == 0 and 1 in codes


@pytest.fixture(scope="module")
def fatal_collada(tmp_path_factory):
    """A copy with one line lost, on which assimp crashes."""
    path = tmp_path_factory.mktemp("collada") / "fatal.dae"
    lines = SAMPLES["a.dae"].read_text().splitlines(keepends=True)
    for line in (index for index, text in enumerate(lines) if "<p>" in text or "<vcount>" in text):
        path.write_text("".join(lines[:line] + lines[line + 1:]))
        result = run("info", path)
        assert result.returncode in (0, 1)
        if "assimp, crashed" in result.stderr:
            assert result.returncode == 1 and "fatal.dae: this is not a whole COLLADA file" in result.stderr
            return path
    pytest.skip("this assimp survives every such copy")


def test_a_robot_loads_without_a_mesh_that_crashes_assimp(fatal_collada):
    assert "fatal.dae: this is not a whole COLLADA" in marionette(
        "convert", greedy_files.robot_of(fatal_collada), fatal_collada.with_name("out.obj")).stderr


def test_the_sandbox_outlives_a_dropped_file_that_crashes_assimp(tmp_path, fatal_collada):
    take = write_take(tmp_path / "take.jsonl", [
        {"t": 0, "head": HEAD}, {"t": 0.5, "desk": [{"drop": str(fatal_collada)}]}, {"t": 1}])
    result = marionette("--no-render", "--take", take, "--trace", "-")
    assert "fatal.dae: this is not a whole COLLADA" in result.stderr and len(result.stdout.splitlines()) == 91


@pytest.mark.parametrize("cut", [1, 9, 10, 25, 60])
def test_a_cut_off_text_stl_gives_its_whole_triangles_and_a_warning(tmp_path, cut):
    facets = "solid s\n" + "".join(FACET.format(x) for x in range(3))
    (path := tmp_path / "cut.stl").write_text((facets + FACET.format(3))[:len(facets) + cut])
    warning = marionette("convert", path, tmp_path / "out.obj").stderr
    assert "cut.stl: the file is cut short" in warning and "3 whole triangles" in warning
    assert (tmp_path / "out.obj").read_text().count("\nf ") == 3
    assert "cut short" in marionette("convert", greedy_files.robot_of(path), tmp_path / "robot.obj").stderr


@pytest.mark.parametrize("ending", ["endsolid", "ENDSOLID s\r\n", "endsolid s\n\n", "end solid s\n"])
def test_a_whole_text_stl_gives_no_warning(tmp_path, ending):
    (tmp_path / "whole.stl").write_text("solid s\n" + FACET.format(0) + ending)
    assert marionette("convert", tmp_path / "whole.stl", tmp_path / "out.obj").stderr == ""


def test_a_cut_off_binary_stl_is_refused(tmp_path):
    (tmp_path / "cut.stl").write_bytes(b"solid".ljust(80) + struct.pack("<I", 3) + bytes(120))
    assert "it has 204 bytes, and its header says 234" in marionette("info", tmp_path / "cut.stl", status=1).stderr


@pytest.mark.parametrize("path", sorted((MODELS / "glTF").glob("*/*.gl[bt]*")), ids=lambda path: path.parent.name)
def test_gltf_1_gets_the_advice_to_convert(path):
    assert "this is glTF 1, not 2; convert it with" in marionette("info", path, status=1).stderr


def in_a_gigabyte(*arguments):
    """So that a reader which takes the memory first fails, and not this machine."""
    result = run(*arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30)))
    assert result.returncode == 1 and "enough memory" not in result.stderr and "bad_alloc" not in result.stderr
    return result.stderr


@pytest.mark.parametrize("write", greedy_files.OVER_BUDGET)
def test_a_small_file_that_needs_gigabytes_is_refused_by_name(tmp_path, write):
    path = write(tmp_path)
    assert re.search(rf"{path.name}: .* the memory budget", in_a_gigabyte("convert", path, tmp_path / "out.glb"))


def test_instances_count_toward_the_limit_on_nodes(tmp_path):
    assert "more nodes than the limit" in in_a_gigabyte("info", greedy_files.collada_with_nested_instances(tmp_path))


@pytest.mark.parametrize("extension", greedy_files.EXTENSIONS)
def test_a_gigabyte_of_zeros_is_refused_by_name(tmp_path, extension):
    (tmp_path / "zeros.skel").write_text(model_files.SKEL)
    assert f"zeros{extension}" in in_a_gigabyte("info", greedy_files.zeros(tmp_path, extension))


def test_textures_within_the_budget_are_all_decoded(tmp_path):
    marionette("convert", greedy_files.textured_obj(tmp_path, 5, 2048), tmp_path / "out.gltf")
    marionette("convert", tmp_path / "out.gltf", tmp_path / "out.obj")
    assert len(json.loads((tmp_path / "out.gltf").read_text())["images"]) == 5
    sizes = [struct.unpack(">II", path.read_bytes()[16:24]) for path in tmp_path.glob("out_texture*.png")]
    assert sizes == [(2048, 2048)] * 5
