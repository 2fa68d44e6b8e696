"""Comparing a screenshot with a stored picture."""

import functools
from pathlib import Path

from PIL import Image, ImageChops


def load(path: Path) -> Image.Image:
    with Image.open(path) as file:
        return file.convert("RGB")


def assert_matches(actual: Image.Image, stored: Path, tolerance: int, share: float, update: bool) -> None:
    __tracebackhide__ = True
    actual_file, difference_file = (stored.with_name(f"{stored.stem}.{kind}.png") for kind in ("actual", "difference"))
    actual_file.unlink(missing_ok=True)
    difference_file.unlink(missing_ok=True)
    if update or not stored.exists():
        stored.parent.mkdir(parents=True, exist_ok=True)
        actual.save(stored, "PNG")
        if update:
            return
        raise AssertionError(f"there was no {stored}, so it has been written. If it looks right, keep it and run again")
    expected = load(stored)
    if expected.size != actual.size:
        actual.save(actual_file)
        raise AssertionError(f"{stored} has {expected.width}x{expected.height} pixels, and the picture has "
                             f"{actual.width}x{actual.height}; see {actual_file}")
    worst_channel = functools.reduce(ImageChops.lighter, ImageChops.difference(actual, expected).split())
    differing = worst_channel.point(lambda level: 255 if level > tolerance else 0)
    found = differing.histogram()[255] / (actual.width * actual.height)
    if found > share:
        actual.save(actual_file)
        differing.save(difference_file)
        raise AssertionError(f"{found:.2%} of the pixels differ from {stored}, and at most {share:.2%} may; see "
                             f"{actual_file} and {difference_file}")
