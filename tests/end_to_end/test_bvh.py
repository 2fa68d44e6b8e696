"""BVH files whose positions add to their offsets, and files that are cut short."""

import pytest
from pytest import approx

from model_files import positions
from program import marionette

SIX = "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation"


@pytest.fixture
def leg(tmp_path):
    """Hips at a height of 9, a thigh of 4 and a shin of 3. Each row gives the three joints' positions."""
    def save(*rows):
        (tmp_path / "leg.bvh").write_text(
            f"HIERARCHY\nROOT hips {{ OFFSET 0 9 0 {SIX}\nJOINT knee {{ OFFSET 0 -4 0 {SIX}\n"
            f"JOINT ankle {{ OFFSET 0 -3 0 {SIX}\nEnd Site {{ OFFSET 0 0 1 }} }} }} }}\n"
            f"MOTION\nFrames: {len(rows)}\nFrame Time: 1\n"
            + "".join(" ".join(f"{place} 0 0 0" for place in row) + "\n" for row in rows))
        return tmp_path / "leg.bvh"
    return save


def test_positions_near_zero_add_to_the_offsets_with_a_note(leg, tmp_path):
    path = leg(["0 0 0", "0 0 0", "0 0 0"], ["5 0 0", "0 0 0.1", "2 0 0"])
    assert "added to the offsets" in marionette("info", path).stderr
    marionette("convert", path, again := tmp_path / "again.bvh")
    assert marionette("info", again).stderr == ""
    for file in (path, again):
        assert positions(file, "--time", 0)["ankle"] == approx([0, 2, 0])
        assert positions(file, "--time", 1)["ankle"] == approx([7, 2, 0.1])


@pytest.mark.parametrize("knees, ankles, height", [
    (["0 -4 0"], ["0 -3 0"], -7), (["0 -2 0"], ["0 -1.5 0"], -3.5), (["0 4 0"], ["0 3 0"], 7),
    (["0 -4 0"], ["0 0 0"], -4), (["0 0 0", "0 -4 0"], ["0 0 0", "0 -3 0"], 0)],
    ids=["as at rest", "at half size", "turned over", "one bone hidden", "growing from nothing"])
def test_other_positions_replace_the_offsets(leg, knees, ankles, height):
    path = leg(*(["0 0 0", knee, ankle] for knee, ankle in zip(knees, ankles)))
    assert marionette("info", path).stderr == ""
    assert positions(path, "--time", 0)["ankle"] == approx([0, height, 0])


def test_positions_that_are_all_small_add_to_the_offsets(leg):
    assert positions(leg(["0 0 0", "0.5 0 0", "0 0.5 0"]), "--time", 0)["ankle"] == approx([0.5, 2.5, 0])


def test_hips_that_lie_near_a_root_on_the_floor_stay_there(tmp_path):
    (path := tmp_path / "t.bvh").write_text(
        f"HIERARCHY\nROOT floor {{ OFFSET 0 0 0 CHANNELS 0\nJOINT hips {{ OFFSET 0 9 0 {SIX}\n"
        "JOINT head { OFFSET 0 7 0 CHANNELS 0 } } }\nMOTION\nFrames: 1\nFrame Time: 1\n0 1 0 0 90 0\n")
    assert positions(path, "--time", 0)["head"] == approx([0, 1, 7], abs=1e-6)


def test_a_bvh_that_is_cut_anywhere_never_loads_in_silence(tmp_path):
    text = ("HIERARCHY\nROOT a { OFFSET 0 0 0 CHANNELS 2 Xrotation Yrotation }\nMOTION\nFrames: 2\nFrame Time: 0.5\n"
            "1.000 2.000\n3.000 -45.125")
    (path := tmp_path / "t.bvh").write_text(text)
    assert marionette("info", path).stderr == ""
    for length in range(len(text)):
        path.write_text(text[:length])
        assert marionette("info", path, status=None).stderr, text[:length]
