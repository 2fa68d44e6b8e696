import pytest

SOME_SKIPPED = 77  # CTest's SKIP_RETURN_CODE


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    """The program saves keyed poses, recorded motion and reports in its current folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def data_home(tmp_path_factory, monkeypatch):
    """Where the program remembers the last avatar, in place of the user's own folder."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    return folder


def pytest_sessionfinish(session, exitstatus):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if exitstatus == pytest.ExitCode.OK and reporter.stats.get("skipped"):
        session.exitstatus = SOME_SKIPPED
