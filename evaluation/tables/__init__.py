"""Bytes or a DataFrame to a table of typed columns."""

from .column import Column
from .layout import FileLayout, FileOptions
from .limits import MAX_BYTES
from .sources import read_table
from .table import Table

__all__ = ["MAX_BYTES", "Column", "FileLayout", "FileOptions", "Table", "read_table"]
