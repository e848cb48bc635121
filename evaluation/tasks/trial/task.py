"""A trial with no model to judge."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from ...data import Model, Predictions
from ...document.section import Page, Section, Slide
from ...document.sheets import Workbook
from ...memo import Memo
from ...options import Options, applying
from ...text.numbers import count
from ..base.report_view import ReportView
from ..base.trial import checks, glossary, json_fields, sections, sheets, wording
from ..base.trial.telling import Telling


@dataclass(frozen=True, eq=False, kw_only=True)
class TrialAlone(ReportView):
    model: Model[Any]  # the rows, in the order of a score if there is one

    NAME = "A trial"
    SLIDES = sections.SLIDES
    TEXT: ClassVar[Sequence[Section[Any]]] = (sections.TEXT,)
    PAGES: ClassVar[Sequence[Page[Any]]] = (sections.PAGE,)
    CHECKS = checks.CHECKS
    glossary = glossary.GLOSSARY

    @classmethod
    def open(cls, predictions: Predictions, options: Options, memo: Memo) -> Self:
        model = predictions.model(options.get("model"))
        view = cls(predictions=predictions, options=options, memo=memo, words=applying.words(options), model=model)
        view.data()
        return view

    def slides(self) -> list[Any]:
        return [section for section in self.SLIDES if section.applies(self)]

    @property
    def answer(self) -> str:
        return wording.answer(Telling.of(self))

    @property
    def subject(self) -> str:
        return wording.sizes(Telling.of(self))

    @property
    def title(self) -> str:
        return "Did it work?"

    @property
    def row_summary(self) -> str:
        return f"Rows: {count(self.model.judged.row_count)}"

    def about_the_rows(self) -> list[tuple[str, str]]:
        lost = (*self.model.left_out, *self.model.waiting)
        left_out = "; ".join(f"{count(each.row_count)} because {each.reason}" for each in lost)
        return [("Rows", count(self.model.judged.row_count)), ("Rows left out", left_out or "None")]

    def basis(self) -> list[tuple[str, str]]:
        return wording.basis(Telling.of(self))

    def workbook(self, slides: Sequence[Slide]) -> Workbook:
        return sheets.workbook(Telling.of(self), slides)

    def data(self) -> dict[str, Any]:
        say = Telling.of(self)
        return {"effect": json_fields.effect_data(say.trial, say.costs)}
