"""The cells of two files set side by side: which rows a key pairs, and whether the other columns bear it out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Ints
from ..findings import Finding
from ..tables import Column, Table
from ..tables.cells import Cells, encoded, matches, sample_positions

Names = tuple[str, str]  # of one column: in the predictions, and in the file of outcomes

_ROWS_COMPARED = 20_000


@dataclass(frozen=True, eq=False)
class Key:
    """Columns that both files have, as a number for each row, which is equal for equal cells and -1 for a blank."""

    columns: tuple[Names, ...]
    ours: Ints
    theirs: Ints
    findings: tuple[Finding, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(ours for ours, _ in self.columns)

    @cached_property
    def sizes(self) -> tuple[Ints, Ints]:
        """The rows that have each value, in each file."""
        values = max(self.ours.max(), self.theirs.max()) + 1
        ours, theirs = (np.bincount(codes[codes >= 0], minlength=values) for codes in (self.ours, self.theirs))
        return ours, theirs

    @cached_property
    def in_both(self) -> int:
        return int(np.count_nonzero(np.minimum(*self.sizes)))

    @property
    def overlap(self) -> float:
        """The share of its values that are in both files, out of the file with fewer."""
        return self.in_both / max(1, min(int(np.count_nonzero(sizes)) for sizes in self.sizes))

    @property
    def is_usable(self) -> bool:
        return bool(self.in_both and self.sizes[1].max() == 1)

    @cached_property
    def rows(self) -> Ints:
        """Each prediction's row among the outcomes, or -1."""
        places = np.full(len(self.sizes[1]) + 1, -1)
        filled = np.flatnonzero(self.theirs >= 0)
        places[self.theirs[filled]] = filled
        return places[self.ours]

    def conflicts_with(self, other: "Key") -> bool:
        return bool(((self.rows != other.rows) & (self.rows >= 0) & (other.rows >= 0)).any())

    def __add__(self, other: "Key") -> "Key":
        codes = combined(np.append(self.ours, self.theirs), np.append(other.ours, other.theirs))
        ours, theirs = np.split(codes, [len(self.ours)])
        return Key(self.columns + other.columns, ours, theirs, self.findings + other.findings)


def combined(first: Ints, second: Ints) -> Ints:
    codes, filled = np.full(len(first), -1), (first >= 0) & (second >= 0)
    codes[filled] = pd.factorize(first[filled] * (second.max() + 1) + second[filled])[0]
    return codes


def key_of(ours: Column, theirs: Column) -> Key:
    (our_values, our_codes), (their_values, their_codes) = map(encoded, _comparable(ours, theirs))
    places, findings = match_ids(our_values, their_values)
    if (places < 0).any() and ours.kind == theirs.kind == "category":
        folded = pc.utf8_lower(our_values), pc.utf8_lower(their_values)
        if not findings and all(len(values.unique()) == len(values) for values in folded):
            places = _positions(*folded)
    places = np.where(places < 0, len(their_values) + np.arange(len(places)), places)
    return Key(((ours.name, theirs.name),), np.append(places, -1)[our_codes], their_codes, tuple(findings))


def _comparable(*columns: Column) -> list[Cells]:
    """Dates and numbers are the same however each file spells them. Long ones are compared digit by digit."""
    kinds = {column.kind for column in columns}
    if kinds == {"date"} and not any(column.question for column in columns):
        return [pa.array(column.values.dt.as_unit("us")).cast(pa.large_string()) for column in columns]
    if kinds == {"number"} and not any(c.unreadable.any() or (abs(c.rough_numbers()) >= 2**53).any() for c in columns):
        return [pa.array(column.rough_numbers(), from_pandas=True).cast(pa.large_string()) for column in columns]
    return [as_ids(column.text) for column in columns]


@dataclass(frozen=True)
class Agreement:
    """How a column that both files have compares, on paired rows where both are filled. Each is a share of those."""

    names: Names
    same: float
    by_chance: float
    at_best: float  # were the rows paired to suit this column

    @property
    def is_reshuffled(self) -> bool:
        """Whether both files have the same values, on other rows. A column that changed with time has other values."""
        return self.at_best >= 0.8 and self.at_best - self.same > 0.25 * (self.at_best - self.by_chance) > 0.01


def agreements(table: Table, truth: Table, rows: Ints, columns: Sequence[Names]) -> list[Agreement]:
    """Compare columns on a sample of the rows that `rows` pairs."""
    paired = np.flatnonzero(rows >= 0)
    paired = paired[sample_positions(len(paired), _ROWS_COMPARED)]
    ours, theirs = (
        each.part(at, [names[side] for names in columns])
        for side, (each, at) in enumerate([(table, paired), (truth, rows[paired])])
    )
    found = []
    for names in columns:
        key = key_of(ours.column(names[0]), theirs.column(names[1]))
        if count := int((filled := (key.ours >= 0) & (key.theirs >= 0)).sum()):
            sizes = Key((), key.ours[filled], key.theirs[filled]).sizes
            same = np.count_nonzero((key.ours == key.theirs) & filled)
            found.append(
                Agreement(names, same / count, float(sizes[0] @ sizes[1]) / count**2, np.minimum(*sizes).sum() / count)
            )
    return found


def match_ids(ours: Cells, theirs: Cells) -> tuple[Ints, list[Finding]]:
    """Where each of our ids is among theirs, or -1."""
    rows = _positions(ours, theirs)
    if (rows < 0).any() and (loose := _without_leading_zeros(ours, theirs)) is not None:
        message = "One file has lost the leading zeros of its ids, so ids were matched as numbers."
        return loose, [Finding("ids_matched_as_numbers", "note", message)]
    return rows, []


def as_ids(text: Cells) -> Cells:
    """Spell ids for matching. 17.0 is 17, as pandas writes whole numbers that way when one is blank."""
    return pc.replace_substring_regex(text.cast(pa.large_string()), r"^(\d+)\.0$", r"\1")


def _positions(ours: Cells, theirs: Cells) -> Ints:
    return np.asarray(pc.index_in(ours, value_set=theirs, skip_nulls=True).fill_null(-1), dtype=np.int64)


def _without_leading_zeros(ours: Cells, theirs: Cells) -> Ints | None:
    """Matches for when a spreadsheet has turned 007 into 7 in just one of the files."""
    if sum(bool(matches(ids, r"0\d+").any()) for ids in (ours, theirs)) != 1:
        return None
    bare = [pc.replace_substring_regex(ids, r"^0+(\d+)$", r"\1") for ids in (ours, theirs)]
    if any(len(short.unique()) != len(ids.unique()) for short, ids in zip(bare, (ours, theirs), strict=True)):
        return None
    return _positions(*bare)
