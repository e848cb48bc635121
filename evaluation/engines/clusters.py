"""Clusters in an engine, which sums each one's rows between neighbouring cut-offs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import ibis
import numpy as np
import pyarrow.compute as pc

from ..arrays import Bools, Floats, Ints
from ..data import Predictions
from ..data.clustering import NOBODY
from ..roles.repeats import FEWEST_IDS_SAMPLED, ids_to_sample, numbers_rows, possible_clusters
from ..stats.clusters import MOST_BATCHES, Clusters, Parts
from ..stats.counts import Counts
from ..stats.cut_offs import stops
from ..tables.cells import to_floats
from . import levels
from .cells import exact
from .columns import Expr, repeats_in, row_total
from .engine import Arrow, TableSample
from .levels import Levels, as_floats

_SPANS, _SPANS_IN_A_GROUP = 200, 16


def ids_of(sample: TableSample, name: str, rows: Expr) -> Expr:
    """Each row's id as text, or null where it has none."""
    text = rows[sample.key(name)].cast("string").strip()
    return text.lower().isin(sorted({"", *NOBODY})).ifelse(None, text)


def _hashed(text: Expr) -> Expr:
    if text.get_backend().name != "trino":
        return text.hash()
    steps = ("to_utf8", "binary"), ("xxhash64", "binary"), ("from_big_endian_64", "int64")  # Ibis has no hash for it
    for name, kind in steps:
        text = ibis.udf.scalar.builtin(lambda value: None, name=name, signature=((text.type(),), kind))(text)
    return text


def find_cluster_column(
    sample: TableSample, found: Predictions, chosen: str | None, parts: Sequence[Expr]
) -> str | None:
    """Settle on the whole table whether an id repeats within one of its `parts`, which are its models and its split."""
    names, whole = [found.roles.cluster] if found.roles.cluster else [], sample.whole_row_count
    if sample.repeats is not None:  # an id on one line comes on several rows
        return found.roles.cluster or None
    if chosen:
        names = [sample.find(chosen, "cluster")]
    elif chosen is None and min(sample.row_count, FEWEST_IDS_SAMPLED) < min(whole, ids_to_sample(whole)):
        names += [name for name in possible_clusters(sample, found.roles.id) if not numbers_rows(name)]
    rows, one_in = sample.engine.rows, whole // levels.MOST_LEVELS + 1
    for name in dict.fromkeys(names):
        keyed = rows.select(id=ids_of(sample, name, rows), **{f"part{at}": part for at, part in enumerate(parts)})
        keyed = keyed.filter(keyed.id.notnull())
        if name != found.roles.cluster and not chosen:  # every row of some ids, as there may be billions
            keyed = keyed.filter(_hashed(keyed.id) % one_in == 0)
        sizes = keyed.group_by(list(keyed.columns)).aggregate(rows=keyed.count())
        if as_floats(sample.engine, sizes.aggregate(most=sizes.rows.max()))["most"][0] > 1:
            return name
    return None


