"""Rankings: for each query, a list of items in a model's order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Bools, Floats
from ..errors import InputError
from ..findings import Finding
from . import names, notes, signals
from .declared import Reason, Roles
from .group_values import Stack
from .joining import join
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
from .names import plain
from .phrases import counted, listed, quoted
from .predictions import Model, Predictions
from .ranking_roles import find_item, find_query, is_rank_name, order_columns, relevance_columns
from .regression import check_numbers
from .rows import Rows
from .survey import Settled, Survey
from .table import Table
from .trec import RUN_HEADINGS, RUN_TAG
from .values import Scores, read_numbers


@dataclass(frozen=True, eq=False)
class _Lists:
    """What all the models share."""

    queries: Keys
    relevance: Floats
    rows: Rows
    judgements: Judgements | None

    def model(self, name: str, stack: Stack, order: Scores, is_blank: Bools) -> tuple[Model, list[Finding]]:
        """A row with a blank score is an item that the model did not return, not a faulty row."""
        returned = Stack(name, stack.rows[~is_blank[stack.rows]], None)
        model = self.rows.model(name, returned, self.relevance, order, self.queries.codes)
        was_run = np.zeros(len(self.queries.names) + 1, np.bool_)  # the last is for -1
        was_run[self.queries.codes[model.judged.positions]] = True
        skipped = stack.rows[(is_blank & self.rows.unseen & np.isfinite(self.relevance))[stack.rows]]
        queries, grades = self.queries.codes[skipped], self.relevance[skipped]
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
    survey = Survey(table, grouped, joined)
    if grouped.model_column and not roles.model_column:
        survey.groups["model_column"] = Reason("model_column", grouped.model_column, "It names the runs.")
    actual = judgements.actual if judgements else survey.actual or _find_relevance(survey, (query, item, roles.rank))
    relevance = Scores(judgements.relevance, ()) if judgements else read_relevance(survey.table, actual.value)
    faults = [("query_blank", queries.codes < 0), *relevance.faults]
    rows = survey.rows(relevance.values, faults)
    for stack in rows.stacks:
        if items is not None:
            check_once_each(table, queries, items, stack.rows, quoted(stack.name) if stack.name else "the file", "item")
    free = [name for name in survey.unclaimed(actual.value) if name not in (query, item)]
    reasons, written, findings = _find_orders(survey, free)
    orders = {reason.value: _read_order(survey.table, reason) for reason in reasons}
    lists = _Lists(queries, relevance.values, rows, judgements)
    models = []
    for name, stack, column in rows.each_model(list(orders)):
        is_blank = np.isnan(orders[column].values) & ~survey.table.column(column).unreadable
        model, noted = lists.model(name, stack, orders[column], is_blank)
        models.append(model)
        findings += [*noted, *orders[column].findings]
    findings += [*rows.findings, *relevance.findings, *(_never_judged(queries, judgements) if judgements else ())]
    is_rank = [reason.role == "rank" and (len(orders) == 1 or not is_rank_name(reason.value)) for reason in reasons]
    rank = next((name for name, alone in zip(orders, is_rank, strict=True) if alone), None)
    scores = tuple(name for name in orders if name != rank)
    settled = replace(roles, query=query, item=item or roles.item, score=scores, rank=rank, predicted=None)
    written |= {reason.value for reason in keys} | (set(RUN_HEADINGS) if table.columns == RUN_HEADINGS else set())
    query_names = tuple(queries.names.to_pylist())
    findings += notes.about_look_alikes(query, query_names)
    predictions = survey.predictions(task, actual, models, Settled(settled, [*keys, *reasons], written, findings))
    return replace(predictions, queries=query_names, key=tuple(reason.value for reason in keys))


def key_reasons(table: Table, roles: Roles) -> list[Reason]:
    """The query, then the item if there is one."""
    taken = [table.find(name, "score") for name in roles.score] + [roles.actual, roles.predicted, roles.rank]
    item = table.find(roles.item, "item") if roles.item else None
    query = table.find(roles.query, "query") if roles.query else find_query(table, [*taken, item])
    if query is None:
        choices = [n for n in table.columns if n not in taken and not signals.has_fractions(table.sample.column(n))]
        fix = "Which column says which list a row belongs to?" if choices else "Add a column that names each list."
        raise InputError(
            "A ranking needs a query, and no column is named as one.", fix, setting="query", choices=choices
        )
    item = find_item(table, [*taken, query]) if roles.item is None else item
    return [
        Reason.chosen(role, name) if getattr(roles, role) else Reason(role, name, f"It has a usual name for {noun}.")
        for role, name, noun in (("query", query, "a query"), ("item", item, "an item"))
        if name
    ]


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


def _find_relevance(survey: Survey, taken: Sequence[str | None]) -> Reason:
    sample = survey.table.sample
    free = [name for name in survey.could_be_actual if name not in taken]
    found = relevance_columns(sample, free)
    if len(found) == 1:
        return Reason("actual", found[0], "Its name says that it is how good each item really was.")
    ordering = [] if survey.joined else [name for pool in order_columns(sample, free)[:2] for name in pool]
    choices = found or [name for name in free if name not in (*ordering, *RUN_HEADINGS)]
    raise InputError(
        "No one column clearly says how relevant each item was.",
        "Which column does?" if choices else "Add a second file that has the judgements, such as TREC qrels.",
        setting="actual" if choices else "truth",
        choices=choices,
    )


def _find_orders(survey: Survey, free: Sequence[str]) -> tuple[list[Reason], set[str], list[Finding]]:
    """The columns to judge, every column that a model wrote, and a note on any that was passed over."""
    scores, ranks, doubtful = order_columns(survey.table, free)
    chosen = [survey.reason("rank" if is_rank_name(name) else "score", name, "") for name in survey.chosen]
    if survey.roles.rank:
        rank = Reason.chosen("rank", survey.table.find(survey.roles.rank, "rank"))
        chosen = [*(reason for reason in chosen if reason.value != rank.value), rank]
    reasons = (
        chosen
        or [survey.reason("score", name, "Its name says that it is a score.") for name in scores]
        or [survey.reason("rank", n, "Its name says that it is a rank.") for n in ranks if survey.roles.rank is None]
        or [survey.reason("score", name, "It is named like a score.", sure=False) for name in doubtful]
    )
    if not reasons:
        numeric = [name for name in free if len(signals.finite(survey.table.sample.column(name)))]
        fix = "Which column is the score, highest first?" if numeric else "Add a column of scores or of ranks."
        raise InputError("No column is clearly a model's score or rank.", fix, setting="score", choices=numeric)
    written = {*scores, *ranks, *(reason.value for reason in reasons)}
    message = "The column {} was taken for a feature. If it is a model's score, choose it as one."
    unused = [] if chosen else [name for name in doubtful if name not in written]
    return reasons, written, [Finding("score_not_used", "note", message.format(quoted(name))) for name in unused]


def _read_order(table: Table, reason: Reason) -> Scores:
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
