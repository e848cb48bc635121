"""A panel that follows the slider. Python writes each changing region out for every stop; the browser looks it up."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from markupsafe import Markup

from ...tasks.base.view import View
from .templates import render

_FIGURE = re.compile(r"(\d[\d,.]*)")
_REGION = re.compile(r'data-region="(\d+)">')
_PLAIN = Markup('<{0} class="{1}" data-region="{2}"></{0}>')
_STEADY = Markup('<{0} class="{1}"><span data-region="{2}"></span></{0}>')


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


@dataclass(frozen=True)
class Panel:
    html: str
    positions: Sequence[float]
    regions: list[Region]
    control: dict[str, Any]

    def data(self, position: float) -> dict[str, Any]:
        """What assets/scripts/live.js needs in order to show the panel at `position`."""
        index = self.positions.index(position)
        return {"html": self.html, "regions": list(map(vars, self.regions)), "control": self.control, "index": index}

    def filled(self, position: float) -> str:
        """The panel as it looks at `position`, for a reader that runs no scripts."""
        index = self.positions.index(position)
        return _REGION.sub(lambda opening: opening[0] + self.regions[int(opening[1])].html(index), self.html)


def panel(template: str, view: View, **values: Any) -> Panel:
    """The template sees `scene` at the suggested cut-off; what follows the slider goes in a `live` block."""
    positions = view.stops
    stops = [view.at(position) for position in positions]
    regions: list[Region] = []

    def live(
        tag: str = "div", classes: str = "", of: Callable[[View], Any] | None = None, *, caller: Callable[[Any], str]
    ) -> Markup:
        """With `of`, the block sees what that makes of each stop, and is written again only when it changes."""
        versions: list[str] = []
        for shown, run in groupby(stops, of):
            versions += [str(caller(shown))] * len(list(run))
        regions.append(Region.of(versions))
        return (_STEADY if "ps-steady" in classes else _PLAIN).format(tag, classes, len(regions) - 1)

    html = render(template, scene=view.suggested, words=view.words, live=live, **values)
    readings = [stop.stop for stop in stops]
    control = {
        "values": [reading.value for reading in readings],
        "suggested": positions.index(view.suggested.position),
        "spoken": [reading.spoken for reading in readings],
        "boxes": {kind: [reading.boxes[kind] for reading in readings] for kind in readings[0].boxes},
    }
    return Panel(html, positions, regions, control)
