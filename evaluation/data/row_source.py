"""The questions that can be asked of a model's rows, whether they are in memory or in an engine."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..stats.clusters import Parts
from ..stats.counts import Counts
from ..stats.pairs import Pair
from ..stats.population import Population
from ..tables import Column, Table

Values: TypeAlias = Any  # one for each row: a NumPy array or an Ibis column, which share their arithmetic
Codes = NDArray[np.integer[Any] | np.bool_]
Terms = Callable[[Values, Mapping[str, Values]], Mapping[str, Values]]
Formula = Callable[[Values, Mapping[str, Values]], Values]  # of the scores, and some columns of amounts


class ColumnValues(NamedTuple):
    """A column's cells, as the reader reads them. An engine sends each different cell, not each row."""

    column: Column
    entries: Ints | slice  # those of `column` that were asked for
    repeats: Floats | None  # how many rows each entry stands for, if not one
    spread: Callable[[Codes, int], Values]  # from a code for each entry, and a default code, to one for each row


class ColumnSource(Protocol):
    """The table's columns on some of its rows. `setting` is the option to blame for a column that will not do."""

    @property
    def table(self) -> Table: ...

    def values(self, name: str, setting: str, *, whole_table: bool = False, weight: str | None = None) -> ColumnValues:
        """Read a column of labels or dates. With a `weight` column, `repeats` are sums of it."""

    def bands(self, name: str, setting: str, ends: Callable[[Floats], Ints]) -> tuple[Floats, Floats, Values]:
        """Cut numbers into bands: their bottoms, their tops, and each row's band, with blanks after the last.

        `ends` is given the running count of rows at each different number, and picks the last of each band.
        """

    def cut(self, name: str, setting: str, edges: Sequence[float], *, by_year: bool = False) -> Values:
        """Give each row's band, from 1, by its number or its year of birth. Outside the `edges`, or blank, is 0."""


class ScaledCounts(NamedTuple):
    counts: Counts
    factors: tuple[float, float]  # what one case and one other row of the file stand for
    error_bound: float = 0.0  # the most by which pooling can have moved AUC, average precision, KS, log loss or Brier


class MatchingRows(NamedTuple):
    cells: Table
    scores: Floats
    is_case: Bools
    values: Floats | None  # any others that were asked for


@dataclass(frozen=True, eq=False, kw_only=True)
class RowSource(ABC):
    """One yes/no model's rows, ranked by score. Nothing is counted until it is asked for."""

    table: Table
    lower_is_likelier: bool = False
    population: Population = field(default_factory=Population)
    exact_at: tuple[float, ...] = ()  # cut-offs that no pool of scores may straddle

    IS_FREE_TO_SCAN: ClassVar[bool] = True
    MOST_LISTED: ClassVar[float] = math.inf

    @property
    @abstractmethod
    def is_weighted(self) -> bool: ...

    @property
    @abstractmethod
    def columns(self) -> ColumnSource: ...

    @property
    @abstractmethod
    def by_score(self) -> ScaledCounts:
        """The counts table, scaled to the population. It is counted once."""

    @abstractmethod
    def counts_by(self, codes: Values | None, *, for_auc: bool = True) -> Mapping[int, Counts]:
        """Count the rows of each code, or all under 0. These tables are not scaled. Cells alone take fewer queries."""

    @abstractmethod
    def only(self, codes: Values, chosen: Sequence[int]) -> Self:
        """Keep the rows that have one of some codes."""

    @abstractmethod
    def sums(
        self, is_case: bool, amounts: Sequence[str], setting: str, terms: Terms, codes: Values | None = None
    ) -> tuple[Ints, dict[str, Floats]]:
        """Sum one class's `terms`, which are made from its rows' scaled weights and `amounts` columns.

        The sums come in parts, each with the position at which its rows join the list. With `codes`, each part
        has one of those too, as its "group".
        """

    @abstractmethod
    def parts(self, is_case: bool, amounts: Sequence[str], setting: str, terms: Terms, name: str) -> Parts:
        """Like `sums`, for the term of one `name`, and by cluster. Only for rows that have clusters."""

    @abstractmethod
    def listed(self, position: int, columns: Sequence[str]) -> tuple[Floats, Ints | None, pd.DataFrame]:
        """Fetch a list's rows, likeliest first: their scores, their lines if they have any, and their cells."""

    @abstractmethod
    def matching(self, column: str, pattern: str, most: int, values: Values | None = None) -> MatchingRows:
        """Fetch the rows whose cell in a column, as lower-case text, matches a regular expression."""

    @abstractmethod
    def with_scores(self, scores: Values) -> Self:
        """Give the same rows other scores, of which there are few."""

    @abstractmethod
    def computed(self, formula: Formula, amounts: Sequence[str], setting: str) -> Values:
        """Work out a value for each row. Raises InputError unless every row has its `amounts`."""

    @abstractmethod
    def rescored(self, formula: Formula, amounts: Sequence[str], setting: str) -> Self:
        """Rank the same rows by such a value, highest first."""

    @abstractmethod
    def shared_with(self, other: Self) -> tuple[Self, Self] | None:
        """Narrow both sources to the rows that they share, or give None if those cannot be paired."""

    @abstractmethod
    def pair_with(self, other: Self) -> Pair:
        """Count two sources with the same rows jointly."""

    def of_class(self, values: Values, is_case: bool) -> Values:
        """Give values, which are one for each row, in the form in which `sums` gives a class's weights."""
        return values

    @staticmethod
    @abstractmethod
    def constant(number: float) -> Values:
        """Give a number in the form that arithmetic with values needs to keep every digit."""

    @staticmethod
    @abstractmethod
    def flags(condition: Values) -> Values:
        """Give 1 where a comparison of values holds, and otherwise 0."""

    @staticmethod
    @abstractmethod
    def zero_within(values: Values, tolerance: float) -> Values:
        """Turn the values that are within `tolerance` of zero into zero."""

    @staticmethod
    @abstractmethod
    def recoded(codes: Values, chosen: Values, code: int) -> Values:
        """Give the `chosen` rows another code."""

    def _scaled(self, file_counts: Counts) -> ScaledCounts:
        factors = self.population.factors(file_counts)
        return ScaledCounts(file_counts.scaled(*factors), factors)


def no_amount(name: str, where: str, setting: str) -> InputError:
    fix = "Fill them in (0 if there is none), or give one amount for all."
    return InputError(f"“{name}” has no usable amount on {where}.", fix, setting=setting)
