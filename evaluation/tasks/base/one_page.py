"""A story on one page. Its parts come from the sections that say they serve them, in the same words."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ...document.charts import Chart, ReportTable
from ...document.section import Purpose, Section
from ...text.sentences import split_sentences
from .story import Story

_CHARTS: tuple[Purpose, ...] = ("alarm", "chart", "spare chart")


@dataclass(frozen=True)
class Passage:
    name: str
    headline: str
    points: list[str]


@dataclass(frozen=True)
class OnePage:
    answer: Passage
    decision: Passage | None
    money: Passage | None
    facts: ReportTable | None
    chart: Chart | None
    risks: Passage | None  # the worst first
    basis: list[tuple[str, str]]


@dataclass
class _Said:
    """Slides repeat each other, as each is seen alone. A page says a thing once."""

    sentences: set[str] = field(default_factory=set)

    def new_in(self, text: str) -> str:
        """Only the end of a paragraph is dropped, since a later sentence may lean on an earlier one."""
        sentences = split_sentences([text.strip()])
        while sentences and sentences[-1] in self.sentences:
            sentences.pop()
        self.sentences.update(sentences)
        return " ".join(sentences)

    def part(self, name: str, headline: str, points: Iterable[str]) -> Passage | None:
        part = Passage(name, self.new_in(headline), list(filter(None, map(self.new_in, points))))
        return part if part.headline or part.points else None


def _with_warnings(risks: Passage, warnings: Iterable[str]) -> Passage:
    """A warning takes the place of a point that gives only its beginning."""
    rest, points = list(filter(None, warnings)), []
    for point in risks.points:
        points.append(next((each for each in rest if each.startswith(point)), point))
    return Passage(risks.name, risks.headline, list(dict.fromkeys([*points, *rest])))


def one_page(story: Story) -> OnePage:
    """A slide that is dropped takes its part with it, but the answer and the warnings always stay."""
    view, said = story.view, _Said()
    every = view.slides()
    opening = next((each for each in every if "answer" in each.serves(view)), every[0])
    alarms = [each for each in view.SLIDES if each.applies(view) and "alarm" in each.serves(view)]
    kept = [each for each in every if each.key not in story.presentation.dropped]

    def serving(purpose: Purpose) -> list[Section[Any]]:
        # Why a model is no longer advised is for the review to show, but no request for approval should hide it.
        among = alarms if purpose == "alarm" and opening.deck == "approval" else kept
        return [each for each in among if purpose in each.serves(view)]

    def part(purpose: Purpose) -> Passage | None:
        section = next(iter(serving(purpose)), None)
        return section and said.part(section.name, story.headline(section, view), section.points(view))

    headline = said.new_in(story.headline(opening, view))
    money, decision = part("money"), part("decision")
    points = [said.new_in(point) for point in opening.points(view)]
    risks = _with_warnings(part("risks") or Passage("Take care", "", []), map(said.new_in, view.warnings))
    if money and (advice := view.decision_data()) and advice["advice"] != "use":
        # In bold, what the model gained in this file would read as a reason to use it.
        money = Passage(money.name, "", list(filter(None, [money.headline, *money.points])))
    tables = (each.picture(view) for each in serving("facts"))
    pictures = (each.picture(view) for purpose in _CHARTS for each in serving(purpose))
    basis = [
        (label, " ".join(each for each in split_sentences([text]) if each not in said.sentences))
        for label, text in story.basis(view)
    ]
    return OnePage(
        Passage(opening.name, headline, list(filter(None, points))),
        decision,
        money,
        next((each.table for each in tables if each), None),
        next((each for each in pictures if isinstance(each, Chart)), None),
        risks if risks.headline or risks.points else None,
        [(label, text) for label, text in basis if text],
    )
