"""A counts table for each group of a column, from the engine. The groups are those that memory would form."""

import ibis
import numpy as np
import pandas as pd

from ..analysis import groups
from ..analysis.groups import BLANK, MOST_PLAIN_NUMBERS, QUARTERS
from ..arrays import Floats
from ..measures.counts import Counts
from ..reading import Table
from .cells import exact, finite, numbers_of, spellings_of
from .columns import Expr
from .levels import Levels, PooledCounts, as_floats
from .models import EnginePredictions
from .pooling import auc_doubts, knots_for, refined
from .scorecard import EngineCard


@groups.suggested_segments.register
def _none_unasked(_: EnginePredictions) -> tuple[str, ...]:
    """Each would be another scan of a table that may be paid for by the scan."""
    return ()


@groups.counts_by_group.register
def _counts_by_group(card: EngineCard, table: Table, name: str) -> dict[str, Counts]:
    kind = groups.groupable(table, name).kind
    members = _bands(card, name) if kind == "number" else _labelled(card, name, kind)
    names = list(dict.fromkeys([*members, BLANK]))
    numbered = [(rows, place) for place, rows in enumerate(members.values())]
    group = ibis.cases(*numbered, else_=names.index(BLANK)) if members else ibis.literal(0)

    def count(levels: Levels) -> tuple[dict[int, PooledCounts], list[Floats]]:
        found = levels.counts_by(group.cast("int32"), card.lower_is_likelier)
        return found, [knots_for(counts, auc_doubts(counts)) for counts in found.values()]

    return {names[place]: counts.scaled(*card.factors) for place, counts in refined(card.levels, count)[1].items()}


def _labelled(card: EngineCard, name: str, kind: str) -> dict[str, Expr]:
    spellings = spellings_of(card.model.sample, name, card.levels.rows, "segment")
    if kind == "date" and spellings.column.kind == "date":
        labels = groups.periods_of(spellings.column.values)
    else:
        labels = spellings.column.labels()
        labels = groups.commonest(labels, pd.Series(spellings.rows).groupby(labels, observed=False).sum())
    return {str(label): spellings.where((labels == label).to_numpy(bool)) for label in labels.cat.categories}


def _bands(card: EngineCard, name: str) -> dict[str, Expr]:
    """Exact quarters without a sort: the pools that hold them are split until each holds one value."""
    engine, rows = card.levels.engine, card.levels.rows
    values = numbers_of(card.model.sample, name, rows, "segment")[0]
    known = rows.filter(finite(values)).select(amount=values, is_case=rows.is_case)
    ends = as_floats(engine, known.aggregate(low=known.amount.min(), high=known.amount.max()))
    if np.isnan(ends["low"][0]):
        return {}

    def find_tops(levels: Levels) -> tuple[tuple[Floats, Floats], list[Floats]]:
        pools = levels.counts(lower_is_likelier=True)
        at = np.arange(pools.levels)
        if pools.levels > MOST_PLAIN_NUMBERS:
            at = np.unique(np.searchsorted(pools.listed, np.array(QUARTERS) * pools.total)) - 1
        mixed = at[pools.is_mixed[at]]
        bottoms = pools.peaks[np.append(0, at[:-1] + 1)]
        return (bottoms, pools.scores[at]), [pools.peaks[mixed], pools.scores[mixed]]

    start = Levels(engine, known, "amount").split_at(np.append(ends["low"], ends["high"]))
    bottoms, tops = refined(start, find_tops)[1]
    return {
        band: values.between(exact(bottom), exact(top))
        for band, bottom, top in zip(groups.band_names(bottoms, tops), bottoms, tops, strict=True)
    }
