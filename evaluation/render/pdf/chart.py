"""A chart as the images draw it, but with its shapes as vectors and its words left for the page to set as text."""

import io
from typing import Any

from matplotlib.backends.backend_svg import FigureCanvasSVG

from ...document.charts import Chart
from ..fitting import Box
from ..png.canvas import Canvas, paint
from ..png.charts import draw_chart

_SCALE = 0.6  # charts are laid out for a slide


class _Tracing(Canvas):
    DOTS_PER_INCH = 72

    def __init__(self, width: float, height: float) -> None:
        super().__init__(width, height)
        self.labels: list[dict[str, Any]] = []

    def text(
        self, x: float, y: float, text: str, size: float, colour: str = "ink", bold: bool = False, **place: Any
    ) -> None:
        self.labels.append(
            {"x": x * _SCALE, "y": y * _SCALE, "text": text, "size": size * _SCALE, "colour": paint(colour)}
            | {"bold": bold, "flush": place.get("ha", "left"), "slant": place.get("rotation", 0)}
            | {"on_white": "bbox" in place}
        )

    def svg(self) -> str:
        surface: Any = FigureCanvasSVG(self._figure)
        surface.print_svg(written := io.StringIO(), metadata={"Date": None})
        return written.getvalue()


def traced(chart: Chart, view: object, width: float, height: float) -> tuple[str, list[dict[str, Any]]]:
    """Give the shapes as SVG, and the labels with their places in points."""
    box = Box(0, 0, width / _SCALE, height / _SCALE)
    draw_chart(canvas := _Tracing(box.width, box.height), chart, view, box)
    return canvas.svg(), canvas.labels
