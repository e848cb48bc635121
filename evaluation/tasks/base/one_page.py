"""A story on one page. Its parts come from the sections that say they serve them, in the same words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...document.charts import Chart, ReportTable
from ...document.section import Purpose, Section, Stakes
from ...text.sentences import split_sentences
from .story import Story

_CHARTS: tuple[Purpose, ...] = ("alarm", "chart", "spare chart")
_LONGEST_GUIDE = 3  # sentences; any more are about the chart's table
_BEFORE_A_FIGURE = re.compile(r"(?<=\.) (?=\d)")


@dataclass(frozen=True)
class Passage:
    name: str
    headline: str
    points: list[str]

    def __bool__(self) -> bool:
        return bool(self.headline or self.points)


@dataclass(frozen=True)
class OnePage:
    answer: Passage
    decision: Passage | None
    stakes: Stakes | None  # of the decision, where the money is about something else
    money: Passage | None
    facts: ReportTable | None
    assumed: str  # behind the facts, and not said with the money
    chart: Chart | None
    risks: Passage | None  # the worst first
    basis: dict[str, str]


@dataclass
class _Said:
    """Slides repeat each other, as each is seen alone. A page says a thing once."""

    sentences: set[str] = field(default_factory=set)

    def new_in(self, text: str) -> str:
        """Only the end of a paragraph is dropped, since a later sentence may lean on an earlier one."""
        sentences = _sentences(text)
        while sentences and sentences[-1] in self.sentences:
            sentences.pop()
        self.sentences.update(sentences)
        return " ".join(sentences)

    def passage(self, name: str, headline: str, points: Iterable[str]) -> Passage:
        return Passage(name, self.new_in(headline), list(filter(None, map(self.new_in, points))))

    def rest_of(self, text: str) -> str:
        return " ".join(each for each in _sentences(text) if each not in self.sentences)


def _sentences(text: str) -> list[str]:
    return split_sentences(_BEFORE_A_FIGURE.split(text.strip()))


def _worst_first(points: Sequence[str], warnings: Sequence[str]) -> list[str]:
    """Put the warnings first, led by those that the slide chose, and whole where it gives only their beginning."""
    points = [next((each for each in warnings if each.startswith(point)), point) for point in points if point]
    return list(dict.fromkeys([*(each for each in points if each in warnings), *warnings, *points]))


def _serving(story: Story, purpose: Purpose) -> list[Section[Any]]:
    """A slide that is dropped takes its part with it, but the answer and an alarm always stay."""
    dropped = () if purpose in ("answer", "alarm") else story.presentation.dropped
    return [each for each in story.view.slides() if each.key not in dropped and purpose in each.serves(story.view)]


def _chart(story: Story, said: _Said) -> Chart | None:
    """Title it with its slide's message, if that is news."""
    for section in (each for purpose in _CHARTS for each in _serving(story, purpose)):
        if isinstance(chart := section.picture(story.view), Chart):
            guide = " ".join(_sentences(chart.how_to_read)[:_LONGEST_GUIDE])
            is_news = "answer" not in section.serves(story.view)
            title = said.new_in(story.headline(section, story.view)) if is_news else ""
            return replace(chart, title=title or chart.title, how_to_read=guide)
    return None


def _stakes(story: Story, said: _Said) -> Stakes | None:
    """A trial's money is what it earned, and not what the list that it leads to should."""
    closing = (each.stakes for each in _serving(story, "decision") if each.deck == "trial")
    stakes = next((each(story.view) for each in closing if each), None)
    return stakes and replace(stakes, assumed=said.rest_of(stakes.assumed))


def _risks(story: Story, said: _Said) -> Passage:
    view, headline, points = story.view, "", []
    for section in _serving(story, "risks")[:1]:
        headline, points = story.headline(section, view), list(section.points(view))
    for section in _serving(story, "outlook"):
        points += [story.headline(section, view), *section.points(view)]
    return said.passage("What to watch", headline, _worst_first(points, view.warnings))


def one_page(story: Story) -> OnePage:
    view, said = story.view, _Said()

    def passage(purpose: Purpose) -> Passage | None:
        section = next(iter(_serving(story, purpose)), None)
        return said.passage(section.name, story.headline(section, view), section.points(view)) if section else None

    opening = (_serving(story, "answer") or view.slides())[0]
    headline = said.new_in(story.headline(opening, view))
    money, decision = passage("money"), passage("decision")
    if money and (advice := view.decision_data()) and advice["advice"] != "use":
        # In bold, what the model gained in this file would read as a reason to use it.
        money = Passage(money.name, "", list(filter(None, [money.headline, *money.points])))
    answer = replace(said.passage(opening.name, "", opening.points(view)), headline=headline)
    facts = next((picture.table for each in _serving(story, "facts") if (picture := each.picture(view))), None)
    chart, risks = _chart(story, said), _risks(story, said)
    basis = {label: rest for label, text in story.basis(view) if (rest := said.rest_of(text))}
    if view.screen.has_example_costs:
        basis["Assumptions"] = f"The costs are examples. {basis.get('Assumptions', '')}".strip()
    assumed = basis.pop("Assumptions", "") if facts else ""
    return OnePage(
        answer, decision or None, _stakes(story, said), money or None, facts, assumed, chart, risks or None, basis
    )
