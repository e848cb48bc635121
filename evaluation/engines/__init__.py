"""Yes/no predictions counted where they live, through Ibis. Only a sample and aggregates come back.

The engines are optional, so this module and `choosing` import the others only once one is needed.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from ..data import Predictions, read_predictions
from ..data.readers.new_scores import ApprovedModel, lacks_outcome, read_new_scores
from ..errors import InputError
from ..roles import Roles
from ..roles.cell_errors import naming_lost_columns
from ..tables import FileOptions, Table, read_table
from ..tables.phrases import quoted
from ..tables.second_file import SecondFile
from .choosing import ENGINES, is_connection, open_engine
from .engine import Engine, TableSample

__all__ = [
    "ENGINES",
    "Engine",
    "has_outcomes",
    "is_connection",
    "new_scores_in",
    "open_engine",
    "predictions_in",
    "table_of",
]


def table_of(
    source: Engine | Path | bytes | pd.DataFrame, name: str, options: FileOptions, mentions: Sequence[str] = ()
) -> Table:
    """Read all the rows, or draw a sample that knows its engine."""
    return source.sample(options) if isinstance(source, Engine) else read_table(source, name, options, mentions)


def predictions_in(table: Table, roles: Roles = Roles(), truth: Table | None = None) -> Predictions:  # noqa: B008
    try:
        return _read(table, roles, truth)
    except InputError as error:
        if not roles.today or error.choices:
            raise
        # If it can be read with today's column, the fault lies in setting that column aside.
        is_outcome = _read(table, replace(roles, today=None), truth).actual == table.get(roles.today)
        cause = f"{quoted(roles.today)} is {'the outcome' if is_outcome else 'the only model'}."
        raise InputError(cause, "Choose another column as today's method.", setting="today") from error


def has_outcomes(table: Table, name: str, positive: str | None) -> bool:
    """Whether the table has this column, with an outcome on any row."""
    if table.get(name) is None:
        return False
    if not lacks_outcome(table.sample.column(name), positive).all():
        return True
    if not isinstance(table, TableSample):
        return not lacks_outcome(table.column(name), positive).all()
    from .new_scores import has_outcomes_in_engine

    return has_outcomes_in_engine(table, table.find(name), positive)


def new_scores_in(table: Table, roles: Roles, approved: ApprovedModel, since: np.datetime64 | None) -> Predictions:
    if not isinstance(table, TableSample):
        return read_new_scores(table, roles, approved, since)
    if approved.task != "binary":
        cause = "An engine lists only scores for a yes or a no."
        raise InputError(cause, "Export the rows as a file, and read that in memory.", setting="engine")
    from .new_scores import read_new_in_engine

    return read_new_in_engine(table, roles, approved, since)


def _read(table: Table, roles: Roles, truth: Table | None) -> Predictions:
    if not isinstance(table, TableSample):
        truth = truth and SecondFile.of(truth)
        with naming_lost_columns(table, truth):
            return read_predictions(table, roles, truth)
    if truth is not None:
        cause = "Outcomes in a second file cannot be matched to a table in an engine."
        raise InputError(cause, "Join them in the engine, and give the joined table or view.", setting="truth")
    from .models import read_in_engine

    return read_in_engine(table, roles)
