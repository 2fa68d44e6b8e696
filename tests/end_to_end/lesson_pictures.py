"""The lesson's pictures of the editor, taken from its real window by the steps that the lesson gives."""

import time
from contextlib import contextmanager

import numpy as np
from PIL import Image

from editor_window import EFFECTOR, JOINT, NEW_2D, EditorWindow
from gallery import RING
from program import ROOT
from xvfb import VirtualDesktop

CHAIN = (385, 330)  # The card of the first dialog.
OUT_OF_THE_WAY = (60, 560)


@contextmanager
def picture_of_editor(folder, name, card):
    """Starts `marionette edit` from a card, and takes the picture when the steps are done and the window is still."""
    with VirtualDesktop() as desktop, EditorWindow(desktop, folder, MARIONETTE_VALIDATE=0) as editor:
        editor.click(card)
        yield editor
        before = None
        while not np.array_equal(before, shown := editor.picture()):
            before = shown
            time.sleep(2)
        Image.fromarray(shown).save(ROOT / "docs/images" / name, optimize=True)


def lesson_fk(folder):
    with picture_of_editor(folder, "lesson_fk.png", CHAIN) as editor:
        editor.find(EFFECTOR)
        joints = sorted(editor.find(JOINT), key=lambda pixel: -pixel[1])
        editor.click((joints[2] + joints[3]) / 2)
        arc = [joints[2] + RING * np.array([np.cos(angle), -np.sin(angle)]) for angle in np.radians([180, 230])]
        editor.drag(*arc)
        editor.press("f")


def lesson_rig(folder):
    hip, chest, foot = (465, 390), (465, 240), (520, 640)
    with picture_of_editor(folder, "lesson_rig.png", NEW_2D) as editor:
        editor.click_out(hip, chest, (465, 160))
        editor.click_out(chest, (555, 290), (640, 270))
        editor.press("ctrl+m")
        editor.click_out(hip, (535, 510), foot)
        editor.press("ctrl+m", "b", "k", "shift+Right", "shift+Right")
        while len(tips := editor.find(EFFECTOR)) != 5 or max(tip[1] for tip in tips) > foot[1] - 40:
            time.sleep(0.1)  # The timeline takes room from the view.
        kicking = max(tips, key=lambda tip: tip[0] + 10 * tip[1])
        editor.drag(kicking, kicking + [160, -205])
        editor.press("k")
        editor.move_to(OUT_OF_THE_WAY)


def lesson_wave(folder):
    with picture_of_editor(folder, "lesson_wave.png", CHAIN) as editor:
        editor.find(EFFECTOR)
        editor.press("8", "k", "u", "s", "s", "shift+Right", "shift+Right", "f")
        editor.move_to(OUT_OF_THE_WAY)
