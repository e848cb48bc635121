"""What a trial adds to the report on a judged model."""

from collections.abc import Sequence
from typing import Any, Self

from ....data import Predictions
from ....document.section import Section, Slide
from ....document.sheets import Workbook
from ....memo import Memo
from ....options import Options
from ..task import JudgedTask
from . import checks, json_fields, sections, sheets, wording
from .telling import Telling


def with_the_trial(task: type[JudgedTask]) -> tuple[Any, Any, Any, Any]:
    """Add to a task's slides, pages, text and checks."""
    slides, pages = (*task.SLIDES, *sections.SLIDES), (*task.PAGES, sections.PAGE)
    return slides, pages, (sections.TEXT, *task.TEXT), (*checks.CHECKS, *task.CHECKS)


class BesideAModel(JudgedTask):
    @classmethod
    def open(cls, predictions: Predictions, options: Options, memo: Memo) -> Self:
        view = super().open(predictions, options, memo)
        _ = Telling.of(view).advice  # so that costs which cannot be used are refused now
        return view

    @property
    def leads_with_the_trial(self) -> bool:
        """A column that only looked like a trial's, such as a patient's treatment, must not push the model aside."""
        is_chosen = self.predictions.was_chosen("treatment")
        return is_chosen or Telling.of(self).trial.is_sound

    @property
    def has_trial_deck(self) -> bool:
        return self.options.get("deck", "trial" if self.leads_with_the_trial else None) == "trial"

    def workbook(self, slides: Sequence[Slide]) -> Workbook:
        return sheets.workbook(Telling.of(self), slides) if self.has_trial_deck else super().workbook(slides)

    def basis(self) -> list[tuple[str, str]]:
        if self.has_trial_deck:
            return wording.basis(Telling.of(self))
        return super().basis()  # type: ignore[safe-super]  # the task that this is mixed into has one

    def slides(self) -> list[Section[Any]]:
        if not self.has_trial_deck:
            return super().slides()
        return [section for section in self.SLIDES if section.deck == "trial" and section.applies(self)]

    def data(self) -> dict[str, Any]:
        say = Telling.of(self)
        return super().data() | {"effect": json_fields.effect_data(say.trial, say.costs)}
