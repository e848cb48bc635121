"""What is asked of each group, for predicted numbers."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints
from ...stats.group_losses import examine_numbers
from ...stats.groups import Column
from ...stats.hindsight import are_cut_from
from ...tables import Table
from ..loss.groups import GroupTests, Members
from .scorecard import RegressionScorecard


class NumberTests(GroupTests):
    FAULTS = (
        "A group is weaker when its predictions lean one way, when its own average would do better, "
        "or when its misses are a quarter larger than elsewhere, both as amounts and as shares."
    )

    def __init__(self, table: Table, card: RegressionScorecard) -> None:
        super().__init__(table, card.positions, card.errors.signed)
        self.card, self.actual, self.predicted = card, card.rows.actual, card.rows.predicted

    def examine(self, groups: Members) -> Column:
        return examine_numbers(groups, self.card.sampling, self.actual, self.predicted)

    def are_from_outcome(self, groups: Sequence[Ints]) -> bool:
        return are_cut_from(groups, self._hindsight, self.predicted)

    @cached_property
    def _hindsight(self) -> list[Floats]:
        """The outcome, and the error in each of the ways that people work it out."""
        error, actual, predicted = self.card.errors.signed, np.abs(self.actual), np.abs(self.predicted)
        shares = [error / np.maximum(whole, 1e-100) for whole in (actual, predicted, actual + predicted)]
        return [self.actual, error, shares[0], *map(np.abs, (error, *shares))]
