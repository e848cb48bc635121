"""What a page is laid out from. A block names a layout in assets/templates and holds its finished values."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from ..findings import Finding
from .charts import BarChart, LineChart, ReportTable
from .dots import Dots

Picture = LineChart | BarChart | Dots | ReportTable


@dataclass(frozen=True)
class Block:
    layout: str
    values: Mapping[str, Any]  # may hold any content, also in lists


@dataclass(frozen=True)
class Live:
    """Content that follows the slider: `make` is given the view at each stop."""

    make: Callable[[Any], Any]
    tag: str = "div"
    style: str = ""


@dataclass(frozen=True)
class LivePicture:
    """A picture that follows the slider: the whole of a table or of dots, and the markers of a chart."""

    make: Callable[[Any], Picture | None]
    name: str = ""  # keeps two grids of dots on one page apart


Content = Block | Live | LivePicture | LineChart | BarChart | str | None
Text = Block | str | Callable[[Any], Block | str]  # a function follows the slider


def block(layout: str, **values: Any) -> Block:
    return Block(layout, values)


SLIDER = block("slider")


def inline(text: Text) -> Content:
    return Live(text, "span") if callable(text) else text


def heading(question: str, answer: str, detail: str = "") -> Block:
    return block("heading", question=question, answer=answer, detail=detail)


def subheading(title: str, detail: str = "") -> Block:
    return block("section", title=title, detail=detail)


def finding_list(findings: Sequence[Finding]) -> Block | None:
    return block("findings", items=findings) if findings else None


def refusal(title: str, error: InputError) -> Block:
    return block("refusal", title=title, error=error)


def words(*pieces: Block | str) -> Block:
    """Join pieces of one paragraph, leaving out the empty ones."""
    return block("words", pieces=list(filter(None, pieces)))


def live_points(make: Callable[[Any], Iterable[str]]) -> Live:
    """Make a list that follows the slider. Empty points are left out."""
    return Live(lambda view: block("points", points=list(filter(None, make(view)))), "ul", "ps-points")


def answer(sentences: Sequence[str]) -> Block:
    """Stress the first sentence, which the rest support."""
    return block("answer", sentences=list(filter(None, sentences)))


def aside(text: str) -> Block:
    return block("aside", text=text)


def badge(text: str, kind: str) -> Block:
    return block("badge", text=text, kind=kind)


def paragraph(text: Text, style: str = "ps-text") -> Block:
    return block("styled", text=inline(text), style=style)


def table(grid: ReportTable, style: str = "ps-roomy", badges: Sequence[str] = ()) -> Block:
    """Lay out a table. `badges` holds, for each row, the kind of badge that shows its second column."""
    return block("table", grid=grid, classes=style, badges=badges)


def stack(*contents: Content) -> Block:
    return block("stack", contents=contents)


def columns(*contents: Content, style: str = "") -> Block:
    return block("columns", contents=contents, style=style)


def titled(title: Text, *contents: Content, how_to_read: str = "", style: str = "") -> Block:
    """Group contents, under a title unless that is empty."""
    return block("titled", title=inline(title), contents=contents, guide=how_to_read, style=style)


def answers(*entries: tuple[Block | str, Text] | None) -> Block:
    """Make a card of questions, each with its answer."""
    return block("answers", entries=[(question, inline(text)) for question, text in filter(None, entries)])
