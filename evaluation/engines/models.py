"""Each model's rows as a query, with the whole table's count of those judged, trained on and left out."""

from collections.abc import Iterator
from dataclasses import replace

import ibis
import numpy as np

from ..data import Model, Predictions
from ..data.arms import arm_codes, with_arms
from ..data.clustering import about_clusters, repeating_id
from ..data.group_values import model_labels
from ..data.left_out import OUTCOME_UNKNOWN, WAITING
from ..data.predictions import Arms
from ..data.rows import apart_from_waiting, model_names, read_holdout, select
from ..data.values import class_faults
from ..findings import Finding, most_severe_first
from ..roles import Roles, notes
from ..roles.repeats import rounds_of
from ..tables.phrases import counted, listed, quoted
from . import levels
from .cells import among, distinct_cells, exact
from .clusters import EngineClusters, find_cluster_column, ids_of
from .columns import Expr, per_line, row_total
from .dates import read_dates
from .engine import TableSample
from .engine_rows import EngineColumns, EngineRows
from .levels import Answer, Levels, as_floats
from .pooling import TOLERANCE
from .roles import WholeTableRoles, settle
from .scores import scores_of

# Findings that depend on which rows were read. The whole table's take their place.
_ABOUT_ROWS = {"stray_labels", "merged_labels", "one_against_rest", "unreadable_scores", "rows_without_model"}
_ABOUT_ROWS |= {"only_training_rows", "rows_clustered"}


def read_in_engine(sample: TableSample, roles: Roles) -> Predictions:
    """Read the predictions in an engine. Their table is the sample, and their models' rows are queries."""
    settled = settle(sample, roles)
    sample, found, outcome, classes = settled.sample, settled.on_sample, settled.outcome, settled.classes
    findings = [each for each in found.findings if each.code not in _ABOUT_ROWS]
    findings += [*notes.about_guesses(found.reasons), *_about_classes(settled)]
    faults = outcome.where_each(class_faults(classes))
    added = {"is_case": outcome.where(classes.rows_of(found.positive)), "is_training": ibis.literal(False)}
    if (weight := settled.weight) is not None:
        added["weight"] = weight
        faults["weight_unusable"] = weight.isnull()
    if sample.repeats is not None:
        added["weight"] = per_line(added.get("weight", exact(1)), sample.engine.rows)
    if name := found.roles.split:
        split = distinct_cells(sample, name, sample.engine.rows, "split")
        training, unmarked, notices = read_holdout(split.stand_in, name)
        added["is_training"] = split.where(training)
        faults |= split.where_each(unmarked)
        findings += notices
    timeline, faults = read_dates(sample, found, ~added["is_training"], faults)
    stacks, added["stack"] = stacks_in(sample, found.roles.model_column, findings)
    clusters, has_repeats = None, found.scored[0].has_repeats
    cluster = find_cluster_column(sample, found, roles.cluster, [added["stack"], added["is_training"]])
    if cluster:
        clusters, keys = EngineClusters.of(sample, cluster)
        added |= keys
    if cluster and has_repeats:
        added["weight"] = added.get("weight", exact(1)) / _times_scored(sample, found, added)
    scores = scores_of(sample, settled)
    names, codes = list(model_names(stacks, list(scores))), {}
    # Under these names, each row has every score, and the number of its first fault under each or -1.
    for place, (column, score) in enumerate(scores.items()):
        own = dict(sorted((faults | score.faults).items(), key=lambda fault: fault[0] in WAITING))
        codes[column] = place, list(own)
        numbered = [(rows, number) for number, rows in enumerate(own.values())]
        added |= {f"fault{place}": ibis.cases(*numbered, else_=-1).cast("int32"), f"score{place}": score.value}
        lacking = [rows for code, rows in own.items() if code not in (*OUTCOME_UNKNOWN, *WAITING)]
        added[f"whole{place}"] = ~ibis.or_(*(rows.fill_null(False) for rows in lacking))
    rows = sample.engine.rows.mutate(**added)
    each = (model_of(sample, found.roles, rows, clusters, name, stack, *codes[score]) for name, stack, score in names)
    models = tuple(replace(model, has_repeats=has_repeats, timeline=timeline) for model in each)
    findings += [*_about_counting(sample, models), *about_clusters(cluster, models)]
    if cluster != found.roles.cluster and not roles.cluster:
        reasons = (
            *(each for each in found.reasons if each.role != "cluster"),
            *map(repeating_id, filter(None, [cluster])),
        )
        found = replace(found, roles=replace(found.roles, cluster=cluster or roles.cluster), reasons=reasons)
    found = replace(found, table=sample, models=models, findings=most_severe_first(findings))
    if found.arms is None:
        return found
    lost = {
        model.name: _lost_by_arm(sample, rows, found.arms, model, stack, codes[score][0])
        for model, (_, stack, score) in zip(models, names, strict=True)
    }
    return with_arms(found, replace(found.arms, lost=lost, sample=settled.on_sample), models)


