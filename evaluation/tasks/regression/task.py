"""The task for predicted numbers: its view, with its measures, checks, slides and pages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ...document.cost_model import CostModel, Input, MoneyTerm
from ...document.measures import Measure
from ...stats.regression_errors import Errors
from ..base.view import NumberBox, Slider, Stop
from ..loss.measures import IDEAS
from . import checks, measures, pages, placeholders, slides, wording
from .view import RegressionView


class Regression(RegressionView):
    NAME = "Numbers"
    MEASURES, IDEAS, CHECKS = measures.MEASURES, (*measures.IDEAS, *IDEAS), checks.CHECKS
    SLIDES, TEXT, PAGES, PLACEHOLDERS = slides.SLIDES, slides.TEXT, pages.PAGES, placeholders.PLACEHOLDERS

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
        return (
            f"The model predicts “{self.predictions.actual}” for each {self.words.row}. The real average is {average}."
        )

    @property
    def in_a_nutshell(self) -> str:
        return f"it is typically off by {self.in_units(self.typical())}"

    @property
    def title(self) -> str:
        return f"How well can we predict “{self.predictions.actual}”?"

    def basis(self) -> list[tuple[str, str]]:
        return [
            ("Outcome", self.predictions.actual),
            ("Tolerance", wording.within(self)),
            ("Assumptions", wording.assumptions(self)),
        ]

    def cost_model(self) -> CostModel:
        sides = {"over_cost": "high", "under_cost": "low"}

        def terms(errors: Errors) -> list[MoneyTerm]:
            return [
                MoneyTerm(f"Units too {side}", np.full(len(self.stops), amount), (key,))
                for (key, side), amount in zip(sides.items(), errors.too_high_and_low, strict=True)
            ]

        inputs = [
            Input(key, f"Cost of {self.one_unit} too {side}", price if self.has_costs else None)
            for (key, side), price in zip(sides.items(), self.prices, strict=True)
        ]
        return CostModel(inputs, terms(self.card.errors), "Cost", {"Guessing the average": terms(self.card.baseline)})

    def own_data(self) -> dict[str, Any]:
        errors = self.card.errors
        return {
            "tolerance": self.position,
            "share_within": self.within(),
            "deciles": [vars(tenth) for tenth in self.tenths[::-1]],
            "value": {"cost": self.cost(errors), "no_model": self.cost(self.card.baseline)} if self.has_costs else None,
        }
