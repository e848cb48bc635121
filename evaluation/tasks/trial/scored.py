"""A trial whose scores put the rows in order, but do not predict the outcome: scores of uplift, for one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from ...data import Predictions
from ...memo import Memo
from ...options import Options, applying, values
from ...stats.counts import Counts
from ...stats.cut_offs import shortest_threshold
from ...text.numbers import score
from ..base.report_view import Slider, Stop, list_boxes
from ..base.uplift import json_fields, sections, wording
from ..base.uplift.glossary import with_the_list
from ..base.uplift.view import AlongTheList
from .task import TrialAlone


@dataclass(frozen=True, eq=False, kw_only=True)
class ScoredTrial(AlongTheList, TrialAlone):
    position: int = 0

    SLIDES, TEXT = sections.in_the_deck(TrialAlone.SLIDES), sections.in_the_text(TrialAlone.TEXT)
    PAGES = tuple(sections.with_the_list(page, has_slider=True) for page in TrialAlone.PAGES)
    glossary = with_the_list(TrialAlone.glossary)

    @classmethod
    def open(cls, predictions: Predictions, options: Options, memo: Memo) -> Self:
        model, words = predictions.model(options.get("model")), applying.words(options)
        view = cls(predictions=predictions, options=options, memo=memo, words=words, model=model).studied()
        view.data()
        return view.at(view.asked_position)

    @property
    def list_position(self) -> int:
        return self.position

    @property
    def score_counts(self) -> Counts:
        return self.uplift.counts

    @cached_property
    def suggested(self) -> Self:
        return self.at(self.uplift.suggested)

    @property
    def drawn_stops(self) -> list[int]:
        stops: list[int] = (self.uplift.stops if self.shown is None else self.shown).tolist()
        return sorted({0, *stops, self.uplift.counts.levels})

    @property
    def made_from(self) -> object:
        return self.study, self.words, self.stops, {**self.options, **dict.fromkeys(values.CUT_OFF_OPTIONS)}

    @property
    def slider(self) -> Slider:
        boxes = list_boxes(self.uplift.counts.lower_is_likelier)
        name = "Recommended" if self.uplift.advised.contest.verdict == "better" else "Starting point"
        question = f"How many {self.words.all_rows} should we {self.words.act}?"
        return Slider(question, boxes, ("None", "All"), name, scale=1)

    @property
    def _threshold(self) -> float | None:
        return shortest_threshold(self.uplift.counts, self.position)

    @property
    def stop(self) -> Stop:
        counts = self.uplift.counts
        length = float(counts.listed[self.position])
        boxes = values.cut_off_boxes(round(length), length / counts.total, self._threshold)
        return Stop(length, wording.brings(self.along), boxes)

    def ask(self, kind: str, value: float) -> tuple[dict[str, Any], str]:
        return values.cut_off_options(values.asked_cut_off(kind, value), self.uplift.counts), ""

    def for_sharing(self) -> Self:
        return self.with_lists_apart(super().for_sharing())

    def to_save(self) -> dict[str, Any]:
        """A score makes the same kind of list next time, and a count would not."""
        rule = {"top": 0} if self._threshold is None else {"threshold": self._threshold}
        return super().to_save() | dict.fromkeys(values.CUT_OFF_OPTIONS) | rule

    @property
    def what_is_saved(self) -> str:
        rule = "that lists nobody" if self._threshold is None else f"at a score of {score(self._threshold)}"
        return f"The settings store a cut-off {rule}. {super().what_is_saved}".strip()

    def decision_data(self) -> dict[str, Any]:
        return json_fields.decision_data(self.along)