def _lost_by_arm(
    sample: TableSample, rows: Expr, arms: Arms, model: Model[EngineRows], stack: int, place: int
) -> tuple[int, ...]:
    counts = np.zeros(len(arms.names) + 1)
    if model.left_out or model.waiting:
        lost = rows.filter(rows.stack == stack, ~rows.is_training, rows[f"fault{place}"] != -1)
        lost = lost.mutate(arm=arm_codes(EngineColumns(sample, lost), arms))
        found = as_floats(sample.engine, lost.group_by("arm").aggregate(rows=row_total(lost)))
        counts[found["arm"].astype(np.int64)] = found["rows"]
    return tuple(map(int, counts[:-1]))


def _times_scored(sample: TableSample, found: Predictions, added: dict[str, Expr]) -> Expr:
    """For each row, how often cross-validation had its model score its case."""
    rows = sample.engine.rows
    ids = ids_of(sample, rounds_of(found.table).case or "", rows)
    same = [ids, *(added[name] for name in ("stack", "is_training") if added[name].op().relations)]
    return (ids.isnull() | added["is_training"]).ifelse(1, ids.count().over(group_by=same))


def stacks_in(sample: TableSample, name: str | None, findings: list[Finding]) -> tuple[list[str], Expr]:
    """The names of stacked models, and each row's place among them."""
    if not name:
        return [""], ibis.literal(0)
    if tuning := rounds_of(sample).tuning:  # which only a whole table can show
        named = model_labels(sample, name).dropna().drop_duplicates()
        keys, rows = [sample.key(each) for each in (name, *tuning)], sample.engine.rows
        firsts = (
            sample.engine.drawn.select(keys[1:] if name in tuning else keys).take(named.index.to_numpy()).to_pylist()
        )
        tests = (ibis.and_(*(among(rows[key], [cell]) for key, cell in first.items())) for first in firsts)
        return list(named), ibis.cases(*zip(tests, range(len(named)), strict=True), else_=-1)
    distinct = distinct_cells(sample, name, sample.engine.rows, "model_column")
    labels = distinct.column.labels()
    if blank := int(distinct.rows[labels.isna()].sum()):
        message = f"The model column {quoted(name)} is blank on {counted(blank, 'row')}, which were left out."
        findings.append(Finding("rows_without_model", "warning", message))
    return list(labels.cat.categories), distinct.coded(labels.cat.codes.to_numpy(), -1)


