"""A picture to draw on, in points from its top left. It shares nothing with any other, so threads can each have one."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.transforms import Affine2D
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from ...arrays import Floats
from ...document.palette import COLOURS
from ..fitting import LEADING, Box, scale_to_fit
from .fonts import RULER, drawable

_DASHES = {"solid": "-", "dashed": (0, (4, 3)), "dotted": (0, (1, 1.6))}


def paint(colour: str) -> str:
    return COLOURS.get(colour, colour)


class Canvas:
    DOTS_PER_INCH = 144

    def __init__(self, width: float, height: float) -> None:
        self._figure = Figure((width / 72, height / 72), self.DOTS_PER_INCH, facecolor="white")
        self.points = Affine2D().scale(1, -1).translate(0, height).scale(self.DOTS_PER_INCH / 72)

    def add(self, artist: Any, within: Box | None = None) -> None:
        """Add a shape on top of those before it, and under all text."""
        artist.set_zorder(1)
        self._figure.add_artist(artist)
        if within:
            artist.set_clip_path(
                Rectangle((within.left, within.top), within.width, within.height, transform=self.points)
            )

    def block(self, box: Box, colour: str) -> None:
        corner = box.left, box.top
        self.add(Rectangle(corner, box.width, box.height, facecolor=paint(colour), linewidth=0, transform=self.points))

    def line(
        self,
        x: Sequence[float] | Floats,
        y: Sequence[float] | Floats,
        colour: str,
        width: float = 0.75,
        stroke: str = "solid",
        within: Box | None = None,
    ) -> None:
        dashes: Any = _DASHES[stroke]
        self.add(Line2D(x, y, color=paint(colour), linewidth=width, linestyle=dashes, transform=self.points), within)

    def picture(self, content: bytes, box: Box) -> None:
        """Draw a picture as large as fits, in the top right corner of the box."""
        given, scale = Image.open(io.BytesIO(content)), scale_to_fit(content, box) * self.DOTS_PER_INCH / 72
        image = given.resize((max(round(given.width * scale), 1), max(round(given.height * scale), 1)))
        right, top = self.points.transform((box.right, box.top))
        self._figure.figimage(np.asarray(image), round(right) - image.width, round(top) - image.height, origin="upper")

    def dot(self, x: float, y: float, colour: str, size: float) -> None:
        self.add(Line2D([x], [y], marker="o", ms=size, mfc=paint(colour), mec="white", transform=self.points))

    def text(
        self, x: float, y: float, text: str, size: float, colour: str = "ink", bold: bool = False, **place: Any
    ) -> None:
        """Write one line, centred on `y`. It is never read as mathematics."""
        shown, families, bold = drawable(text, bold)
        self._figure.text(
            x,
            y + size * 0.33,
            shown,
            fontsize=size,
            fontfamily=families,
            fontweight="bold" if bold else "normal",
            color=paint(colour),
            parse_math=False,
            usetex=False,
            transform=self.points,
            va="baseline",
            **place,
        )

    def lines(self, x: float, top: float, lines: Sequence[str], size: float, *look: Any, **place: Any) -> float:
        """Write lines from `top` down, and return where they end."""
        for index, line in enumerate(lines):
            self.text(x, top + (index + 0.5) * size * LEADING, line, size, *look, **place)
        return top + len(lines) * size * LEADING

    def paragraph(self, box: Box, text: str, sizes: Sequence[int], colour: str = "ink", bold: bool = False) -> float:
        size, (fitted,) = RULER.fit([text], box, sizes, bold)
        return self.lines(box.left, box.top, RULER.wrap(fitted, box.width, size, bold), size, colour, bold)

    def png(self, title: str) -> bytes:
        surface: Any = FigureCanvasAgg(self._figure)
        surface.draw()
        about = PngInfo()
        about.add_itxt("Title", title)
        # Flat colours pack almost as well at a low level, in half the time.
        picture = Image.fromarray(np.asarray(surface.buffer_rgba())).convert("RGB")
        picture.save(written := io.BytesIO(), "PNG", pnginfo=about, dpi=(self.DOTS_PER_INCH,) * 2, compress_level=3)
        return written.getvalue()
