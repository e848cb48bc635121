"""Signs of the optional columns that say how rows are grouped and counted: id, weight, split and model name."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..tables import Table, names
from ..tables.labels import means_yes
from ..tables.names import plain, words
from .repeats import rounds_of

MAX_MODELS = 50


def id_columns(table: Table) -> list[str]:
    """List the ids, best first: a column named as an id, then row numbers, then a code with leading zeros."""
    found = [name for name in table.columns if table.sample.column(name).kind == "id"]
    return sorted(found, key=lambda name: (not names.is_id_name(name), "id" not in words(name), is_row_number(name)))


def is_row_number(name: str) -> bool:
    return plain(name) in (names.ROW_NAME, "index", "unnamed 0", "index level 0", "row", "row number")


def is_id(table: Table, name: str, found: Mapping[str, str]) -> bool:
    return names.is_id_name(name)


def is_weight(table: Table, name: str, found: Mapping[str, str]) -> bool:
    return plain(name) in names.WEIGHT_NAMES


def marks_training(column: str, label: str) -> bool | None:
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


def is_split(table: Table, name: str, found: Mapping[str, str]) -> bool:
    column = table.sample.column(name)
    if column.kind != "category" and not words(name) & {"train", "training", "test", "holdout", "validation", "ind"}:
        return False
    labels = column.categories
    if not 0 < len(labels) <= 6:
        return False
    marks = {marks_training(name, label) for label in labels}
    if all(means_yes(label) is not None for label in labels) and len(words(name)) == 1 and plain(name) != "train":
        return False  # a yes/no column called "training" or "test" may be about a course or a blood test
    if words(name) & {"split", "partition"} and True in marks:
        return True
    if words(name) & names.SPLIT_WORDS:
        return None not in marks
    return marks == {True, False}


def is_stacked(table: Table, name: str, found: Mapping[str, str]) -> bool:
    if tuning := rounds_of(table).tuning:
        return name == min(tuning, key=lambda each: plain(each) not in names.MODEL_COLUMN_NAMES)
    if plain(name) not in names.MODEL_COLUMN_NAMES:
        return False
    labels = table.column(name).labels()
    sizes = dict(zip(labels.cat.categories, np.bincount(labels.cat.codes + 1, table.repeats)[1:], strict=False))
    return are_models(sizes, found.get("id"), lambda ids: len(table.column(ids).text.unique()), table.row_count)


def are_models(sizes: Mapping[Any, float], ids: str | None, count_distinct: Callable[[str], int], rows: int) -> bool:
    """Whether labels with these numbers of rows are models that scored the same rows, and not, say, models of car."""
    if not 2 <= len(sizes) <= MAX_MODELS:
        return False
    if all(words(label) & names.MODEL_WORDS for label in sizes):
        return True
    if ids and not is_row_number(ids) and (distinct := count_distinct(ids)) < rows:
        return distinct <= 1.2 * max(sizes.values()) < rows
    return min(sizes.values()) == max(sizes.values()) > 1
