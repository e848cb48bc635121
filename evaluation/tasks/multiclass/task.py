"""The task for several classes: its view, with its measures, checks, slides and pages."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np

from ...arrays import Floats
from ...document.cost_model import CostModel, Input, MoneyTerm
from ...document.measures import Measure
from ...options import values
from ...text.numbers import count, percent
from ...text.sentences import SOME_GROUPS_HIDDEN
from ..base.view import NumberBox, Slider, Stop
from ..loss.measures import IDEAS
from . import checks, measures, pages, placeholders, slides, wording
from .view import MulticlassView


class Multiclass(MulticlassView):
    NAME = "Several classes"
    MEASURES, IDEAS, CHECKS = measures.MEASURES, (*measures.IDEAS, *IDEAS), checks.CHECKS
    SLIDES, TEXT, PAGES, PLACEHOLDERS = slides.SLIDES, slides.TEXT, pages.PAGES, placeholders.PLACEHOLDERS

    @property
    def measures(self) -> Sequence[Measure[Any]]:
        """The measures, less the means over classes if some are hidden, which those would give away."""
        return [each for each in self.MEASURES if self.shown.classes.all() or each.key not in measures.OVER_CLASSES]

    @property
    def departures(self) -> str:
        notes, counts = [], self.card.by_confidence
        if counts and self.asked is not None and self.asked not in self.offered:
            shown, real = (count(counts.listed[int(at)]) for at in (self.near(self.asked).position, self.asked))
            notes.append(f"To keep single rows private, deciding {shown} stands in for the chosen {real}.")
        if not self.shown.classes.all():
            notes.append(f"{count(self.shown.classes.sum())} of the {len(self.card.names)} classes can be shown.")
        return " ".join(notes if self.shown.cells.all() else [*notes, SOME_GROUPS_HIDDEN])

    @property
    def slider(self) -> Slider | None:
        boxes = (
            NumberBox("share", "The surest", "%", "Percent decided automatically"),
            NumberBox("purity", "or", "% right", "Percent of automatic decisions that are right"),
            NumberBox("score", "or confidence from", "", "Confidence at the cut-off"),
        )
        return (
            Slider("How many should the model decide alone?", boxes, ("None", "All"))
            if self.card.by_confidence
            else None
        )

    @property
    def stop(self) -> Stop:
        if self.cells is None:
            return Stop(0, "", {})
        boxes = values.cut_off_boxes(self.cells.listed, self.shares[0], self.threshold)
        right = f"{self.shares[1] * 100:.4g}" if self.position else ""
        return Stop(self.cells.listed, wording.automation(self), boxes | {"purity": right})

    @property
    def subject(self) -> str:
        return (
            f"The model sorts {self.words.all_rows} into {len(self.card.names)} classes of “{self.predictions.actual}”."
        )

    @property
    def in_a_nutshell(self) -> str:
        return f"it is right for {percent(self.card.matrix.right / self.card.matrix.total)} of {self.words.all_rows}"

    @property
    def title(self) -> str:
        if not self.words.rows:
            return f"How well can we predict “{self.predictions.actual}”?"
        return f"Can the model sort our {self.words.all_rows}?"

    def basis(self) -> list[tuple[str, str]]:
        automated = [("Cut-off", wording.automation(self))] if self.cells else []
        return [
            ("Classes", f"{len(self.card.names)}, in “{self.predictions.actual}”"),
            *automated,
            ("Assumptions", wording.assumptions(self)),
        ]

    def cost_model(self) -> CostModel:
        positions, baseline = np.array(self.stops, np.int64), self.card.baseline.cells

        def mix_ups(usual: Floats | float, priced: Floats | float) -> list[MoneyTerm]:
            terms = [
                MoneyTerm("Mix-ups", np.full(len(positions), usual), ("mistake_cost",)),
                MoneyTerm("Cost of mix-ups priced on their own", np.full(len(positions), priced), ()),
            ]
            return terms if self.options.get("mix_up_costs") else terms[:1]

        inputs = [Input("mistake_cost", "Cost of one mix-up", self.mistake_cost if self.has_costs else None)]
        terms = mix_ups(*(running[positions] for running in self._running))
        always = f"Always saying {wording.name(self, self.card.matrix.commonest)}"
        without = {always: mix_ups(*(float((each * baseline).sum()) for each in self._tariff))}
        if counts := self.card.by_confidence:
            inputs.append(Input("review_cost", "Cost of one review by a person", self.review_cost))
            terms.append(MoneyTerm("Reviews", counts.total - counts.listed[positions], ("review_cost",)))
            without["People alone"] = [MoneyTerm("Reviews", np.full(len(positions), counts.total), ("review_cost",))]
        return CostModel(inputs, terms, "Cost", without)

    def own_data(self) -> dict[str, Any]:
        matrix, names, cells = self.card.matrix, self.card.names, self.cells
        rows = [[int(cell) if cell.is_integer() else cell for cell in row] for row in matrix.cells.tolist()]
        by_class = zip(
            names, matrix.sizes.tolist(), matrix.precision, matrix.recall, matrix.f1, self.card.aucs, strict=True
        )
        return {
            "threshold": self.threshold,
            "confusion": {actual: dict(zip(names, row, strict=True)) for actual, row in zip(names, rows, strict=True)},
            "classes": [
                dict(zip(("class", "rows", "precision", "recall", "f1", "auc"), each, strict=True))
                for each in compress(by_class, self.shown.classes)
            ],
            "automation": cells and {"decided": cells.listed, "right": cells.found, "to_a_person": cells.unlisted},
            "value": {"cost": self.cost, "no_model": self.baseline_cost} if self.has_costs else None,
        }
