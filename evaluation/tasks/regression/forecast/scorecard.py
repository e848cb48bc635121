"""One forecast's results, in which having no model means the naive forecast."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from ....data.with_series import SeriesModel
from ....stats.losses import Sampling, Skill
from ..scorecard import RegressionScorecard


class ForecastScorecard(RegressionScorecard):
    def __init__(self, model: SeriesModel) -> None:
        self.series = model.series
        super().__init__(model)
        naive = model.rival.values[self.positions] if model.rival else None
        if naive is not None and not np.isnan(naive).any():  # training rows have none
            self.baseline = replace(self.average, predicted=naive)

    @cached_property
    def sampling(self) -> Sampling:
        return Sampling(self.rows.weights, self.rows.clusters, periods=self.series.steps[self.positions])

    @cached_property
    def absolute_skill(self) -> Skill:
        return Skill.of(self.plain_loss, np.abs(self.baseline.signed), self.sampling)
