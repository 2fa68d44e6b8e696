import re

import pytest

from program import marionette


def test_version_is_printed():
    assert re.fullmatch(r"\d+\.\d+\.\d+\n", marionette("--version").stdout)


@pytest.mark.parametrize("flags", [["--film", "x"], ["--film"], ["--film", "x", "--headless"]])
def test_an_unknown_flag_is_named_and_not_the_programs_arguments(flags):
    complaint = marionette("simulate", *flags, "--", "echo", "a", "-b", status=2).stderr
    assert complaint.splitlines()[0] == "The following argument was not expected: --film"
