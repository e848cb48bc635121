"""One model's results on predicted numbers."""

from functools import cached_property

import numpy as np

from ...arrays import Floats
from ...data import Model
from ...errors import InputError
from ...stats.losses import Skill
from ...stats.regression_errors import Errors
from ..loss.scorecard import LossScorecard

_LARGEST_VALUE = 1e50  # ranges take the fourth power


class RegressionScorecard(LossScorecard):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        largest = [np.abs(column).max() for column in (self.rows.actual, self.rows.predicted)]
        if max(largest) > _LARGEST_VALUE:
            raise InputError(f"“{model.name}” or the outcome holds a number above 1e50.", "Correct or remove that row.")
        if any(0 < each < 1 / _LARGEST_VALUE for each in largest):
            raise InputError(f"“{model.name}” or the outcome is below 1e-50 on every row.", "Use a smaller unit.")
        self.errors = Errors(
            self.rows.actual, self.rows.predicted, self.sampling, np.isin(self.positions, model.rounded)
        )
        self.average = self.baseline = self.errors.of_the_average()

    @cached_property
    def loss(self) -> Floats:
        return self.errors.signed**2

    @cached_property
    def baseline_loss(self) -> Floats:
        return self.baseline.signed**2

    @cached_property
    def plain_loss(self) -> Floats:
        return np.abs(self.errors.signed)

    @cached_property
    def mean_plain_loss(self) -> float:
        return self.errors.absolute.value

    @cached_property
    def r2(self) -> Skill:
        """The skill against the average, also where a series has a better baseline."""
        return (
            self.skill if self.baseline is self.average else Skill.of(self.loss, self.average.signed**2, self.sampling)
        )

    @cached_property
    def skill(self) -> Skill:
        return Skill(self.errors.squared, self.baseline.squared, self.lead(self.loss, self.baseline_loss))
