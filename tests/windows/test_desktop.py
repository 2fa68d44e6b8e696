"""Real windows, used with the mouse and the keyboard."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import editor_window
import sandbox
from editor_window import EFFECTOR, EditorWindow, blobs, wait_until
from sandbox import LiveSandbox, cube, distance, events
from test_window import User, is_orange, pixel_of
from wine import PICTURES, windows_path


@pytest.fixture(autouse=True)
def windows_program(windows, monkeypatch):
    for module in (sandbox, editor_window):
        monkeypatch.setattr(module, "PROGRAM", windows.launcher(windows.program))


def keep(picture, name):
    Image.fromarray(np.uint8(picture)).save(PICTURES / f"{name}.png")


def drag_the_cube(desktop, running):
    user = User(desktop, running)
    start = pixel_of(cube(user.first), user.first)
    assert is_orange(user.picture()[round(start[1]), round(start[0])])
    user.drag(start, [80, -60])
    running.wait_for(lambda _: events(running.trace, "release"))
    end = running.wait_for(lambda line: distance(line["targets"][0]["effector"], cube(line)) < 1e-3)
    assert distance(pixel_of(cube(end), end), start + [80, -60]) < 8
    keep(user.picture(), "sandbox")
    user.do("key", "alt+F4")
    return running.finish()


def test_the_mouse_drags_the_cube(windows):
    with LiveSandbox() as running:
        assert drag_the_cube(windows.desktop, running) == ""


def test_with_no_runtime_it_falls_back_to_the_simulator(windows, ordinary_user, monkeypatch):
    monkeypatch.setattr(sandbox, "PROGRAM", windows.launcher(ordinary_user))
    with LiveSandbox() as running:
        assert drag_the_cube(windows.desktop, running) == \
            "Using the simulator, because no OpenXR runtime is installed and running.\n"


def test_a_dropped_file_opens_and_its_folder_is_remembered_in_the_users_application_data(windows):
    robot = Path(shutil.copytree(windows.folder / "assets/robots", "Роботы")).absolute() / "arm7.urdf"
    with LiveSandbox() as running:
        user = User(windows.desktop, running)
        windows.run(windows.helper("explorer_windows.exe"), "drop", windows_path(robot))
        assert len(running.wait_for(lambda line: "robot" in line)["values"]) >= 7
        keep(user.picture(), "dropped")
        user.do("key", "alt+F4")
        assert running.finish() == ""
    remembered = json.loads((windows.user / "AppData/Local/Marionette/recent.json").read_text())
    assert remembered["folder"] == windows_path(robot.parent)


def test_the_editor_saves_a_document_and_opens_it_again(windows):
    document = Path.cwd() / "My puppet.marionette"  # xdotool loses other letters when the machine is busy.
    with EditorWindow(windows.desktop, Path.cwd(), windows.folder / "assets/examples/chain.xml") as editor:
        [before] = editor.find(EFFECTOR)
        editor.drag(before, before + [-120, -90])
        editor.press("k")
        editor.save_as(Path(document.name))
        editor.press("shift+Right", "k", "ctrl+s")  # This replaces the file.
        wait_until(lambda: [key["frame"] for key in json.loads(document.read_text())["clips"][0]["keys"]] == [0, 10])
        editor.press("ctrl+q")
        editor.finish()
    assert [file.name for file in Path.cwd().iterdir()] == [document.name]

    with EditorWindow(windows.desktop, Path.cwd(), document.rename("Pantin animé.marionette")) as editor:
        assert editor.title() == "Pantin animé.marionette - Marionette"
        [after] = editor.find(EFFECTOR)
        assert distance(after, before) > 30
        keep(editor.picture(), "editor")
        editor.press("ctrl+o")
        wait_until(lambda: not blobs(editor.picture(), EFFECTOR))
        keep(editor.picture(), "chooser")
        editor.press("Escape")
        editor.find(EFFECTOR)
        editor.press("ctrl+q")
        editor.finish()


def test_at_125_percent_the_window_has_that_many_more_pixels_and_windows_stretches_none(windows):
    def set_dots_per_inch(dots):
        windows.run("reg", "add", r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/d", dots, "/f")
        windows.stop()
        windows.start()

    set_dots_per_inch(120)
    try:
        with LiveSandbox() as running:
            user = User(windows.desktop, running)
            picture = user.picture()
            keep(picture, "scaled")
            assert picture.shape[0] == 900 and picture.shape[1] > 1580  # The screen has no room for 1600 and a frame.
    finally:
        set_dots_per_inch(96)


def from_explorer(windows, *arguments, program=None):
    return subprocess.Popen(["wine", windows.helper("explorer_windows.exe"), "open",
                             windows_path(program or windows.program), *arguments],
                            env=windows.env, stdin=subprocess.DEVNULL)


@pytest.mark.parametrize("argument, words, status", [("été.glb", "été.glb: no such file", 1),
                                                     ("--wrong", "not expected: --wrong", 2)])
def test_from_explorer_a_failure_is_in_a_message_box(windows, argument, words, status):
    started = from_explorer(windows, argument)
    box = windows.desktop.find_window()
    wait_until(lambda: words in windows.run(windows.folder / "explorer_windows.exe", "read").stdout, patience=20)
    keep(windows.desktop.picture(box), "message")
    windows.desktop.xdotool("key", "Return")
    assert started.wait(60) == status


def test_from_explorer_the_only_window_is_the_sandboxs_and_says_why_there_is_no_headset(windows, ordinary_user):
    started = from_explorer(windows, program=ordinary_user)
    window = windows.desktop.find_window("Marionette - on the simulator, because no OpenXR runtime is .*")
    wait_until(lambda: windows.desktop.picture(window).std() > 20)
    assert windows.desktop.xdotool("search", "--onlyvisible", "--name", ".").split() == [window]
    windows.desktop.xdotool("key", "alt+F4")
    assert started.wait(60) == 0
    assert "Using the simulator" in (windows.user / "AppData/Local/Marionette/log.txt").read_text()


def test_a_file_that_is_dropped_on_the_editors_icon_opens_in_it(windows):
    document = windows_path(windows.folder / "assets/examples/chain_2d.marionette")
    windows.run(windows.helper("explorer_windows.exe"), "open", windows_path(windows.folder / "marionette-editor.exe"),
                document, capture_output=False)
    window = windows.desktop.find_window("chain_2d.* - Marionette")
    wait_until(lambda: blobs(windows.desktop.picture(window), EFFECTOR))
    windows.desktop.xdotool("key", "ctrl+q")
    wait_until(lambda: "marionette" not in windows.run("tasklist").stdout)
