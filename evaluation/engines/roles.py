"""Roles, recognised by the reader on a sample, then settled on the whole table wherever a sample could mislead."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..data import Predictions, read_predictions
from ..data.group_values import LEAST_WEIGHT, MOST_WEIGHT, extreme_weights, negative_weights
from ..errors import InputError
from ..roles import Reason, Roles, notes
from ..roles.classes import ClassCodes, check_yes_no, choose_positive, read_classes
from ..roles.declared import SIGNS
from ..roles.finder import find_groups
from ..roles.groups import MAX_MODELS, are_models
from ..roles.repeats import rounds_of
from ..tables import Table
from ..tables.counted import CountedTable
from ..tables.names import MODEL_COLUMN_NAMES, plain
from ..tables.phrases import counted
from .cells import DistinctCells, among, distinct_cells, exact, numbers_of
from .columns import Expr
from .counted import counted_sample
from .engine import Arrow, TableSample

_ROWS_OF_A_RARE_LABEL = 20
_MOST_LABELS_FETCHED = 30
_MOST_COLUMNS_SEARCHED = 10


@dataclass(frozen=True, eq=False)
class WholeTableRoles:
    sample: TableSample  # of the entries, if the table's lines are counted
    on_sample: Predictions  # whose table also has rows for the labels that the sample lacks
    outcome: DistinctCells
    classes: ClassCodes
    weight: Expr | None


def settle(sample: TableSample, roles: Roles) -> WholeTableRoles:
    engine, given = sample.engine, roles
    rows = pa.concat_tables([engine.drawn, *_rows_unlike_the_sample(sample)])
    table = engine.table_from(rows, sample.layout.settled)
    if roles.model_column is None:
        roles = replace(roles, model_column=_model_column(sample, table, roles))
    found = _yes_no(table, roles)
    if isinstance(found.table, CountedTable) and sample.repeats is None:
        return _settle_entries(sample, given, found, found.table)
    roles = replace(roles, count=found.roles.count or "")  # so that a few more rows cannot change it
    labelled = {
        role: name for role in ("actual", "split", "model_column", "treatment") if (name := getattr(found.roles, role))
    }
    if lacking := [more for role, name in labelled.items() for more in _rows_of_new_labels(sample, rows, name, role)]:
        table = engine.table_from(pa.concat_tables([rows, *lacking]), sample.layout.settled)
        found = _yes_no(table, replace(roles, **labelled) if found.roles.split else replace(roles, actual=found.actual))
    weight = _weights(sample, found.roles.weight) if found.roles.weight else None
    outcome = distinct_cells(sample, found.actual, engine.rows, "actual", weight)
    classes = read_classes(outcome.column, roles.positive, outcome.rows)
    check_yes_no(outcome.column, classes, roles.positive, list)
    reasons = {reason.role: reason for reason in found.reasons}
    positive = reasons["positive"]
    if positive.code == "by_class_size" or roles.positive is not None or classes.match(positive.value) is None:
        positive = choose_positive(found.actual, classes, roles.positive, None, outcome.weights)
    positive = replace(positive, value=classes.match(positive.value) or positive.value)
    if positive.value != found.positive:
        found = _yes_no(table, replace(roles, actual=found.actual, positive=positive.value, task="binary"))
    reasons["positive"] = positive
    if "model_column" in reasons and given.model_column is None:
        reasons["model_column"] = Reason("model_column", reasons["model_column"].value, SIGNS["model_column"].why)
    guesses = notes.about_guesses(found.reasons)  # the sample's, which the whole table may have settled
    findings = [each for each in found.findings if each not in guesses]
    findings += notes.unused_column_notes(table, given, found.role_columns)
    found = replace(
        found,
        positive=positive.value,
        classes=tuple(dict.fromkeys([*classes.names, positive.value])),
        roles=replace(
            found.roles,
            count=given.count,
            positive=positive.value,
            model_column=roles.model_column or given.model_column,
        ),
        reasons=tuple(each if each.role in ("score", "predicted") else reasons[each.role] for each in found.reasons),
        findings=tuple(dict.fromkeys(findings)),
    )
    return WholeTableRoles(sample, found, outcome, classes, weight)


def _settle_entries(sample: TableSample, given: Roles, found: Predictions, seen: CountedTable) -> WholeTableRoles:
    settled = settle(counted_sample(sample, seen), replace(given, count=seen.count, actual=seen.cases or given.actual))
    first = {each.role: each for each in found.reasons if each.role == "count" or each.value == seen.cases}
    reasons = tuple(first.get(each.role, each) for each in settled.on_sample.reasons)
    return replace(settled, on_sample=replace(settled.on_sample, reasons=reasons))


def _weights(sample: TableSample, name: str) -> Expr:
    """Null where a weight is blank or unreadable. Checked before any is summed, which could overflow."""
    rows = sample.engine.rows
    weight = numbers_of(sample, name, rows, "weight")[0]
    is_extreme = (weight > 0) & ~weight.between(exact(LEAST_WEIGHT), exact(MOST_WEIGHT))
    query = rows.aggregate(negative=rows.count(where=weight < 0), extreme=rows.count(where=is_extreme))
    found = sample.engine.fetch(query).to_pylist()[0]
    if found["negative"]:
        raise negative_weights(name, counted(found["negative"], "row"))
    if found["extreme"]:
        raise extreme_weights(name, counted(found["extreme"], "row"))
    return weight


def _yes_no(table: Table, roles: Roles) -> Predictions:
    found = read_predictions(table, roles)
    if found.task == "binary":
        return found
    raise InputError(
        f"An engine counts only yes/no outcomes, and this table was read as the task “{found.task}”.",
        "Name one outcome of interest and its score, or export a sample as a file and load that.",
        setting="positive",
    )


def _rows_unlike_the_sample(sample: TableSample) -> list[Arrow]:
    """A column that is the same throughout the sample may be a rare outcome."""
    engine, drawn = sample.engine, sample.engine.drawn
    if len(drawn) == engine.row_count:
        return []
    flat = [key for key in drawn.column_names if not pa.types.is_nested(drawn[key].type)]
    constant = [key for key in flat if pc.count_distinct(drawn[key]).as_py() <= 1][:_MOST_COLUMNS_SEARCHED]
    seen = {key: [None, *drawn[key].unique().to_pylist()] for key in constant}
    return [_some_rows(sample, ~among(engine.rows[key], values)) for key, values in seen.items()]


def _rows_of_new_labels(sample: TableSample, rows: Arrow, name: str, role: str) -> list[Arrow]:
    if sample.row_count == sample.whole_row_count:
        return []
    distinct = distinct_cells(sample, name, sample.engine.rows, role)
    seen = {None, *rows[sample.key(name)].unique().to_pylist()}
    new = [value for value in distinct.values if value not in seen][:_MOST_LABELS_FETCHED]
    return [_some_rows(sample, among(distinct.cells, [value]), 1) for value in new]


def _some_rows(sample: TableSample, chosen: Expr, most: int = _ROWS_OF_A_RARE_LABEL) -> Arrow:
    return sample.engine.fetch(sample.engine.rows.filter(chosen).limit(most))


def _model_column(sample: TableSample, table: Table, roles: Roles) -> str:
    """The reader's test for stacked models, which a sample fails because it seldom draws an id twice."""
    engine = sample.engine
    if rounds_of(table).tuning and (tuned := find_groups(table, roles).get("model_column")):
        return tuned.value
    groups = find_groups(table, replace(roles, model_column=""))
    taken = {*(each.value for each in groups.values()), *map(table.find, filter(None, [roles.actual, *roles.score]))}
    ids = groups["id"].value if "id" in groups else None

    def count_distinct(name: str) -> int:
        return int(engine.fetch(engine.rows.aggregate(ids=engine.rows[sample.key(name)].nunique()))["ids"][0].as_py())

    for name in (name for name in table.columns if plain(name) in MODEL_COLUMN_NAMES and name not in taken):
        if table.column(name).labels().nunique() > MAX_MODELS:
            continue
        distinct = distinct_cells(sample, name, engine.rows, "model_column")
        labels = distinct.column.labels()
        sizes = np.bincount(labels.cat.codes.to_numpy() + 1, distinct.rows)[1:]
        if are_models(dict(zip(labels.cat.categories, sizes, strict=False)), ids, count_distinct, engine.row_count):
            return name
    return ""
