"""Read the columns that group and count the rows: weights, the split, and stacked models."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..roles import Roles
from ..roles.finder import existing_roles, find_groups
from ..roles.groups import MAX_MODELS, is_row_number, marks_training
from ..roles.repeats import combined, rounds_of
from ..tables import Table
from ..tables.cells import encoded
from ..tables.names import MODEL_COLUMN_NAMES, plain
from ..tables.phrases import listed, quoted

LEAST_WEIGHT, MOST_WEIGHT = 1e-30, 1e15  # ranges multiply several of them together


@dataclass(frozen=True)
class Stack:
    """The rows of one model, in a file that has several one under the other."""

    name: str
    rows: Ints
    pair_keys: Ints | None


def negative_weights(name: str, where: str) -> InputError:
    cause = f"The weight column {quoted(name)} is negative on {where}."
    return InputError(cause, "Correct those weights, or use another column or none.", setting="weight")


def extreme_weights(name: str, where: str) -> InputError:
    cause = f"The weight column {quoted(name)} is too large or too small to calculate with on {where}."
    return InputError(cause, f"Make each weight 0, or from {LEAST_WEIGHT:g} to {MOST_WEIGHT:g}.", setting="weight")


def read_weights(table: Table, name: str) -> Floats:
    """Read the weights, with NaN for a blank or unreadable one. Refuses any that cannot be calculated with."""
    weights = table.column(name).numbers()
    if len(negative := np.flatnonzero(weights < 0)):
        raise negative_weights(name, table.where(negative))
    if len(extreme := np.flatnonzero((weights > 0) & ((weights < LEAST_WEIGHT) | (weights > MOST_WEIGHT)))):
        raise extreme_weights(name, table.where(extreme))
    if not (weights > 0).any():
        cause = f"The weight column {quoted(name)} holds no number above zero."
        raise InputError(cause, "Use another column, or none.", setting="weight")
    return weights


def read_split(table: Table, name: str) -> tuple[Bools, Bools]:
    """Which rows are marked as training, and which as unseen. A blank is neither."""
    labels = table.column(name).labels()
    marks = {label: marks_training(name, label) for label in labels.cat.categories[:1_000]}
    unknown = [label for label, mark in marks.items() if mark is None]
    if (unknown and len(unknown) == len(marks)) or not marks:
        raise InputError(
            f"The split column {quoted(name)} does not say which rows were for training: "
            f"it holds {listed(unknown) or 'nothing'}.",
            'Mark the rows "train" and "test", or use another column or none.',
            setting="split",
        )
    training, unseen = ([label for label, mark in marks.items() if mark is wanted] for wanted in (True, False))
    if not unseen:
        unseen = unknown  # whatever the rest are called, they are not training rows
    return labels.isin(training).to_numpy(), labels.isin(unseen).to_numpy()


def training_mask(table: Table, roles: Roles = Roles()) -> Bools | None:  # noqa: B008
    """Find the rows that the split column marks as training. None if there is no such column."""
    split = find_groups(table, replace(existing_roles(table, roles), split=roles.split)).get("split")
    return None if split is None else read_split(table, split.value)[0]


def model_labels(table: Table, name: str) -> pd.Series:
    """Name each row's model, by the column and by any other setting that was tuned and tells more models apart."""
    labels, tuning, columns = table.column(name).labels(), rounds_of(table).tuning, [name]
    if not tuning:
        return labels
    for other in tuning:
        columns += [other] if combined(table, [*columns, other]).max() > combined(table, columns).max() else []
    codes = combined(table, columns)

    def named(row: int) -> str:
        cells = ((each, table.column(each).labels().iloc[row]) for each in columns)
        known = ((each, cell) for each, cell in cells if not pd.isna(cell))
        return ", ".join(
            cell if plain(each) in MODEL_COLUMN_NAMES or each not in tuning else f"{each} = {cell}"
            for each, cell in known
        )

    names = np.array([named(row) or None for row in np.unique(codes, return_index=True)[1].tolist()], object)
    return pd.Series(names[codes], dtype="category")


def read_stacks(table: Table, name: str, id_column: str | None, outcomes: Ints) -> list[Stack]:
    labels = model_labels(table, name)
    if not 0 < len(labels.cat.categories) <= MAX_MODELS:
        raise InputError(
            f"The model column {quoted(name)} names {len(labels.cat.categories):,} models, "
            f"and from 1 to {MAX_MODELS} can be judged.",
            "Use another column, or none.",
            setting="model_column",
        )
    codes = labels.cat.codes.to_numpy()
    rows = {labels.cat.categories[int(code)]: np.flatnonzero(codes == code) for code in pd.unique(codes) if code >= 0}
    keys = _pair_keys(table, rounds_of(table).case or id_column, list(rows.values()), outcomes)
    return [Stack(model, at, None if keys is None else keys[at]) for model, at in rows.items()]


def _pair_keys(table: Table, id_column: str | None, stacks: list[Ints], outcomes: Ints) -> Ints | None:
    """A key for each row of the table that is equal for one customer under every model, if there is one."""
    if id_column is not None:
        distinct, keys = encoded(table.column(id_column).text)
        if keys.min() >= 0 and len(distinct) < len(keys):
            if any(np.bincount(keys[rows]).max() > 1 for rows in stacks):
                keys = _keys_of_repeats(table, id_column, stacks)
            outcome_of = np.full(keys.max() + 1, -1)
            known = outcomes >= 0
            outcome_of[keys[known]] = outcomes[known]
            return keys if np.array_equal(outcome_of[keys[known]], outcomes[known]) else None
        if not is_row_number(id_column):
            return None
    if not all(np.array_equal(outcomes[rows], outcomes[stacks[0]]) for rows in stacks):
        return None
    # Rows sorted by outcome would agree whoever they were.
    if np.count_nonzero(np.diff(outcomes[stacks[0]])) < 2:
        return None
    keys = np.zeros(table.row_count, np.int64)
    for rows in stacks:
        keys[rows] = np.arange(len(rows))
    return keys


def _keys_of_repeats(table: Table, id_column: str, stacks: list[Ints]) -> Ints:
    """Tell one id's rows apart by their fold or date, and failing that by their order."""
    dates = [name for name in table.columns if table.sample.column(name).kind == "date"]
    for columns in ([*rounds_of(table).folds, *dates[:1]], []):
        keys = combined(table, [id_column, *columns])
        if np.isin(keys[stacks[0]], keys[stacks[-1]]).any():  # a date may be that on which each model was run
            break
    turns = np.zeros(len(keys), np.int64)
    for rows in stacks:
        turns[rows] = pd.Series(rows).groupby(keys[rows]).cumcount()
    return np.asarray(pd.factorize(keys * (turns.max() + 1) + turns)[0])
