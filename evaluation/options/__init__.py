"""One set of named options, shared by the command line, the Python API and the saved settings file."""

from .declared import Options
from .values import Share, amount, number, share

__all__ = ["Options", "Share", "amount", "number", "share"]
