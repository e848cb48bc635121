"""The task for forecasts: that for numbers, with its own rival, slides, page and JSON."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ....arrays import Ints
from ....data import Predictions
from ....data.series import find_series
from ....data.todays_method import as_read
from ....data.with_series import with_series, without_series
from ....document.headlines import Placeholder
from ....document.measures import Idea, Measure
from ....memo import Memo
from ....options import Options, applying
from ....text import numbers
from ..task import Regression
from . import checks, names, sections, wording
from .view import ForecastView

_MOST_SERIES, _MOST_MISSES = 10_000, 10  # in the JSON

_VALUE_ADDED: Measure[Any] = Measure(
    key="value_added",
    name="Value added",
    also="forecast value added, 1 − relative MAE",
    meaning="The share of the average miss with no model that the model removes. Below zero, it adds to it.",
    example="Last week's figure misses by 10 on average and the model by 7: it adds 30%.",
    formula="1 − the model's MAE ÷ the naive forecast's",
    misleads="The largest series dominate it, and it is unfair to a forecast made further ahead than the horizon says.",
    meeting="Yes",
    compute=lambda view: view.card.absolute_skill.value,
    by_chance=lambda _: 0.0,
    range=lambda view: view.card.absolute_skill.range,
    spell=numbers.fine_percent,
    bounds=(-math.inf, 1),
    undefined_when="having no model never misses",
)
_IDEAS: tuple[Idea[Any], ...] = (
    Idea(
        name="Naive forecast",
        also="persistence, seasonal naive",
        meaning="A forecast that needs no model: repeat the last figure, or last season's, or the average so far.",
        example="Tomorrow's weather will be like today's.",
        formula="the real value one horizon back, or a whole number of seasons back",
        misleads="On a series that drifts, nearly anything beats one fixed guess. This is much harder to beat.",
        meeting="Yes",
        in_file=wording.why_this_rival,
    ),
    Idea(
        name="Horizon",
        also="lead time",
        meaning="How far ahead a forecast is made.",
        example="An order placed in March for June has a horizon of three months, and cannot use May's sales.",
        formula="the steps from the last known real value to the date that is forecast",
        misleads="A longer horizon makes the naive forecast easier to beat, so give the true one.",
        meeting="Yes",
        in_file=lambda view: wording.horizon(view) or "The comparison here does not rest on it.",
    ),
)
_MISSES: dict[str, Placeholder[Any]] = {
    "average miss": Placeholder("The mean size of a miss", lambda view: view.in_units(view.card.mean_plain_loss)),
    "average miss without": Placeholder(
        "The same without the model", lambda view: view.in_units(view.rival_errors.absolute.value)
    ),
}


def on_series(predictions: Predictions, options: Options, memo: Memo) -> Predictions:
    """Give predicted numbers their series and naive forecast, if they form any."""
    whole, key, horizon = without_series(as_read(predictions)), options.get("series"), options.get("horizon")
    if key is not None and not applying.names(key):
        return whole
    series = memo.get("series", (whole, key, horizon), lambda: find_series(whole, applying.names(key), horizon))
    if series is None:
        return whole
    over, under = options.get("over_cost"), options.get("under_cost")
    prices = (over, under) if over is not None and under is not None and over + under else None
    return memo.get("with series", (series, prices), lambda: with_series(whole, series, prices))


class Forecast(ForecastView, Regression):
    MEASURES, IDEAS, CHECKS = (_VALUE_ADDED, *Regression.MEASURES), (*_IDEAS, *Regression.IDEAS), checks.CHECKS
    SLIDES, TEXT, PAGES = sections.SLIDES, sections.TEXT, sections.PAGES
    PLACEHOLDERS = replace(
        Regression.PLACEHOLDERS,
        named={**_MISSES, **Regression.PLACEHOLDERS.named},
        quoted={
            **Regression.PLACEHOLDERS.quoted,
            "recommendation": [tuple(_MISSES), *Regression.PLACEHOLDERS.quoted["recommendation"]],
            "forecast": [tuple(_MISSES)],
        },
    )

    @property
    def subject(self) -> str:
        return wording.subject(self)

    @property
    def in_a_nutshell(self) -> str:
        return wording.in_a_nutshell(self)

    @property
    def title(self) -> str:
        return f"How well can we forecast {self.words.names.quoted(self.predictions.actual)}?"

    @property
    def trial(self) -> str:
        return f"Record its forecasts before the real figures are in, and compare them with {self.alternative}."

    @property
    def objection(self) -> str:
        if self.decision.reasons[0] == "too_few" and not self.is_clustered:
            return f"we cannot tell from only {names.n_steps(self.series, self.dates)}"
        return super().objection

    @property
    def remedy(self) -> str:
        if self.decision.reasons[0] == "too_few" or self.decision.advice != "reject":
            return "Test it on more dates. If that shows no more, the model needs better inputs."
        if self.has_costs and self.card.skill.verdict == "better":
            return super().remedy
        if self.decision.against == "naive":
            return "Have the analyst give the model the series' own past as an input, and judge it again."
        return "The model needs better inputs before it is judged again."

    @property
    def if_misjudged(self) -> str:
        if not (self.is_horizon_assumed and self.decision.against == "naive") or self.verdict == "better":
            return ""
        return f"If it looks more than {names.n_steps(self.series, 1)} ahead, that is unfair to it: set the horizon."

    def larger_test(self, times: float) -> str:
        return names.n_steps(self.series, numbers.to_figures(2).rounded(self.dates * times))

    def about_the_rows(self) -> list[tuple[str, str]]:
        history = wording.history(self)
        return [*super().about_the_rows(), *[("History", history)] * bool(history)]

    def basis(self) -> list[tuple[str, str]]:
        rival = f"{wording.why_this_rival(self)} {wording.horizon(self)}".strip()
        return [*super().basis(), ("No model", rival)]

    def rows_data(self) -> dict[str, int]:
        return super().rows_data() | {"history": self.model.history_rows}

    def task_data(self) -> dict[str, Any]:
        series, course, results = self.series, self.course(), self.shown_results[:_MOST_SERIES]
        points = zip(*(each.tolist() for each in course[:4]), strict=True)
        misses = self.worst_misses(_MOST_MISSES)
        positions = np.array([each.position for each in misses], np.int64)
        return super().task_data() | {
            "forecast": {
                "date": series.date,
                "key": list(series.key),
                "every": series.frequency.every,
                "stride": series.frequency.stride,
                "horizon": series.horizon if isinstance(series.horizon, int) else series.horizon_column,
                "naive": self.model.method,
                "dates": [
                    {"first": first.isoformat(), "last": last.isoformat(), "actual": actual, "predicted": predicted}
                    for first, last, actual, predicted in points
                ],
            },
            "series": [
                {"series": name, "rows": each.rows, "mae": each.miss, "bias": each.lean, "wape": each.wape}
                | {"mae_without": each.miss_without, "value_added": each.value_added, "verdict": each.verdict}
                | ({} if self.offered else {"adjusted_p": each.adjusted_p})
                for name, each in zip(
                    self._in_the_file(self.card.positions[[e.member for e in results]]), results, strict=True
                )
            ],
            "worst_misses": [
                {"series": name, "date": series.days[each.position].item().isoformat()}
                | {"actual": each.actual, "predicted": each.predicted}
                for name, each in zip(self._in_the_file(positions), misses, strict=True)
            ],
        }

    def _in_the_file(self, positions: Ints) -> list[str]:
        """The JSON keeps the file's own names, and a report's sheet has the audience's."""
        return self.names_at(positions) if self.offered else list(map(" · ".join, self.series.labels(positions)))
