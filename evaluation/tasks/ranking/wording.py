"""Sentences about rankings. They count relevant items where they can, and speak NDCG as a share of the ideal."""

import math

from ...stats.losses import FEWEST_FOR_VERDICT
from ...stats.ranges import wilson
from ...text import numbers
from ...text.numbers import between, capital, count, percent
from .view import RankingView

POOR = 0.5
IDEAL = "The ideal order puts the most relevant first, and higher places count for more."


def top(k: int) -> str:
    return "the first place" if k == 1 else f"the top {count(k)}"


def quality(view: RankingView) -> str:
    model, baseline = (percent(mean.value) for mean in view.set_against(view.k).ndcg)
    return f"{capital(top(view.k))} is {model} as good as the ideal, against {baseline} for {view.other_order}."


def _first_place_leads(view: RankingView) -> bool:
    """The plainest evidence there is. A model can also win by the order of the places below it."""
    return view.counts_tell and round(share_at(view, 1), 2) > round(share_at(view, 1, 1), 2)


def _result(view: RankingView) -> tuple[str, str]:
    """The main result, and the figure that the alternative has."""
    if _first_place_leads(view):
        own, other = (percent(share_at(view, 1, side)) for side in (0, 1))
        result = f"its first {view.words.case} is relevant for {own} of {view.words.all_rows}"
    else:
        own, other = (percent(mean.value) for mean in view.set_against(view.k).ndcg)
        result = f"{top(view.k)} is {own} as good as the ideal"
    return result, other


def own_result(view: RankingView) -> str:
    return _result(view)[0]


def in_a_nutshell(view: RankingView) -> str:
    result, other = _result(view)
    return f"{result}, against {other}" if view.today_column else result


def how_sure(view: RankingView) -> str:
    first = _first_place_leads(view)
    mean = view.queries.depth(1).relevant[0] if first else view.depth.ndcg[0]
    bounds = wilson(share_at(view, 1), mean.rows) if first else mean.range(0, 1)
    if bounds is None or mean.rows < FEWEST_FOR_VERDICT:
        return ""
    shares = between(*map(percent, bounds))
    expected = f"a relevant first {view.words.case} for {shares}" if first else f"{shares} of the ideal"
    return f"With new {view.words.all_rows} like these, expect {expected}."


def finds(view: RankingView) -> str:
    model, baseline = (numbers.estimate(mean.value) for mean in view.set_against(view.k).relevant)
    noun = view.words.case if model == "1" else view.words.all_cases
    return f"{capital(top(view.k))} averages {model} relevant {noun}, against {baseline} in {view.other_order}."


def at_this_depth(view: RankingView) -> tuple[str, str]:
    """The answer, and what supports it. A whole list holds as many in any order, so there a count says nothing."""
    found = view.set_against(view.k).relevant
    if view.counts_tell and (view.k < view.queries.longest or not math.isclose(found[0].value, found[1].value)):
        return finds(view), quality(view)
    return quality(
        view
    ), f"The whole list holds the same {view.words.all_cases} either way, so only their order counts."


def ndcg(view: RankingView) -> str:
    model, baseline = (numbers.fixed(mean.value) for mean in view.set_against(view.k).ndcg)
    return f"NDCG at {count(view.k)} is {model}, against {baseline} for {view.other_order}."


def share_at(view: RankingView, place: int, side: int = 0) -> float:
    """The share of queries with something relevant in that place: the model's, or with `side` 1, the other order's."""
    before = view.set_against(place - 1).relevant[side].value if place > 1 else 0.0
    return min(max(round(view.set_against(place).relevant[side].value - before, 12), 0.0), 1.0)


def first_place(view: RankingView) -> str:
    model, baseline = (percent(share_at(view, 1, side)) for side in (0, 1))
    shares = f"{model} of {view.words.all_rows}, against {baseline} in {view.other_order}"
    return f"The first {view.words.case} is relevant for {shares}."


def poorly_served(view: RankingView) -> str:
    poor = int((view.card.loss > POOR).sum())
    return (
        f"For {count(poor) if poor else 'none'} of the {view.words.n_rows(len(view.card.loss))}, "
        f"{top(view.card.k)} is less than half as good as the ideal."
    )
