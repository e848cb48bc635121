"""The slides for rankings."""

from ...document.section import Section, as_the
from ..loss import slides
from . import charts, wording
from .view import RankingView

_METHOD = (
    (
        "As good as the ideal",
        "NDCG at k, with a log₂ discount. The ideal order includes relevant items that were not returned.",
    ),
    ("No model", "The same items in a random order, averaged over every such order. Ties count the same way."),
    (
        "Verdict",
        "A paired test over queries, at the 5% level, against today's order and a random one. "
        "Queries with nothing relevant are left out.",
    ),
    ("Ranges", "95%, over queries: Student's for means, and Wilson's for the first place."),
)

QUALITY: Section[RankingView] = Section(
    "depth",
    "How near the ideal",
    wording.quality,
    charts.quality_curve,
    lambda view: [wording.poorly_served(view)],
    applies=lambda view: not view.counts_tell,
    serves=as_the("chart"),
    say="This rewards putting the best things where people look.",
)
FOUND: Section[RankingView] = Section(
    "depth",
    "What people find",
    lambda view: wording.at_this_depth(view)[0],
    charts.found_curve,
    lambda view: wording.at_this_depth(view)[1:],
    applies=lambda view: view.counts_tell,
    serves=as_the("chart"),
    say="Ask the room how far down people really look, and read the count off the line.",
)
PLACES: Section[RankingView] = Section(
    "places",
    "Place by place",
    wording.first_place,
    charts.places,
    lambda view: [wording.poorly_served(view)],
    applies=lambda view: view.counts_tell and charts.first_places(view),
    say="People read from the top, so the first bars matter most.",
    questions=lambda _: [("Will people click more?", "The file cannot say. Only a trial with real users can.")],
)
NDCG = Section(
    "ndcg", "NDCG by depth", wording.ndcg, charts.quality_curve, applies=FOUND.applies, say=QUALITY.say, appendix=True
)
MODELS = slides.models_slide(charts.quality_curve)
_VERDICT = slides.verdict_slide(charts.fact_box, lambda view: [wording.how_sure(view), wording.IDEAL])
_MEETING = _VERDICT, QUALITY, FOUND, PLACES
SLIDES, TEXT = slides.whole_story(_MEETING, [NDCG], MODELS, _METHOD), slides.text_report(_MEETING)
