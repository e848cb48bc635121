"""The pages for several classes."""

from dataclasses import replace

from ...document.blocks import Content, block, table
from ...document.section import Page, page_section
from ..base.pages import measures_table
from ..loss import pages
from . import charts, slides, wording
from .matrix import AT_A_GLANCE, MOST_SHOWN, shaded_matrix
from .view import MulticlassView


def _matrix(view: MulticlassView) -> list[Content]:
    picked = view.screen.picked
    most = MOST_SHOWN if picked.get("every-class") else AT_A_GLANCE
    matrix = shaded_matrix(view, as_shares=picked.get("matrix-as") == "shares", most=most)
    points = [wording.mix_up(view, *each) for each in view.card.matrix.mix_ups[:4]]
    if matrix.hidden:
        points.append(
            f"Of the {len(view.card.names)} classes, the table shows the {len(matrix.names)} in the commonest mix-ups."
        )
    return [block("shaded_matrix", matrix=matrix, points=points)]


_MIX_UPS: Page[MulticlassView] = Page(
    "mix_ups",
    "Mix-ups",
    "grid_on",
    "What does it mix up?",
    [
        page_section("matrix", wording.commonest_mix_up, _matrix, wording.accuracy),
        slides.CLASSES,
        slides.ROC,
        page_section(
            "per-class", "Measures by class", lambda view: [table(charts.per_class(view), "ps-narrow")], appendix=True
        ),
        page_section("measures", "Measures over all classes", lambda view: [measures_table(view)], appendix=True),
    ],
    needs="predictions of several classes",
)
_AUTOMATE: Page[MulticlassView] = Page(
    "automate",
    "How much to automate",
    "tune",
    "How much can we automate?",
    [replace(slides.CONFIDENCE, has_slider=True)],
    slides.CONFIDENCE.applies,
    "several classes with probabilities",
)
_COSTS = pages.costs(slides.COST, has_slider=True)
PAGES = pages.SUMMARY, _MIX_UPS, _AUTOMATE, _COSTS, pages.TRUST, pages.compare(slides.MODELS), *pages.IN_USE