def model_of(
    sample: TableSample,
    roles: Roles,
    rows: Expr,
    clusters: EngineClusters | None,
    name: str,
    stack: int,
    place: int,
    codes: list[str],
) -> Model[EngineRows]:
    score, fault = f"score{place}", f"fault{place}"
    kinds = _count_kinds(sample, rows, score, fault)
    if kinds["rows"].sum() != sample.rows_in_all:
        raise sample.engine.changed()
    faults = {code: kinds[fault] == number for number, code in enumerate(codes)}
    unseen = kinds["training"] == 0
    usable, left_out = select(name, kinds["stack"] == stack, unseen, faults, kinds["heavy"], kinds["rows"])
    left_out, waiting = apart_from_waiting([replace(each, positions=None) for each in left_out])

    is_weighted = bool(roles.weight) or ("weight" in rows.columns and sample.repeats is None)

    def source(kind: int) -> EngineRows:
        seen = {key: float(column[kind]) for key, column in kinds.items()}
        chosen = rows.filter(rows.stack == stack, rows.is_training == bool(seen["training"]), rows[fault] == -1)
        return source_of(chosen, seen)

    def source_of(chosen: Expr, seen: dict[str, float]) -> EngineRows:
        chosen = chosen.filter(chosen.weight > 0) if "weight" in rows.columns else chosen
        span = (seen["low"], seen["high"]) if seen["different"] > levels.MOST_LEVELS else None
        start = Levels.over(sample.engine, chosen, score, span, int(seen["heavy"]))
        ids = sample.key(roles.id) if roles.id and sample.repeats is None else None
        return EngineRows(start, int(seen["rows"]), stack, ids, clusters, is_weighted, table=sample)

    (judged,) = map(source, np.flatnonzero(usable & unseen).tolist())
    training = next(map(source, np.flatnonzero(usable & ~unseen).tolist()), None)
    model = Model(name, judged, left_out, training, not roles.score, is_pooled=judged.start.is_pooled, waiting=waiting)
    if not (waiting or any(each.code in OUTCOME_UNKNOWN for each in left_out)):
        return model
    unjudged = rows.filter(rows.stack == stack, ~rows.is_training, rows[fault] != -1, rows[f"whole{place}"])
    unjudged = unjudged.mutate(is_case=ibis.literal(False), **{fault: ibis.literal(-1)})
    found = _count_kinds(sample, unjudged, score, fault)
    if not found["heavy"].sum():
        return model
    return replace(model, pending=source_of(unjudged, {key: float(column[0]) for key, column in found.items()}))


def _count_kinds(sample: TableSample, rows: Expr, score: str, fault: str) -> Answer:
    """Each kind of row: how many there are, how many of them have weight, and the spread of those ones' scores."""
    weight = rows.weight if "weight" in rows.columns else ibis.literal(1)
    scores = (weight > 0).ifelse(rows[score], None)
    query = rows.group_by("stack", fault, training=rows.is_training.ifelse(1, 0)).aggregate(
        rows=row_total(rows),
        heavy=row_total(rows, weight > 0).fill_null(0),
        low=scores.min(),
        high=scores.max(),
        different=scores.approx_nunique(),
    )
    return as_floats(sample.engine, query)


def _about_classes(settled: WholeTableRoles) -> Iterator[Finding]:
    found, classes = settled.on_sample, settled.classes
    if classes.strays:
        message = (
            f"Besides {listed(classes.names)}, the outcome column {quoted(found.actual)} holds "
            f"{listed(classes.strays, 6)}. Those rows were left out. Correct the table to bring them back."
        )
        yield Finding("stray_labels", "warning", message)
    yield from notes.about_classes(settled.outcome.stand_in, found.actual, replace(classes, strays=()), found.positive)


def _about_counting(sample: TableSample, models: tuple[Model[EngineRows], ...]) -> Iterator[Finding]:
    if any(each.code == "score_unreadable" for model in models for each in model.left_out):
        message = "Some scores are not numbers. Correct the table to bring back the rows left out."
        yield Finding("unreadable_scores", "warning", message)
    if any(model.is_pooled for model in models):
        message = (
            f"There are too many different scores to bring back from {sample.engine.kind}, so neighbours were pooled. "
            "The counts at every cut-off offered are exact, and AUC, average precision, KS, log loss and Brier "
            f"are within {TOLERANCE:.4f} of their exact values."
        )
        yield Finding("scores_pooled", "note", message)
    if len({model.judged.stack for model in models}) > 1 and not models[0].judged.id:
        message = (
            "Rows in an engine have no order, so models that stand one under the other cannot be compared "
            "without a column of ids. Add one, or choose it as the id."
        )
        yield Finding("comparison_unavailable", "note", message)
