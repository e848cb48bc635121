"""The pages for predicted numbers."""

from dataclasses import replace

from ...document.blocks import table
from ...document.section import Page, page_section
from ..base.pages import measures_table
from ..loss import pages
from . import charts, slides, wording
from .view import RegressionView

_HOW_FAR_OFF: Page[RegressionView] = Page(
    "how_far_off",
    "How far off",
    "straighten",
    "How far off is it?",
    [
        replace(slides.TOLERANCE, has_slider=True),
        slides.TENTHS,
        page_section(
            "worst",
            "The worst misses",
            lambda view: [table(charts.worst_rows(view), "ps-narrow")],
            lambda view: wording.rmse_without(view) if view.screen.is_analyst else "",
        ),
        page_section(
            "scatter", lambda view: f"Every {view.words.row}, predicted against real", lambda _: [], appendix=True
        ),
        page_section(
            "measures",
            "Measures",
            lambda view: [measures_table(view)],
            lambda view: f"“No model” is {view.NO_MODEL}.",
            appendix=True,
        ),
    ],
    needs="predicted numbers",
)
PAGES = (
    pages.SUMMARY,
    _HOW_FAR_OFF,
    pages.costs(slides.COST, has_slider=False),
    pages.TRUST,
    pages.compare(slides.MODELS),
    *pages.IN_USE,
)
