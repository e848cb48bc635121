"""Rankings: for each query, a list of items in a model's order."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Bools, Floats
from ...findings import Finding
from ...roles import Reason, Roles, notes
from ...roles.finder import RoleFinder
from ...roles.joining import join
from ...roles.number_columns import check_numbers
from ...roles.ranking_columns import find_orders, find_relevance, is_rank_name, key_reasons
from ...tables import Table, limits, names
from ...tables.formats.trec import RUN_HEADINGS, RUN_TAG
from ...tables.names import plain
from ...tables.phrases import counted, listed, quoted
from ..assembly import ColumnUse, assemble
from ..group_values import Stack
from ..predictions import Model, Predictions, UsableRows
from ..rows import RowSelector, read_rows
from ..values import RowValues, read_numbers
from .judgements import (
    Judgements,
    Keys,
    check_once_each,
    join_judgements,
    judgement_columns,
    never_run,
    read_items,
    read_queries,
    read_relevance,
)


@dataclass(frozen=True, eq=False)
class _Lists:
    """What all the models share."""

    queries: Keys
    relevance: Floats
    rows: RowSelector
    judgements: Judgements | None

    def model(self, name: str, stack: Stack, order: RowValues, is_blank: Bools) -> tuple[Model, list[Finding]]:
        """A row with a blank score is an item that the model did not return, not a faulty row."""
        returned = Stack(name, stack.rows[~is_blank[stack.rows]], None)
        model = self.rows.model(name, returned, self.relevance, order, self.queries.codes)
        was_run = np.zeros(len(self.queries.names) + 1, np.bool_)  # the last is for -1
        was_run[self.queries.codes[model.judged.positions]] = True
        skipped = stack.rows[(is_blank & self.rows.unseen & np.isfinite(self.relevance))[stack.rows]]
        queries, grades = self.queries.codes[skipped], self.relevance[skipped]
        if len(skipped):
            model = replace(model, skipped=UsableRows(skipped, grades, order.values[skipped], queries=queries))
        findings = []
        if self.judgements is not None:
            is_missed = np.ones(len(self.judgements.grades) + 1, np.bool_)
            is_missed[self.judgements.judgement[model.judged.positions]] = False
            queries, grades = self.judgements.queries[is_missed[:-1]], self.judgements.grades[is_missed[:-1]]
        elif len(skipped):
            message = (
                f"{quoted(name)} is blank on {counted(len(skipped), 'row')}. Those are taken for items that the "
                "model did not return, so the relevant ones count against it."
            )
            findings.append(Finding("items_not_returned", "note", message))
        expected = np.zeros_like(was_run)
        expected[self.queries.codes[self.rows.unseen & np.isfinite(self.relevance)]] = True
        if len(unrun := np.flatnonzero((expected & ~was_run)[:-1])):
            findings.append(never_run(self.queries.names.take(unrun).to_pylist(), quoted(name)))
        missed = was_run[queries] & (grades > 0)
        return replace(model, unreturned=(queries[missed], grades[missed]) if missed.any() else None), findings


def read_ranking(table: Table, roles: Roles, truth: Table | None, task: Reason) -> Predictions:
    keys = key_reasons(table, roles)
    query, item = keys[0].value, keys[1].value if len(keys) > 1 else None
    queries, items = read_queries(table, query), read_items(table, item) if item else None
    # A query's id is not a row's, so it cannot show that models were stacked.
    grouped = replace(roles, id=roles.id or "", model_column=_run_column(table, roles, queries, items))
    judgements = None
    if truth is not None and items is not None and (columns := judgement_columns(truth, query, item)) is not None:
        judgements = join_judgements(table, truth, grouped, (queries, items), columns)
    joined = judgements.joined if judgements else None if truth is None else join(table, truth, roles)
    if joined is not None:
        joined = replace(joined, roles=replace(grouped, actual=joined.roles.actual))
    finder = RoleFinder(table, grouped, joined)
    if grouped.model_column and not roles.model_column:
        finder.groups["model_column"] = Reason("model_column", grouped.model_column, "It names the runs.")
    actual = judgements.actual if judgements else finder.actual or find_relevance(finder, (query, item, roles.rank))
    relevance = RowValues(judgements.relevance, {}) if judgements else read_relevance(finder.table, actual.value)
    rows = read_rows(finder, relevance.values, {"query_blank": queries.codes < 0} | relevance.faults, queries.codes)
    for stack in rows.stacks:
        if items is not None:
            check_once_each(table, queries, items, stack.rows, quoted(stack.name) if stack.name else "the file", "item")
    free = [name for name in finder.unclaimed(actual.value) if name not in (query, item)]
    reasons, written, findings = find_orders(finder, actual.value, free)
    limits.check_predictions(table.row_count, len(reasons), limits.MAX_LOSSES)
    orders = {reason.value: _read_order(finder.table, reason) for reason in reasons}
    lists = _Lists(queries, relevance.values, rows, judgements)
    models = []
    for name, stack, column in rows.each_model(list(orders)):
        is_blank = np.isnan(orders[column].values) & ~finder.table.column(column).unreadable
        model, noted = lists.model(name, stack, orders[column], is_blank)
        models.append(model)
        findings += [*noted, *orders[column].findings]
    findings += [*rows.findings, *relevance.findings, *(_never_judged(queries, judgements) if judgements else ())]
    ranks = [reason.value for reason in reasons if reason.role == "rank"]
    rank = next((name for name in ranks if len(orders) == 1 or not is_rank_name(name)), None)
    scores = tuple(name for name in orders if name != rank)
    settled = replace(roles, query=query, item=item or roles.item, score=scores, rank=rank, predicted=None)
    written |= {reason.value for reason in keys} | (set(RUN_HEADINGS) if table.columns == RUN_HEADINGS else set())
    written |= finder.by_products(actual.value)
    query_names = tuple(queries.names.to_pylist())
    findings += notes.about_look_alikes(query, query_names)
    predictions = assemble(finder, task, actual, models, ColumnUse(settled, [*keys, *reasons], written, findings))
    return replace(predictions, queries=query_names, key=tuple(reason.value for reason in keys))


def _run_column(table: Table, roles: Roles, queries: Keys, items: Keys | None) -> str | None:
    """Runs differ in length and in their items, so the usual signs of stacked models are not enough."""
    if roles.model_column is not None:
        return roles.model_column
    named = [name for name in table.columns if plain(name) in names.RUN_NAMES | names.MODEL_COLUMN_NAMES]
    named = [name for name in named if table.column(name).labels().nunique() > 1]
    if RUN_TAG in named or not named:
        return RUN_TAG if named else None
    if items is None:
        return None
    pairs = queries.codes * len(items.names) + items.codes
    return named[0] if len(np.unique(pairs)) < 0.9 * len(pairs) else None


def _read_order(table: Table, reason: Reason) -> RowValues:
    check_numbers(table, reason.value, reason.role)
    read = read_numbers(table, reason.value, reason.role)
    return replace(read, values=-read.values) if reason.role == "rank" else read


def _never_judged(queries: Keys, judgements: Judgements) -> list[Finding]:
    unjudged = np.setdiff1d(np.arange(len(queries.names)), judgements.queries)
    if not len(unjudged):
        return []
    message = (
        f"Some queries were run but never judged: {listed(queries.names.take(unjudged).to_pylist(), 5)}. "
        "Nothing counts as relevant for them. Check that both files write their ids alike."
    )
    return [Finding("queries_not_judged", "warning", message)]
