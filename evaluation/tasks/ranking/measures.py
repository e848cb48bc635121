"""Each measure for rankings, declared once."""

from collections.abc import Callable
from typing import Any

from ...document.measures import Idea, Measure
from ...stats.losses import Mean
from ...text import numbers
from . import wording
from .view import RankingView


def _over_queries(read: Callable[[RankingView], tuple[Mean, Mean]], **declared: Any) -> Measure[RankingView]:
    return Measure(
        compute=lambda view: min(read(view)[0].value, 1.0),
        by_chance=lambda view: min(read(view)[1].value, 1.0),
        range=lambda view: read(view)[0].range(0, 1),
        **declared,
    )


def _precision(view: RankingView) -> tuple[Mean, Mean]:
    model, baseline = (Mean(mean.value / view.k, mean.variance / view.k**2, mean.rows) for mean in view.depth.relevant)
    return model, baseline


MEASURES = (
    _over_queries(
        lambda view: view.depth.ndcg,
        key="ndcg",
        name="NDCG at k",
        also="how good, beside the ideal order",
        meaning="How near the top k places come to the ideal order, with the first places counting most.",
        example="The one useful page comes third, where it counts half: 0.5.",
        formula="Σ gain ÷ log₂(place + 1) over the top k, divided by the same for the ideal order",
        misleads="On short lists with many relevant items, even a random order scores high.",
        meeting="With care",
    ),
    _over_queries(
        _precision,
        key="precision",
        name="Precision at k",
        meaning="The share of the top k places that hold relevant {cases}.",
        example="3 of the first 10 search results are useful: 30%.",
        formula="relevant in the top k ÷ k",
        misleads="With fewer than k relevant items, even the ideal order cannot reach 100%.",
        meeting="Yes",
        spell=numbers.fine_percent,
    ),
    _over_queries(
        lambda view: view.depth.recall,
        key="recall",
        name="Recall at k",
        meaning="The share of all relevant {cases} that reach the top k places.",
        example="Of 6 useful pages, 3 are on the first screen: 50%.",
        formula="relevant in the top k ÷ all relevant, returned or not",
        misleads="It counts only the relevant items that somebody has judged.",
        meeting="Yes",
        spell=numbers.fine_percent,
    ),
    _over_queries(
        lambda view: view.queries.average_precision,
        key="map",
        name="MAP",
        also="mean average precision",
        meaning="Going down the whole list, the precision at each relevant item, averaged.",
        example="The two useful results come first and fourth: (1/1 + 2/4) ÷ 2 = 0.75.",
        formula="Σ precision at each relevant item ÷ all relevant, averaged over queries",
        misleads="It treats every grade of relevance alike, and counts places that nobody scrolls to.",
        meeting="No",
    ),
    _over_queries(
        lambda view: view.queries.reciprocal_rank,
        key="mrr",
        name="MRR",
        also="mean reciprocal rank",
        meaning="How soon the first relevant item comes: 1 for first, a half for second, a third for third.",
        example="The answer comes first for one question and fourth for another: (1 + 1/4) ÷ 2 = 0.625.",
        formula="the mean of 1 ÷ the place of the first relevant item",
        misleads="It ignores everything after the first find.",
        meeting="With care",
    ),
)

IDEAS: tuple[Idea[RankingView], ...] = (
    Idea(
        name="Relevance and gain",
        meaning="How good each of the {cases} really is. Gain turns that grade into what it can earn.",
        example="With grades 1, 2 and 3, linear gain is 1, 2, 3 and exponential gain is 1, 3, 7.",
        formula="linear: the grade; exponential: 2 to the power of the grade, minus 1",
        misleads="Tools differ in which gain they use, so their figures differ too.",
        meeting="With care",
        in_file=lambda view: f"The gain is {view.gain}. {wording.finds(view)}",
    ),
)
