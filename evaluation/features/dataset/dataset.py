"""A table as columns of floats, with its outcome if it has one. It needs no scores."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ...arrays import Bools, Floats
from ...data import Outcome, find_outcome, role_columns
from ...errors import InputError
from ...roles import Roles
from ...roles.finder import existing_roles, find_groups
from ...roles.ranking_columns import ranking_sign
from ...stats.profiling.precision import Precision, precision_of
from ...tables import Column, Table
from ...tables.column import Kind
from ...tables.labels import NOT_KNOWN

# "None" and "pending" are usually real answers, as in "discount: none".
NOT_KNOWN_WORDS = (NOT_KNOWN - {"none", "nil", "pending"}) | {"undefined", "unspecified", "not available"}
NO_SCORE = ("",)  # as `Roles.score`, says that no column is a prediction, whatever its name
_LARGEST = 1e100  # beyond this, squares and their sums overflow
_EPOCH, _DAY = pd.Timestamp(0), pd.Timedelta(days=1)


@dataclass(frozen=True, eq=False)
class Variable:
    """A column as floats. NaN is a blank, a category or an id is its place in `labels`, and a date days since 1970."""

    name: str
    kind: Kind
    values: Floats
    labels: "pd.Index[str]" = field(default_factory=lambda: pd.Index([], dtype="str"))
    unreadable: int = 0  # cells counted as blank because they are not a usable number or date
    question: InputError | None = None  # why numbers or dates were kept as labels
    not_known: Mapping[str, int] = field(default_factory=dict)  # words among numbers or dates that count as blank

    @property
    def is_labelled(self) -> bool:
        return self.kind in ("category", "id")

    @cached_property
    def precision(self) -> Precision:
        return precision_of(self.values)


def to_date(days: float) -> np.datetime64:
    return np.datetime64(round(days * 86_400), "s")


def as_category(column: Column) -> Variable:
    labels = column.labels().cat
    return Variable(column.name, "category", np.where(labels.codes < 0, np.nan, labels.codes), labels.categories)


def _variable(column: Column) -> Variable:
    """Numbers or dates with "unknown" among them are still numbers or dates, however often it comes."""
    variable = _as_read(column)
    if variable.kind != "category" and not variable.unreadable:
        return variable
    labels = column.labels()
    words = labels.cat.categories[labels.cat.categories.str.lower().isin(NOT_KNOWN_WORDS)]
    if not len(words) or (rest := column.without(NOT_KNOWN_WORDS)).kind not in ("number", "date"):
        return variable
    known = _as_read(rest)
    if known.question:
        return replace(variable, question=known.question)
    return replace(known, not_known={word: int((labels == word).sum()) for word in words})


def _as_read(column: Column) -> Variable:
    if column.kind == "category":
        return as_category(column)
    if column.kind == "id":
        ids = column.values
        codes, labels = (np.arange(len(ids)), ids.array) if column.is_serial else ids.factorize()
        return Variable(column.name, "id", np.where(codes < 0, np.nan, codes), pd.Index(labels))
    try:
        typed = column.values
    except InputError as question:
        return replace(as_category(column), question=question)
    if column.kind == "date":
        days = ((typed.dt.tz_localize(None) - _EPOCH.as_unit("s")) / _DAY.as_unit("s")).to_numpy(np.float64)
        unreadable = int((np.isnan(days) & column.labels().notna()).sum()) if np.isnan(days).any() else 0
        return Variable(column.name, "date", days, unreadable=unreadable)
    numbers = typed.to_numpy(np.float64)
    endless = np.abs(numbers) > _LARGEST
    numbers = np.where(endless, np.nan, numbers) if endless.any() else numbers
    return Variable(column.name, column.kind, numbers, unreadable=int(endless.sum() + column.unreadable.sum()))


class Dataset:
    def __init__(self, table: Table, roles: Roles = Roles()) -> None:  # noqa: B008
        self.table = table
        self._is_plain = roles.score == NO_SCORE
        self.roles = replace(roles, score=()) if self._is_plain else roles
        self._variables: dict[str, Variable] = {}

    def variable(self, name: str) -> Variable:
        if name not in self._variables:
            self._variables[name] = _variable(self.table.column(name))
        return self._variables[name]

    @cached_property
    def outcome_or_question(self) -> Outcome | InputError:
        try:
            return find_outcome(self.table, self.roles)
        except InputError as question:
            return question

    @property
    def outcome(self) -> Outcome | None:
        return self.outcome_or_question if isinstance(self.outcome_or_question, Outcome) else None

    def require_outcome(self) -> Outcome:
        if isinstance(self.outcome_or_question, InputError):
            raise self.outcome_or_question
        return self.outcome_or_question

    @cached_property
    def group_columns(self) -> dict[str, str]:
        """The id, weight, split and model columns that the table has, by role."""
        return {role: reason.value for role, reason in find_groups(self.table, self.roles).items()}

    @cached_property
    def is_ranking(self) -> bool:
        """Whether each row is an item in a query's list, so that both are meant to repeat."""
        if self.roles.task:
            return self.roles.task == "ranking"
        return ranking_sign(self.table, existing_roles(self.table, self.roles), None) is not None

    @cached_property
    def reserved(self) -> frozenset[str]:
        """The outcome, ids, scores, predicted labels and the like: never features."""
        return self._keys | self.model_outputs

    @cached_property
    def _keys(self) -> frozenset[str]:
        ids = {name for name in self.table.columns if self.table.column(name).kind == "id"}
        return frozenset({*ids, *self.group_columns.values(), *([self.outcome.actual] if self.outcome else ())})

    @cached_property
    def model_outputs(self) -> frozenset[str]:
        """The columns that are taken for a model's scores or predicted labels."""
        return frozenset() if self._is_plain else role_columns(self.table, self.roles) - self._keys

    @cached_property
    def counted_once(self) -> Bools:
        """The rows that count: where models stand one under the other, only the first's, as the rest repeat them."""
        if "model_column" not in self.group_columns:
            return np.ones(self.table.row_count, np.bool_)
        models = self.table.column(self.group_columns["model_column"]).labels().cat.codes.to_numpy()
        first: Bools = models == models[(models >= 0).argmax()]
        return first

    @cached_property
    def classes(self) -> tuple[Bools, Bools] | None:
        """The rows with the outcome of interest, and those known to be without it. None unless there are both."""
        if self.outcome is None:
            return None
        known = self.outcome.is_known & self.counted_once
        cases, others = known & self.outcome.is_case, known & ~self.outcome.is_case
        return (cases, others) if cases.any() and others.any() else None
