"""New scores in an engine: one model's rows as a query, with no outcomes."""

from dataclasses import replace

import ibis
import numpy as np

from ..data import Predictions
from ..data.readers.new_scores import (
    ApprovedModel,
    dated_since,
    labels_as_scores,
    lacks_outcome,
    own_column,
    read_new_scores,
    stack_of,
)
from ..data.timeline import read_timeline
from ..roles import Roles
from ..tables.counted import CountedTable
from .cells import distinct_cells, exact
from .clusters import EngineClusters, find_cluster_column
from .columns import per_line
from .counted import counted_sample
from .engine import TableSample
from .models import model_of, stacks_in
from .scores import Score, numbers_in


def has_outcomes_in_engine(sample: TableSample, name: str, positive: str | None) -> bool:
    return not lacks_outcome(distinct_cells(sample, name, sample.engine.rows, "actual").column, positive).all()


def read_new_in_engine(
    sample: TableSample, roles: Roles, approved: ApprovedModel, since: np.datetime64 | None
) -> Predictions:
    """As `read_new_scores`, which settles the columns on the sample."""
    found = read_new_scores(sample.engine.table_from(sample.engine.drawn, sample.layout.settled), roles, approved)
    if isinstance(found.table, CountedTable) and sample.repeats is None:
        return read_new_in_engine(counted_sample(sample, found.table), roles, approved, since)
    rows, settled, findings = sample.engine.rows, found.roles, list(found.findings)
    names, stack = stacks_in(sample, sample.get(settled.model_column or ""), findings)
    place = stack_of(approved, names)
    wanted, timeline = stack == place, None
    if since is not None:
        outcomes, dates = (distinct_cells(sample, name or "", rows, "date") for name in (roles.actual, roles.date))
        wanted &= outcomes.where(lacks_outcome(outcomes.column, approved.positive))
        wanted &= dates.where(dated_since(dates.column, since))
    if settled.date:
        dates = distinct_cells(sample, settled.date, rows, "date", wanted.ifelse(exact(1), exact(0)))
        timeline = read_timeline(dates.column, None, dates.weights, dates.weights)
    name = own_column(found)
    score = _labels(sample, name, approved) if approved.labels_only else numbers_in(sample, found, name)
    numbered = [(faulty, number) for number, faulty in enumerate(score.faults.values())]
    added = {"is_case": ibis.literal(False), "is_training": ibis.literal(False), "stack": wanted.ifelse(0, -1)}
    added |= {"fault0": ibis.cases(*numbered, else_=-1).cast("int32"), "score0": score.value}
    if sample.repeats is not None:
        added["weight"] = per_line(exact(1), rows)
    clusters, cluster = None, find_cluster_column(sample, found, roles.cluster and settled.cluster, [added["stack"]])
    if cluster:
        clusters, keys = EngineClusters.of(sample, cluster)
        added |= keys
    unweighted = replace(settled, weight="", score=() if approved.labels_only else (name,))
    model = model_of(sample, unweighted, rows.mutate(**added), clusters, approved.name, 0, 0, list(score.faults))
    models, settled = (
        (replace(model, timeline=timeline),),
        replace(settled, cluster=cluster or (settled.cluster and None)),
    )
    return replace(found, table=sample, models=models, roles=settled, findings=tuple(dict.fromkeys(findings)))


def _labels(sample: TableSample, name: str, approved: ApprovedModel) -> Score:
    distinct = distinct_cells(sample, name, sample.engine.rows, "predicted")
    read = labels_as_scores(distinct.stand_in, distinct.column.name, approved.positive)
    return Score(ibis.ifelse(distinct.where(read.values == 1), exact(1), exact(0)), distinct.where_each(read.faults))
