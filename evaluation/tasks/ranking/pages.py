"""The pages for rankings."""

from dataclasses import replace

from ...document.blocks import Content, block, table
from ...document.section import Page, page_section
from ..base.pages import measures_table
from ..loss import pages
from . import one_query, slides, wording
from .view import RankingView


def _one_query(view: RankingView) -> list[Content]:
    query = one_query.picked(view)
    lead = f"Here, {wording.top(view.k)} is {one_query.quality(view, query)} as good as the ideal."
    return [block("one_query", lists=one_query.side_by_side(view, query), k=view.k, lead=lead)]


_TOP_OF_THE_LIST: Page[RankingView] = Page(
    "top_of_the_list",
    "Top of the list",
    "format_list_numbered",
    "Do the best come first?",
    [
        replace(slides.QUALITY, has_slider=True),
        replace(slides.FOUND, has_slider=True),
        slides.PLACES,
        slides.NDCG,
        page_section("query", lambda view: f"One {view.words.row}, beside its ideal order", _one_query),
        page_section(
            "weakest",
            lambda view: f"The weakest {view.words.all_rows}",
            lambda view: [table(one_query.weakest_table(view), "ps-narrow")],
        ),
        page_section(
            "measures",
            lambda view: f"Measures at k = {view.k}",
            lambda view: [measures_table(view)],
            "“No model” is the same items in a random order.",
            appendix=True,
        ),
    ],
    needs="rankings",
)
PAGES = pages.SUMMARY, _TOP_OF_THE_LIST, pages.TRUST, pages.compare(slides.MODELS), *pages.IN_USE
