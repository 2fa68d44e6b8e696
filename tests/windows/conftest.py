import shutil

import pytest

from wine import PICTURES, Windows, unelevated
from xvfb import VirtualDesktop


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    PICTURES.mkdir(exist_ok=True)
    with VirtualDesktop() as desktop:
        started = Windows(tmp_path_factory.mktemp("wine"), desktop)
        yield started
        started.stop()
        shutil.rmtree(started.prefix)


@pytest.fixture
def windows(wine, tmp_path, monkeypatch):
    """With a new user's settings, in an empty current folder whose name has an accent and a space."""
    for settings in wine.user.glob("AppData/*/Marionette"):
        shutil.rmtree(settings)
    (tmp_path / "Mes créations").mkdir()
    monkeypatch.chdir(tmp_path / "Mes créations")
    return wine


@pytest.fixture
def no_runtime(windows):
    windows.set_runtime(None)
    yield
    windows.set_runtime(windows.manifest)


@pytest.fixture
def ordinary_user(windows, no_runtime):
    """The program as most people run it: not elevated, and with no headset."""
    return unelevated(windows.program)
