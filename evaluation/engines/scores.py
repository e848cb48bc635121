"""A column of predictions as a score in SQL."""

from typing import NamedTuple

import ibis
import numpy as np

from ..data import Predictions
from ..data.values import read_labels
from ..errors import InputError
from ..tables.phrases import quoted
from .cells import distinct_cells, exact, finite, numbers_of
from .columns import Expr
from .engine import TableSample
from .roles import WholeTableRoles


class Score(NamedTuple):
    value: Expr
    faults: dict[str, Expr]  # the rows that each code of LEFT_OUT_BECAUSE applies to


def scores_of(sample: TableSample, settled: WholeTableRoles) -> dict[str, Score]:
    found = settled.on_sample
    if found.roles.score:
        return {name: numbers_in(sample, found, name) for name in found.roles.score}
    if found.lacks == "model":
        return {"": Score(sample.engine.rows[sample.key(found.actual)].isnull().ifelse(exact(0), exact(0)), {})}
    return {each.value: _labels(sample, settled, each.value) for each in found.reasons if each.role == "predicted"}


def numbers_in(sample: TableSample, found: Predictions, name: str) -> Score:
    cells, column = sample.engine.rows[sample.key(name)], found.table.column(name)
    if cells.type().is_array() and column.pairs is not None:
        for place, half in enumerate(column.pairs):
            if _is_used_as_it_is(found, half):
                value = (cells.length() == 2).ifelse(cells[place].cast("string").cast("float64"), None)
                return Score(value, {"score_not_pair": ~finite(value)})
    elif _is_used_as_it_is(found, column.rough_numbers()):
        value, unreadable = numbers_of(sample, name, sample.engine.rows, "score")
        faults = {"score_unreadable": unreadable, "score_blank": value.isnull(), "score_infinite": ~finite(value)}
        return Score(value, faults)
    cause = f"{quoted(name)} would have to be converted into a score for {quoted(found.positive)}."
    raise InputError(cause, "In an engine, give a column that holds that score itself.", setting="score")


def _is_used_as_it_is(found: Predictions, values: np.ndarray) -> bool:
    """The reader converts some columns, such as the confidence in whichever label was predicted."""
    return any(np.array_equal(model.judged.scores, values[model.judged.positions]) for model in found.scored)


def _labels(sample: TableSample, settled: WholeTableRoles, name: str) -> Score:
    distinct = distinct_cells(sample, name, sample.engine.rows, "predicted")
    read = read_labels(distinct.stand_in, name, settled.classes, settled.on_sample.positive)
    return Score(ibis.ifelse(distinct.where(read.values == 1), exact(1), exact(0)), distinct.where_each(read.faults))
