"""A forecast whose trial is sound. Its own slider and decision stay about the forecast."""

from dataclasses import dataclass
from typing import Self

from ...data import Predictions
from ...document.cost_model import CostModel
from ...document.measures import Glossary
from ...memo import Memo
from ...options import Options
from ..base.uplift import advice, sections
from ..base.uplift.glossary import with_the_list
from ..base.uplift.view import AlongTheList
from .with_trial import RegressionWithTrial


@dataclass(frozen=True, eq=False, kw_only=True)
class MeasuredRegression(AlongTheList, RegressionWithTrial):
    SLIDES, TEXT = sections.in_the_deck(RegressionWithTrial.SLIDES), sections.in_the_text(RegressionWithTrial.TEXT)
    PAGES = tuple(
        sections.with_the_list(page, has_slider=False) if page.key == "did_it_work" else page
        for page in RegressionWithTrial.PAGES
    )
    slides_the_list = False

    @classmethod
    def open(cls, predictions: Predictions, options: Options, memo: Memo) -> Self:
        return super().open(predictions, options, memo).studied()

    @property
    def glossary(self) -> Glossary:
        return with_the_list(super().glossary)

    @property
    def advice_in_words(self) -> str:
        return advice.best_length(self.along) if self.uplift.money else ""

    def for_sharing(self) -> Self:
        return self.with_lists_apart(super().for_sharing())

    def cost_model(self) -> CostModel:
        return RegressionWithTrial.cost_model(self)
