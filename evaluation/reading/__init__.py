"""Bytes or a DataFrame to a table, and a table to validated predictions."""

from .binary import find_outcome
from .column import Column
from .declared import ROLES, TASKS, Reason, Role, Roles
from .group_values import training_mask
from .layout import FileLayout, FileOptions
from .limits import MAX_BYTES
from .predictions import LeftOut, Model, Outcome, Predictions, UsableRows
from .reader import read_any, role_columns
from .rows import left_out_rows
from .sources import read_table
from .table import Table

__all__ = [
    "MAX_BYTES",
    "ROLES",
    "TASKS",
    "Column",
    "FileLayout",
    "FileOptions",
    "LeftOut",
    "Model",
    "Outcome",
    "Predictions",
    "Reason",
    "Role",
    "Roles",
    "Table",
    "UsableRows",
    "find_outcome",
    "left_out_rows",
    "read_any",
    "read_table",
    "role_columns",
    "training_mask",
]
