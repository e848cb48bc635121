"""Two models, or a model and today's rule, on the same rows in the engine."""

from dataclasses import replace

import ibis
import numpy as np

from ..analysis import rivals
from ..analysis.rivals import Comparison
from ..measures.pairs import Pair, pair_from_sums
from ..measures.ranking import auc
from ..reading import Model, Predictions
from ..reading.classes import choose_positive, read_classes
from .cells import exact, spellings_of
from .columns import Expr
from .levels import Levels, as_floats, class_sums, counts_from
from .scorecard import EngineCard


@rivals.rule_as_model.register
def _rule_as_model(card: EngineCard, predictions: Predictions, name: str) -> tuple[Model, str]:
    sample, rows = card.model.sample, card.levels.rows
    whole = spellings_of(sample, name, sample.engine.rows, "today")
    labels = whole.column.labels()

    def own_yes() -> str:
        weighed = spellings_of(sample, name, rows, "today", rows.weight) if card.is_weighted else whole
        return choose_positive(name, read_classes(weighed.column), None, None, weighed.weights).value

    marks = rivals.rule_mark(predictions, name, labels, own_yes)
    is_listed = replace(whole, cells=rows[sample.key(name)]).where((labels == marks).to_numpy(bool))
    marked = rows.mutate(rule=is_listed.ifelse(exact(1), exact(0)))
    levels = Levels(sample.engine, marked, "rule", (), card.levels.row_count)
    return replace(card.model, name=name, unseen=levels, trained=None, labels_only=True, is_pooled=False), marks


@rivals.compare.register
def _compare(first: EngineCard, second: EngineCard) -> Comparison | None:
    if first.model.stack != second.model.stack and not _has_one_row_for_each_id(first, second):
        return None
    both = _side_by_side(first, second)
    sizes = as_floats(first.levels.engine, both.aggregate(rows=both.count(), cases=both.count(where=both.is_case)))
    rows, cases = sizes["rows"][0], sizes["cases"][0]
    if rows < max(first.counts.row_count, second.counts.row_count):
        if not 0 < cases < rows:
            return None
        first, second = _on_shared_rows(first, second), _on_shared_rows(second, first)
    return Comparison(first, second, _pair_of(first, second))


def _has_one_row_for_each_id(first: EngineCard, second: EngineCard) -> bool:
    """And the two models agree on each id's outcome and weight."""
    if (key := first.model.id) is None:
        return False
    engine, one, two = first.levels.engine, first.levels.rows, second.levels.rows
    for card in (first, second):
        rows = card.levels.rows
        if as_floats(engine, rows.aggregate(ids=rows[key].nunique()))["ids"][0] < card.counts.row_count:
            return False
    same = ["is_case", "weight"] if first.is_weighted else ["is_case"]
    two = two.select(**{f"their_{name}": two[name] for name in (key, *same)})
    both = one.join(two, one[key] == two[f"their_{key}"])
    clashes = both.count(where=ibis.or_(*(both[name] != both[f"their_{name}"] for name in same)))
    return not as_floats(engine, both.aggregate(clashes=clashes))["clashes"][0]


def _side_by_side(first: EngineCard, second: EngineCard) -> Expr:
    """The first's rows that the second has scored too, with its score as `theirs`."""
    one, two, score = first.levels.rows, second.levels.rows, second.levels.score
    if score not in one.columns:  # a rule, added to the first's rows
        return two.mutate(theirs=two[score])
    if first.model.stack == second.model.stack:
        return one.filter(one[score.replace("score", "fault")] == -1).mutate(theirs=ibis._[score])
    two = two.select(their_id=two[first.model.id], theirs=two[score])
    return one.join(two, one[first.model.id] == two.their_id).drop("their_id")


def _on_shared_rows(card: EngineCard, rival: EngineCard) -> EngineCard:
    shared = card.model.unseen.within(_side_by_side(card, rival).drop("theirs"))
    return EngineCard(replace(card.model, unseen=shared), card.lower_is_likelier, card.population)


@rivals.pair_of.register
def _pair_of(first: EngineCard, second: EngineCard) -> Pair:
    """Each row is joined to where its level stands under each model, and only sums come back."""
    rows = _side_by_side(first, second)
    keys = first.levels.keys(rows, "one_key"), replace(second.levels, score="theirs").keys(rows, "two_key")
    rows = rows.select("is_case", *["weight"] * first.is_weighted, **keys[0], **keys[1])
    rows = rows.join(_standing(first, "one"), list(keys[0])).join(_standing(second, "two"), list(keys[1]))
    areas = auc(first.counts), auc(second.counts)
    difference = areas[0].value - areas[1].value if areas[0] and areas[1] else 0.0
    gap = rows.is_case.ifelse(rows.two_others - rows.one_others, rows.one_cases - rows.two_cases) - exact(difference)
    square = (gap * rows.weight if first.is_weighted else gap) ** 2
    sums = class_sums(rows) | {"of_cases": rows.is_case.ifelse(square, 0), "of_others": rows.is_case.ifelse(0, square)}
    # A row is on both lists once it is on the one that reaches it later.
    by_first = rows.one_listed >= rows.two_listed
    picked = rows.select(**sums, by_first=by_first.ifelse(1, 0), score=by_first.ifelse(rows.one_score, rows.two_score))
    totals = {name: picked[name].sum() for name in sums}
    query = picked.group_by("by_first", "score").aggregate(rows=picked.count(), **totals)
    answer = as_floats(first.levels.engine, query)
    if answer["rows"].sum() != first.counts.row_count:
        raise first.levels.engine.changed()
    one, two = (counts.listed[counts.positions_of(answer["score"])] for counts in (first.counts, second.counts))
    lengths = np.where(answer["by_first"] == 1, one, two)
    joint = counts_from({**answer, "low": lengths, "high": lengths}, True).scaled(*first.factors)
    of_cases, of_others = (float(np.sort(answer[name]).sum()) for name in ("of_cases", "of_others"))
    squares = of_cases * first.factors[0] ** 2, of_others * first.factors[1] ** 2
    return pair_from_sums(first.counts, second.counts, joint, lambda _: squares)


def _standing(card: EngineCard, side: str) -> Expr:
    """For each level: a score in it, the length of its list, and the share of each class ahead, with ties as half."""
    rows = card.levels.rows
    weight = rows.weight if card.is_weighted else exact(1)
    members = {"cases": rows.is_case, "others": ~rows.is_case}
    levels = card.levels.query(
        {
            name: members[name].ifelse(weight * exact(factor), 0)
            for name, factor in zip(members, card.factors, strict=True)
        }
    )
    so_far = ibis.cumulative_window(order_by=levels.low if card.lower_is_likelier else levels.low.desc())
    running = {name: levels[name].sum().over(so_far) for name in members}
    totals = {"cases": card.counts.cases.total, "others": card.counts.others.total}
    columns = {name: (running[name] - levels[name] / 2) / exact(totals[name] or 1) for name in members}
    columns |= {name: levels[name] for name in card.levels.keys(rows)}
    columns |= {"score": levels.low, "listed": running["cases"] + running["others"]}
    return levels.select(**{f"{side}_{name}": column for name, column in columns.items()})
