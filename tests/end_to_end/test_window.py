"""The real window under Xvfb, driven as a person would."""

import signal

import numpy as np
import pytest

from sandbox import LiveSandbox, cube, distance, events, grip
from xvfb import VirtualDesktop

LEFT, MIDDLE, RIGHT, WHEEL_AWAY = 1, 2, 3, 4


class User:
    def __init__(self, desktop, sandbox):
        self.desktop, self.sandbox, self.do = desktop, sandbox, desktop.xdotool
        sandbox.frames(3)
        self.window = desktop.find_window()
        self.first = sandbox.frames(3)

    def move_to(self, x, y):
        self.do("mousemove", "--window", self.window, round(x), round(y))

    def press(self, key, until):
        self.do("key", key)
        return self.sandbox.wait_for(until)

    def drag(self, start, by):
        self.move_to(*start)
        self.do("mousedown", LEFT)
        for share in (0.25, 0.5, 0.75, 1):
            self.move_to(*(start + np.multiply(by, share)))
        self.do("mouseup", LEFT)

    def picture(self):
        self.sandbox.frames(10)
        return self.desktop.picture(self.window)


@pytest.fixture
def user():
    with VirtualDesktop() as desktop:
        with LiveSandbox("--xr", "simulator", "--scene", "chain", "--joints", 3, env=desktop.env) as sandbox:
            user = User(desktop, sandbox)
            yield user
            desktop.xdotool("windowactivate", "--sync", user.window, "key", "alt+F4")
            assert sandbox.finish() == ""


def pixel_of(point, line):
    """In the left eye of docs/simulator.md, at 1280x720."""
    *axis, w = line["head"]["orientation"]
    offset = np.subtract(point, line["head"]["position"])
    x, y, z = offset + 2 * np.cross(axis, np.cross(axis, offset) - w * offset) + [0.032, 0, 0]
    per_tangent = 720 / 1.7
    return np.array([0.54 * 1280 + x / -z * per_tangent, (0.72 - y / -z) * per_tangent])


def is_orange(pixel):
    return pixel[0] > pixel[1] > pixel[2] and pixel[0] > pixel[2] + 100


def test_keys_move_the_target_and_change_the_chain(user):
    place = cube(user.first)
    for key, step in [("Right", [1, 0, 0]), ("Up", [0, 1, 0]), ("Prior", [0, 0, -1]),
                      ("Left", [-1, 0, 0]), ("Down", [0, -1, 0]), ("Next", [0, 0, 1])]:
        moved = cube(user.press(key, lambda line: distance(cube(line), place) > 0)) - place
        assert moved / np.linalg.norm(moved) == pytest.approx(step, abs=1e-6)
        place = cube(user.sandbox.frames(3))
    user.do("keydown", "Up")
    user.sandbox.wait_for(lambda line: cube(line)[1] > place[1] + 0.05)
    user.do("keyup", "Up")

    for key, joints in [("d", 4), ("a", 3), ("a", 2), ("a", 2), ("d", 3)]:
        user.press(key, lambda line: len(line["values"]) == joints)
    user.do("key", "--repeat", 55, "d")
    assert len(user.sandbox.frames(10)["values"]) == 50
    for solver in ("analytic", "ccd", "analytic"):
        user.press("s", lambda line: line["solver"] == solver)


def test_the_mouse_moves_pushes_and_turns_either_hand(user):
    for side, by in [("left", [-60, -80]), ("right", [90, -50])]:
        start = pixel_of(grip(user.first, side), user.first)
        user.drag(start, by)
        line = user.sandbox.wait_for(lambda line: distance(pixel_of(grip(line, side), line), start + by) < 2)
        assert distance(line[side]["palm"], grip(line, side)) < 1e-3

    before = user.sandbox.frames(3)
    user.do("click", "--repeat", 2, WHEEL_AWAY)
    after = user.sandbox.wait_for(lambda line: distance(grip(line), grip(before)) > 0.049)
    assert grip(after)[2] < grip(before)[2] and distance(pixel_of(grip(after), after), start + by) < 2

    user.do("keydown", "shift")
    user.drag(start + by, [100, 0])
    user.do("keyup", "shift")
    turned = user.sandbox.frames(5)
    assert distance(grip(turned), grip(after)) < 2e-3
    assert distance(turned["right"]["grip"]["orientation"], after["right"]["grip"]["orientation"]) > 0.2


