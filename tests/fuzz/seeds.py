"""seeds.py TARGET FOLDER: writes a fuzzer's first input into FOLDER/corpus, and the files that it needs into FOLDER."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests/end_to_end"))

import avatar_files  # noqa: E402
import model_files  # noqa: E402

target, folder = sys.argv[1], Path(sys.argv[2])
(folder / "corpus").mkdir(parents=True, exist_ok=True)
if target in ("skin", "anim"):
    (folder / "input.skel").write_text(model_files.SKEL)
(folder / "t.mtl").write_text("newmtl red\nKd 1 0 0\n")
if target == "glb":
    model_files.skinned_gltf().write(folder / "corpus/seed.glb")
    model_files.skinned_gltf().write(folder / "corpus/seed.gltf")
    for build in (avatar_files.fully_painted, avatar_files.morphing, avatar_files.vrm_0, avatar_files.vrm_1,
                  avatar_files.vrma):
        build().write(folder / f"corpus/{build.__name__}.gltf")
else:
    if target == "marionette":
        (folder / "corpus/version_2").write_text((ROOT / "tests/end_to_end/document_version_2.marionette").read_text())
    (folder / "corpus/seed").write_text({
        "bvh": model_files.BVH, "skin": model_files.SKIN, "xml": model_files.XML, "obj": model_files.OBJ,
        "skel": model_files.SKEL.replace("offset 0 5 0", "rotxlimit -1 1 pose 2 0 0"),
        "anim": model_files.anim("extrapolate bounce cycle_offset keys 2 { 0 0 smooth linear 1 2 3 flat }"),
        "urdf": model_files.URDF,
        "marionette": (ROOT / "tests/end_to_end/document_version_1.marionette").read_text(),
        "take": (ROOT / "assets/takes/carry.jsonl").read_text(),
        "targets": '{"b": {"position": [1, 2, 3], "orientation": [0, 0, 0, 1], "pole": [0, 1, 0], "weight": 2}}\n'
                   '{"b": {"position": [1, 2, 3]}, "start": {"b": [0, 1, 0]}}\n',
    }[target])
