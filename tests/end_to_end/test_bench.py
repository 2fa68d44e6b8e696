"""The benchmark, and through it the promise that a steady frame allocates nothing. No time is held to a goal here."""

import json
import re

import pytest

from program import ROOT, marionette

SMALL = ("--eye-size", "32x32")
HUMANOID = ROOT / "assets/examples/character_3d.marionette"
OWN_STAGES = ("input", "step", "panel", "list", "record")


def bench(*flags):
    result = marionette("bench", *SMALL, "--json", *flags)
    assert result.stderr == ""
    return json.loads(result.stdout)["scenes"]


def check_steady(scene):
    assert scene["allocations"] == 0
    assert scene["checks"]["warm_up_allocations"] > 0, "the first frames do allocate, so the counter is deaf"
    for stage in (*OWN_STAGES, "driver", "runtime"):
        assert 0 < scene["cpu"][stage]["median"] <= scene["cpu"][stage]["p99"]
    assert scene["cpu"]["own"]["median"] > max(scene["cpu"][stage]["median"] for stage in OWN_STAGES)
    assert all(scene["gpu"][stage]["median"] > 0 for stage in ("skin", "shadow", "eyes"))


def test_grabbing_carrying_out_of_reach_and_letting_go_allocate_nothing():
    names = ["arms", "chain", "compare", "robot", "skinning", "puppet", "file"]
    scenes = bench("--frames", 240, "--scene", *names)
    assert list(scenes) == names
    for name, scene in scenes.items():
        print(name)
        check_steady(scene)
        assert scene["frames"] == 240
        assert 120 < scene["checks"]["frames_holding"] < 200, "the take holds a target for 1.7 s"
        assert scene["checks"]["widest_miss"] > 0.1


def test_a_duel_allocates_nothing_even_as_a_bout_ends_and_the_next_starts():
    duel = bench("--scene", "duel", "--frames", 2700)["duel"]
    check_steady(duel)
    assert duel["checks"]["sounds"] > 2, "the bell, and blades that meet"


def test_an_avatar_and_a_crowd_of_it_allocate_nothing():
    scenes = bench("--scene", "avatar", "crowd", "--avatar", HUMANOID, "--crowd", 3, "--frames", 60)
    assert list(scenes) == ["avatar", "crowd 3"]
    for scene in scenes.values():
        check_steady(scene)


def test_changes_gives_the_worst_frame_of_each():
    result = marionette("bench", *SMALL, "--changes", "--crowd", 2, "--frames", 3, "--json")
    changes = json.loads(result.stdout)["changes"]
    assert list(changes) == ["chain", "compare", "robot", "skinning", "duel", "crowd", "puppet", "file", "arms"]
    for change in changes.values():
        assert change["frames"] == 3 and 0 < change["own"] < change["with_driver"]
    assert "missing.glb" in marionette("bench", *SMALL, "--changes", "--file", "missing.glb", status=1).stderr


def test_the_tables_give_each_figure_as_a_share_of_its_goal():
    text = marionette("bench", *SMALL, "--scene", "arms", "--frames", 5).stdout
    rows = re.findall(r"\| +([\d.]+) (m?s) \| +([\d.]+) \2 \| +([\d.]+) \|", text)
    assert [(goal, unit) for _, unit, goal, _ in rows] == [("0.5", "ms"), ("1", "s"), ("1", "s")]
    for measured, _, goal, share in rows:
        assert float(share) == pytest.approx(float(measured) / float(goal), abs=0.02)


@pytest.mark.parametrize("call, cause", [(("bench", "--scene", "avatar"), "needs --avatar"),
                                         (("bench", "--changes", "--scene", "arms"), "cannot go with --scene"),
                                         (("bench", "--frames", 0), "--frames"),
                                         (("bench", "--crowd", 1001), "1000"),
                                         (("--scene", "crowd", "--crowd", 1001), "1000")])
def test_wrong_calls(call, cause):
    assert cause in marionette(*call, status=2).stderr
