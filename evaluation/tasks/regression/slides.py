"""The slides for predicted numbers."""

from dataclasses import replace

from ...document.section import Section, as_the
from ..loss import slides
from . import charts, wording
from .view import RegressionView

_METHOD = (
    (
        "Verdict",
        "A paired test, at the 5% level, of costs or else squared errors, against today's forecast and a fixed guess.",
    ),
    ("Ranges", "95%: Student's for means and costs, and Fieller's for R². Very uneven errors make them too narrow."),
    ("Errors", "Predicted minus actual. “Typically” is the median size of the error."),
    ("Weak groups", "Each group's lean, own average and misses, with Holm's correction."),
)

TOLERANCE: Section[RegressionView] = Section(
    "tolerance",
    "How close it gets",
    wording.within,
    charts.tolerance_curve,
    lambda view: [wording.beyond(view), wording.lean(view)],
    serves=as_the("spare chart"),
    say="Ask the room how close is close enough, and read the share off the line.",
)
TENTHS: Section[RegressionView] = Section(
    "tenths",
    "Predicted against real",
    wording.by_tenth,
    charts.tenths,
    lambda view: [wording.lowest_tenth(view)],
    applies=lambda view: view.has_tenths,
    say="Single predictions scatter. This shows whether groups come out as predicted. "
    "Dots above the dashed line were underestimated.",
)
COST = replace(
    slides.cost_slide(charts.cost_table, lambda view: [wording.the_fixed_guess(view), wording.assumptions(view)]),
    on_request=slides.decision_has_the_money,
)
MODELS = slides.models_slide(charts.tolerance_curve)
VERDICT = slides.verdict_slide(
    charts.fact_box,
    lambda view: [wording.the_fixed_guess(view), wording.despite_the_misses(view) or wording.how_sure(view)],
)
_MEETING = VERDICT, TOLERANCE, TENTHS, COST
SLIDES = slides.whole_story(_MEETING, (), MODELS, _METHOD, wording.assumptions)
TEXT = slides.text_report(_MEETING)
