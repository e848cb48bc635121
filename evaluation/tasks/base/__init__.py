"""One story for a meeting, which presenter mode and every export render."""

from dataclasses import replace
from datetime import date
from functools import partial

from ...document.presentation import Presentation
from . import slides
from .story import Story
from .view import View


def tell(view: View, presentation: Presentation) -> Story:
    """The story for a report, which shows no single row."""
    return tell_in_full(view.for_sharing(), presentation)


def tell_in_full(at: View, presentation: Presentation) -> Story:
    """With every figure that the view has, which in presenter mode are the dashboard's own."""
    today, (first, *rest) = date.today(), at.beats()
    opening = replace(first, points=lambda there: [*first.points(there), there.departures])
    basis = partial(slides.basis, today=today)
    return Story(at, presentation, (opening, *rest), at.title, basis, slides.footer(at, today))
