"""What is asked of each group, for predicted numbers."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints
from ...stats.group_losses import examine_numbers
from ...stats.groups import Column, Sign
from ...stats.hindsight import are_cut_from
from ...stats.regression_errors import Errors
from ...tables import Table
from ..loss.groups import GroupTests, Members
from .scorecard import RegressionScorecard


class NumberTests(GroupTests):
    FAULTS = (
        "A group is weaker when its predictions lean one way, when its own average would do better, "
        "or when its misses are a quarter larger than elsewhere, both as amounts and as shares."
    )

    def __init__(self, table: Table, card: RegressionScorecard, prices: tuple[float, float] | None = None) -> None:
        super().__init__(table, card.positions, card.errors.signed)
        self.card, self.actual, self.predicted = card, card.rows.actual, card.rows.predicted
        self.prices = prices

    def examine(self, groups: Members) -> Column:
        found = examine_numbers(groups, self.card.sampling, self.actual, self.predicted)
        if self.prices is None:
            return found
        return {
            name: each._replace(signs=each.signs and [self._at_these_costs(sign, groups[name]) for sign in each.signs])
            for name, each in found.items()
        }

    def _at_these_costs(self, sign: Sign, members: Ints) -> Sign:
        """A lean or a loss to the average is a fault only if the costs agree: they may call for a margin there."""
        assert self.prices is not None
        (over, under), sampling = self.prices, self.card.sampling.only(members)
        errors = Errors(self.actual[members], self.predicted[members], sampling)
        if sign.fault == "loses_to_average":
            gain = sampling.lead(errors.of_the_average().costs(over, under), errors.costs(over, under))
        elif sign.fault in ("runs_high", "runs_low"):
            # What a small step against the lean would save on each row.
            step = np.where(errors.signed > 0, over, -under) * (errors.signed != 0)
            gain = sampling.mean(step * (1.0 if sign.fault == "runs_high" else -1.0))
        else:
            return sign
        return sign._replace(p_value=max(sign.p_value, gain.p_value if gain.value > 0 else 1.0))

    def are_from_outcome(self, groups: Sequence[Ints]) -> bool:
        return are_cut_from(groups, self._hindsight, self.predicted)

    @cached_property
    def _hindsight(self) -> list[Floats]:
        """The outcome, and the error in each of the ways that people work it out."""
        error, actual, predicted = self.card.errors.signed, np.abs(self.actual), np.abs(self.predicted)
        shares = [error / np.maximum(whole, 1e-100) for whole in (actual, predicted, actual + predicted)]
        return [self.actual, error, shares[0], *map(np.abs, (error, *shares))]
