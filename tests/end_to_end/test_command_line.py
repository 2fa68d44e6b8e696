import re

from program import marionette


def test_version_is_printed():
    assert re.fullmatch(r"\d+\.\d+\.\d+\n", marionette("--version").stdout)
