"""Drives an OpenXR program on Marionette's simulator, frame by frame. See docs/testing-your-program.md."""

from .connection import Line, ProgramEnded, RequestError, Timeout
from .run import Run

__all__ = ["Line", "ProgramEnded", "RequestError", "Run", "Timeout"]
