"""What a trial adds to the report on a judged model."""

from typing import Any

from ....document.section import Section
from ..task import JudgedTask
from . import checks, json_fields, sections
from .telling import Telling


def with_the_trial(task: type[JudgedTask]) -> tuple[Any, Any, Any, Any]:
    """Add to a task's slides, pages, text and checks."""
    slides, pages = (*task.SLIDES, *sections.SLIDES), (*task.PAGES, sections.PAGE)
    return slides, pages, (sections.TEXT, *task.TEXT), (*checks.CHECKS, *task.CHECKS)


class BesideAModel(JudgedTask):
    @property
    def leads_with_the_trial(self) -> bool:
        """A column that only looked like a trial's, such as a patient's treatment, must not push the model aside."""
        is_chosen = any(each.role == "treatment" and each.basis == "chosen" for each in self.predictions.reasons)
        return is_chosen or Telling.of(self).trial.is_sound

    def slides(self) -> list[Section[Any]]:
        if self.options.get("deck", "trial" if self.leads_with_the_trial else None) != "trial":
            return super().slides()
        return [section for section in self.SLIDES if section.deck == "trial" and section.applies(self)]

    def data(self) -> dict[str, Any]:
        say = Telling.of(self)
        return super().data() | {"effect": json_fields.effect_data(say.trial, say.costs)}
