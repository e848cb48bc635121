"""The Python API: a table in, results out."""

from .evaluating import evaluate
from .report import Report

__all__ = ["Report", "evaluate"]
