"""scripts/soak runs the whole hour with images."""

import pytest

from soak import check_no_growth, soak


@pytest.mark.parametrize("minutes, rate, render", [(60, 30, False), (3, 5, True)])
def test_nothing_grows_once_it_has_warmed_up(tmp_path, minutes, rate, render):
    samples = soak(tmp_path, minutes, rate, render)
    assert len(samples) == minutes
    check_no_growth(samples, render)
