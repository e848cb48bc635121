"""The slides and the pages of a forecast: those of any numbers, with its own among them."""

from dataclasses import replace
from typing import Any

from ....document.blocks import Content, block, paragraph, table
from ....document.section import Page, Section, always, as_the, page_section
from ...loss import pages as loss_pages
from ...loss import slides as loss_slides
from .. import pages, slides
from .. import wording as of_numbers
from . import charts, names, wording
from .view import ForecastView

_MOST_MISSES = 10
_METHOD = (
    (
        "Verdict",
        "A paired test, at the 5% level, of costs or else squared errors, against today's forecast and no model.",
    ),
    ("No model", "The best of the last figure, last season's, the average so far and one fixed guess."),
    ("Time", "Tests and 95% ranges use the cosine variance of each date's totals, as errors are shared and run on."),
    ("Errors", "Forecast minus real. “Typically” is the median size of the error."),
    ("Series", "Each is tested in the same way, with Holm's correction."),
)


def _has_several(view: ForecastView) -> bool:
    return len(view.results) > 1


def _has_misses(view: ForecastView) -> bool:
    return view.card.errors.absolute.value > 0


COURSE: Section[ForecastView] = Section(
    "forecast",
    "Real against forecast",
    wording.average_misses,
    charts.real_against_forecast,
    lambda view: [wording.closer_dates(view), wording.as_a_share(view), of_numbers.lean(view), wording.history(view)],
    serves=as_the("chart"),
    say="Trace the real line first. Then show where the forecast leaves it.",
    questions=lambda view: [("Why compare it with that?", wording.why_this_rival(view))],
)
SERIES: Section[ForecastView] = Section(
    "series",
    "Series by series",
    wording.by_series,
    charts.series_table,
    lambda view: [
        wording.beyond_luck(view),
        wording.what_value_added_is(view) * bool(view.shown_results),
        wording.series_left_out(view, charts.ON_A_SLIDE),
    ],
    applies=_has_several,
    on_request=lambda view: not wording.behind(view),
    say="Read down the verdicts. A gap that could be luck is no reason to treat one differently.",
)
WORST: Section[ForecastView] = Section(
    "worst",
    "The worst misses",
    wording.worst,
    charts.worst_table,
    wording.about_the_worst,
    applies=_has_misses,
    on_request=always,
    say="Ask the room what happened on these dates. A promotion or a stock-out is something the model could be told.",
)
_VERDICT = replace(slides.VERDICT, points=lambda view: [*slides.VERDICT.points(view), wording.horizon(view)])
_TENTHS = replace(slides.TENTHS, applies=lambda _: False)  # the dates take their place, but its key may be in settings
_MEETING = _VERDICT, COURSE, SERIES, WORST, slides.TOLERANCE, _TENTHS, slides.COST
SLIDES = loss_slides.whole_story(_MEETING, (), slides.MODELS, _METHOD, of_numbers.assumptions)
TEXT = loss_slides.text_report(
    [_VERDICT, COURSE, replace(SERIES, points=lambda view: [wording.beyond_luck(view)]), *_MEETING[3:]]
)


def _course(view: ForecastView) -> list[Content]:
    points = [] if view.picked else [*COURSE.points(view), wording.why_this_rival(view), wording.horizon(view)]
    return [charts.real_against_forecast(view), paragraph(" ".join(filter(None, points)))]


def _series(view: ForecastView) -> list[Content]:
    grid, most = charts.series_table(view, charts.ON_A_PAGE), charts.ON_A_PAGE
    assert grid is not None
    badges = [each.verdict or "too_few" for each in view.results[:most]]
    guide = (
        f"{wording.what_value_added_is(view)} A verdict allows for luck in all {names.several(view.series)} at once. "
        f"{wording.series_left_out(view, most)}"
    )
    return [table(grid, "", badges), block("how_to_read", text=guide.strip())]


_PAGE: Page[ForecastView] = Page(
    "forecast",
    "Real against forecast",
    "ssid_chart",
    "How closely does it follow what happened?",
    [
        page_section("course", wording.picked_misses, _course),
        page_section("series", wording.by_series, _series, wording.beyond_luck, applies=_has_several),
        page_section(
            "worst",
            wording.worst,
            lambda view: [table(charts.worst_table(view, _MOST_MISSES), "")],
            lambda view: " ".join(filter(None, wording.about_the_worst(view))),
            applies=_has_misses,
        ),
    ],
    needs="predicted numbers with a date, one row for each date and product",
)


def _adapted(page: Page[Any]) -> Page[Any]:
    """The Summary's picture follows no slider here, and the worst misses are on the forecast's own page."""
    if page is loss_pages.SUMMARY:
        return replace(page, sections=[replace(each, has_slider=False) for each in page.sections])
    return replace(page, sections=[each for each in page.sections if each.key != "worst"])


_FIRST, *_REST = map(_adapted, pages.PAGES)
PAGES = (_FIRST, _PAGE, *_REST)
