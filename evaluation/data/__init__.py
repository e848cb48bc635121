"""One type of predictions for every task, and the readers that fill it from a table and its roles."""

from .group_values import training_mask
from .predictions import Model, Outcome, Predictions, UsableRows
from .reader import read_predictions, role_columns
from .readers.binary import find_outcome
from .rows import left_out_rows

__all__ = [
    "Model",
    "Outcome",
    "Predictions",
    "UsableRows",
    "find_outcome",
    "left_out_rows",
    "read_predictions",
    "role_columns",
    "training_mask",
]
