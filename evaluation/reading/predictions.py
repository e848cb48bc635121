"""Validated predictions: what the reader hands to everything after it."""

from dataclasses import dataclass
from typing import Literal, Self

from ..arrays import Bools, Floats, Ints
from ..findings import Finding
from .table import Table

TASKS = ("binary", "multiclass", "regression", "ranking")


@dataclass(frozen=True)
class Roles:
    """What the user says the columns are. Whatever is None or empty is recognised from the file.

    For an optional column, "" says that there is none, and stops it being recognised.
    """

    actual: str | None = None
    positive: str | None = None
    score: tuple[str, ...] = ()
    predicted: str | None = None
    weight: str | None = None
    model_column: str | None = None
    split: str | None = None
    id: str | None = None
    task: str | None = None  # one of TASKS
    query: str | None = None
    item: str | None = None
    rank: str | None = None


@dataclass(frozen=True)
class Reason:
    """Why a role went to a column or value: `role` is a field of Roles."""

    role: str
    value: str
    why: str
    basis: Literal["chosen", "recognised", "guessed"]


@dataclass(frozen=True, eq=False)
class Outcome:
    """The outcome of a table that need not have scores. The arrays have one entry for each of its rows."""

    actual: str
    positive: str
    classes: tuple[str, ...]
    reasons: tuple[Reason, ...]
    is_case: Bools
    is_known: Bools  # False for a blank or a stray label


class _SomeRows:
    positions: Ints

    @property
    def row_count(self) -> int:
        """Rows that stay in an engine have a count but no positions."""
        return len(self.positions)


class _UsableRows(_SomeRows):
    """A dataclass of parallel arrays, some of which may be None."""

    weights: Floats | None

    def only(self, chosen: Bools | Ints) -> Self:
        return type(self)(**{name: None if array is None else array[chosen] for name, array in vars(self).items()})

    def with_weight(self) -> Self:
        """A row with no weight is a row repeated no times."""
        return self if self.weights is None or self.weights.all() else self.only(self.weights > 0)


@dataclass(frozen=True, eq=False)
class ScoredRows(_UsableRows):
    """Usable rows, in parallel arrays. Scores are finite, and weights finite and not negative."""

    positions: Ints  # in the table
    is_case: Bools
    scores: Floats
    weights: Floats | None


@dataclass(frozen=True, eq=False)
class LeftOut(_SomeRows):
    """Rows of the table that cannot be judged. `reason` completes "3 rows were left out because …"."""

    reason: str
    positions: Ints


@dataclass(frozen=True, eq=False)
class Model:
    """One model's predictions. With `labels_only`, a score is 1 for a predicted case and otherwise 0."""

    name: str
    judged: ScoredRows
    left_out: tuple[LeftOut, ...] = ()
    training: ScoredRows | None = None
    labels_only: bool = False
    # One for each judged row, equal across models for the same customer. None if rows cannot be paired.
    pair_keys: Ints | None = None
    is_pooled: bool = False  # an engine counts its neighbouring scores together, as there are too many


@dataclass(frozen=True, eq=False)
class Predictions:
    table: Table  # with the outcomes joined on, if they came in a second file
    actual: str
    positive: str
    classes: tuple[str, ...]  # what the outcome of interest can be changed to, `positive` included
    models: tuple[Model, ...]
    roles: Roles  # as settled: passing them back gives the same predictions
    reasons: tuple[Reason, ...]
    # Every column that is an outcome, score, predicted label, weight, id, split or model name: never features.
    role_columns: frozenset[str]
    findings: tuple[Finding, ...]


@dataclass(frozen=True, eq=False)
class Guesses(_UsableRows):
    """Usable rows of any task but yes/no, in parallel arrays. Every value is finite."""

    positions: Ints  # in the table
    actual: Floats  # a class's place in `classes`, a number, or a relevance of 0 or more
    predicted: Floats  # a class's place, a number, or a score by which higher comes first (minus the rank)
    weights: Floats | None = None
    chances: Floats | None = None  # several classes: one column for each of `classes`, in that order
    confidence: Floats | None = None  # several classes: the chance given to the predicted class
    queries: Ints | None = None  # rankings: each row's place in `queries`


@dataclass(frozen=True, eq=False)
class TaskModel:
    name: str
    judged: Guesses
    left_out: tuple[LeftOut, ...] = ()
    training: Guesses | None = None
    pair_keys: Ints | None = None  # as in Model; rankings pair by query instead
    # Rankings: the query and the relevance of each relevant item that this model did not return.
    unreturned: tuple[Ints, Floats] | None = None


@dataclass(frozen=True, eq=False)
class TaskPredictions:
    """Predictions of several classes, of numbers, or of rankings. Fields mean what they do in Predictions."""

    task: str
    table: Table
    actual: str
    models: tuple[TaskModel, ...]
    roles: Roles
    reasons: tuple[Reason, ...]
    role_columns: frozenset[str]
    findings: tuple[Finding, ...]
    classes: tuple[str, ...] = ()  # every class that is actual or predicted, in an order that ignores row order
    queries: tuple[str, ...] = ()  # likewise
