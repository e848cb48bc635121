"""Every column of a table described, with what goes with the outcome and what goes together."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints
from ...stats.profiling import links
from ...stats.profiling.bins import Bins, bins_for
from ...stats.profiling.oddities import Fences, fences_of, stand_ins, strays, surplus_copies
from ...stats.profiling.summary import Summary, summarise
from ...stats.profiling.tally import Tally, tally_of
from ...stats.resampling.rows import Progress, unwatched
from ...tables.cells import sample_positions
from ..dataset.dataset import NOT_KNOWN_WORDS, Dataset, Variable

MOST_PAIRED_COLUMNS, MOST_PAIRED_ROWS = 40, 20_000
_NOT_KNOWN = NOT_KNOWN_WORDS | {"-1", "-999"}


@dataclass(frozen=True, eq=False)
class ColumnProfile:
    variable: Variable
    tally: Tally
    summary: Summary | None  # of a category's codes, only the counts and the mode mean anything
    placeholders: dict[float, int]  # rows with each
    fences: Fences | None
    outliers: int
    link: links.OutcomeLink | None

    @property
    def name(self) -> str:
        return self.variable.name

    @property
    def missing(self) -> int:
        return self.tally.blanks

    @property
    def distinct(self) -> int:
        return len(self.tally.values)

    @cached_property
    def bins(self) -> Bins:
        return bins_for(self.tally)

    @cached_property
    def real(self) -> Tally:
        """The tally without its placeholders."""
        return self.tally.without(np.array([*self.placeholders]))

    @cached_property
    def strays(self) -> Floats:
        return strays(self.real) if self.variable.kind == "number" else self.tally.values[:0]


@dataclass(frozen=True)
class PairLink:
    first: str
    second: str
    value: float  # Spearman's correlation if `is_signed`, and otherwise Cramér's V
    is_signed: bool


@dataclass(frozen=True, eq=False)
class Profile:
    dataset: Dataset
    columns: dict[str, ColumnProfile]
    duplicates: Ints  # the surplus copies
    repeated_ids: Ints  # rows that reuse an id without being a copy
    pairs: list[PairLink]  # closest first
    pairable: int  # how many columns could be paired, were there no limit

    @property
    def rows(self) -> int:
        return self.dataset.table.row_count

    @property
    def outcome_links(self) -> list[tuple[ColumnProfile, links.OutcomeLink]]:
        """The links with the outcome, strongest first, without those that luck could explain."""
        linked = [(c, c.link) for c in self.columns.values() if c.link and (c.link.strength or c.link.gives_away)]
        return sorted(linked, key=lambda each: (not each[1].gives_away, -each[1].strength))

    @property
    def linkable(self) -> dict[str, tuple[ColumnProfile, links.OutcomeLink]]:
        """The columns that vary and can be set against the outcome, by name."""
        return {c.name: (c, c.link) for c in self.columns.values() if c.link and c.distinct + bool(c.missing) > 1}

    @property
    def most_telling(self) -> str:
        """A feature, preferably of numbers with strays, and then the one with the most outliers and blanks."""

        def interest(column: ColumnProfile) -> tuple[int, ...]:
            varies = column.name not in self.dataset.reserved and column.distinct > 1
            is_number, oddities = column.variable.kind == "number", column.outliers + column.missing
            return varies, is_number, len(column.strays) > 0, column.distinct > 2, oddities

        return max(self.columns.values(), key=interest).name


def profile_of(dataset: Dataset, progress: Progress = unwatched) -> Profile:
    columns = {}
    dataset.table.expect_every_column()
    for done, name in enumerate(dataset.table.columns):
        progress(done / len(dataset.table.columns))
        columns[name] = _column(dataset, dataset.variable(name))
    most_varied = sorted(columns.values(), key=lambda column: -column.distinct)
    copies = surplus_copies((_exact(dataset, column) for column in most_varied), dataset.table.row_count)
    features = [c for c in columns.values() if c.name not in dataset.reserved and c.distinct > 1]
    pairs = _pairs(features[:MOST_PAIRED_COLUMNS], dataset.table.row_count)
    return Profile(dataset, columns, copies, _repeated_ids(dataset, copies), pairs, len(features))


def _column(dataset: Dataset, variable: Variable) -> ColumnProfile:
    values, tally = variable.values, tally_of(variable.values)
    summary, is_feature = summarise(tally), variable.name not in dataset.reserved
    placeholders = {value: int(np.count_nonzero(values == value)) for value in _placeholders(variable, tally)}
    fences = fences_of(tally) if variable.kind == "number" else None
    outliers = fences.count(tally) if fences else 0
    link = None
    if dataset.classes and is_feature and summary:
        cases, known = dataset.classes[0], np.logical_or(*dataset.classes)
        everyone = tally if known.all() else tally_of(values[known])
        link = links.outcome_link(everyone, tally_of(values[cases]), variable.is_labelled)
    return ColumnProfile(variable, tally, summary, placeholders if is_feature else {}, fences, outliers, link)


def _placeholders(variable: Variable, tally: Tally) -> list[float]:
    if variable.kind == "category":
        return [float(code) for code in np.flatnonzero(variable.labels.str.lower().isin(_NOT_KNOWN))]
    return stand_ins(tally) if variable.kind == "number" else []


def _exact(dataset: Dataset, column: ColumnProfile) -> Floats:
    """Floats would merge two different notes among the numbers, or two very long numbers."""
    too_long = column.summary is not None and max(-column.summary.min, column.summary.max) >= 2**53
    if column.variable.unreadable or column.variable.not_known or too_long:
        return np.asarray(dataset.table.column(column.name).text.to_pandas().factorize()[0], np.float64)
    return column.variable.values


def _repeated_ids(dataset: Dataset, copies: Ints) -> Ints:
    if "id" not in dataset.group_columns or dataset.is_ranking:
        return copies[:0]
    ids = dataset.variable(dataset.group_columns["id"]).values
    rows = np.flatnonzero(dataset.counted_once & ~np.isnan(ids))
    return np.setdiff1d(rows[pd.Index(ids[rows]).duplicated()], copies)


def _pairs(columns: list[ColumnProfile], rows: int) -> list[PairLink]:
    if rows < links.FEWEST_ROWS:
        return []
    sample = sample_positions(rows, MOST_PAIRED_ROWS)
    codes = {c: links.groups_to_link(c.tally, c.variable.is_labelled).codes(c.variable.values[sample]) for c in columns}
    ranks = {c: links.ranks(c.variable.values[sample]) for c in columns if not c.variable.is_labelled}
    pairs = []
    for first, second in combinations(columns, 2):
        if is_signed := first in ranks and second in ranks:
            value = links.rank_correlation(ranks[first], ranks[second])
        else:
            value = links.cramers_v(links.cross_table(codes[first], codes[second]))
        if value:
            pairs.append(PairLink(first.name, second.name, value, is_signed))
    return sorted(pairs, key=lambda pair: -abs(pair.value))