def test_dragging_the_cube_sends_a_hand_to_carry_it(user):
    start = pixel_of(cube(user.first), user.first)
    assert is_orange(user.picture()[round(start[1]), round(start[0])])
    user.drag(start, [80, -60])
    user.sandbox.wait_for(lambda _: events(user.sandbox.trace, "release"))
    end = user.sandbox.wait_for(lambda line: distance(line["targets"][0]["effector"], cube(line)) < 1e-3)
    assert distance(pixel_of(cube(end), end), start + [80, -60]) < 8

    user.sandbox.frames(10)
    user.do("mousedown", MIDDLE)
    user.sandbox.wait_for(lambda line: line["targets"][0]["held_by"] == "right")
    user.do("mouseup", MIDDLE)
    user.sandbox.wait_for(lambda line: line["targets"][0]["held_by"] is None)


def test_a_hand_that_is_let_go_returns_to_rest_and_a_kept_one_does_with_the_next_scene(user):
    def away(line):
        return distance(grip(line), grip(user.first))

    for keep in (False, True):
        user.drag(pixel_of(grip(user.first), user.first), [90, -90])
        if keep:
            user.do("key", "Tab")
        left_at = user.sandbox.wait_for(lambda line: away(line) > 0.05)["t"]
        if keep:
            assert away(user.sandbox.wait_for(lambda line: line["t"] > left_at + 3)) > 0.05
            user.move_to(117, 37)  # The first scene's button.
            user.do("click", LEFT)
        user.sandbox.wait_for(lambda line: away(line) < 1e-6)


def test_with_the_right_button_held_the_mouse_looks_and_wasd_walks(user):
    user.move_to(640, 300)
    user.do("mousedown", RIGHT)
    for key, axis, sign in [("s", 2, 1), ("a", 0, -1), ("d", 0, 1), ("w", 2, -1)]:
        before = user.sandbox.frames(3)["head"]["position"][axis]
        user.do("keydown", key)
        user.sandbox.wait_for(lambda line: (line["head"]["position"][axis] - before) * sign > 0.05)
        user.do("keyup", key)
    user.do("mousemove_relative", 100, 0)
    line = user.sandbox.wait_for(lambda line: line["head"]["orientation"][1] < -0.05)
    user.do("mouseup", RIGHT)
    assert (len(line["values"]), line["solver"]) == (3, "auto")


def test_the_panel_takes_clicks_and_each_view_differs(user):
    user.move_to(270, 102)
    user.do("click", LEFT)
    assert user.sandbox.wait_for(lambda line: line["solver"] == "ccd")["right"] == user.first["right"]

    user.do("key", "h", "p")
    pictures = []
    for _ in range(5):
        pictures.append(user.picture())
        user.do("key", "v")
    changed = [(np.abs(picture - pictures[0]).max(axis=2) > 20).mean() for picture in pictures[1:]]
    assert min(changed[:3]) > 0.03 and changed[3] == 0


def test_no_treatment_of_the_window_stops_the_frames(user):
    for size in [(700, 900), (1500, 300), (200, 120), (1001, 601)]:
        user.do("windowsize", "--sync", user.window, *size)
        user.do("windowmove", user.window, 20, 40)
        picture = user.picture()
        assert picture.shape[1::-1] == size and picture[-1, -1].sum() > 0, "drawn to the last pixel"
    user.do("windowminimize", "--sync", user.window)
    user.sandbox.frames(20)
    user.do("windowactivate", "--sync", user.window)
    assert user.picture().std() > 10

    # The worst that a desktop can do is not to answer at all.
    user.desktop.server.send_signal(signal.SIGSTOP)
    try:
        user.sandbox.frames(60)
    finally:
        user.desktop.server.send_signal(signal.SIGCONT)
