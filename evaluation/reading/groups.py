"""The optional columns that say how rows are grouped and counted: id, weight, split and model name."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..findings import Finding
from . import names, signals
from .cells import encoded
from .labels import means_yes
from .limits import MAX_MODELS
from .names import plain, words
from .notes import about_feature
from .phrases import listed, quoted
from .predictions import Reason, Roles
from .table import Table

LEAST_WEIGHT, MOST_WEIGHT = 1e-30, 1e15  # ranges multiply several of them together
_MOST_FEATURES_CHECKED = 100


@dataclass(frozen=True)
class Stack:
    """The rows of one model, in a file that has several one under the other."""

    name: str
    rows: Ints
    pair_keys: Ints | None


def id_columns(table: Table) -> list[str]:
    """Best first: a column named as an id, then row numbers, then a code with leading zeros."""
    found = [name for name in table.columns if table.sample.column(name).kind == "id"]
    return sorted(found, key=lambda name: (not names.is_id_name(name), "id" not in words(name), is_row_number(name)))


def is_row_number(name: str) -> bool:
    return plain(name) in (names.ROW_NAME, "index", "unnamed 0", "index level 0", "row", "row number")


def find_groups(table: Table, roles: Roles) -> dict[str, Reason]:
    """The reason for each optional column that the table has, by role."""
    given = {role: getattr(roles, role) for role in ("id", "weight", "split", "model_column")}
    found = {
        role: Reason(role, table.find(name, role), "You chose it.", "chosen") for role, name in given.items() if name
    }
    named = [table.find(name, "score") for name in roles.score]
    named += [table.find(name, role) for role in ("actual", "predicted") if (name := getattr(roles, role))]
    ids = id_columns(table)
    tests = {
        "id": (lambda name: names.is_id_name(name), "Its name and its values are those of an id."),
        "weight": (lambda name: plain(name) in names.WEIGHT_NAMES, "Its name says that it holds weights."),
        "split": (lambda name: _is_split(table, name), "It marks rows as training or test."),
        "model_column": (lambda name: _is_stacked(table, name, found), "It names models that scored the same rows."),
    }
    for role, (test, why) in tests.items():
        taken = {*named, *(reason.value for reason in found.values())}
        free = (name for name in (ids if role == "id" else table.columns) if name not in taken)
        if given[role] is None and (name := next(filter(test, free), None)) is not None:
            found[role] = Reason(role, name, why, "recognised")
    return found


def with_groups(roles: Roles, groups: Mapping[str, Reason], is_joined: bool) -> Roles:
    found = {role: reason.value for role, reason in groups.items()}
    return replace(
        roles,
        # A join finds its own key, which a recognised id must not override when these roles are passed back.
        id=roles.id if is_joined and not roles.id else found.get("id", roles.id),
        weight=found.get("weight", roles.weight),
        split=found.get("split", roles.split),
        model_column=found.get("model_column", roles.model_column),
    )


def unused_column_notes(table: Table, roles: Roles, used: frozenset[str]) -> list[Finding]:
    features = [name for name in table.columns if name not in used]
    notes = [note for name in features[:_MOST_FEATURES_CHECKED] for note in about_feature(table, name)]
    for name in features:
        column = table.sample.column(name)
        if roles.weight is None and plain(name) in names.POSSIBLE_WEIGHT_NAMES and column.kind == "number":
            message = (
                f"The column {quoted(name)} was not used, so each row counts once. "
                "If it says how many cases a row stands for, choose it as the weight column."
            )
            notes.append(Finding("weight_not_used", "note", message))
        if roles.split is None and plain(name) in ("split", "partition") and column.labels().nunique() > 1:
            message = (
                f"The column {quoted(name)} holds {listed(list(column.labels().cat.categories), 4)}, which does not "
                'say which rows were for training, so all were judged. If some were, mark them "train".'
            )
            notes.append(Finding("split_not_used", "warning", message))
        if not roles.score and signals.has_scoring_name(name) and signals.like_probabilities(column):
            message = f"The column {quoted(name)} was taken for a feature. If it is a model's score, choose it as one."
            notes.append(Finding("score_not_used", "note", message))
        if roles.model_column is None and plain(name) in names.MODEL_COLUMN_NAMES and column.labels().nunique() > 1:
            message = (
                f"All rows were judged together, whatever {quoted(name)} says. "
                "If it names the model that scored each row, choose it as the model column."
            )
            notes.append(Finding("model_column_not_used", "note", message))
    return notes


def negative_weights(name: str, where: str) -> InputError:
    cause = f"The weight column {quoted(name)} is negative on {where}."
    return InputError(cause, "Correct those weights, or use another column or none.", setting="weight")


def extreme_weights(name: str, where: str) -> InputError:
    cause = f"The weight column {quoted(name)} is too large or too small to calculate with on {where}."
    return InputError(cause, f"Make each weight 0, or from {LEAST_WEIGHT:g} to {MOST_WEIGHT:g}.", setting="weight")


def read_weights(table: Table, name: str) -> Floats:
    """NaN where a weight is blank or unreadable."""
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
    marks = {label: _marks_training(name, label) for label in labels.cat.categories[:1_000]}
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


def read_stacks(table: Table, name: str, id_column: str | None, outcomes: Ints) -> list[Stack]:
    labels = table.column(name).labels()
    if not 0 < len(labels.cat.categories) <= MAX_MODELS:
        raise InputError(
            f"The model column {quoted(name)} names {len(labels.cat.categories):,} models, "
            f"and from 1 to {MAX_MODELS} can be judged.",
            "Use another column, or none.",
            setting="model_column",
        )
    codes = labels.cat.codes.to_numpy()
    rows = {labels.cat.categories[int(code)]: np.flatnonzero(codes == code) for code in pd.unique(codes) if code >= 0}
    keys = _pair_keys(table, id_column, list(rows.values()), outcomes)
    return [Stack(model, at, None if keys is None else keys[at]) for model, at in rows.items()]


def _pair_keys(table: Table, id_column: str | None, stacks: list[Ints], outcomes: Ints) -> Ints | None:
    """A key for each row of the table that is equal for one customer under every model, if there is one."""
    if id_column is not None:
        distinct, keys = encoded(table.column(id_column).text)
        if keys.min() >= 0 and len(distinct) < len(keys):
            once_each = all(np.bincount(keys[rows]).max() == 1 for rows in stacks)
            outcome_of = np.full(len(distinct), -1)
            known = outcomes >= 0
            outcome_of[keys[known]] = outcomes[known]
            return keys if once_each and np.array_equal(outcome_of[keys[known]], outcomes[known]) else None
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


def _marks_training(column: str, label: str) -> bool | None:
    value = plain(label).lstrip("0123456789 ")  # SPSS writes "1_Training"
    if value in names.TRAINING_VALUES | names.UNSEEN_VALUES:
        return value in names.TRAINING_VALUES
    flag = " ".join(word for word in plain(column).split() if word not in ("is", "in", "flag", "set", "row", "data"))
    answer = means_yes(label)
    if flag == "part ind":  # SAS: 1 for training, 0 for validation and 2 for test
        return label == "1"
    if answer is None or flag not in ("train", "training", "test", "holdout", "validation"):
        return None
    return answer == flag.startswith("train")


def _is_split(table: Table, name: str) -> bool:
    column = table.sample.column(name)
    if column.kind != "category" and not words(name) & {"train", "training", "test", "holdout", "validation", "ind"}:
        return False
    labels = column.labels().cat.categories
    if not 0 < len(labels) <= 6:
        return False
    marks = {_marks_training(name, label) for label in labels}
    if all(means_yes(label) is not None for label in labels) and len(words(name)) == 1 and plain(name) != "train":
        return False  # a yes/no column called "training" or "test" may be about a course or a blood test
    if words(name) & {"split", "partition"} and True in marks:
        return True
    if words(name) & names.SPLIT_WORDS:
        return None not in marks
    return marks == {True, False}


def _is_stacked(table: Table, name: str, found: dict[str, Reason]) -> bool:
    """A "model" may be a model of car, so the name is not enough."""
    if plain(name) not in names.MODEL_COLUMN_NAMES:
        return False
    sizes = table.column(name).labels().value_counts()
    if not 2 <= len(sizes) <= MAX_MODELS:
        return False
    if all(words(str(label)) & names.MODEL_WORDS for label in sizes.index):
        return True
    if "id" in found and not is_row_number(found["id"].value):
        ids = len(table.column(found["id"].value).text.unique())
        if ids < table.row_count:
            return ids <= 1.2 * int(sizes.max()) < table.row_count
    return bool(sizes.min() == sizes.max() > 1)
