"""A yes/no scene as a View."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from ...data import Model, Predictions
from ...document.checklist import Result
from ...document.cost_model import CostModel
from ...document.measures import Measure
from ...memo import Memo
from ...options import Options, applying, values
from ...stats.cut_offs import CutOff
from ...stats.disclosure import FEWEST_ROWS
from ...stats.roc import Verdict
from ...text.numbers import count
from ..base.story import Section
from ..base.view import NumberBox, Slider, Stop
from . import appendix, checks, glossary, json_fields, slides
from .analysis import Analysis
from .analysis.settings import settings_from
from .analysis.shared import SharedAnalysis
from .cost_model import cost_model
from .measures import MEASURES
from .view import BinaryView
from .wording import chance, comparison, departures, money, summary, the_list


class Binary(BinaryView):
    OPTIONS = frozenset(
        {"lower_is_likelier", "threshold", "top", "find", "purity", "action_cost", "case_value", "changed_share"}
        | {"payoff", "fixed_cost", "capacity", "budget", "volume", "base_rate", "trained_rate"}
        | {"today", "today_threshold"}
    )
    SLIDES = slides.KEYS + appendix.KEYS
    task = "binary"
    glossary = glossary.SECTIONS

    @classmethod
    def open(cls, predictions: Predictions, options: Options, memo: Memo) -> Self:
        analysis = Analysis(predictions, settings_from(options, predictions, memo), memo)
        analysis.validate()
        return cls.of(analysis, applying.words(options))

    @property
    def predictions(self) -> Predictions:
        return self.analysis.predictions

    @property
    def model(self) -> Model:
        return self.card.model

    @property
    def memo(self) -> Memo:
        return self.analysis.memo

    @property
    def verdict(self) -> Verdict:
        return self.card.verdict

    @property
    def slider(self) -> Slider | None:
        if not self.card.has_scores:
            return None
        boxes = (
            NumberBox("count", "Top", "", "Number on the list"),
            NumberBox("share", "or", "%", "Percent on the list"),
            NumberBox(
                "score", f"or score {'up to' if self.counts.lower_is_likelier else 'from'}", "", "Score at the cut-off"
            ),
        )
        suggested = money.best_name(self) if self.worth else "Starting point"
        return Slider(summary.decision(self), boxes, ("None", "All"), suggested)

    @property
    def stop(self) -> Stop:
        boxes = values.cut_off_boxes(self.tally.listed, self.cells.listed / self.cells.total, self.threshold)
        return Stop(self.cells.listed, f"{the_list.workload(self)} {the_list.hits_and_misses(self)}", boxes)

    @property
    def made_from(self) -> object:
        return replace(self.analysis.settings, cut_off=None), self.words, self.stops, self.typed_threshold

    def for_sharing(self) -> Self:
        view = self.exact
        named = [option.view.position for option in money.workloads(view, view)]
        named.append(view.counts.position_within(view.cells.listed + the_list.next_step(view)))
        shared = SharedAnalysis.of(view.analysis, view.card, view.position, named)
        return type(self)(shared, self.words, shared.own, shared.position(shared.own), FEWEST_ROWS)

    @property
    def departures(self) -> str:
        return f"{departures.of_the_lists(self)} {departures.of_the_measures(self)}".strip()

    def ask(self, kind: str, value: float) -> tuple[dict[str, Any], str]:
        if kind == "reverse":
            turned = self.analysis.settings.lower_is_likelier ^ {self.card.name}
            return {"lower_is_likelier": sorted(turned) or None}, ""
        wanted: CutOff | None = values.asked_cut_off(kind, value)
        if wanted is None:
            return values.cut_off_options(None, self.counts), ""
        reached = self.at(wanted.position(self.counts))
        unreachable = kind == "purity" and not reached.position
        return {} if unreachable else values.cut_off_options(wanted, self.counts), the_list.short_of(wanted, reached)

    @property
    def answer(self) -> str:
        return chance.verdict(self)

    @property
    def subject(self) -> str:
        return f"{summary.what_is_predicted(self)} {the_list.how_common(self)}"

    @property
    def footnote(self) -> str:
        return the_list.scaling(self)

    @property
    def title(self) -> str:
        return f"Which {self.words.all_rows} should we {self.words.act}?"

    @property
    def measures(self) -> Sequence[Measure[Any]]:
        return list(MEASURES.values())

    def sentences(self) -> list[str]:
        if len(self.analysis.model_names) == 1:
            return summary.sentences(self)
        return [*summary.sentences(self), f"These figures are for “{self.card.name}”.", comparison.headline(self)]

    def checklist(self) -> list[Result]:
        return checks.checklist(self)

    def sections(self) -> list[Section[Any]]:
        return [*slides.sections(self), *appendix.sections(self)]

    def sizes(self) -> list[str]:
        return [f"Cases: {count(self.counts.cases.row_count)}"]

    def basis(self) -> list[tuple[str, str]]:
        where = f"“{self.predictions.actual}” is “{self.predictions.positive}”"
        assumed = [money.assumptions(self) if self.worth else "No costs were entered.", the_list.scaling(self)]
        return [
            ("Cases", f"{count(self.counts.cases.row_count)}, where {where}"),
            ("Cut-off", f"{the_list.workload(self)} {the_list.score_rule(self)}".strip()),
            ("Assumptions", " ".join(filter(None, [*assumed, the_list.over_the_limit(self) or the_list.limits(self)]))),
        ]

    def cost_model(self) -> CostModel:
        return cost_model(self, np.array(self.stops))

    def model_data(self) -> dict[str, Any]:
        return json_fields.model_data(self)

    def comparison_data(self) -> list[dict[str, Any]]:
        return json_fields.comparison_data(self)

    def every_model(self) -> list[Self]:
        return [self.of(self.analysis, self.words, name) for name in self.analysis.model_names]
