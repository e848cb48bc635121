"""A table made ready for resampling: its rare class, its features, and its test rows set aside."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Bools, Ints
from ...data import training_mask
from ...errors import InputError
from ...stats.resampling.rows import FeatureKind, FeatureRows, TrainingRows, draw_by_class, set_aside
from ...stats.resampling.space import check_cells
from ...tables.names import plain
from ..dataset.dataset import Dataset, Variable, as_category

DEFAULT_HOLDOUT = 0.25
_CODE_WORDS = frozenset({"code", "zip", "zipcode", "postcode", "type", "category"})
_MOST_PLAIN_LABELS = 30


@dataclass(frozen=True)
class Balance:
    """Rows with each outcome. The rare one is the smaller, whichever is of interest."""

    rare: int
    common: int
    rare_is_case: bool

    @property
    def total(self) -> int:
        return self.rare + self.common

    @property
    def ratio(self) -> float:
        return self.common / self.rare


def balance_of(dataset: Dataset) -> Balance:
    outcome = dataset.require_outcome()
    is_case = outcome.is_case[outcome.is_known & dataset.counted_once]
    cases, others = int(is_case.sum()), int((~is_case).sum())
    return Balance(min(cases, others), max(cases, others), cases <= others)


@dataclass(frozen=True)
class Setup:
    """How to prepare the rows. Whatever is None is recognised from the file."""

    features: tuple[str, ...] | None = None
    categorical: tuple[str, ...] | None = None
    holdout: float = DEFAULT_HOLDOUT
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Lab:
    dataset: Dataset
    features: tuple[Variable, ...]
    training: TrainingRows
    test: FeatureRows
    rare_is_case: bool
    split_column: str | None  # None if the test rows were drawn at random
    untouched: Ints  # in the table: the test rows, and those with no outcome

    @cached_property
    def shared_ids(self) -> int:
        """Test rows whose id is also on a training row."""
        if "id" not in self.dataset.group_columns:
            return 0
        ids = self.dataset.variable(self.dataset.group_columns["id"]).values
        return int(np.isin(ids[self.test.positions], ids[self.training.positions]).sum())


def usual_features(dataset: Dataset) -> tuple[str, ...]:
    """Every column without another role, less the empty ones and free text such as names."""
    free = (dataset.variable(name) for name in dataset.table.columns if name not in dataset.reserved)
    most_labels = max(_MOST_PLAIN_LABELS, dataset.table.row_count // 2)
    return tuple(each.name for each in free if each.kind != "empty" and len(each.labels) <= most_labels)


def usual_codes(dataset: Dataset, features: tuple[str, ...]) -> tuple[str, ...]:
    """Whole numbers whose name says that they are labels, such as "region code"."""
    named = (dataset.variable(name) for name in features if _CODE_WORDS & set(plain(name).split()[-1:]))
    return tuple(each.name for each in named if each.kind == "number" and not (each.values % 1 > 0).any())


def open_lab(dataset: Dataset, setup: Setup = Setup()) -> Lab:
    if not 0 <= setup.holdout < 1:
        cause = f"The share of rows to set aside cannot be {setup.holdout:g}."
        raise InputError(cause, "Give a share from 0 to just under 1, such as 0.25 or 25%.", setting="holdout")
    outcome = dataset.require_outcome()
    features = _features(dataset, setup)
    positions = np.flatnonzero(outcome.is_known & dataset.counted_once)
    is_case = outcome.is_case[positions]
    is_test, split_column = _test_rows(dataset, positions, is_case, setup)
    cases, others = int(is_case[~is_test].sum()), int((~is_case[~is_test]).sum())
    if not cases or not others:
        raise InputError(
            f"The training rows hold only one outcome of “{outcome.actual}”, so there is nothing to rebalance.",
            "Use a file whose training rows have both outcomes.",
        )
    values = np.empty((len(positions), len(features)))
    for place, feature in enumerate(features):
        values[:, place] = feature.values[positions]
    rows = FeatureRows(positions, values, is_case if cases <= others else ~is_case)
    training, test = set_aside(rows, tuple(map(_kind, features)), is_test)
    untouched = dataset.counted_once.copy()
    untouched[training.positions] = False
    return Lab(dataset, features, training, test, cases <= others, split_column, np.flatnonzero(untouched))


def _kind(feature: Variable) -> FeatureKind:
    return "category" if feature.is_labelled else "stepped" if feature.kind == "date" else "number"


def _features(dataset: Dataset, setup: Setup) -> tuple[Variable, ...]:
    table = dataset.table
    if setup.features is None:
        names = usual_features(dataset)
    else:
        names = tuple(dict.fromkeys(table.find(name, "features") for name in setup.features))
    if barred := [name for name in names if name in dataset.reserved]:
        raise InputError(
            f"“{barred[0]}” is the outcome, an id, a score, a predicted label, a weight or the split.",
            "Those are never features, so leave it out.",
            setting="features",
        )
    check_cells(table.row_count, len(names))
    codes = usual_codes(dataset, names) if setup.categorical is None else setup.categorical
    codes = tuple(table.find(name, "categorical") for name in codes)
    features = tuple(as_category(table.column(name)) if name in codes else dataset.variable(name) for name in names)
    if question := next((feature.question for feature in features if feature.question), None):
        raise question
    return features


def _test_rows(dataset: Dataset, positions: Ints, is_case: Bools, setup: Setup) -> tuple[Bools, str | None]:
    marked = training_mask(dataset.table, dataset.roles)
    if marked is None or marked[positions].all():
        return draw_by_class(is_case, setup.holdout, setup.seed), None
    column = dataset.group_columns["split"]
    if not marked[positions].any():
        cause = f"“{column}” marks no row as a training row, and test rows are never resampled."
        raise InputError(cause, "Use the file that holds the training rows.", setting="split")
    return ~marked[positions], column
