"""The `simulate` fixture. pytest loads this by itself when the package's folder is on Python's path."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import pytest

from .run import FileName, Run

LINES_SHOWN = 40


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--update-pictures", action="store_true",
                     help="have Marionette's assert_picture replace the stored pictures, and pass")


@pytest.fixture
def simulate(request: pytest.FixtureRequest) -> Iterator[Callable[..., Run]]:
    """Starts an OpenXR program on Marionette's simulator, with the arguments of marionette_sim.Run.

    Stored pictures lie beside the test's file. A program that the test leaves running must then exit with code 0.
    """
    def finish(run: Run) -> None:
        was_running = run.exit_code is None
        try:
            code = run.close()
        finally:
            print(*run.output.splitlines()[-LINES_SHOWN:], sep="\n")  # pytest shows it if the test failed.
        if was_running and code != 0:
            pytest.fail(f"the program was asked to exit, and ended with code {code}", pytrace=False)

    with contextlib.ExitStack() as runs:
        def start(*command: FileName, **options: Any) -> Run:
            run = Run(*command, **{"pictures": request.path.parent,
                                   "update_pictures": request.config.getoption("--update-pictures"), **options})
            runs.callback(finish, run)
            return run

        yield start
