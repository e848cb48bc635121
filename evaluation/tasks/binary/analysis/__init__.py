"""Predictions and settings in, measured results out: the join between `reading` and `measures`."""

from .results import Analysis
from .settings import Settings, Today

__all__ = ["Analysis", "Settings", "Today"]
