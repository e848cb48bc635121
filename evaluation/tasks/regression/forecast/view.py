"""A forecast as a View: its naive rival, its series, its dates and its worst misses."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ....arrays import Ints
from ....data import Model, Predictions
from ....data.array_rows import members_of
from ....data.series import SeriesIndex
from ....data.with_series import SeriesModel
from ....stats import disclosure
from ....stats.decision import Against, Contest, hardest
from ....stats.losses import Mean
from ....stats.regression_errors import Errors
from ....stats.series_errors import (
    Course,
    SeriesResult,
    by_series,
    course_of,
    even_runs,
    shareable_runs,
    summed_rules,
)
from ..rounded import blurred
from ..view import RegressionView
from . import names
from .scorecard import ForecastScorecard

_MOST_SHARED = 200  # series in a report


class Miss(NamedTuple):
    position: int  # in the table
    actual: float
    predicted: float


class ForecastView(RegressionView):
    model: SeriesModel
    card: ForecastScorecard

    def make_card(self, model: Model) -> ForecastScorecard:
        assert isinstance(model, SeriesModel)
        return ForecastScorecard(model)

    @property
    def series(self) -> SeriesIndex:
        return self.model.series

    @property
    def dates(self) -> int:
        return self.card.sampling.period_count

    # The naive forecast

    @property
    def NO_MODEL_CODE(self) -> Against:  # type: ignore[override]  # noqa: N802
        """Beating the naive forecast is enough, as it was chosen for beating a fixed guess."""
        return "naive" if self.model.rival else "constant"

    @property
    def NO_MODEL(self) -> str:  # type: ignore[override]  # noqa: N802
        return names.rival(self.series, self.model.rival) if self.model.rival else RegressionView.NO_MODEL

    def plan_name(self, against: Against) -> str:
        return self.NO_MODEL if against == "naive" else super().plan_name(against)

    def errors_of(self, against: Against) -> Errors:
        return self.card.baseline if against == "naive" else super().errors_of(against)

    @property
    def is_horizon_assumed(self) -> bool:
        """Whether the rival repeats the latest figure only because nobody has said how far ahead the forecast is."""
        return self.model.method == "last" and not self.series.horizon_column and not self.options.get("horizon")

    def _tested(self, against: Against, lead: Mean) -> Contest:
        if self.card.skill.value is None and self.model.rival and not lead.is_too_few and against == "naive":
            return Contest(against, "worse" if lead.value < 0 else "unclear", lead.p_value, False)  # it never misses
        return super()._tested(against, lead)

    # Series, dates and misses

    @property
    def codes(self) -> Ints:
        return self.series.codes[self.card.positions]

    @property
    def against(self) -> Against:
        """The alternative that decides over the whole file."""
        return self.remembered("against", lambda: hardest(self.contests).against)

    @property
    def rival_name(self) -> str:
        return self.name_of(self.against)

    @property
    def rival_errors(self) -> Errors:
        return self.errors_of(self.against)

    @property
    def results(self) -> list[SeriesResult]:
        """Every series, the largest first."""

        def find() -> list[SeriesResult]:
            return by_series(self.codes, self.card.errors, self.rival_errors, self.prices if self.has_costs else None)

        return self.remembered(("series", self.against), find)

    @property
    def shown_results(self) -> list[SeriesResult]:
        """The series whose figures may be given."""
        shown = self._shared_series if self.offered else None
        return [each for each in self.results if shown is None or str(each.code) in shown]

    def names_of(self, results: list[SeriesResult]) -> list[str]:
        return self.names_at(self.card.positions[[each.member for each in results]])

    def names_at(self, positions: Ints) -> list[str]:
        """Name the series of some rows of the table."""
        shown = self.words.names
        return [" · ".join(map(shown.group, self.series.key, cells)) for cells in self.series.labels(positions)]

    @property
    def picked(self) -> SeriesResult | None:
        """The one series that the visitor asked to see."""
        code = self.screen.picked.get("series")
        return None if code is None else next((each for each in self.results if each.code == code), None)

    @property
    def runs(self) -> Ints:
        """Each row's point on the chart. A report joins dates until no point gives a row away."""

        def cut() -> Ints:
            errors, season = self.card.errors, self.series.frequency.first_season
            if not self.offered:
                return even_runs(errors, season)
            return shareable_runs(errors, self.history.codes if self.history else None, season)

        return self.remembered(("runs", bool(self.offered)), cut)

    def course(self, only: SeriesResult | None = None) -> Course:
        def make() -> Course:
            among = np.flatnonzero(self.codes == only.code) if only else slice(None)
            days = self.series.days[self.card.positions]
            return course_of(self.runs, days, self.card.errors, self.rival_errors, among)

        made_from = self.judged_by, only and only.code, self.against
        return self.memo.get(("course", self.slot, bool(self.offered), only is None), made_from, make)

    def worst_misses(self, most: int) -> list[Miss]:
        """The largest misses, or with costs the dearest. A report has none, as each is a row."""
        losses, rows = self.own_losses, self.card.rows
        if self.offered:
            return []
        large = np.flatnonzero((losses >= np.partition(losses, -min(most, len(losses)))[-most:].min()) & (losses > 0))
        worst = large[np.lexsort((self.series.cells[rows.positions[large]], -losses[large]))[:most]]
        return list(map(Miss, *(each[worst].tolist() for each in (rows.positions, rows.actual, rows.predicted))))

    # For a report

    @property
    def _shared_series(self) -> dict[str, Ints]:
        """The rows of each series that has figures, by its code. A customer's series is theirs alone."""

        def choose() -> dict[str, Ints]:
            if not self.series.key or self.series.is_of_people:
                return {}
            every, errors = members_of(self.codes), self.card.errors
            largest = {str(each.code): every[each.code] for each in self.results[:_MOST_SHARED]}
            summed, *more = summed_rules(errors, self.rival_errors.signed)
            shown = disclosure.shown_groups({"": largest}, [self.runs], summed, None, errors.sampling.clusters, more)
            return {code: members for code, members in largest.items() if ("", code) in shown}

        return self.remembered("shared series", choose)

    def splits(self) -> list[Ints]:
        return [self.runs, disclosure.split_of(self._shared_series, len(self.runs))]

    @property
    def has_tenths(self) -> bool:
        """A report cannot have both tenths and dates: in a rising series they are nearly the same rows."""
        return not self.offered and super().has_tenths

    def too_high_and_low(self, errors: Errors) -> tuple[float, float]:
        """A naive forecast's misses cancel but for its first and last real values, whose gap a report rounds."""
        high, low = super().too_high_and_low(errors)
        if not (self.offered and self.model.rival and errors is self.card.baseline and high and low):
            return high, low
        step = float(disclosure.round_step(np.array(min(high, low) / 4)))
        (over, under), gap = self.prices if self.has_costs else (1, 1), round((high - low) / step) * step - (high - low)
        return high + gap * under / (over + under), low - gap * over / (over + under)

    def rounded_for_sharing(self) -> Predictions:
        """The naive forecast is made of real values, so a miss of its own can give one away."""
        predictions, rival = super().rounded_for_sharing(), self.model.rival
        if rival is None:
            return predictions
        card = self.card if predictions is self.predictions else self.make_card(predictions.model(self.model.name))
        if disclosure.are_few(int(np.count_nonzero(card.baseline.predicted != card.errors.predicted))):
            cause = f"The model differs from {self.NO_MODEL} on under {disclosure.FEWEST_ROWS} rows"
            raise disclosure.refusal(cause, "So few cannot tell the two apart: judge it on more dates.")
        rows, safe = blurred(card.baseline)
        if not len(rows):
            return predictions
        values = rival.values.copy()
        values[card.positions[rows]] = safe
        changes = {"rival": rival._replace(values=values), "blurred": len(rows)}
        return replace(predictions, models=tuple(replace(each, **changes) for each in predictions.models))  # type: ignore[arg-type]

    @property
    def departures(self) -> str:
        others, rows = super().departures, self.model.blurred
        if not rows:
            return others
        misses = f"{rows} miss{'es' * (rows > 1)} of {self.NO_MODEL}"
        return (
            f"{others} This report also rounds {misses}."
            if others
            else f"To keep single rows private, this report rounds {misses}."
        )
