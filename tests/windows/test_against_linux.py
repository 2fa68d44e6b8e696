"""The same take gives the same result on both systems."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from fencing import fence
from people import walking_bvh
from program import ROOT, marionette
from sandbox import events, read_trace, write_take
from wine import PICTURES

CARRY = ROOT / "assets/takes/carry.jsonl"
TOLERANCE = 1e-4  # 0.1 mm, and as much of a radian.


def largest_difference(ours, theirs):
    """Of any number in two JSON values, which must be alike in all else."""
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys()
        return largest_difference(list(ours.values()), [theirs[key] for key in ours])
    if isinstance(ours, list):
        assert len(ours) == len(theirs)
        return max(map(largest_difference, ours, theirs), default=0)
    if isinstance(ours, (int, float)):
        return abs(ours - theirs)
    assert ours == theirs
    return 0


def compare_traces(windows, capsys, take, *flags):
    arguments = ("--no-render", "--take", take, "--trace", "-", *flags)
    ours = read_trace(windows.marionette(*arguments).stdout)
    difference = largest_difference(ours, read_trace(marionette(*arguments, env={"MARIONETTE_VALIDATE": 0}).stdout))
    with capsys.disabled():
        print(f"\n{Path(take).name} {' '.join(map(str, flags))}: {len(ours)} frames differ by {difference:.1e}")
    assert len(ours) > 50 and difference < TOLERANCE
    return ours


@pytest.mark.parametrize("flags", [("--scene", scene) for scene in ("arms", "compare", "skinning", "robot", "puppet")] +
                         [("--scene", "chain", "--solver", solver) for solver in ("ccd", "fabrik", "jacobian")],
                         ids=" ".join)
def test_a_trace_agrees(windows, capsys, flags):
    compare_traces(windows, capsys, CARRY, *flags)


def test_a_walking_body_agrees(windows, capsys):
    compare_traces(windows, capsys, walking_bvh(Path.cwd()))


def test_a_duel_agrees(windows, capsys):
    take = write_take(Path("duel.jsonl"), fence(Path.cwd(), exchanges=3))
    assert events(compare_traces(windows, capsys, take, "--scene", "duel"), "block")


def test_a_take_plays_to_the_same_screenshot(windows):
    flags = ("--headless", "--eye-size", "400x400", "--frames", 100, "--screenshot")
    windows.marionette("--take", windows.folder / "assets/takes/carry.jsonl", *flags, "yeux é.png")
    marionette("--take", CARRY, *flags, "linux.png")
    ours = Image.open("yeux é.png")
    ours.save(PICTURES / "take.png")
    assert np.asarray(ours).std() > 20
    assert np.abs(np.asarray(ours, int) - np.asarray(Image.open("linux.png"))).mean() < 0.05
