"""Validated predictions: what the reader hands to everything after it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, Self

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypeVar

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..findings import Finding
from ..roles import Reason, Roles
from ..tables import Table
from .left_out import LEFT_OUT_BECAUSE
from .timeline import Timeline


@dataclass(frozen=True, eq=False)
class Outcome:
    """The outcome of a table that need not have scores. The arrays have one entry for each of its rows."""

    actual: str
    positive: str
    classes: tuple[str, ...]
    reasons: tuple[Reason, ...]
    is_case: Bools
    is_known: Bools  # False for a blank or a stray label


@dataclass(frozen=True, eq=False)
class UsableRows:
    """Rows that a model predicted, in parallel arrays. Predictions are finite, and weights finite and not negative."""

    positions: Ints  # in the table
    # Yes/no: true for a case. Otherwise a class's place in `classes`, a number, or a relevance of 0 or more.
    actual: NDArray[Any]
    predicted: Floats  # a score, a class's place, or a number. In a ranking, higher comes first (minus the rank).
    weights: Floats | None = None
    chances: Floats | None = None  # several classes: one column for each of `classes`, in that order
    confidence: Floats | None = None  # several classes: the chance given to the predicted class
    queries: Ints | None = None  # rankings: each row's place in `queries`
    clusters: Ints | None = None  # rows with the same number are not independent; every model numbers them alike
    # Counted lines: the identical rows that each entry stands for. `weights` is then what those weigh together.
    repeats: Floats | None = None

    @property
    def row_count(self) -> int:
        return len(self.positions) if self.repeats is None else int(self.repeats.sum())

    @property
    def row_weights(self) -> Floats | None:
        """What one row of each entry weighs. None if the rows have no weights."""
        if self.weights is None or self.repeats is None:
            return self.weights
        return None if np.array_equal(self.weights, self.repeats) else self.weights / self.repeats

    @property
    def is_case(self) -> Bools:
        """`actual`, as yes/no code knows it."""
        return self.actual

    @property
    def scores(self) -> Floats:
        """`predicted`, as yes/no code knows it."""
        return self.predicted

    @property
    def unit_count(self) -> int:
        """The number of independent rows or clusters."""
        return self.row_count if self.clusters is None else int(np.count_nonzero(np.bincount(self.clusters)))

    def only(self, chosen: Bools | Ints) -> Self:
        return replace(self, **{name: array[chosen] for name, array in vars(self).items() if array is not None})

    def with_weight(self) -> Self:
        """Drop the rows with no weight, which are rows repeated no times."""
        return self if self.weights is None or self.weights.all() else self.only(self.weights > 0)


@dataclass(frozen=True, eq=False)
class LeftOut:
    """Rows of the table that cannot be judged, all for one reason."""

    code: str  # of LEFT_OUT_BECAUSE
    row_count: int
    positions: Ints | None = None  # rows that stay in an engine have none

    @property
    def reason(self) -> str:
        return LEFT_OUT_BECAUSE[self.code]


R = TypeVar("R", default=UsableRows)  # rows that stay in an engine are a RowSource instead


@dataclass(frozen=True, eq=False)
class Model(Generic[R]):
    """One model's predictions, for any task."""

    name: str
    judged: R
    left_out: tuple[LeftOut, ...] = ()
    training: R | None = None
    labels_only: bool = False  # yes/no: a score is 1 for a predicted case and otherwise 0
    # One for each judged row, equal across models for the same customer. None if rows cannot be paired that way.
    pair_keys: Ints | None = None
    is_pooled: bool = False  # an engine counts its neighbouring scores together, as there are too many
    has_repeats: bool = False  # cross-validation scored a case several times, and those rows share its weight
    pending: R | None = None  # rows that lack only an outcome to judge by, so `actual` is NaN; in an engine, false
    # Rankings: the query and the relevance of each relevant item that this model did not return.
    unreturned: tuple[Ints, Floats] | None = None
    rounded: tuple[int, ...] = ()  # for a report: the rows of the table whose real value is rounded here
    skipped: UsableRows | None = None  # rankings: the rows that it did not return, relevant or not
    timeline: Timeline | None = None  # if the rows have a date of scoring
    waiting: tuple[LeftOut, ...] = ()  # not judged, and not left out either: their outcomes are still coming in

    @property
    def rows_left_out(self) -> int:
        return sum(each.row_count for each in self.left_out)

    def rows_waiting(self, code: str) -> int:
        return sum(each.row_count for each in self.waiting if each.code == code)


@dataclass(frozen=True, eq=False)
class Arms:
    """Who was acted on in a trial, and who was left alone."""

    column: str
    names: tuple[str, ...]  # the control first
    is_yes_no: bool  # otherwise the outcome is an amount
    is_alone: bool  # no model predicts the outcome, although scores may put the rows in order
    scored: tuple[Model[Any], ...] = ()  # the rows then: once for each score, or once with no name and scores of 0
    lost: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # by model: each arm's rows that can't be used
    sample: "Predictions | None" = None  # of rows that stay in an engine


@dataclass(frozen=True, eq=False)
class Predictions:
    """Every model in a table, with how its columns were read."""

    task: str  # one of TASKS
    table: Table  # with the outcomes joined on, if they came in a second file
    actual: str  # the outcome's column; empty for new scores, which have none yet
    models: tuple[Model[Any], ...]  # none for a trial with no score
    roles: Roles  # as settled: passing them back gives the same predictions
    reasons: tuple[Reason, ...]
    role_columns: frozenset[str]  # every column that has a role or that a model wrote: never features
    findings: tuple[Finding, ...]
    key: tuple[str, ...] = ()  # the columns that together name a row, such as a query and an item
    positive: str = ""  # yes/no: the outcome of interest
    # Yes/no: what `positive` can be changed to, itself included. Several classes: each that is actual or predicted.
    classes: tuple[str, ...] = ()
    queries: tuple[str, ...] = ()  # like `classes`, in an order that ignores row order
    arms: Arms | None = None
    part: str = ""  # new scores that are one period of a longer file: its name

    @property
    def scored(self) -> tuple[Model[Any], ...]:
        """The models, or the rows of a trial that judges none."""
        return self.models or (self.arms.scored if self.arms else ())

    @property
    def lacks(self) -> Literal["model", "outcome"] | None:
        """What is missing, if no model can be judged."""
        return "model" if not self.models else None if self.actual else "outcome"

    @property
    def timeline(self) -> Timeline | None:
        return self.models[0].timeline if self.models else None

    @property
    def model_names(self) -> list[str]:
        return [model.name for model in self.scored]

    def was_chosen(self, role: str) -> bool:
        """Whether the user gave this role, and it was not merely recognised."""
        return any(each.role == role and each.basis == "chosen" for each in self.reasons)

    def model(self, name: str | None, setting: str = "model") -> Model[Any]:
        """Find a model by its name, or give the first. Raises InputError if there is none of that name."""
        if name and name not in self.model_names:
            raise InputError(f"No model is named “{name}”.", "Which one?", setting=setting, choices=self.model_names)
        return self.scored[self.model_names.index(name) if name else 0]
