"""Blocks as HTML. Python writes what follows the slider out for every stop, and the browser looks it up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from markupsafe import Markup, escape

from ...document import slider_scale
from ...document.blocks import SLIDER, Block, Content, Live, LivePicture
from ...document.charts import BarChart, LineChart
from ...tasks.base.report_view import ReportView
from ...text.numbers import typed
from . import pictures
from .templates import lay_out

_FIGURE = re.compile(r"(\d[\d,.]*)")
_REGION = re.compile(r'data-region="(\d+)">')
_FIXED = Markup('<{0} class="{1}">{2}</{0}>')
_LIVE = Markup('<{0} class="{1}" data-region="{2}"></{0}>')


@dataclass(frozen=True)
class Region:
    """From stop to stop little but the figures changes, so each wording is sent once, split around them."""

    wordings: list[list[str]]
    wording_at: list[int]
    figures_at: list[str]  # separated by spaces

    @classmethod
    def of(cls, versions: Sequence[str]) -> "Region":
        wordings: dict[tuple[str, ...], int] = {}
        wording_of, figures_of = {}, {}
        for version in dict.fromkeys(versions):
            pieces = _FIGURE.split(" ".join(version.split()))
            wording_of[version] = wordings.setdefault(tuple(pieces[::2]), len(wordings))
            figures_of[version] = " ".join(pieces[1::2])
        return cls(list(map(list, wordings)), [wording_of[v] for v in versions], [figures_of[v] for v in versions])

    def html(self, index: int) -> str:
        figures = ["", *self.figures_at[index].split()]
        return "".join(map("".join, zip(figures, self.wordings[self.wording_at[index]], strict=True)))


@dataclass
class Panel:
    """Lays blocks out for a view. With `stops`, what follows the slider becomes a region that holds every version."""

    view: Any = None  # a `ReportView`, for blocks that read one
    stops: Sequence[ReportView] = ()
    pieces: list[str] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)
    control: dict[str, Any] = field(default_factory=dict)
    has_chart: bool = False

    @classmethod
    def live(cls, view: ReportView) -> "Panel":
        """Start a panel that follows the slider. Whatever in it does not, sees the view at the suggested stop."""
        stops = [view.at(position) for position in view.stops]
        readings = [each.stop for each in stops]
        control = {
            "values": [reading.value for reading in readings],
            "suggested": view.stops.index(view.suggested.position),
            "spoken": [reading.spoken for reading in readings],
            "boxes": {kind: [reading.boxes[kind] for reading in readings] for kind in readings[0].boxes},
        }
        return cls(view.suggested, stops, control=control)

    def add(self, *contents: Content) -> None:
        self.pieces += [str(self._laid_out(each)) for each in contents if each]

    def _laid_out(self, value: Any) -> Any:
        """The value, with HTML in place of any content in it."""
        match value:
            case str():
                return value
            case Block() if value is SLIDER:
                return lay_out("slider", self.view.slider, self.view.footnote, self._landmarks(), self._scale())
            case Block():
                return lay_out(value.layout, **{name: self._laid_out(each) for name, each in value.values.items()})
            case list() | tuple():
                return [self._laid_out(each) for each in value]
            case Live():
                return self._region(value)
            case LivePicture():
                return self._laid_out(pictures.live_picture(value, self.view))
            case LineChart():
                self.has_chart = True
                return self._laid_out(pictures.line_chart(value, self.view))
            case BarChart():
                self.has_chart = True
                return self._laid_out(pictures.bar_chart(value))
        return value

    def _region(self, live: Live) -> Markup:
        if not self.stops:
            return _FIXED.format(live.tag, live.style, self._laid_out(live.make(self.view)))
        versions: list[str] = []
        for shown, run in groupby(self.stops, live.make):
            versions += [str(escape(self._laid_out(shown)))] * len(list(run))
        self.regions.append(Region.of(versions))
        return _LIVE.format(live.tag, live.style, len(self.regions) - 1)

    def _landmarks(self) -> list[tuple[str, float, float]]:
        """Each one's name, its share of the way along the slider, and the value that asks for it."""
        named = self.view.slider.landmarks if self.stops and self.view.slider else {}
        places = sorted((self._index(position), name) for name, position in named.items())
        return [(name, round(at / (len(self.stops) - 1), 4), self.control["values"][at]) for at, name in places]

    def _scale(self) -> list[tuple[float, str]]:
        """Each tick's share of the way along the slider, and its label."""
        if not self.stops or not self.view.slider:
            return []
        box = self.view.slider.boxes[self.view.slider.scale]
        unit = "%" * (box.after == "%")  # any other is too long to repeat, and stands beside its box
        ticks = slider_scale.ticks(list(map(float, self.control["boxes"][box.kind])))
        return [(place, f"{typed(value)}{unit}") for place, value in ticks]

    def _index(self, position: float) -> int:
        return [each.position for each in self.stops].index(position) if self.stops else 0

    def data(self, position: float) -> dict[str, Any]:
        """Give what assets/scripts/live.js needs in order to show the panel at `position`."""
        regions = list(map(vars, self.regions))
        return {
            "html": "".join(self.pieces),
            "regions": regions,
            "control": self.control,
            "index": self._index(position),
        }

    def filled(self, position: float) -> str:
        """Write the panel as it looks at `position`, for a reader that runs no scripts."""
        index = self._index(position)
        return _REGION.sub(lambda opening: opening[0] + self.regions[int(opening[1])].html(index), "".join(self.pieces))