@dataclass(frozen=True, eq=False)
class EngineClusters:
    """The rows' `cluster`. In a long table with many, they come back in batches, which their hash picks."""

    names: Arrow | None  # of every cluster, sorted, unless they are batched

    @classmethod
    def of(cls, sample: TableSample, name: str) -> tuple["EngineClusters", dict[str, Expr]]:
        """Also give the columns to add to the rows."""
        rows = sample.engine.rows
        ids = ids_of(sample, name, rows)
        # A row with no id is known by its cells, after a letter that sorts late.
        cells = [rows[key].cast("string").fill_null("") for key in rows.columns if not rows[key].type().is_nested()]
        cluster = ids.fill_null(ibis.literal("\uffee").concat(ibis.literal("|").join(cells)))
        most = levels.MOST_LEVELS if sample.whole_row_count <= levels.MOST_LEVELS else MOST_BATCHES
        names = sample.engine.fetch(rows.select(cluster=cluster).distinct().limit(most + 1))["cluster"]
        added = {"cluster": cluster, "has_id": ids.notnull()}
        return cls(names.combine_chunks().sort() if len(names) <= most else None), added

    def unit_count(self, start: Levels) -> int:
        return int(self._sizes(start)["units"][0])

    def _sizes(self, start: Levels) -> Mapping[str, Floats]:
        rows = start.rows
        weight = rows.weight if start.is_weighted else exact(1)
        picked = rows.select(
            "cluster",
            "has_id",
            *repeats_in(rows),
            cases=rows.is_case.ifelse(weight, exact(0)),
            others=rows.is_case.ifelse(exact(0), weight),
        )
        each = picked.group_by("cluster", "has_id").aggregate(
            rows=row_total(picked), cases=picked.cases.sum(), others=picked.others.sum()
        )
        squares = {name: (each[name] * each[name]).sum() for name in ("cases", "others")}
        return as_floats(start.engine, each.aggregate(units=each.has_id.ifelse(1, each.rows).sum(), **squares))

    def attached(
        self, start: Levels, tables: Mapping[int, Counts], whole: Counts, codes: Expr | None
    ) -> dict[int, Clusters]:
        """Find the clusters of each of the counts `tables`, which are those of the rows with each code."""
        weight = start.rows.weight if start.is_weighted else exact(1)
        groups, is_case, parts = self._fetch(start, whole, weight, codes)
        count = MOST_BATCHES if self.names is None else len(self.names)
        found = {
            code: Clusters(parts.only((groups == code) & is_case), parts.only((groups == code) & ~is_case), count)
            for code in tables
        }
        if self.names is not None or codes is not None or not found:
            return found
        sizes, totals = self._sizes(start), found[0].totals
        cases, others = (
            total**2 / (sizes[name][0] or 1) for name, total in zip(("cases", "others"), totals, strict=True)
        )
        return {0: replace(found[0], known_effective=(float(cases), float(others)))}

    def parts(self, start: Levels, whole: Counts, amount: Expr, is_case: bool) -> Parts:
        _, classes, parts = self._fetch(start, whole, amount, None)
        return parts.only(classes == is_case)

    def _fetch(self, start: Levels, whole: Counts, amount: Expr, codes: Expr | None) -> tuple[Ints, Bools, Parts]:
        """Sum an amount by group, class, cluster and score. In a long table, scores between two stops go together."""
        rows, engine = start.rows, start.engine
        span = score = rows[start.score]
        if engine.row_count > levels.MOST_LEVELS:
            ends = stops(whole, _SPANS if codes is None else _SPANS_IN_A_GROUP)[1:-1]
            sign = 1 if whole.lower_is_likelier else -1
            span = _span(score * sign, whole.scores[ends - 1] * sign, 0, len(ends)) if len(ends) else score
        batch = rows.cluster if self.names is not None else (_hashed(rows.cluster) % MOST_BATCHES).abs().cast("int32")
        group = rows.is_case.ifelse(1, 0) + (0 if codes is None else codes.cast("int32") * 2)
        picked = rows.select(group=group, batch=batch, span=span, score=score, amount=amount)
        sums = {"low": picked.score.min(), "high": picked.score.max(), "score": picked.score.mean()}
        query = picked.group_by("group", "batch", "span").aggregate(**sums, amount=picked.amount.sum())
        found = engine.fetch(query) if codes is None else engine.fetch_once(query)
        places = found["batch"]
        places = places if self.names is None else pc.index_in(places, self.names.cast(places.type))
        if places.null_count:
            raise engine.changed()
        low, high, scores, amounts = (to_floats(found[name]) for name in (*sums, "amount"))
        groups, classes = np.divmod(np.asarray(found["group"], np.int64), 2)
        return groups, classes == 1, Parts(np.asarray(places, np.int64), scores.clip(low, high), amounts)


def _span(key: Expr, ends: Floats, first: int, last: int) -> Expr:
    """The place of the first of the rising `ends` that the key does not pass, found by halving."""
    if first == last:
        return ibis.literal(first)
    middle = (first + last) // 2
    return (key <= exact(ends[middle])).ifelse(_span(key, ends, first, middle), _span(key, ends, middle + 1, last))
