import pytest

SOME_SKIPPED = 77  # CTest's SKIP_RETURN_CODE


def pytest_sessionfinish(session, exitstatus):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if exitstatus == pytest.ExitCode.OK and reporter.stats.get("skipped"):
        session.exitstatus = SOME_SKIPPED
