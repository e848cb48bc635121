"""Checks the groups of a task judged by a loss."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

import numpy as np

from ...arrays import Floats, Ints
from ...data.grouping import BLANK, members_by_group
from ...data.screening import drawn, is_long, screened
from ...stats.group_losses import GroupLoss
from ...stats.groups import Column, Groups, check_groups
from ...tables import Table

Members = Mapping[str, Ints]  # each group's units


class GroupTests(ABC):
    """What one task asks of a model's groups."""

    FAULTS: ClassVar[str]  # a sentence that lists them

    def __init__(self, table: Table, positions: Ints, lots: Floats) -> None:
        """Take a row of the table for each unit, and a value that tells the units apart."""
        self.table, self.positions, self._lots = table, positions, lots

    @abstractmethod
    def examine(self, groups: Members) -> Column: ...
    @abstractmethod
    def are_from_outcome(self, groups: Sequence[Ints]) -> bool: ...

    def fits(self, column: str) -> bool:
        """Whether a column sorts whole units into groups."""
        return True

    def may_fit(self, columns: Sequence[str]) -> Sequence[str]:
        """Drop the columns that do not fit, as far as that can be told without reading a long table."""
        return columns

    def members(self, column: str) -> Members:
        return members_by_group(self.table, column, self.positions)

    def is_from_outcome(self, groups: Members) -> bool:
        # Blanks may be gaps in the column, or be what it says of the rows that were right.
        filled = [members for name, members in groups.items() if name != BLANK]
        return self.are_from_outcome(filled) or (
            len(filled) < len(groups) and self.are_from_outcome([*groups.values()])
        )

    def check(
        self, names: Sequence[str], are_named: bool, rivals: Callable[[], Iterable["GroupTests"]]
    ) -> Groups[GroupLoss]:
        names = names if are_named else self.may_fit(names)
        cleared: dict[str, int] = {}
        if not are_named and names and is_long(self.table):
            names, cleared = self._screened(names)
        members = {name: self.members(name) for name in names if are_named or self.fits(name)}

        def examine(name: str, without: Mapping[str, Sequence[str]]) -> Column:
            is_kept = np.ones(len(self.positions), np.bool_)
            for column, groups in without.items():
                is_kept[np.concatenate([members[column][group] for group in groups])] = False
            left = {group: units[is_kept[units]] for group, units in members[name].items()}
            return self.examine({group: units for group, units in left.items() if len(units)})

        def is_from_outcome(name: str, column: Column) -> bool:
            # It may have been made from another model's errors, which matters only if it would be reported.
            others = rivals() if any(each.fault(0.05) for each in column.values()) else ()
            return self.is_from_outcome(members[name]) or any(e.is_from_outcome(e.members(name)) for e in others)

        return check_groups(members, examine, is_from_outcome, cleared)

    def _screened(self, names: Sequence[str]) -> tuple[list[str], dict[str, int]]:
        units = drawn(self._lots)

        def examine(table: Table, positions: Ints, name: str) -> Column:
            return self.examine({group: units[at] for group, at in members_by_group(table, name, positions).items()})

        return screened(self.table, names, self.positions[units], examine)
