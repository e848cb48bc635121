"""The task for predicted numbers: its view, with its measures, checks, slides and pages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ...document.cost_model import CostModel, Input, MoneyTerm
from ...document.measures import Idea, Measure
from ...document.section import Page
from ...stats.regression_errors import Errors
from ..base.view import NumberBox, Slider, Stop
from ..loss.measures import IDEAS
from . import checks, measures, pages, placeholders, slides, wording
from .view import RegressionView


class Regression(RegressionView):
    NAME = "Numbers"
    MEASURES, CHECKS = measures.MEASURES, checks.CHECKS
    MAIN_MEASURES = ("mae", "rmse", "r2", "bias")
    IDEAS: ClassVar[Sequence[Idea[Any]]] = (*measures.IDEAS, *IDEAS)
    PAGES: ClassVar[Sequence[Page[Any]]] = pages.PAGES
    SLIDES, TEXT, PLACEHOLDERS = slides.SLIDES, slides.TEXT, placeholders.PLACEHOLDERS

    @property
    def slider(self) -> Slider:
        boxes = (
            NumberBox("tolerance", "Within", self.words.unit, "Tolerance"),
            NumberBox("share", "or enough for", "%", "Percent within"),
        )
        return Slider("How close is close enough?", boxes, ("Exact", "All"), "Nine in ten")

    @property
    def stop(self) -> Stop:
        boxes = {"tolerance": f"{self.position:.15g}", "share": f"{self.within() * 100:.4g}"}
        return Stop(self.position, wording.within(self), boxes)

    @cached_property
    def measures(self) -> Sequence[Measure[Any]]:
        def spelled(each: Measure[Any]) -> Measure[Any]:
            is_one_rows = self.offered and each.key == "median_error"
            return replace(each, spell=self.unit_format(2 if is_one_rows else 4)) if each.in_units else each

        return list(map(spelled, self.MEASURES))

    @property
    def subject(self) -> str:
        average = self.in_units(float(self.card.baseline.predicted[0]), 3)
        return f"The model predicts {self._outcome} for each {self.words.row}. The real average is {average}."

    @property
    def own_result(self) -> str:
        return f"it is typically off by {self.in_units(self.typical())}"

    @property
    def in_a_nutshell(self) -> str:
        own, other = (self.in_units(self.typical(errors)) for errors in (self.card.errors, self.without))
        if not self.today_column:
            return self.own_result
        is_closer = own != other and self.typical() < self.typical(self.without)
        return f"it is typically off by {own}, against {other}" if is_closer else "its large misses are smaller"

    @property
    def change(self) -> str:
        if self.margin is None or not self.margin.wins or self.decision.doubts:
            return ""
        again = "" if self.decision.is_use else " Make that change, and judge it again."
        return wording.with_a_margin(self) + again

    @property
    def trial(self) -> str:
        rows, beside = self.words.all_rows, self.TODAY if self.today_column else "what you do today"
        return f"Record its predictions for new {rows} before the real values are in, and compare them with {beside}."

    @property
    def title(self) -> str:
        return f"How well can we predict {self._outcome}?"

    @property
    def _outcome(self) -> str:
        return self.words.names.quoted(self.predictions.actual)

    def basis(self) -> list[tuple[str, str]]:
        return [
            ("Outcome", self.words.names.column(self.predictions.actual)),
            ("Tolerance", wording.within(self)),
            ("Assumptions", wording.assumptions(self)),
        ]

    def cost_model(self) -> CostModel:
        sides = {"over_cost": "high", "under_cost": "low"}

        def terms(errors: Errors) -> list[MoneyTerm]:
            return [
                MoneyTerm(f"Units too {side}", np.full(len(self.stops), amount), (key,))
                for (key, side), amount in zip(sides.items(), self.too_high_and_low(errors), strict=True)
            ]

        inputs = [
            Input(key, f"Cost of {self.one_unit} too {side}", price)
            for (key, side), price in zip(sides.items(), self.given_prices, strict=True)
        ]
        # Other costs leave the guess where it is, so it is no longer called the cheapest.
        guess = f"Always guessing {wording.fixed_guess(self) or 'one figure'}" if self.has_costs else ""
        without = {
            (guess if way == "constant" else "") or self.heading_of(way): terms(self.errors_of(way))
            for way in self.ways
        }
        return CostModel(inputs, terms(self.card.errors), "Cost", without)

    def task_data(self) -> dict[str, Any]:
        return {
            "tolerance": self.position,
            "share_within": self.within(),
            "deciles": [vars(tenth) for tenth in self.tenths[::-1]],
            "margin": self.margin and self.margin.amount,
        }
