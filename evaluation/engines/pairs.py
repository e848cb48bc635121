"""Two sets of scores on the same rows, counted jointly in the engine."""

import ibis
import numpy as np

from ..data.row_source import ScaledCounts
from ..stats.pairs import Pair, pair_from_sums
from ..stats.roc import auc
from .cells import exact
from .columns import Expr, per_row, repeats_in, row_total
from .levels import Levels, as_floats, class_sums, counts_from

Side = tuple[Levels, ScaledCounts]


def have_one_row_for_each_id(first: Levels, second: Levels, key: str) -> bool:
    """Check that neither model repeats an id, and that they agree on each id's outcome and weight."""
    engine, one, two = first.engine, first.rows, second.rows
    for side in (first, second):
        if as_floats(engine, side.rows.aggregate(ids=side.rows[key].nunique()))["ids"][0] != side.row_count:
            return False
    same = [name for name in ("is_case", "weight", "cluster") if name in one.columns]
    two = two.select(**{f"their_{name}": two[name] for name in (key, *same)})
    both = one.join(two, one[key] == two[f"their_{key}"])
    clashes = both.count(where=ibis.or_(*(both[name] != both[f"their_{name}"] for name in same)))
    return not as_floats(engine, both.aggregate(clashes=clashes))["clashes"][0]


def joint_counts(rows: Expr, first: Side, second: Side) -> Pair:
    """Join each row to where its level stands under each model, and fetch only sums. The second score is `theirs`."""
    levels, (one, factors, _), two = *first, second[1].counts
    keys = levels.keys(rows[levels.score], "one_key"), second[0].keys(rows.theirs, "two_key")
    rows = rows.select("is_case", *["weight"] * levels.is_weighted, *repeats_in(rows), **keys[0], **keys[1])
    rows = rows.join(_standing(*first, "one"), list(keys[0])).join(_standing(*second, "two"), list(keys[1]))
    areas = auc(one), auc(two)
    difference = areas[0].value - areas[1].value if areas[0] and areas[1] else 0.0
    gap = rows.is_case.ifelse(rows.two_others - rows.one_others, rows.one_cases - rows.two_cases) - exact(difference)
    square = per_row((gap * rows.weight if levels.is_weighted else gap) ** 2, rows)
    sums = class_sums(rows) | {"of_cases": rows.is_case.ifelse(square, 0), "of_others": rows.is_case.ifelse(0, square)}
    # A row is on both lists once it is on the one that reaches it later.
    by_first = rows.one_listed >= rows.two_listed
    picked = rows.select(
        *repeats_in(rows), **sums, by_first=by_first.ifelse(1, 0), score=by_first.ifelse(rows.one_score, rows.two_score)
    )
    totals = {name: picked[name].sum() for name in sums}
    answer = as_floats(levels.engine, picked.group_by("by_first", "score").aggregate(rows=row_total(picked), **totals))
    if answer["rows"].sum() != one.row_count:
        raise levels.engine.changed()
    in_one, in_two = (counts.listed[counts.positions_of(answer["score"])] for counts in (one, two))
    lengths = np.where(answer["by_first"] == 1, in_one, in_two)
    joint = counts_from({**answer, "low": lengths, "high": lengths}, True).scaled(*factors)
    of_cases, of_others = (float(np.sort(answer[name]).sum()) for name in ("of_cases", "of_others"))
    return pair_from_sums(one, two, lambda: joint, lambda _: (of_cases * factors[0] ** 2, of_others * factors[1] ** 2))


def _standing(levels: Levels, scaled: ScaledCounts, side: str) -> Expr:
    """For each level: a score in it, the length of its list, and the share of each class ahead, with ties as half."""
    rows, (counts, factors, _) = levels.rows, scaled
    weight = rows.weight if levels.is_weighted else exact(1)
    cases, others = (weight * exact(factor) for factor in factors)
    found = levels.query({"cases": rows.is_case.ifelse(cases, 0), "others": rows.is_case.ifelse(0, others)})
    so_far = ibis.cumulative_window(order_by=found.low if counts.lower_is_likelier else found.low.desc())
    totals = {"cases": counts.cases.total, "others": counts.others.total}
    running = {name: found[name].sum().over(so_far) for name in totals}
    columns = {name: (running[name] - found[name] / 2) / exact(totals[name] or 1) for name in totals}
    columns |= {name: found[name] for name in levels.keys(rows[levels.score])}
    columns |= {"score": found.low, "listed": running["cases"] + running["others"]}
    return found.select(**{f"{side}_{name}": column for name, column in columns.items()})
