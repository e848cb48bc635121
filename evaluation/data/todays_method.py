"""Today's forecast, labels or order, and the predictions as they stand once that column is set apart."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import Bools, Floats
from ..errors import InputError
from ..roles import signals
from ..roles.classes import ClassCodes
from ..roles.number_columns import check_numbers
from ..roles.ranking_columns import is_rank_name
from ..roles.relations import on_one_scale, share_known
from ..tables import names
from ..tables.labels import NOT_KNOWN, by_label, label_key
from ..tables.phrases import listed, quoted
from .predictions import LeftOut, Model, Predictions, UsableRows
from .readers.class_values import label_places
from .values import read_numbers

_MOST_SLIPS = 4  # a label that is commoner is a class under another name


@dataclass(frozen=True, eq=False, kw_only=True)
class WithToday(Predictions):
    """The models that are not today's method, each on the rows that today's method has too."""

    as_read: Predictions
    today: str
    todays_values: Floats  # for each row of the table, like a model's `predicted`, and NaN where there is none
    is_ranks: bool = False  # whether the column's lowest values come first


def as_read(predictions: Predictions) -> Predictions:
    return predictions.as_read if isinstance(predictions, WithToday) else predictions


def other_roles(predictions: Predictions) -> frozenset[str]:
    """The columns that cannot be today's method. One that was read as a model can, as it is often named like one."""
    roles = predictions.roles
    named = (value for role, value in vars(roles).items() if role not in ("task", "predicted", "rank"))
    return frozenset({predictions.actual, *(value for value in named if isinstance(value, str))})


def models_besides(predictions: Predictions, column: str) -> list[Model]:
    return [each for each in predictions.models if each.name != column and not each.name.endswith(f": {column}")]


def fits(predictions: Predictions, name: str) -> bool:
    """Whether a column holds what today's method would give, and is neither the only model nor the outcome again."""
    if name in other_roles(predictions) or not models_besides(predictions, name):
        return False
    column, outcome = (predictions.table.sample.column(each) for each in (name, predictions.actual))
    if column.text.equals(outcome.text):
        return False
    if predictions.task == "multiclass":
        return share_known(column, predictions.classes) >= 0.5
    if column.kind not in ("number", "id") or not len(signals.finite(column)):
        return False
    return predictions.task == "ranking" or on_one_scale(outcome, column, 2)


def with_today(predictions: Predictions, column: str) -> WithToday:
    """Set a column apart as today's method. Raises InputError if it cannot be that."""
    models, is_ranks = models_besides(predictions, column), False
    if column in other_roles(predictions) or not models:
        role = "the outcome" if column == predictions.actual else "in use already" if models else "the only model"
        raise InputError(f"{quoted(column)} is {role}.", "Choose another column as today's method.", setting="today")
    values = _labels(predictions, column) if predictions.task == "multiclass" else _numbers(predictions, column)
    if predictions.task == "ranking" and (is_ranks := _are_ranks(column, values, models[0].judged)):
        values = -values
    changes: dict[str, Any] = {
        "models": tuple(_where_both_have(model, column, ~np.isnan(values)) for model in models),
        "role_columns": predictions.role_columns | {column},
    }
    own = {name: getattr(predictions, name) for name in Predictions.__dataclass_fields__} | changes
    return WithToday(**own, as_read=predictions, today=column, todays_values=values, is_ranks=is_ranks)


def _numbers(predictions: Predictions, column: str) -> Floats:
    check_numbers(predictions.table, column, "today")
    values = read_numbers(predictions.table, column, "prediction").values
    return np.where(np.isfinite(values), values, np.nan)


def _labels(predictions: Predictions, column: str) -> Floats:
    """A class under another name is refused: leaving it out, or counting it wrong, would favour the model."""
    places = label_places(predictions.table, column, ClassCodes(predictions.classes))
    labels = predictions.table.column(column).labels()
    is_filled = by_label(labels, [label_key(label) not in NOT_KNOWN for label in labels.cat.categories], False)
    strays = labels[is_filled & (places < 0)].value_counts()
    lacks_a_class = len(np.unique(places[places >= 0])) < len(predictions.classes)
    if strays.sum() > max(1, len(places) // 20) or (lacks_a_class and strays.max() > _MOST_SLIPS):
        raise InputError(
            f"Today's labels in {quoted(column)} include {listed(list(strays[strays > 0].index), 4)}, "
            f"but the classes are {listed(predictions.classes, 6)}.",
            "Spell them as the outcomes are spelled, or blank those that are no answer.",
            setting="today",
        )
    return np.where(places < 0, np.nan, places)


def _are_ranks(column: str, values: Floats, rows: UsableRows) -> bool:
    """The name decides. Failing that, today's order is taken the way round in which it does better."""
    if is_rank_name(column) or names.words(column) & (names.SCORE_WORDS | names.PROBABILITY_WORDS):
        return is_rank_name(column)
    assert rows.queries is not None
    known = rows.only(~np.isnan(values[rows.positions]))
    assert known.queries is not None
    usual = np.bincount(known.queries, known.actual)[known.queries] / np.bincount(known.queries)[known.queries]
    places = np.unique(values[known.positions], return_inverse=True)[1]
    return bool(places @ (known.actual - usual) < 0)


def todays_lists(model: Model, values: Floats) -> UsableRows:
    """Rankings: the items that today's order returns, whether or not the model does."""
    parts = [model.judged, *([model.skipped] if model.skipped else [])]
    positions, actual, queries = (
        np.concatenate([getattr(part, field) for part in parts]) for field in ("positions", "actual", "queries")
    )
    rows = UsableRows(positions, actual, values[positions], queries=queries)
    return rows.only(~np.isnan(rows.predicted))


def _where_both_have(model: Model, column: str, has_value: Bools) -> Model:
    """In a ranking a blank is an item that was not returned, so only a query with no item at all is left out."""
    rows = model.judged
    kept = has_value[rows.positions]
    if rows.queries is not None:
        kept = np.isin(rows.queries, todays_lists(model, np.where(has_value, 0.0, np.nan)).queries)  # type: ignore[arg-type]
    if kept.all():
        return model
    if not np.any(kept if rows.weights is None else rows.weights[kept]):
        cause = f"{quoted(column)} has nothing for any row that {quoted(model.name)} is judged on."
        raise InputError(cause, "Fill it in, or choose another column as today's method.", setting="today")
    gone = LeftOut("today_blank", rows.only(~kept).row_count, rows.positions[~kept])
    keys = None if model.pair_keys is None else model.pair_keys[kept]
    return replace(model, judged=rows.only(kept), left_out=(*model.left_out, gone), pair_keys=keys)
