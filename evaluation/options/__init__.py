"""One table of named options, shared by the command line, the Python API and the saved settings file."""

from .checking import for_task
from .declared import OPTIONS, Options
from .values import amount, number, share

__all__ = ["OPTIONS", "Options", "amount", "for_task", "number", "share"]
