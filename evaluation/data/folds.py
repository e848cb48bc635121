"""In which fold of cross-validation each row was scored."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from ..roles.repeats import rounds_of
from ..tables.names import words
from .group_values import read_weights
from .predictions import Model, Predictions, UsableRows
from .row_source import ColumnSource, ColumnValues, Values

MOST_FOLDS = 200  # beyond that, each is likely to be one row left out
_MAY_MEAN_OTHER_THINGS = {"rep", "repeat", "repetition", "seed", "iteration", "iter"}  # a sales rep, a repeat order


@dataclass(frozen=True, eq=False)
class FoldCodes:
    columns: tuple[str, ...]
    names: dict[int, str]  # by code. A row with a blank fold has a code that is not among them.
    codes: Values


class _Rounds(NamedTuple):
    values: ColumnValues
    labels: list[str]  # those that some row has, in counting order
    places: np.ndarray  # each entry's among them, with blanks after the last
    is_even: bool


def fold_columns(predictions: Predictions) -> list[str]:
    """Name the columns that may hold folds, without reading any."""
    roles = predictions.roles
    taken = {predictions.actual, *roles.score, roles.predicted, roles.split, roles.model_column, roles.treatment}
    return [name for name in rounds_of(predictions.table).folds if name not in taken]


def folds_in(predictions: Predictions, model: Model[Any], source: ColumnSource) -> FoldCodes | None:
    """Number the folds of some rows. With a column of repeats, each repeat's folds are their own."""
    found: dict[str, _Rounds] = {}
    for name in fold_columns(predictions):
        with suppress(InputError):  # nobody asked for the column, so its cells must not stop the report
            found[name] = _read(source, name)
    # Every repeat of cross-validation holds as many rows. So do folds, but for one.
    kept = {
        name: each
        for name, each in found.items()
        if len(each.labels) > 1 and (each.is_even or model.has_repeats or not _is_doubtful(name))
    }
    if not kept or prod(len(each.labels) for each in kept.values()) > MOST_FOLDS**2:
        return None
    codes: Values = 0
    stride, parts = 1, []
    for name, each in reversed(kept.items()):
        codes = each.values.spread(each.places * stride, len(each.labels) * stride) + codes
        named = [f"{name} {label}" if len(kept) > 1 and label.isdigit() else label for label in each.labels]
        parts.append([(place * stride, label) for place, label in enumerate(named)])
        stride *= len(each.labels) + 1
    names = {sum(c for c, _ in fold): ", ".join(label for _, label in fold) for fold in product(*reversed(parts))}
    return FoldCodes(tuple(kept), names, codes) if max(len(part) for part in parts) <= MOST_FOLDS else None


def _is_doubtful(name: str) -> bool:
    return bool(words(name) & _MAY_MEAN_OTHER_THINGS) and "cv" not in words(name)


def _read(source: ColumnSource, name: str) -> _Rounds:
    values = source.values(name, "segment")
    labels = values.column.labels()
    own = labels.cat.codes.to_numpy(np.int64)[values.entries]
    sizes = np.bincount(own + 1, values.repeats, len(labels.cat.categories) + 1)[1:]
    every = list(map(str, labels.cat.categories))
    present = sorted(np.flatnonzero(sizes).tolist(), key=lambda code: _in_counting_order(every[code]))
    places = np.full(len(every) + 1, len(present))
    places[present] = np.arange(len(present))
    is_even = bool(present) and np.ptp(sizes[present]) <= max(1, sizes.max() / 100)
    return _Rounds(values, [every[code] for code in present], places[own], bool(is_even))


def _in_counting_order(label: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), label)


def each_in_full(predictions: Predictions, model: Model) -> UsableRows:
    """The judged rows, with their own weights. Pooled, a case's repeats share its weight; within a fold they do not."""
    if not model.has_repeats:
        return model.judged
    weight, rows = predictions.roles.weight, model.judged
    return replace(rows, weights=read_weights(predictions.table, weight)[rows.positions] if weight else None)
