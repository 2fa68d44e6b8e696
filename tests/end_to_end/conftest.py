import pytest

SOME_SKIPPED = 77  # CTest's SKIP_RETURN_CODE


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    """The program saves keyed poses, recorded motion and reports in its current folder."""
    monkeypatch.chdir(tmp_path)


def pytest_sessionfinish(session, exitstatus):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if exitstatus == pytest.ExitCode.OK and reporter.stats.get("skipped"):
        session.exitstatus = SOME_SKIPPED
