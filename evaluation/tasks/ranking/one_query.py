"""Single queries, for the dashboard only: the weakest, and one list beside its ideal."""

import math
from dataclasses import dataclass

import numpy as np

from ...document.charts import ReportTable
from ...stats.ranked_lists import gain_of
from ...text.numbers import capital, count, percent, typed
from .view import RankingView

MOST_PLACES = 10


@dataclass(frozen=True)
class Place:
    """Shares of the most that any one item of this query could earn."""

    item: str
    relevance: float
    worth: float
    earned: float

    @property
    def grade(self) -> str:
        return typed(self.relevance)

    @property
    def share_earned(self) -> float:
        return self.earned / self.worth


def name_of(view: RankingView, query: int) -> str:
    return view.predictions.queries[int(view.queries.codes[query])]


def named(view: RankingView, name: str) -> int | None:
    """The query of that name, if this model is judged on it."""
    names = view.predictions.queries
    if name not in names:
        return None
    return next(map(int, np.flatnonzero(view.queries.codes == names.index(name))), None)


def weakest(view: RankingView, most: int) -> list[int]:
    return np.argsort(-view.card.loss, kind="stable")[:most].tolist()  # type: ignore[no-any-return]


def typical(view: RankingView) -> int:
    return int(np.argsort(view.card.loss, kind="stable")[len(view.card.loss) // 2])


def picked(view: RankingView) -> int:
    """Find the query that was picked, or else a typical one."""
    query = named(view, view.screen.picked.get("one-query", ""))
    return typical(view) if query is None else query


def weakest_table(view: RankingView) -> ReportTable:
    relevant, found = view.queries.lists.relevant, view.queries.lists.model.relevant_within(view.card.k)
    rows = [
        [name_of(view, query), percent(1 - view.card.loss[query]), count(found[query]), count(relevant[query])]
        for query in weakest(view, MOST_PLACES)
    ]
    return ReportTable(
        [capital(view.words.row), "As good as the ideal", f"Relevant in the top {view.card.k}", "Relevant in all"],
        rows,
        stress=1,
    )


def side_by_side(view: RankingView, query: int) -> tuple[list[Place], list[Place]]:
    """The model's first places, and the ideal ones. Tied items stand in the order of their names."""
    model, ideal = view.queries.lists.model, view.queries.lists.ideal
    own, best = model.span(query), ideal.span(query)
    table, item = view.predictions.table, view.predictions.roles.item
    positions = view.queries.table_rows[own]
    names = [f"{capital(table.layout.row_noun)} {line}" for line in table.line_numbers(positions)]
    if item:
        names = table.cells(positions, [item]).iloc[:, 0].astype("str").fillna("").tolist()
    ties = np.searchsorted(model.tie_starts, np.arange(own.start, own.stop), side="right")
    returned = [
        (name, grade)
        for _, name, grade in sorted(zip(ties.tolist(), names, model.relevance[own].tolist(), strict=True))
    ]
    unreturned = ideal.relevance[best].tolist()
    for _, grade in returned:
        if grade:
            unreturned.remove(grade)
    perfect = sorted([*returned, *(("Not returned", grade) for grade in unreturned)], key=lambda each: -each[1])

    def places(items: list[tuple[str, float]]) -> list[Place]:
        gains = gain_of(np.array([grade for _, grade in items[:MOST_PLACES]]), model.exponential)
        worths = (gains / gain_of(ideal.relevance[best][:1], model.exponential)).tolist()
        return [Place(*items[index], worth, worth / math.log2(index + 2)) for index, worth in enumerate(worths)]

    return places(returned), places(perfect)


def quality(view: RankingView, query: int) -> str:
    lists = view.queries.lists
    return percent(min(lists.model.dcg_of(query, view.k) / lists.ideal.dcg_of(query, view.k), 1))
