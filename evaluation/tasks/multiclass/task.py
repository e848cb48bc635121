"""The task for several classes: its view, with its measures, checks, slides and pages."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np

from ...arrays import Floats
from ...document.cost_model import CostModel, Input, MoneyTerm
from ...document.measures import Measure
from ...options import values
from ...stats.decision import Against
from ...text.numbers import count, percent
from ...text.sentences import SOME_GROUPS_HIDDEN
from ..base.advice import on_the_slider
from ..base.view import NumberBox, Slider, Stop
from ..loss.measures import IDEAS
from . import checks, measures, pages, placeholders, slides, wording
from .prices import FIXED
from .view import MulticlassView


class Multiclass(MulticlassView):
    NAME = "Several classes"
    MEASURES, IDEAS, CHECKS = measures.MEASURES, (*measures.IDEAS, *IDEAS), checks.CHECKS
    MAIN_MEASURES = ("accuracy", "macro_f1", "auc")
    SLIDES, TEXT, PAGES, PLACEHOLDERS = slides.SLIDES, slides.TEXT, pages.PAGES, placeholders.PLACEHOLDERS

    @property
    def measures(self) -> Sequence[Measure[Any]]:
        """The measures, less the means over classes if some are hidden, which those would give away."""
        return [each for each in self.MEASURES if self.shown.classes.all() or each.key not in measures.OVER_CLASSES]

    @property
    def departures(self) -> str:
        notes, counts = [], self.card.by_confidence
        if counts and self.asked is not None:
            for position, which in ({self.usual_position(): "suggested"} | {int(self.asked): "chosen"}).items():
                shown, real = (count(counts.listed[int(at)]) for at in (self.near(position).position, position))
                if position not in self.offered:
                    notes.append(f"To keep single rows private, deciding {shown} stands in for the {which} {real}.")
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
        start = "Cheapest" if self.prices_reviews and self.decision.is_use else Slider.suggested
        start = start if self.fixed_position is None else "Approved"
        return (
            Slider(on_the_slider(self, "How many should the model decide alone?"), boxes, ("None", "All"), start)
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
        return f"The model sorts {self.words.all_rows} into {len(self.card.names)} classes of {self._outcome}."

    @property
    def own_result(self) -> str:
        return wording.own_result(self)

    @property
    def in_a_nutshell(self) -> str:
        return wording.in_a_nutshell(self)

    @property
    def change(self) -> str:
        if not self.prices_reviews or self.position == self.spending.cheapest or self.decision.is_use:
            return ""
        there = self.near(self.spending.cheapest)
        instead = f"Let it decide {percent(there.shares[0])} alone instead: then it beats {there.alternative}."
        return instead if there.decision.is_use else ""

    @property
    def objection(self) -> str:
        if self.decision.reasons[0] == "no_share_pays":
            return f"deciding a tenth or more, it costs more than {self.alternative}"
        return super().objection

    @property
    def trial(self) -> str:
        rows = self.words.all_rows
        which = f"the surest {percent(self.shares[0])} of new {rows}" if self.reviewed else f"new {rows}"
        return f"Let it sort {which} for a while, and have people check a random sample of its answers."

    @property
    def title(self) -> str:
        if not self.words.rows:
            return f"How well can we predict {self._outcome}?"
        return f"Can the model sort our {self.words.all_rows}?"

    def basis(self) -> list[tuple[str, str]]:
        automated = [("Cut-off", wording.automation(self))] if self.cells else []
        return [
            ("Classes", f"{len(self.card.names)}, in {self._outcome}"),
            *automated,
            ("Assumptions", wording.assumptions(self)),
        ]

    @property
    def _outcome(self) -> str:
        return self.words.names.quoted(self.predictions.actual)

    def cost_model(self) -> CostModel:
        """With mix-ups priced and reviews not, it is for the model deciding every row, like all the money."""
        counts, inputs, stops = self.card.by_confidence, self.prices.inputs(self.class_names), len(self.stops)
        follows = counts is not None and (self.prices_reviews or not self.has_costs)
        at = np.array(self.stops if follows else [self.last_position] * stops, np.int64)
        names = {key: f"Times that it takes {kind}" for key, (kind, _) in self.prices.kinds(self.class_names).items()}
        names |= {"mistake_cost": "Mix-ups", FIXED: "Cost of the other mix-ups priced on their own"}

        def mix_ups(quantities: Mapping[str, Floats | float]) -> list[MoneyTerm]:
            return [
                MoneyTerm(names[key], np.full(stops, quantity), () if key == FIXED else (key,))
                for key, quantity in quantities.items()
                if np.any(quantity) or key == inputs[0].key
            ]

        def reviews(rows: Floats | float) -> MoneyTerm:
            return MoneyTerm("Reviews", np.full(stops, rows), ("review_cost",))

        positions, quantities = self.mix_up_quantities
        terms = mix_ups({key: each[np.searchsorted(positions, at)] for key, each in quantities.items()})
        ways: dict[str, Against] = {self.heading_of("today"): "today"} if self.today_column else {}
        ways[f"Always saying {wording.name(self, self.guessed_class)}"] = "commonest"
        without = {name: mix_ups(self.quantities_in(self.matrix_of(way).cells)) for name, way in ways.items()}
        if follows or self.prices.review is not None:
            inputs.append(Input("review_cost", "Cost of one review by a person", self.prices.review))
            terms += [reviews(counts.total - counts.listed[at])] if counts else []
            without[self.heading_of("people")] = [reviews(self.card.total)]
        scope = "in this file" if follows or not counts else f"in this file, if it decides every {self.words.row}"
        return CostModel(inputs, terms, "Cost", without, scope=scope)

    def task_data(self) -> dict[str, Any]:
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
        }
