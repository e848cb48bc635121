"""A model that is judged by a loss, in each fold of cross-validation."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...data import Model, Predictions
from ...data.array_rows import ArrayColumns, members_of
from ...data.folds import MOST_FOLDS, each_in_full, folds_in
from ...document.folds import Fold, Folds
from ...errors import InputError
from ...memo import Memo
from ..base.view import View

_Parts = tuple[tuple[str, ...], dict[str, tuple[Model, Memo]]]


def _parts(predictions: Predictions, model: Model) -> _Parts:
    """Each fold as a model of its own, with a memo for its results."""
    rows = each_in_full(predictions, model).with_weight()
    if (found := folds_in(predictions, model, ArrayColumns(predictions.table, rows.positions))) is None:
        return (), {}
    if rows.queries is not None:
        pairs = rows.queries * (int(found.codes.max()) + 1) + found.codes
        if len(np.unique(pairs)) > len(np.unique(rows.queries)):
            return (), {}  # a query is judged whole
    members = members_of(found.codes)
    return found.columns, {
        name: (replace(model, judged=rows.only(members[code]), training=None, pair_keys=None), Memo())
        for code, name in found.names.items()
        if code in members
    }


def loss_folds(view: View) -> Folds | None:
    model = view.model
    columns, parts = view.memo.get(("folds", model.name), model, lambda: _parts(view.predictions, model))

    def fold(name: str, own: Model, memo: Memo) -> Fold:
        part: Any = replace(view, model=own, memo=memo)
        try:
            _ = part.card
        except InputError:  # such as queries with nothing relevant
            part = None
        return Fold(name, own.judged.row_count, part)

    is_usable = 1 < len(parts) <= MOST_FOLDS
    return Folds(columns, [fold(name, *each) for name, each in parts.items()], view.measures) if is_usable else None
