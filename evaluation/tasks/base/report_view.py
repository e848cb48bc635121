"""What any report supplies, so that pages, presenter mode and exports need not know which one they show."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import pandas as pd

from ...data import Model, Predictions
from ...data.left_out import WAITING
from ...document.blocks import Block
from ...document.checklist import Check, Result, findings_in, shareable_warnings, worries_in
from ...document.cost_formulas import CostFormulas
from ...document.cost_model import CostModel
from ...document.headlines import Placeholders
from ...document.measures import Glossary, Measure
from ...document.section import Page, Section, Slide
from ...document.sheets import Sheet, Workbook
from ...errors import InputError
from ...findings import Finding
from ...memo import Memo
from ...options import Options
from ...stats.counts import Counts
from ...stats.decision import Verdict
from ...stats.disclosure import FEWEST_ROWS
from ...text.numbers import capital
from ...text.sentences import split_sentences
from ...text.vocabulary import Vocabulary
from .sheets import slide_sheets


@dataclass(frozen=True)
class NumberBox:
    """A number box beside the slider."""

    kind: str
    before: str
    after: str
    label: str


def list_boxes(lower_is_likelier: bool, measure: str = "score") -> tuple[NumberBox, ...]:
    """The three ways to say where a list ends."""
    return (
        NumberBox("count", "Top", "", "Number on the list"),
        NumberBox("share", "or", "%", "Percent on the list"),
        NumberBox(
            "score",
            f"or {measure} {'up to' if lower_is_likelier else 'from'}",
            "",
            f"{capital(measure)} at the cut-off",
        ),
    )


@dataclass(frozen=True)
class Slider:
    question: str
    boxes: tuple[NumberBox, ...]
    ends: tuple[str, str]
    suggested: str = "Starting point"
    landmarks: Mapping[str, float] = field(default_factory=dict)  # positions, by name
    scale: int = 0  # which of the boxes has its figures marked along the track


@dataclass(frozen=True)
class Stop:
    value: float  # rises along the slider, and comes back to `View.ask` on release
    spoken: str
    boxes: Mapping[str, str]


@dataclass(frozen=True)
class Screen:
    """How a visitor is looking at the pages. Only the example costs reach a report."""

    is_analyst: bool = False
    has_example_costs: bool = False
    picked: Mapping[str, Any] = field(default_factory=dict)  # with the pages' own controls, by their keys


@dataclass(frozen=True, eq=False, kw_only=True)
class ReportView(ABC):
    """A file's results with the slider at one position, for one audience.

    `view.View` adds what a judged model has. The defaults here are those of a report with no slider.
    """

    predictions: Predictions
    options: Options
    memo: Memo
    words: Vocabulary
    model: Model | None
    position: float = 0
    least_step: int = 1  # the fewest rows that a figure may be about
    screen: Screen = Screen()

    NAME: ClassVar[str]
    SLIDES: ClassVar[Sequence[Section[Any]]]
    TEXT: ClassVar[Sequence[Section[Any]]]
    PAGES: ClassVar[Sequence[Page[Any]]]
    MEASURES: ClassVar[Sequence[Measure[Any]]] = ()
    MAIN_MEASURES: ClassVar[Sequence[str]] = ()  # the keys of those in the short text report
    CHECKS: ClassVar[Sequence[Check]] = ()
    PLACEHOLDERS: ClassVar[Placeholders[Any]] = Placeholders()

    @classmethod
    @abstractmethod
    def open(cls, predictions: Predictions, options: Options, memo: Memo) -> Self:
        """Apply the options. Raises InputError now for any that cannot be used."""

    @classmethod
    def slide_keys(cls) -> list[str]:
        return list(dict.fromkeys(section.key for section in cls.SLIDES))

    @property
    def task(self) -> str:
        return self.predictions.task

    @property
    def first_page(self) -> Page[Any]:
        return next(page for page in self.PAGES if page.applies(self))

    # The slider

    def at(self, position: float) -> Self:
        return replace(self, position=position)

    @property
    def suggested(self) -> Self:
        return self

    @property
    def drawn_stops(self) -> Sequence[float]:
        return ()

    @property
    def slider(self) -> Slider | None:
        return None

    @property
    def stop(self) -> Stop:
        return Stop(self.position, self.answer, {})

    @property
    def made_from(self) -> object:
        """A key for remembering panels: equal for two views whose every stop reads the same."""
        return self.options

    @property
    def stops(self) -> list[Any]:
        """The slider's positions: the usual ones, and the suggested and current ones, which may lie between them."""
        return sorted({*self.drawn_stops, self.suggested.position, self.position}) if self.slider else [self.position]

    def ask(self, kind: str, value: float) -> tuple[dict[str, Any], str]:
        """Give the options that carry out a request from the control, and a notice if they fall short of it."""
        return {}, ""

    @property
    def goals(self) -> dict[str, float]:
        """The goal that sets the list, if one does, as the request that asks for it."""
        return {}

    @property
    def score_counts(self) -> Counts | None:
        """The counts by score, if the task cuts a list from scores that may run either way."""
        return None

    def for_sharing(self) -> Self:
        """Make a view that shows no single row. Raises InputError if there can be none."""
        return replace(self, least_step=FEWEST_ROWS)

    # Saving

    def to_save(self) -> dict[str, Any]:
        """Give the changes to the options with which a settings file stores what is on screen."""
        return {}

    @property
    def what_is_saved(self) -> str:
        """A sentence on the rule that a settings file would store."""
        return ""

    # Results

    @property
    def verdict(self) -> Verdict | None:
        """Whether the model is better than none, if one was judged."""
        return None

    @property
    def has_review(self) -> bool:
        """Whether there is a deck for the review of a model in use, besides the one that asks for approval."""
        return False

    @property
    def is_review(self) -> bool:
        return self.has_review and self.options.get("deck") == "review"

    @property
    def measures(self) -> Sequence[Measure[Any]]:
        return self.MEASURES

    @cached_property
    def checklist(self) -> list[Result]:
        return [Result(check, *check.run(self)) for check in self.CHECKS if check.applies(self)]

    @property
    def findings(self) -> tuple[Finding, ...]:
        return findings_in(self.predictions, self.checklist)

    @property
    def all_findings(self) -> tuple[Finding, ...]:
        """The findings, with any about the file's other models."""
        return self.findings

    @property
    def worries(self) -> str:
        return worries_in(self.predictions, self.checklist)

    @property
    def warnings(self) -> list[str]:
        return shareable_warnings(self.predictions, self.checklist)

    def cost_model(self) -> CostModel | None:
        """Give the money at each of `stops`."""
        return None

    def workbook(self, slides: Sequence[Slide]) -> Workbook:
        """Give the figures and sheets of a workbook. Unless a task has its own, they are the tables of its slides."""
        cost_model = self.cost_model()
        return Workbook([], slide_sheets(slides, CostFormulas(cost_model.inputs if cost_model else (), self.words)))

    def closing_sheets(self) -> list[Sheet]:
        """Give the sheets that follow those of `workbook`."""
        return []

    def differences(self) -> pd.DataFrame:
        """What sets the list apart from the rest, and the cases missed from those found."""
        return pd.DataFrame()

    def differences_in_words(self) -> list[str]:
        return []

    def rows_with_id(self, typed: str) -> pd.DataFrame:
        cause = "Only a yes/no model with outcomes can look up a row."
        raise InputError(cause, "Load a file with outcomes, or focus on one class.", setting="positive")

    def action_list(self) -> pd.DataFrame:
        raise InputError("Only a yes/no outcome has an action list.", "Focus on one class.", setting="positive")

    def trial_record(self) -> pd.DataFrame | None:
        """Give the whole list with each row's group, if some of it is held back."""
        return None

    # Words

    @property
    @abstractmethod
    def answer(self) -> str:
        """The verdict as a sentence."""

    @property
    def standing(self) -> str:
        """The answer, worded so that it can stand alone."""
        return self.answer

    @property
    def caveat(self) -> Block | str:
        """A badge beside the question of each page whose figures could be read as advice to the contrary."""
        return ""

    @property
    @abstractmethod
    def subject(self) -> str:
        """What is predicted, and for whom."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def footnote(self) -> str:
        return ""

    @property
    def glossary(self) -> Glossary:
        return {}

    @property
    def departures(self) -> str:
        """Sentences on where a view for sharing does not show what the dashboard does."""
        return ""

    @property
    @abstractmethod
    def row_summary(self) -> str:
        """The count of rows, for a footer."""

    def sizes(self) -> list[str]:
        """List what a footer counts, besides the rows."""
        return []

    def about_the_rows(self) -> list[tuple[str, str]]:
        """List which rows were used and which were not, as labels and text."""
        return []

    @abstractmethod
    def basis(self) -> list[tuple[str, str]]:
        """List what the figures rest on, besides the file and its rows."""

    def slides(self) -> list[Section[Any]]:
        deck = "review" if self.is_review else "approval"
        return [section for section in self.SLIDES if section.deck == deck and section.applies(self)]

    def passages(self) -> list[tuple[Section[Any], list[str]]]:
        """Write the text report, part by part. A sentence is said once."""
        passages, said = [], set[str]()
        for section in (each for each in self.TEXT if each.applies(self)):
            sentences = dict.fromkeys(split_sentences([section.headline(self), *section.points(self)]))
            passages.append((section, [each for each in sentences if each not in said]))
            said.update(sentences)
        return passages

    def sentences(self) -> list[str]:
        return [sentence for _, sentences in self.passages() for sentence in sentences]

    # JSON

    def rows_data(self) -> dict[str, int]:
        """Count the rows that were used, and those that were not."""
        model = self.model
        assert model is not None
        waiting = {code.removeprefix("outcome_"): model.rows_waiting(code) for code in WAITING}
        return {
            "used": model.judged.row_count,
            "excluded": model.rows_left_out,
            "units": model.judged.unit_count,
        } | waiting

    def data(self) -> dict[str, Any]:
        """Give the report's own top-level fields."""
        return {}

    def own_data(self) -> dict[str, Any]:
        """Give this view's entry of `models`, if it has one."""
        return {}

    def decision_data(self) -> dict[str, Any] | None:
        return None
