"""One story for a meeting, which presenter mode and every export render."""

from dataclasses import replace
from datetime import date
from functools import partial

from ...document.presentation import Presentation
from . import slides
from .story import Story
from .view import View


def story_to_share(view: View, presentation: Presentation) -> Story:
    """The story for a report, which shows no single row."""
    return story_of(view.for_sharing(), presentation)


def story_of(view: View, presentation: Presentation) -> Story:
    """With every figure that the view has, which in presenter mode are the dashboard's own."""
    today, (first, *rest) = date.today(), view.sections()
    opening = replace(first, points=lambda there: [*first.points(there), there.departures])
    basis = partial(slides.basis, today=today)
    return Story(view, presentation, (opening, *rest), view.title, basis, slides.footer(view, today))
