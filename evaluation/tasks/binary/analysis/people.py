"""A yes/no model's list, counted by group of people."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from ....data import Predictions
from ....data.array_rows import ArrayRows
from ....data.grouping import feature_columns
from ....data.people_groups import People, people_in
from ....data.row_source import Values
from ....errors import InputError
from ....memo import Memo
from ....roles.people import people_columns
from ....stats.blocks import blocks
from ....stats.counts import Counts
from ....stats.gaps import ColumnGaps, GroupCells, compare_groups
from ..scorecard import Scorecard

# A report asks about a list or two, and a slider about hundreds. Sorting costs about as much as this many passes.
_LISTS_BEFORE_SORTING = 3


def columns_of_people(predictions: Predictions, named: Sequence[str] | None, memo: Memo) -> tuple[str, ...]:
    table = predictions.table
    if named is not None:
        found = tuple(dict.fromkeys(table.find(name, "protected") for name in named))
        if predictions.actual in found:
            cause = f"“{predictions.actual}” is the outcome, so it forms no groups of people."
            raise InputError(cause, "Choose a column such as sex or age.", setting="protected")
        return found
    return memo.get(
        "people columns", predictions.role_columns, lambda: tuple(people_columns(table, feature_columns(predictions)))
    )


class PeopleCounts:
    """The groups of some columns on one model's rows. Raises InputError for a column that was named and will not do."""

    def __init__(self, card: Scorecard, columns: Sequence[str], are_named: bool) -> None:
        self.card = card
        self.groupings: dict[str, tuple[list[People], Values]] = {}
        self.unread: list[str] = []
        self._compared: dict[int, list[ColumnGaps[People]]] = {}
        for name in columns:
            try:
                self.groupings[name] = people_in(card.rows.columns, name)
            except InputError:
                if are_named:
                    raise
                self.unread.append(name)  # nobody asked for it, so it must not stop the report

    def at(self, position: int) -> list[ColumnGaps[People]]:
        """Compare the groups on one list. A column is left out if it is unknown for everyone."""
        if position not in self._compared:
            counted = {name: self._cells(name, position) for name in self.groupings}
            comparable = {name: [each for each in groups if each.is_one_group] for name, groups in counted.items()}
            columns = {name: (counted[name], groups) for name, groups in comparable.items() if groups}
            self._compared[position] = compare_groups(columns)
        return self._compared[position]

    def _cells(self, name: str, position: int) -> dict[People, GroupCells]:
        groups, codes = self.groupings[name]
        threshold = self.card.counts.threshold(position)
        is_early = len(self._compared) < _LISTS_BEFORE_SORTING
        found = (is_early and _in_one_pass(self.card, codes, threshold)) or {
            code: GroupCells.of(counts, counts.position_of(threshold)) for code, counts in self.tables[name].items()
        }
        in_order = sorted(found, key=lambda code: (groups[code].meaning == "unknown", code))
        return {groups[code]: found[code] for code in in_order}

    @cached_property
    def tables(self) -> dict[str, Mapping[int, Counts]]:
        """Each column's counts, by the place of the group."""

        def count(codes: Values) -> dict[int, Counts]:
            tables = self.card.rows.counts_by(codes, for_auc=False)
            return {code: counts.scaled(*self.card.factors) for code, counts in tables.items()}

        return {name: count(codes) for name, (_, codes) in self.groupings.items()}


def _in_one_pass(card: Scorecard, codes: Values, threshold: float | None) -> dict[int, GroupCells]:
    """Count one list without a sort, if the rows are in memory, independent and unweighted."""
    rows = card.rows.selected if isinstance(card.rows, ArrayRows) else None
    if rows is None or rows.weights is not None or rows.clusters is not None or codes.max() >= 64:
        return {}
    cells = codes.astype(np.uint8) << 2  # a byte holds the group, and the cell in Confusion's order
    if threshold is None:
        cells |= 2
    else:
        is_off = rows.scores > threshold if card.counts.lower_is_likelier else rows.scores < threshold
        cells |= is_off.view(np.uint8) << 1
    cells |= ~rows.is_case
    by_block = [np.bincount(cells[block], minlength=256) for block in blocks(len(cells))]  # it widens every byte
    counted = np.sum(by_block, axis=0).reshape(-1, 4).tolist()
    return {code: GroupCells.of_rows(each, *card.factors) for code, each in enumerate(counted) if any(each)}


def people_of(card: Scorecard, predictions: Predictions, named: Sequence[str] | None, memo: Memo) -> PeopleCounts:
    columns = columns_of_people(predictions, named, memo)
    inputs = card, columns, named is not None
    return memo.get(("people", card.name), inputs, lambda: PeopleCounts(*inputs))
